"""What lexical association adds: the pieces that it joins to the item before them.

python -m benchmarks.association FOLDER... [--show]
"""

import argparse
from pathlib import Path
from unittest.mock import patch

import sitemodel
from benchmarks.pages import load_pages
from sitemodel.tree import Kind


def items(html: bytes, url: str, encoding: str | None) -> list[tuple[str, ...]]:
    tree = sitemodel.annotate(html, url, encoding).tree
    found = (node for node in tree.walk() if node.kind is Kind.ITEM)
    return [tuple(child.whole_text() for child in node.children) for node in found]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--show", action="store_true", help="print a page's first joined pair")
    options = parser.parse_args()
    for folder in options.folders:
        pages = changed = joins = 0
        for page in load_pages(folder):
            with patch("sitemodel.page.partition.related", return_value=False):
                known = {"".join(item) for item in items(*page)}
            joined = [item for item in items(*page) if "".join(item) not in known]
            pages, changed, joins = pages + 1, changed + bool(joined), joins + len(joined)
            if joined and options.show:
                print(f"  {' '.join(joined[0][:-1])[:80]!r} + {joined[0][-1][:80]!r}")
        print(f"{folder.name}: {joins} pieces joined, on {changed} of {pages} pages")


if __name__ == "__main__":
    main()
