"""The pages that the forests learn from."""

import json
import tarfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from sitemodel.page import flags as f
from sitemodel.page.scan import Scan
from sitemodel.training.corpus import Example, load_examples
from sitemodel.training.records.labels import LabelledPage
from sitemodel.training.records.made_up import made_up_example

_MADE_UP_PAGES = 400
_PAGES_OF_A_MANUAL = 14
_LARGEST_PAGE = 150_000
_LANDMARKS = f.ARTICLE | f.MAIN | f.ASIDE | f.HEADER | f.FIGURE | f.CAPTION | f.TIME


def all_pages(data: Path, without_fold: int | None) -> Iterator[LabelledPage]:
    for example in load_examples(data / "front"):
        if example.fold == without_fold:
            continue
        scan = example.scan()
        yield LabelledPage(example, scan)
        yield LabelledPage(example, without_names(scan), weight=0.5)
    for example in (*map(made_up_example, range(_MADE_UP_PAGES)), *manual_examples(data / "sites")):
        if (scan := example.scan()).text and scan.targets:
            yield LabelledPage(example, scan, weight=0.25)


def without_names(scan: Scan) -> Scan:
    """The same page as a site with generated class names and plain `div`s would serve it."""
    nothing = [0] * len(scan.tag)
    flags = [bits & ~_LANDMARKS for bits in scan.flags]
    return replace(scan, hints=nothing, around=nothing, flags=flags)


def manual_examples(sites: Path) -> Iterator[Example]:
    """Some pages of each saved manual. None of their links is a teaser."""
    for path in sorted(sites.glob("*/gold.json")):
        site = json.loads(path.read_text(encoding="utf-8"))
        if site["kind"] != "docs":
            continue
        with tarfile.open(path.with_name("site.tar.xz")) as archive:
            pages = [m for m in archive if m.name.endswith(".html") and m.size < _LARGEST_PAGE]
            step = max(len(pages) // _PAGES_OF_A_MANUAL, 1)
            start = site["start"].lstrip("/")
            for number, member in enumerate(pages):
                wanted = number % step == 0 or member.name == start
                if wanted and (file := archive.extractfile(member)):
                    gold: dict[str, Any] = {"encoding": None, "headlines": [], "ignore": []}
                    url = f"https://manual.test/{member.name}"
                    yield Example(member.name, url, file.read(), gold, site["name"])
