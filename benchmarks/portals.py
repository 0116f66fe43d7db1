"""Take generated portals through rounds of `sitemodel watch --once`, on loopback.

    python benchmarks/portals.py [--portals 200] [--stories 100] [--store URL]

The first round fills the store. Before the second, 5% of each portal's stories are new; before
the third, none; the fourth is like the second, and shows the store's steady growth.
Times are of the whole command, with the start of every crawl's process. The server answers no
conditional requests, and the crawls make no pauses.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlalchemy import func, select

from sitemodel.demo.portal import load_portal
from sitemodel.demo.server import serve
from sitemodel.output.rows import Row, write_rows
from sitemodel.store.database import Database

SECTIONS = ("World", "Business", "Sport", "Culture", "Science")
NEW_SHARE = 0.05
ON_FRONT = 40
MAJOR_ON_FRONT = 10
PARAGRAPHS = 14
COLUMNS = ("round", "seconds", "CPU seconds", "listings", "stories", "changes", "store MB", "grew")


class Portals:
    """Portal N is the folder /pN/. Each lists its newest stories, and still serves the rest."""

    def __init__(self, listed: int) -> None:
        self.listed = self.published = listed
        self.requests: Counter[str] = Counter()
        text = " ".join(paragraph for story in load_portal().story for paragraph in story.body)
        self._words = [word for word in text.split() if word.isalpha() and word.islower()]
        self._epoch = datetime.now(UTC) - timedelta(minutes=2 * listed)

    def page_at(self, path: str) -> str | None:
        portal, _, rest = path[1:].partition("/")
        section, _, slug = rest.partition("/")
        newest = range(self.published - 1, self.published - 1 - self.listed, -1)
        if not portal[1:].isdigit() or (section and section.title() not in SECTIONS):
            return None
        self.requests["stories" if slug else "listings"] += 1
        if slug:
            return self._article(portal, int(slug.removeprefix("story-")))
        if section:
            own = (n for n in newest if SECTIONS[n % len(SECTIONS)] == section.title())
            cards = "".join(self._card(portal, number) for number in own)
            return self._frame(portal, section.title(), f"<h1>{section.title()}</h1>{cards}")
        cards = "".join(self._card(portal, number) for number in newest[:MAJOR_ON_FRONT])
        links = "".join(
            f"<li>{self._link(portal, n)}</li>" for n in newest[MAJOR_ON_FRONT:ON_FRONT]
        )
        more = f"<section><h2>More news</h2><ul>{links}</ul></section>"
        return self._frame(portal, "Home", f"<section><h2>Top stories</h2>{cards}</section>{more}")

    def _text(self, words: int, *seed: object) -> str:
        return " ".join(random.Random(repr(seed)).choices(self._words, k=words)).capitalize()

    def _link(self, portal: str, number: int) -> str:
        path = f"/{portal}/{SECTIONS[number % len(SECTIONS)].lower()}/story-{number}"
        return f'<a href="{path}">{self._text(9, portal, number)}</a>'

    def _card(self, portal: str, number: int) -> str:
        summary = self._text(25, portal, number, "summary")
        return f"<article><h3>{self._link(portal, number)}</h3><p>{summary}.</p></article>"

    def _article(self, portal: str, number: int) -> str:
        title, when = self._text(9, portal, number), self._epoch + timedelta(minutes=number)
        body = "".join(f"<p>{self._text(50, portal, number, n)}.</p>" for n in range(PARAGRAPHS))
        dated = f'<time datetime="{when:%Y-%m-%dT%H:%MZ}">{when:%d %B %Y}</time>'
        return self._frame(portal, title, f"<article><h1>{title}</h1>{dated}{body}</article>")

    def _frame(self, portal: str, title: str, main: str) -> str:
        menu = "".join(f'<li><a href="/{portal}/{s.lower()}/">{s}</a></li>' for s in SECTIONS)
        return (
            f'<!doctype html><html lang="en"><title>{title} | Portal {portal}</title><body>'
            f'<header><a href="/{portal}/">Portal {portal}</a><nav><ul>{menu}</ul></nav></header>'
            f"<main>{main}</main><footer>All of this news is generated.</footer></body></html>"
        )


def store_megabytes(location: str) -> float:
    database = Database(location, create=False)
    if not database.is_file:
        return (
            float(database.read(select(func.pg_database_size(func.current_database())))[0][0]) / 1e6
        )
    # Closing the last connection moves SQLite's log into the file.
    database.close()
    return os.path.getsize(location) / 1e6


def watch_once(plan: Path, store: str) -> tuple[float, float, int]:
    """Seconds, CPU seconds and changes."""
    command = [sys.executable, "-m", "sitemodel", "watch", str(plan), "--once", "--format=json"]
    environment = os.environ | {"SITEMODEL_STORE": store, "no_proxy": "127.0.0.1"}
    began, before = time.perf_counter(), os.times()
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    seconds, after = time.perf_counter() - began, os.times()
    rows = json.loads(done.stdout or "[]")
    if done.returncode or any(row["status"] != "complete" for row in rows):
        sys.exit(f"not every run was complete:\n{done.stderr}")
    cpu = sum(after[2:4]) - sum(before[2:4])
    return round(seconds, 1), round(cpu, 1), sum(row["changes"] for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--portals", type=int, default=200)
    parser.add_argument("--stories", type=int, default=100, help="listed by each portal")
    parser.add_argument("--parallel", type=int, default=4)
    parser.add_argument("--store", help="an empty PostgreSQL database, instead of a SQLite file")
    options = parser.parse_args()

    portals, size = Portals(options.stories), 0.0
    rows: list[Row] = []
    with tempfile.TemporaryDirectory() as folder, serve(portals.page_at) as root:
        plan, store = Path(folder, "portals.toml"), options.store or f"{folder}/portals.db"
        plan.write_text(
            f"parallel = {options.parallel}\nmax_pages = 0\n"
            "settings = { DOWNLOAD_DELAY = 0, AUTOTHROTTLE_ENABLED = false }\n"
            + "".join(f'[[portal]]\nstart = "{root}p{n}/"\n' for n in range(options.portals))
        )
        new = max(1, round(options.stories * NEW_SHARE))
        busy = f"{new} new each"
        for name, added in ("first", 0), (busy, new), ("unchanged", 0), (busy, new):
            portals.published += added
            portals.requests.clear()
            seconds, cpu, changes = watch_once(plan, store)
            before, size = size, store_megabytes(store)
            fetched = portals.requests["listings"], portals.requests["stories"]
            rows.append(
                (name, seconds, cpu, *fetched, changes, f"{size:.2f}", f"{size - before:.2f}")
            )
            print(f"{name}: {seconds} s", file=sys.stderr)
    print(f"{options.portals} portals of {options.stories} stories, on {os.cpu_count()} cores")
    write_rows(COLUMNS, rows, sys.stdout, "table")


if __name__ == "__main__":
    main()
