"""Whole crawls on loopback: pages a second beside the peer, and peak memory.

    python benchmarks/crawl.py SITE... [--format ttl] [--no-peer]

A site is a number of pages to generate, a folder of HTML files, or a folder that holds
`site.tar.xz` and a `gold.json` with the site's `start` and `origin`. The server is also the proxy
for every other host, so no request leaves the machine. Memory is that of the largest process.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from urllib.parse import unquote, urlsplit

from sitemodel.demo.portal import load_portal
from sitemodel.demo.server import serve

SETTINGS = ("DOWNLOAD_DELAY=0", "AUTOTHROTTLE_ENABLED=0", "CONCURRENT_REQUESTS_PER_DOMAIN=16")
PEER = Path(__file__).with_name("peer.py")


class SavedSite:
    def __init__(self, folder: Path) -> None:
        self.start, self.origin, self.pages = "/", "", {}
        if (archive := folder / "site.tar.xz").exists():
            gold = json.loads((folder / "gold.json").read_bytes())
            self.start, self.origin = gold["start"].removesuffix("index.html"), gold["origin"]
            with tarfile.open(archive) as members:
                for member in members:
                    if file := members.extractfile(member):
                        self.pages["/" + member.name] = file.read()
        else:
            for path in folder.rglob("*.htm*"):
                self.pages["/" + path.relative_to(folder).as_posix()] = path.read_bytes()

    def move_to(self, root: str) -> None:
        for path, html in self.pages.items() if self.origin else ():
            self.pages[path] = html.replace(self.origin.encode(), root.rstrip("/").encode())

    def page_at(self, path: str) -> bytes | None:
        path = unquote(urlsplit(path).path)
        return self.pages.get(path) or self.pages.get(path.rstrip("/") + "/index.html")


class GeneratedSite:
    """A front page, 10 sections, subsections of 50 stories each, and the stories."""

    start = "/"

    def __init__(self, pages: int) -> None:
        self.subsections = max(1, pages // 51)
        self.words = " ".join(text for story in load_portal().story for text in story.body).split()
        sections = range(min(10, self.subsections))
        self.menu = "".join(f'<li><a href="/s{n}/">Section {n}</a></li>' for n in sections)

    def move_to(self, root: str) -> None:
        """Its links are relative."""

    def text(self, count: int, *seed: object) -> str:
        return " ".join(random.Random(repr(seed)).choices(self.words, k=count)).capitalize()

    def cards(self, stories: range) -> str:
        return "".join(
            f'<article><h3><a href="/s{n // 50 % 10}/t{n // 50}/story-{n}">{self.text(8, n)}</a>'
            f"</h3><p>{self.text(24, n, 0)}</p></article>"
            for n in stories
        )

    def page_at(self, path: str) -> str | None:
        numbers = [int(part.lstrip("story-") or 0) for part in path.split("/")[1:] if part[1:2]]
        match numbers:
            case []:
                title, main = "Front page", self.cards(range(20))
            case [section]:
                below = range(section, self.subsections, 10)
                links = "".join(f'<li><a href="t{n}/">Topic {n}</a></li>' for n in below)
                title, main = f"Section {section}", f"<ul>{links}</ul>"
            case [_, topic]:
                title, main = f"Topic {topic}", self.cards(range(50 * topic, 50 * topic + 50))
            case [*_, story]:
                title = self.text(8, story)
                main = "".join(f"<p>{self.text(60, story, n)}.</p>" for n in range(12))
        return (
            f"<!doctype html><title>{title}</title><header><nav><ul>{self.menu}</ul></nav></header>"
            f"<main><h1>{title}</h1>{main}</main><aside><h2>Most read</h2>{self.cards(range(3))}"
        )


def measure(name: str, site: SavedSite | GeneratedSite, suffix: str, with_peer: bool) -> None:
    served = 0

    def counted(path: str) -> str | bytes | None:
        nonlocal served
        page = site.page_at(path) if path.startswith("/") and path != "/robots.txt" else None
        served += page is not None
        return page

    with serve(counted) as root, tempfile.TemporaryDirectory() as scratch:
        site.move_to(root)
        commands = {"sitemodel": ["crawl", "site", "-a", "max_pages=0", "-O", f"site.{suffix}"]}
        if with_peer:
            commands["peer"] = ["runspider", str(PEER), "-O", "peer.jsonl", "-L", "ERROR"]
        rates = []
        for contender, words in commands.items():
            command = [
                sys.executable,
                "-m",
                "scrapy",
                *words,
                "-a",
                f"start={root}{site.start[1:]}",
            ]
            command += [word for setting in SETTINGS for word in ("-s", setting)]
            env = {key: value for key, value in os.environ.items() if "_proxy" not in key.lower()}
            env |= {"http_proxy": root, "https_proxy": root, "no_proxy": "127.0.0.1"}
            env["SCRAPY_SETTINGS_MODULE"] = "" if contender == "peer" else "sitemodel.settings"
            served, began = 0, time.perf_counter()
            with subprocess.Popen(command, cwd=scratch, env=env, stderr=subprocess.DEVNULL) as run:
                _, status, usage = os.wait4(run.pid, 0)
            seconds = time.perf_counter() - began
            if status:
                sys.exit(f"{contender} failed: {' '.join(command)}")
            rates.append(served / seconds)
            print(
                f"{name:16}{contender:10}{served:7} pages{seconds:7.1f} s{rates[-1]:7.1f} a second"
                f"{usage.ru_utime + usage.ru_stime:7.1f} s CPU{usage.ru_maxrss / 1024:6.0f} MB"
            )
        if with_peer:
            print(f"{name:16}{rates[0] / rates[1]:.2f} times the peer's pages a second")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", nargs="+")
    parser.add_argument("--format", default="ttl")
    parser.add_argument("--no-peer", action="store_true")
    options = parser.parse_args()
    for name in options.sites:
        site = GeneratedSite(int(name)) if name.isdigit() else SavedSite(Path(name))
        measure(Path(name).name, site, options.format, not options.no_peer)


if __name__ == "__main__":
    main()
