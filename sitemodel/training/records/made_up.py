"""Made-up listing pages with their labels.

Real pages are few, large and alike. These add the small, the old and the bare: two cards under a
heading, table layouts, class names that say nothing.
"""

from collections.abc import Callable
from random import Random
from typing import Any
from urllib.parse import urljoin

from sitemodel.training.corpus import Example
from sitemodel.training.records.babble import Babble

_URL = "https://paper.test/"
_CLASSES = {
    "card": "card teaser item post story",
    "title": "title headline card-title entry-title",
    "summary": "summary excerpt description text dek teaser-text",
    "byline": "byline author source meta",
    "kicker": "kicker category label topic",
    "time": "date time meta",
    "heading": "section-title heading block-header widget-title title",
    "block": "section block widget module box",
    "related": "related links more",
    "menu": "nav menu navbar",
    "footer": "footer",
    "pager": "pagination pager nav-links",
    "sidebar": "sidebar widget",
    "credit": "credit caption",
    "more": "more read-more btn",
}
_SMALL_PRINT = "About us|Contact|Privacy policy|Terms of use|Subscribe to our newsletter|Sign in"
Wrapper = Callable[[str], str]


def made_up_example(seed: int) -> Example:
    maker = _Maker(Random(seed))
    html = maker.page().encode()
    gold = {"encoding": "utf-8", "headlines": maker.headlines, "ignore": []}
    return Example(f"made-up-{seed}", _URL, html, gold, "made-up")


