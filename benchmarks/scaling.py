"""How the time for a page grows when it is ten times as large, and what starting costs.

python benchmarks/scaling.py
"""

import random
import subprocess
import sys
import time
from collections.abc import Callable

import sitemodel

WORDS = "harbour council ferry market school bridge vote rain team price plan opens after".split()
TAGS = "p div h2 h3 h4 blockquote address section aside b i em span small pre center".split()


def words(seed: int, count: int = 7) -> str:
    return " ".join(random.Random(seed).choices(WORDS, k=count)).capitalize()


def card(n: int) -> str:
    return f'<li><h3><a href="/news/story-{n}">{words(n)}</a></h3><p>{words(-n, 20)}.</p></li>'


def row(n: int) -> str:
    return f"<tr><td>{words(n, 2)}<td>{n}<td>{n * 7 % 100}%"


def irregular(n: int) -> str:
    outer, inner = random.Random(n).sample(TAGS, 2)
    return f"<{outer}><{inner}>{words(n, n % 9 + 1)}</{inner}></{outer}>"


def joined(make: Callable[[int], str], size: int) -> str:
    return "".join(map(make, range(size)))


SHAPES: dict[str, tuple[int, Callable[[int], str]]] = {
    "long list": (500, lambda size: f"<h2>News</h2><ul>{joined(card, size)}</ul>"),
    "long table": (1000, lambda size: f"<table><tr><th>A<th>B<th>C{joined(row, size)}</table>"),
    "long article": (
        500,
        lambda size: "<h1>A</h1>" + joined(lambda n: f"<p>{words(n, 40)}.", size),
    ),
    "deep nesting": (200, lambda size: joined(lambda n: f"<div><p>{words(n)}</p>", size)),
    "no repetition": (1000, lambda size: joined(irregular, size)),
    "many links": (2000, lambda size: joined(lambda n: f'<a href="/{n}">{words(n, 2)}</a> ', size)),
}
FIRST_PAGE = (
    "import sitemodel; from sitemodel.demo.portal import load_portal;"
    "sitemodel.annotate(load_portal().pages()['/'], 'example.org').serialize('nt')"
)
STARTS = {
    "import lxml.html, rdflib, nltk": ["-c", "import lxml.html, rdflib, nltk"],
    "import sitemodel, first page": ["-c", FIRST_PAGE],
    "sitemodel --help": ["-m", "sitemodel", "--help"],
}


def page_seconds(html: str) -> float:
    began = time.process_time()
    sitemodel.annotate(html.encode(), "http://example.org/").serialize("nt")
    return time.process_time() - began


def start_seconds(arguments: list[str]) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return time.perf_counter() - began


def main() -> None:
    for name, (size, make) in SHAPES.items():
        small, large = (min(map(page_seconds, [make(n)] * 5)) for n in (size, 10 * size))
        print(f"{name:16}{1000 * small:8.1f} ms{1000 * large:9.1f} ms{large / small:6.1f} times")
    starts = {name: min(map(start_seconds, [command] * 5)) for name, command in STARTS.items()}
    for name, seconds in starts.items():
        ratio = seconds / next(iter(starts.values()))
        print(f"{name:32}{1000 * seconds:6.0f} ms{ratio:6.2f} times")


if __name__ == "__main__":
    main()
