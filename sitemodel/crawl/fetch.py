"""From an address to the HTML of its page, or to the reason why there is none."""

import re
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import NamedTuple

from scrapy.http import HtmlResponse, Response
from w3lib.encoding import http_content_type_encoding

from sitemodel.crawl.download import HTML_TYPES, Refusal, header, media_type
from sitemodel.crawl.frontier import Visit
from sitemodel.crawl.redirects import is_gate, leads_back, redirect_of
from sitemodel.crawl.robots import Robots
from sitemodel.crawl.stages import Source
from sitemodel.model import (
    EMPTY,
    EXTERNAL,
    NOT_HTML,
    REDIRECT_LOOP,
    REDIRECTED,
    WALLED,
    Fetch,
    Page,
)
from sitemodel.site.bounds import Bounds
from sitemodel.urls import clean_url, page_key

NOT_MODIFIED = 304
# PDF, PNG, JPEG, GIF, ZIP, gzip, MP3, Ogg and WAV or WebP, which servers also call HTML.
_SIGNATURES = (
    *(b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"PK\x03\x04", b"\x1f\x8b"),
    *(b"ID3\x03", b"ID3\x04", b"\xff\xfb", b"OggS\x00", b"RIFF"),
)
_VALUED_DIRECTIVE = re.compile(r"max-|unavailable_after")


class Answer(NamedTuple):
    url: str
    """The cleaned address that gave it."""
    response: Response
    previous: Page | None
    """What earlier runs had at that address."""


class Fetcher:
    """Follows the redirects that stay with one page. Any other is for the frontier to follow, so
    that a page with many addresses is fetched once."""

    def __init__(
        self,
        robots: Robots,
        bounds: Bounds,
        previous: Callable[[str], Page | None],
        hops: int,
        render: Callable[[Response], Awaitable[Response]] | None = None,
    ) -> None:
        self._robots, self._bounds, self._previous = robots, bounds, previous
        self._max_hops, self._render = hops, render

    async def start(self, url: str) -> Answer:
        """Follow the start wherever it leads. Raises `Refusal`."""
        first = url
        for _ in range(self._max_hops + 1):
            answer = await self._get(url)
            if (target := _target(answer.response)) is None:
                if is_gate(answer.url) and not is_gate(first):
                    raise _walled(answer.url)
                return answer
            url = target
        raise Refusal(REDIRECT_LOOP)

    async def page(self, visit: Visit) -> Answer:
        """Raises `Refusal`, also for a redirect to another page."""
        url, key, gate = visit.url, page_key(visit.url), ""
        for _ in range(self._max_hops + 1 - visit.hops):
            answer = await self._get(url)
            if (url := _target(answer.response) or "") == "":
                if page_key(answer.url) == key:
                    return answer
                raise _walled(gate) if gate else self._moved(visit, answer.url)
            target = clean_url(url)
            if page_key(target) == key:
                continue
            if not gate and is_gate(target) and not is_gate(visit.url):
                gate = target
            # Such a page may only set a cookie and send the reader straight back.
            if not (leads_back(url, visit.url) and self._bounds.admits(target)):
                raise _walled(gate) if gate else self._moved(visit, target)
        raise _walled(gate) if gate else Refusal(REDIRECT_LOOP)

    async def _get(self, url: str) -> Answer:
        cleaned = clean_url(url)
        previous = self._previous(cleaned)
        headers: dict[str, str | bytes] = {}
        if previous and previous.fetch and previous.survey and not self._render:
            if etag := previous.fetch.etag:
                headers["If-None-Match"] = etag.encode("latin-1")
            elif modified := previous.fetch.last_modified:
                headers["If-Modified-Since"] = modified.encode("latin-1")
        response = await self._robots.get(url, headers, html_only=True)
        return Answer(cleaned, await self._render(response) if self._render else response, previous)

    def _moved(self, visit: Visit, target: str) -> Refusal:
        bounds = self._bounds
        inside = bounds.admits(target) and (visit.listed or bounds.in_folder(target))
        return Refusal(REDIRECTED if inside else EXTERNAL, redirect=target)


def _target(response: Response) -> str | None:
    if (target := redirect_of(response)) == "":
        raise Refusal(EXTERNAL, "it redirects to something other than an HTTP address")
    return target


def _walled(gate: str) -> Refusal:
    return Refusal(WALLED, f"it redirects to {gate.partition('?')[0]}")


def source_of(url: str, response: Response) -> Source:
    """What the analysis needs of an answer. Raises `Refusal` unless it is a page of HTML."""
    headers, body = response.headers, response.body
    if header(headers, "CF-Mitigated") == "challenge":
        raise Refusal(WALLED, "a bot check")
    if response.status not in (200, 203, 204):
        raise Refusal(f"HTTP {response.status}")
    if (kind := media_type(headers)) and kind not in HTML_TYPES:
        raise Refusal(NOT_HTML, kind)
    if not body:
        raise Refusal(EMPTY)
    if header(headers, "Content-Encoding").lower() not in ("", "identity", "none", "utf-8"):
        raise Refusal(NOT_HTML, "its compression is unknown")
    untyped = not kind and not isinstance(response, HtmlResponse) and b"<" not in body[:1024]
    if untyped or body.startswith(_SIGNATURES):
        raise Refusal(NOT_HTML, "its content is something else")
    encoding = http_content_type_encoding(header(headers, "Content-Type"))
    return Source(url, body, encoding, fetch_of(response), _robots_directives(response))


def fetch_of(response: Response) -> Fetch:
    headers = response.headers
    modified = header(headers, "Last-Modified")
    # A page changed in the second that it was sent could change again under the same date.
    if modified == header(headers, "Date"):
        modified = ""
    return Fetch(datetime.now(UTC), header(headers, "ETag"), modified, size=len(response.body))


def _robots_directives(response: Response) -> tuple[str, ...]:
    """Those of X-Robots-Tag that are not addressed to one crawler, as in "googlebot: noindex"."""
    found = []
    for value in response.headers.getlist("X-Robots-Tag"):
        for directive in value.decode("latin-1").lower().split(","):
            name, colon, _ = directive.strip().partition(":")
            if colon and " " not in name and not _VALUED_DIRECTIVE.match(name):
                break
            if name:
                found.append(directive.strip())
    return tuple(found)