class _Maker:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.tiny = self.chance(0.55)
        self.text = Babble(random, terse=self.tiny and self.chance(0.6))
        self.naming = self.pick("none none telling" if self.tiny else "none opaque telling")
        self.headlines: list[dict[str, Any]] = []

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, choices: str) -> str:
        return self.random.choice(choices.split())

    def wrapper(self, choices: str, part: str = "") -> Wrapper:
        """One of some nestings of tags, such as `div>b`, with a class name. `-` is no tag."""
        tags = [tag for tag in self.pick(choices).split(">") if tag != "-"]
        name = self.pick(_CLASSES[part]) if part and self.naming == "telling" else ""
        name = f"x{self.text.slug()}" if self.naming == "opaque" else name
        opening = "".join(f"<{tag}>" for tag in tags).replace(">", f' class="{name}">', bool(name))
        closing = "".join(f"</{tag}>" for tag in reversed(tags))
        return lambda inside: f"{opening}{inside}{closing} "

    def page(self) -> str:
        name, often = self.text.heading(), 0.4 if self.tiny else 0.85
        top = self.wrapper("h1 h1 div")(_link("/", name)) if self.chance(often) else ""
        top += self.menu() if self.chance(often) else ""
        body = f"<h1>{name}</h1>" if "<h1" not in top and self.chance(0.6) else ""
        body += self.prose() if self.chance(0.15) else ""
        heading, frame = self.heading_maker(), self.wrapper("section div div>div -", "block")
        cards = self.list_maker()
        for _ in range(self.random.choice((1, 1, 2, 3) if self.tiny else (2, 3, 5, 7))):
            cards = self.list_maker() if self.chance(0.5) else cards
            label = self.text.heading() if self.chance(0.7) or self.headlines else ""
            body += frame((heading(label) if label else "") + cards(label))
        if self.chance(0.2):
            body += self.wrapper("div section footer")(f"<p>{self.text.sentence()}.</p>")
        body += self.contents() if self.chance(0.12) else ""
        body += self.pager() if self.chance(0.3) else ""
        body = self.wrapper("main div -")(body)
        if self.chance(often / 2):
            links = heading(self.text.heading()) + self.labels()
            body += self.wrapper("aside div", "sidebar")(links)
        body += self.footer() if self.chance(often) else ""
        return f"<title>{name}</title><body>{self.wrapper('header div -')(top)}{body}"

    def labels(self, names: list[str] | None = None) -> str:
        """Links to sections, as a list or a line."""
        names = names or [self.text.label() for _ in range(self.random.randint(2, 8))]
        address = self.pick("/{}/ /{} /{}.html /section/{}")
        links = [_link(address.format(self.text.slug()), name) for name in names]
        if self.chance(0.6):
            return f"<ul><li>{'<li>'.join(links)}</ul>"
        return f"<div>{self.random.choice((' ', ' | ')).join(links)}</div>"

    def menu(self) -> str:
        return self.wrapper("nav nav div", "menu")(self.labels())

    def footer(self) -> str:
        links = self.labels(self.random.sample(_SMALL_PRINT.split("|"), 3))
        return self.wrapper("footer footer div", "footer")(f"{links}<p>© 2024 {self.text.name()}")

    def pager(self) -> str:
        labels = ("Next", "Next page »", "Older posts", f"Next: {self.text.title()}")
        link = _link(self.pick("/page/2/ /?page=2 /p2.html"), self.random.choice(labels))
        return self.wrapper("nav div p", "pager")(link)

    def contents(self) -> str:
        """A manual's table of contents."""
        form = self.random.choice(("{}. ", "2.{} ", "Chapter {}. ", ""))
        titles = (form.format(n + 1) + self.text.title() for n in range(self.random.randint(2, 8)))
        links = (_link(f"/{self.text.slug()}.html", title) for title in titles)
        name = "toc" if not form or self.chance(0.5) else ""
        return f'<div class="{name}"><ul><li>{"<li>".join(links)}</ul></div>'

    def prose(self) -> str:
        link = _link(self.text.address(), self.text.words(1, 6))
        return f"<p>{self.text.sentence()} {link} {self.text.words(2, 20)}.</p>"

    def heading_maker(self) -> Wrapper:
        plain = "h2 h2 h2 h3 header>h2 div>h2"
        wrap = self.wrapper(
            plain if self.tiny else f"{plain} h4 h5 div div div>b div>span div>div p>b span",
            "heading",
        )
        linked, extra = (
            self.chance(0.3),
            "" if self.tiny else self.pick("- - - - - more more tabs menu blurb"),
        )

        def heading(label: str) -> str:
            address = f"/{self.text.slug()}/"
            html = wrap(_link(address, label) if linked else label)
            if extra == "tabs":
                tabs = (_link(f"#{n}", self.text.label()) for n in range(3))
                return f"{html}<ul><li>{'<li>'.join(tabs)}</ul>"
            if extra == "more":
                return f"<div>{html}{_link(address, 'See all')}</div>"
            if extra == "blurb":
                return f"{html}<p>{self.text.sentence()}.</p>"
            return html + self.labels() if extra == "menu" else html

        return heading

    def list_maker(self) -> Wrapper:
        outer, inner = self.pick(
            "div:article -:article div:div -:div ul:li ul:li ol:li -:- table:tr>td div:div>div"
        ).split(":")
        bare = self.chance(0.5 if inner == "li" else 0.15)
        card = _CardMaker(self, bare, flat=inner == "-")
        frame, item = self.wrapper(outer), self.wrapper(inner, "card")

        def cards(label: str) -> str:
            count = self.random.choice((1, 2, 2, 3, 3, 4, 6) if self.tiny else (1, 3, 4, 5, 6, 9))
            return frame("".join(item(card.make(label)) for _ in range(count)))

        return cards

    def note(self, url: str, title: str, label: str, summary: str = "", byline: str = "") -> None:
        fields = {"titles": [title], "summary": summary, "byline": byline}
        self.headlines.append({"url": urljoin(_URL, url), "categories": label, **fields})


