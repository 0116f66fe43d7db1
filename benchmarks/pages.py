"""CPU time from bytes to RDF, beside lxml's parse and trafilatura, on any folder of pages.

    python benchmarks/pages.py FOLDER... [--no-trafilatura] [--formats]

Each page goes through every contender in turn, once, so that all meet the same machine and no
cache has seen the page.
"""

import argparse
import gzip
import json
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import lxml.html

import sitemodel
from sitemodel.demo.portal import load_portal
from sitemodel.output.formats import DETAILS, FORMATS

Contender = Callable[[bytes, str, str | None], object]


def load_pages(folder: Path) -> Iterator[tuple[bytes, str, str | None]]:
    """Each `.html` or `.html.gz` file, with the address and encoding that a `gold.jsonl` gives."""
    gold = folder / "gold.jsonl"
    lines = gold.read_bytes().splitlines() if gold.exists() else []
    known = {entry["id"]: entry for entry in map(json.loads, lines)}
    for file in sorted(folder.rglob("*.htm*")):
        html = file.read_bytes()
        entry = known.get(file.name.partition(".htm")[0], {})
        url = entry.get("url") or "http://unknown.test/page.html"
        yield gzip.decompress(html) if file.suffix == ".gz" else html, url, entry.get("encoding")


def contenders(with_trafilatura: bool) -> dict[str, Contender]:
    found: dict[str, Contender] = {
        "sitemodel": lambda *page: sitemodel.annotate(*page).serialize("nt"),
        "lxml parse": lambda html, _, encoding: lxml.html.fromstring(
            html, parser=lxml.html.HTMLParser(encoding=encoding)
        ),
    }
    if with_trafilatura:
        import trafilatura

        found["trafilatura"] = lambda html, url, _: trafilatura.bare_extraction(
            html, url=url, with_metadata=True
        )
    for html in load_portal().pages().values():
        for run in found.values():
            run(html.encode(), "http://warm-up.test/", None)
    return found


def compare(folder: Path, runners: dict[str, Contender]) -> None:
    seconds = dict.fromkeys(runners, 0.0)
    pages = 0
    for page in load_pages(folder):
        pages += 1
        for name, run in runners.items():
            began = time.process_time()
            run(*page)
            seconds[name] += time.process_time() - began
    print(f"{folder.name}: {pages} pages")
    for name, spent in seconds.items():
        ratio = spent / seconds["sitemodel"]
        beside = f"{ratio:.2f} times as fast" if ratio > 1 else f"{1 / ratio:.2f} times its cost"
        note = "" if name == "sitemodel" else f"  sitemodel: {beside}"
        print(f"  {name:12}{1000 * spent / pages:8.2f} ms a page{note}")


def compare_formats(folder: Path) -> None:
    pages = [sitemodel.annotate(*page) for page in load_pages(folder)]
    for suffix, detail in [(s, "full") for s in FORMATS] + [("nt", d) for d in DETAILS[:-1]]:
        total: Counter[str] = Counter()
        began = time.process_time()
        for page in pages:
            text = page.serialize(suffix, detail)
            total.update(size=len(text.encode()), lines=text.count("\n") if suffix == "nt" else 0)
        spent = 1000 * (time.process_time() - began) / len(pages)
        size = total["size"] / len(pages) / 1000
        triples = f"{total['lines'] / len(pages):8.0f} triples" if total["lines"] else ""
        print(f"  {suffix:7}{detail:9}{spent:6.2f} ms{size:8.1f} kB{triples}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--no-trafilatura", action="store_true")
    parser.add_argument("--formats", action="store_true", help="time each output format too")
    options = parser.parse_args()
    runners = contenders(not options.no_trafilatura)
    for folder in options.folders:
        compare(folder, runners)
        if options.formats:
            compare_formats(folder)


if __name__ == "__main__":
    main()
