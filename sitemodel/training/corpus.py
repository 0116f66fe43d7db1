"""Labelled pages to train on: a folder of `ID.html.gz` files and one `gold.jsonl`."""

import gzip
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sitemodel.page.parse import scan_page
from sitemodel.page.scan import Scan
from sitemodel.urls import clean_url, site_of

FOLDS = 3


@dataclass(frozen=True, slots=True)
class Example:
    id: str
    url: str
    html: bytes
    gold: dict[str, Any]
    publisher: str

    @property
    def fold(self) -> int:
        """All pages of one publisher share a fold. Fold 0 is set aside while tuning."""
        return zlib.crc32(self.publisher.encode()) % FOLDS

    def scan(self) -> Scan:
        return scan_page(self.html, self.url, self.gold["encoding"])


def load_examples(folder: Path) -> Iterator[Example]:
    with (folder / "gold.jsonl").open(encoding="utf-8") as lines:
        for gold in map(json.loads, lines):
            url = clean_url(gold["url"] or "http://unknown.test/page.html")
            html = gzip.decompress((folder / f"{gold['id']}.html.gz").read_bytes())
            yield Example(gold["id"], url, html, gold, _publisher(url, gold["id"]))


def _publisher(url: str, page_id: str) -> str:
    """The name in the host, so that editions and subdomains fall together."""
    *labels, _ = site_of(url).split(".")
    names = [name for name in labels if name not in ("co", "com", "org", "net", "gov", "ac")]
    return names[-1] if names and names != ["unknown"] else page_id
