"""The site model as one HTML file that needs nothing else.

The file is a fixed page followed by the data, in compressed batches that the page unpacks when
they are looked at. Page text is never part of the markup.
"""

import zlib
from base64 import b64encode
from collections.abc import Iterable
from typing import BinaryIO

from msgspec import json

from sitemodel.model import Page, Part
from sitemodel.output.report import entries
from sitemodel.output.report.reading import reading
from sitemodel.output.report.shell import shell

BATCH_BYTES = 1 << 20
"""About so much JSON is held by the writer, and unpacked by the browser to show one page."""
_COMPRESSION = 4


def write_report(parts: Iterable[Part], file: BinaryIO, detail: str = "full") -> None:
    file.write(shell().encode())
    batch = _Batch(file)
    for part in parts:
        if isinstance(part, Page):
            _add_page(batch, part, detail)
        elif entry := entries.site_entry(part):
            batch.add("index", entry)
        elif entry := entries.history_entry(part):
            batch.add("history", entry)
            batch.note_listing(entry.get("listing"))
        if batch.size >= BATCH_BYTES:
            batch.flush()
    batch.flush()
    file.write(b"</body>\n</html>\n")


def _add_page(batch: _Batch, page: Page, detail: str) -> None:
    content = reading(page)
    batch.add("index", entries.page_entry(page, content))
    if detail != "outline":
        batch.add("readings", content)
    if detail == "full":
        batch.add("trees", entries.tree_rows(page, content))


class _Batch:
    """The nth page in a batch's index has the nth of its readings and of its trees."""

    def __init__(self, file: BinaryIO) -> None:
        self.size = 0
        self._file = file
        self._number = 0
        self._streams: dict[str, list[bytes]] = {}
        self._listings: set[object] = set()

    def add(self, stream: str, value: object) -> None:
        encoded = json.encode(value)
        self._streams.setdefault(stream, []).append(encoded)
        self.size += len(encoded)

    def note_listing(self, url: object) -> None:
        """The index says which pages have a history, so that it can stay packed."""
        if url and url not in self._listings:
            self._listings.add(url)
            self.add("index", {"is": "Listing", "url": url})

    def flush(self) -> None:
        for stream, values in self._streams.items():
            packed = b64encode(zlib.compress(b"[%b]" % b",".join(values), _COMPRESSION))
            tag = f'<script type="text/plain" class="{stream}" id="{stream}-{self._number}">'
            self._file.write(tag.encode() + packed + b"</script>\n")
        self._streams.clear()
        self._listings.clear()
        self.size = 0
        self._number += 1