class _CardMaker:
    """One template for cards."""

    def __init__(self, page: _Maker, bare: bool, flat: bool) -> None:
        self.page = page
        odds = {"summary": 0.7, "byline": 0.4, "time": 0.4, "kicker": 0.25, "image": 0.4}
        odds |= {"related": 0.12, "comments": 0.1, "credit": 0.1, "more": 0.12, "icons": 0.1}
        rarity = 0.2 if bare else 1
        self.parts = [part for part, chance in odds.items() if page.chance(chance * rarity)]
        self.linking = page.pick("title " * 5 + ("" if flat or bare else "card card more overlay"))
        titles = "- - - div" if bare else "h2 h3 h3 h3 h4 div b div>b -"
        titles = "h2 h3 h3 h4" if self.linking in ("more", "overlay") else titles
        self.title = page.wrapper(titles, "title")
        self.link_outside = page.chance(0.2)
        self.summary_linked = self.linking == "title" and page.chance(0.15)
        self.writers = [page.text.name() for _ in range(page.random.choice((2, 30)))]
        self.end = "<br>" if flat or page.chance(0.1) else ""
        self.summary = page.wrapper("p p p p div div div>p span font -", "summary")
        self.byline = page.wrapper("span span div p small i", "byline")
        self.by = page.random.choice(("By ", "By ", "by ", "Von ", "Posted by ", "di ", "", "", ""))
        self.time = page.wrapper("time time span small", "time")
        self.kicker = page.wrapper("span span div p b div>span h5", "kicker")
        self.related = page.wrapper("ul div>ul", "related")
        self.credit = page.wrapper("figcaption div small", "credit")
        self.more = page.wrapper("- p div", "more")
        self.meta = page.wrapper("div div p footer -")
        self.joint = page.random.choice(("", "", " · ", " | "))
        self.manner = page.random.randrange(12)
        self.links_inside = self.linking != "card" and page.chance(0.4)
        self.stop = page.random.choice((".", ".", ".", "...", ""))
        self.order = page.random.choice(("title summary meta",) * 3 + ("title meta summary",) * 2)
        self.order = "meta title summary" if page.chance(0.12) else self.order

    def make(self, label: str) -> str:
        page, text = self.page, self.page.text
        url, title = text.address(), text.title()
        has = [part for part in self.parts if page.chance(0.92)]
        summary, prose = self.prose() if "summary" in has else ("", "")
        byline, meta = self.credits(url, has)
        page.note(url, title, label, summary, byline)
        shown = self.title(title)
        if self.linking == "title":
            shown = _link(url, shown) if self.link_outside else self.title(_link(url, title))
        if self.summary_linked and prose and "<a" not in prose:
            prose = _link(url, prose) if self.manner % 2 else self.summary(_link(url, summary))
        parts = {"title": shown + self.end, "summary": prose, "meta": meta}
        html = "".join(parts[name] for name in self.order.split())
        if "kicker" in has:
            html = self.kicker(self.aside(f"/{text.slug()}/", text.label())) + html
        if "image" in has:
            image = '<img src="/i.jpg">' if self.linking == "card" else _link(url, "<img>")
            credit = self.credit(f"Photo: {text.name()}") if "credit" in has else ""
            html = f"<div>{image}{credit}</div>{html}"
        if self.linking == "card":
            html = _link(url, html)
        elif self.linking == "overlay":
            html += _link(url, "")
        elif self.linking == "more" or "more" in has:
            html += self.more(_link(url, "Read more" if self.manner else "Full story"))
        if "related" in has and page.chance(0.6):
            links = [(text.address(), text.title()) for _ in range(page.random.randint(1, 3))]
            for link in links:
                page.note(*link, label)
            html += self.related("".join(f"<li>{_link(*link)}</li>" for link in links))
        return html

    def aside(self, url: str, words: str) -> str:
        """Words that this template may link to a page that is no story."""
        return _link(url, words) if self.links_inside else words

    def prose(self) -> tuple[str, str]:
        text = self.page.text
        start, linked, rest = text.sentence(), text.words(1, 6), text.words(2, 9) + self.stop
        if self.links_inside and self.manner < 3:
            link = _link(f"https://{text.slug()}.test/{text.slug(4)}", linked)
            return f"{start} {linked} {rest}", self.summary(f"{start} {link} {rest}") + self.end
        return start + self.stop, self.summary(start + self.stop) + self.end

    def credits(self, url: str, has: list[str]) -> tuple[str, str]:
        page, text, byline, shown = self.page, self.page.text, "", []
        if "byline" in has:
            name = page.random.choice(self.writers)
            if self.manner == 5 and not self.by:
                name = page.pick("Reuters AP AFP dpa")
            byline = self.by + name
            signed = self.by + self.aside(f"/author/{text.slug()}", name)
            if self.by and "time" not in has and self.manner > 7:
                signed += f" on {text.time(2)} {text.time(0)}"
            shown.append(self.byline(signed))
        if "icons" in has and self.linking == "title":
            shown.append(_link(f"https://share.test/?u={text.slug(4)}", "<img>"))
        if "time" in has:
            shown.insert(self.manner % 3, self.time(text.time(self.manner)))
        if "comments" in has:
            shown.append(self.aside(f"{url}#comments", f"{page.random.randint(2, 99)} comments"))
        return byline, self.meta(self.joint.join(shown)) + self.end if shown else ""


def _link(url: str, html: str) -> str:
    return f'<a href="{url}">{html}</a>'
