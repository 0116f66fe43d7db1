"""The pages in a WARC archive, streamed. A damaged record costs only itself."""

import gzip
import io
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr
from pathlib import Path
from typing import IO, Any

from w3lib.encoding import http_content_type_encoding
from warcio.archiveiterator import ArchiveIterator

from sitemodel.model import EXTERNAL, REDIRECTED, Page
from sitemodel.page.limits import MAX_BYTES
from sitemodel.saved.capture import Capture
from sitemodel.urls import clean_url, site_of

_GZIP_START, _RECORD_START = b"\x1f\x8b\x08", b"WARC/1."
_BLOCK = 1 << 16

File = IO[bytes] | gzip.GzipFile


def read_warc(path: Path, damaged: Callable[[str], None]) -> Iterator[Capture | Page]:
    """Each HTML response as a capture, and each redirect and HTTP error as a finished page."""
    one_stream = _is_one_gzip_stream(path)
    start = _GZIP_START if path.suffix.lower() == ".gz" and not one_stream else _RECORD_START
    with gzip.open(path) if one_stream else path.open("rb") as file:
        offset: int | None = 0
        while offset is not None:
            file.seek(offset)
            records = ArchiveIterator(file)
            try:
                while (found := _next_page(records)) is not False:
                    offset = records.offset
                    if found is not True:
                        yield found
                if _find(file, start, offset + 1) is None:
                    return
            except Exception:  # warcio and zlib raise many kinds, and each means the same here
                pass
            damaged(f"{path}: the record at byte {offset} is damaged")
            offset = _find(file, start, offset + 1)


def _next_page(records: Any) -> Capture | Page | bool:
    """The next record's page, True if it holds none, or False at the end."""
    with redirect_stderr(io.StringIO()):  # warcio prints its complaints and reads on
        if (record := next(records, None)) is None:
            return False
        page = _page_of(record)
        records.read_to_end()
    unpacker = records.reader.decompressor
    if records.err_count or record.raw_stream.limit or (unpacker and not unpacker.eof):
        raise EOFError
    return page or True


def _page_of(record: Any) -> Capture | Page | None:
    url = clean_url((record.rec_headers.get_header("WARC-Target-URI") or "").strip("<>"))
    if record.rec_type not in ("response", "resource") or not url:
        return None
    http = record.http_headers
    status = http.get_statuscode() if http else "200"
    if status.startswith("3") and (to := clean_url(http.get_header("Location") or "", url)) != url:
        return Page(
            url, REDIRECTED if to and site_of(to) == site_of(url) else EXTERNAL, redirect=to
        )
    content_type = (http or record.rec_headers).get_header("Content-Type") or ""
    if "html" not in content_type.lower() or url.endswith("/robots.txt"):
        return None
    if not status.startswith("2"):
        return Page(url, f"HTTP {status}")
    html = record.content_stream().read(MAX_BYTES + 1)
    return Capture(url, html, http_content_type_encoding(content_type))


def _is_one_gzip_stream(path: Path) -> bool:
    """Whether `gzip` packed the whole archive, where crawlers pack each record on its own."""
    with path.open("rb") as file, redirect_stderr(io.StringIO()):
        records = ArchiveIterator(file)
        try:
            next(records)
            records.read_to_end()
        except Exception:  # reading it again will report the damage
            return False
        return bool(records.reader.decompressor and records.next_line)


def _find(file: File, mark: bytes, offset: int) -> int | None:
    file.seek(offset)
    window = b""
    while block := file.read(_BLOCK):
        window = window[-len(mark) :] + block
        if (at := window.find(mark)) >= 0:
            return file.tell() - len(window) + at
    return None
