"""Article body F1 on Zyte's article extraction benchmark, beside trafilatura's.

    git clone https://github.com/scrapinghub/article-extraction-benchmark
    python benchmarks/zyte.py article-extraction-benchmark [--no-trafilatura]

A body is compared with the labelled one as a bag of four words in a row. Precision and recall
are averaged over pages, and F1 is taken of the two averages.
"""

import argparse
import gzip
import json
import time
from collections.abc import Callable
from pathlib import Path

import sitemodel
from sitemodel.training.overlap import overlap

CAVEAT = (
    "sitemodel's shipped model was trained on these pages, which flatters it. The fair figure\n"
    "is the cross-validation by publisher of `python -m sitemodel.training.maintext --validate`."
)

Extractor = Callable[[str, str], str]


def with_sitemodel(html: str, url: str) -> str:
    article = sitemodel.annotate(html, url).article
    return article.body if article else ""


def load_trafilatura() -> Extractor:
    try:
        import trafilatura
    except ImportError:
        raise SystemExit("Install sitemodel[benchmark], or pass --no-trafilatura.") from None
    # The labelled bodies leave readers' comments out.
    return lambda html, url: trafilatura.extract(html, url, include_comments=False) or ""


def load_pages(folder: Path) -> list[tuple[str, str, str]]:
    """The HTML, address and labelled body of each page."""
    truth = json.loads((folder / "ground-truth.json").read_bytes())
    return [
        (
            gzip.decompress((folder / "html" / f"{name}.html.gz").read_bytes()).decode(),
            labels["url"],
            labels["articleBody"],
        )
        for name, labels in truth.items()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path, help="a clone of the benchmark")
    parser.add_argument("--no-trafilatura", action="store_true")
    options = parser.parse_args()
    try:
        pages = load_pages(options.folder)
    except FileNotFoundError as error:
        parser.error(f"{error.filename} is missing; is that a clone of the benchmark?")
    extractors: dict[str, Extractor] = {"sitemodel": with_sitemodel}
    if not options.no_trafilatura:
        extractors["trafilatura"] = load_trafilatura()

    print(f"{f'{len(pages)} pages':<12} precision  recall     F1  CPU ms a page")
    for name, extract in extractors.items():
        began = time.process_time()
        found = [(body, extract(html, url)) for html, url, body in pages]
        cost = 1000 * (time.process_time() - began) / len(pages)
        precision, recall, f1 = overlap(found)
        print(f"{name:<12} {precision:9.3f} {recall:7.3f} {f1:6.3f} {cost:14.1f}")
    print(f"\n{CAVEAT}")


if __name__ == "__main__":
    main()
