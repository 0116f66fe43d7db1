"""Sitemaps and RSS or Atom feeds: lists of addresses that a crawl reads on request."""

import gzip
import logging
import zlib
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from io import BytesIO
from typing import NamedTuple

from lxml import etree

from sitemodel.crawl.download import Refusal
from sitemodel.crawl.redirects import redirect_of
from sitemodel.crawl.robots import MAX_HOPS, Robots
from sitemodel.model import EXTERNAL, TOO_LARGE
from sitemodel.site.bounds import Bounds
from sitemodel.urls import clean_url

MAX_BYTES = 50 * 2**20
"""Of one file, unpacked, as the sitemap protocol has it."""
MAX_FILES = 1000
_ENTRIES = ("{*}url", "{*}sitemap", "{*}item", "{*}entry")
_TIMES = ("lastmod", "updated", "modified", "pubDate", "date", "published")
_LONG_AGO = datetime.min.replace(tzinfo=UTC)

logger = logging.getLogger(__name__)


class Entry(NamedTuple):
    url: str
    changed: datetime = _LONG_AGO
    is_list: bool = False
    """It names another sitemap."""


class Lists:
    def __init__(self, robots: Robots, bounds: Bounds) -> None:
        self._robots, self._bounds = robots, bounds
        self._read: set[str] = set()

    async def entries(self, urls: Iterable[str]) -> AsyncIterator[list[Entry]]:
        """The pages of each file and of the files that it names, the newest first."""
        stack = list(urls)[::-1]
        while stack and len(self._read) < MAX_FILES:
            if not (url := stack.pop()) or url in self._read:
                continue
            self._read.add(url)
            try:
                entries = list(read_entries(*await self._download(url)))
            except Refusal as refusal:
                logger.warning("%s was not read: %s", url, refusal)
                continue
            entries.sort(key=lambda entry: entry.changed, reverse=True)
            stack += [entry.url for entry in reversed(entries) if entry.is_list]
            yield [entry for entry in entries if not entry.is_list]

    async def _download(self, url: str) -> tuple[bytes, str]:
        for _ in range(MAX_HOPS + 1):
            if not url or not self._bounds.on_site(url):
                raise Refusal(EXTERNAL, "it lies out of bounds")
            response = await self._robots.get(url, download_maxsize=MAX_BYTES)
            if (target := redirect_of(response)) is None:
                break
            url = target
        if response.status != 200:
            raise Refusal(f"HTTP {response.status}")
        return _unpacked(response.body), clean_url(url)


def _unpacked(body: bytes) -> bytes:
    """The name says nothing: servers unpack `.gz` files on the way, and pack others."""
    if body.startswith(b"\x1f\x8b"):
        try:
            body = gzip.GzipFile(fileobj=BytesIO(body)).read(MAX_BYTES + 1)
        except OSError, EOFError, zlib.error:
            raise Refusal("unreadable", "its compression is broken") from None
    if len(body) > MAX_BYTES:
        raise Refusal(TOO_LARGE, f"more than {MAX_BYTES:,} bytes")
    return body


def read_entries(body: bytes, base: str) -> Iterator[Entry]:
    """The entries of a sitemap, in XML or as lines of text, a sitemap index, or a feed."""
    body = body.removeprefix(b"\xef\xbb\xbf").lstrip()
    if body.startswith(b"http"):
        lines = body.decode(errors="replace").split()
        yield from (Entry(url) for line in lines if (url := clean_url(line, base)))
        return
    elements = etree.iterparse(BytesIO(body), tag=_ENTRIES, recover=True, resolve_entities=False)
    with suppress(etree.XMLSyntaxError):
        for _, element in elements:
            fields = _fields(element)
            address = fields.get("loc") or fields.get("link") or fields.get("guid")
            if address and (url := clean_url(address, base)):
                changed = next((fields[name] for name in _TIMES if name in fields), "")
                yield Entry(url, _time(changed), _name(element) == "sitemap")
            element.clear()


def _fields(entry: etree._Element) -> dict[str, str]:
    fields: dict[str, str] = {}
    for child in entry.iterchildren("{*}*"):
        name, text = _name(child), (child.get("href") or child.text or "").strip()
        is_label = name == "guid" and not text.startswith("http")
        if text and not is_label and child.get("rel", "alternate") == "alternate":
            fields.setdefault(name, text)
    return fields


def _name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _time(text: str) -> datetime:
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError, OverflowError):
            time = parse(text)
            return time if time.tzinfo else time.replace(tzinfo=UTC)
    return _LONG_AGO
