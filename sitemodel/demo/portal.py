"""The pages of the example portal."""

import re
import tomllib
from datetime import datetime
from html import escape
from importlib.resources import files

import msgspec

NAME = "The Harbour Gazette"
_LEADS = 3
_MOST_READ = 4


class Section(msgspec.Struct):
    path: str
    name: str

    @property
    def link(self) -> str:
        return f'<a href="/{self.path}/">{escape(self.name)}</a>'

    def holds(self, path: str) -> bool:
        return path == self.path or path.startswith(self.path + "/")


class Story(msgspec.Struct):
    section: str
    title: str
    summary: str
    byline: str
    date: datetime
    body: list[str]
    facts: dict[str, str] = {}
    table: list[list[str]] = []

    @property
    def path(self) -> str:
        return f"/{self.date:%Y/%m}/{re.sub(r'[^a-z0-9]+', '-', self.title.lower())}"

    @property
    def link(self) -> str:
        return f'<a href="{self.path}">{escape(self.title)}</a>'

    @property
    def credits(self) -> str:
        time = f'<time datetime="{self.date.isoformat()}">{self.date:%d %B %Y}</time>'
        return f'<div><span class="byline">By {escape(self.byline)}</span> {time}</div>'

    @property
    def card(self) -> str:
        return f"<article><h3>{self.link}</h3><p>{escape(self.summary)}</p>{self.credits}</article>"


class Portal(msgspec.Struct):
    section: list[Section]
    story: list[Story]

    def pages(self) -> dict[str, str]:
        """Each page by its path."""
        pages = {"/": self._page("", self._front())}
        for section in self.section:
            cards = "".join(story.card for story in self.story if section.holds(story.section))
            pages[f"/{section.path}/"] = self._page(section.name, f"<h1>{section.name}</h1>{cards}")
        for story in self.story:
            pages[story.path] = self._page(story.title, self._article(story))
        return pages

    def _page(self, title: str, main: str) -> str:
        popular = "".join(f"<li>{story.link}</li>" for story in self.story[:_MOST_READ])
        return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>{escape(title and f"{title} | ")}{NAME}</title>
<meta property="og:site_name" content="{NAME}">
<style>body {{ font: 1rem/1.5 serif; max-width: 46rem; margin: auto }}</style></head>
<body><header><a class="logo" href="/">{NAME}</a><nav>{self._menu("")}</nav></header>
<main>{main}</main>
<aside><h2>Most read</h2><ol>{popular}</ol></aside>
<footer><p>An example portal. All of its news is fiction.</p></footer></body></html>"""

    def _menu(self, parent: str) -> str:
        below = [section for section in self.section if section.path.rpartition("/")[0] == parent]
        entries = "".join(f"<li>{section.link}{self._menu(section.path)}</li>" for section in below)
        return entries and f"<ul>{entries}</ul>"

    def _front(self) -> str:
        leads = "".join(story.card for story in self.story[:_LEADS])
        blocks = [f"<section><h2>Top stories</h2>{leads}</section>"]
        for section in self.section:
            if "/" not in section.path:
                stories = [story for story in self.story[_LEADS:] if section.holds(story.section)]
                links = "".join(f"<li>{story.link}</li>" for story in stories)
                blocks.append(f"<section><h2>{section.link}</h2><ul>{links}</ul></section>")
        return "".join(blocks)

    def _article(self, story: Story) -> str:
        trail = [section.link for section in self.section if section.holds(story.section)]
        body = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in story.body)
        if story.facts:
            facts = "".join(
                f"<dt>{name}</dt><dd>{value}</dd>" for name, value in story.facts.items()
            )
            body += f"<dl>{facts}</dl>"
        if story.table:
            head, *rows = story.table
            body += f"<table>{_row('th', head)}{''.join(_row('td', row) for row in rows)}</table>"
        return f"""<nav class="breadcrumb"><a href="/">Home</a> › {" › ".join(trail)}</nav>
<article><h1>{escape(story.title)}</h1><p class="standfirst">{escape(story.summary)}</p>
{story.credits}<div class="body">{body}</div></article>"""


def _row(tag: str, cells: list[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def load_portal() -> Portal:
    text = (files("sitemodel.demo") / "stories.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), Portal)
