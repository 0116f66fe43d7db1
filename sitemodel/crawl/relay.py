"""Fetches what a rendered page asks for, as the crawl fetches anything else."""

import asyncio
from collections import Counter

from scrapy.http import Response

from sitemodel.crawl.arguments import Arguments
from sitemodel.crawl.download import Refusal
from sitemodel.crawl.redirects import STATUSES, redirect_of
from sitemodel.crawl.robots import Robots
from sitemodel.model import DISALLOWED, EXTERNAL, REDIRECT_LOOP
from sitemodel.site.bounds import Bounds
from sitemodel.urls import clean_url, origin, site_of

KEPT_BYTES = 64 << 20
"""Of scripts, which most pages of a site share."""
_KEEPS_BODY = (307, 308)
_MAX_HOSTS = 100
_NAMED_HOSTS = 5


class Relay:
    def __init__(self, robots: Robots, bounds: Bounds, arguments: Arguments, hops: int) -> None:
        self._robots, self._bounds, self._max_hops = robots, bounds, hops
        self._hosts, self._deny = arguments.render_hosts, arguments.deny
        self._scripts: dict[str, asyncio.Task[Response | None]] = {}
        self._sizes: dict[str, int] = {}
        self._outside: Counter[str] = Counter()
        self._disallowed = ""

    def on_site(self, url: str, page: str) -> bool:
        """The bounds take in the start's final address only after it has been rendered."""
        return self._bounds.on_site(url) or site_of(url) == site_of(page)

    def admits(self, url: str, page: str) -> bool:
        """`allow` and the start's folder choose pages, and seldom cover the scripts they need."""
        if not (cleaned := clean_url(url)) or (self._deny and self._deny.search(cleaned)):
            return False
        if self.on_site(cleaned, page) or site_of(cleaned) in self._hosts:
            return True
        if len(self._outside) < _MAX_HOSTS or site_of(cleaned) in self._outside:
            self._outside[site_of(cleaned)] += 1
        return False

    async def script(self, url: str, page: str) -> Response | None:
        """Like `get`, but once for all pages."""
        if url not in self._scripts:
            self._scripts[url] = asyncio.create_task(self._keep(url, page))
        return await asyncio.shield(self._scripts[url])

    async def _keep(self, url: str, page: str) -> Response | None:
        response = await self.get(url, page, {"accept": "*/*", "referer": origin(page) + "/"})
        if response is None or response.status >= 500:
            del self._scripts[url]
            return response
        self._sizes[url] = len(response.body) + len(url) + 4096
        while sum(self._sizes.values()) > KEPT_BYTES:
            oldest = next(iter(self._sizes))
            del self._sizes[oldest], self._scripts[oldest]
        return response

    async def get(
        self, url: str, page: str, headers: dict[str, str | bytes], body: bytes | None = None
    ) -> Response | None:
        """The answer at the end of an admitted address's redirects, if they stay in bounds."""
        try:
            return await self._follow(url, page, headers, body)
        except Refusal as refusal:
            if refusal.status == DISALLOWED:
                self._disallowed = self._disallowed or url.partition("?")[0]
            return None

    async def _follow(
        self, url: str, page: str, headers: dict[str, str | bytes], body: bytes | None
    ) -> Response:
        for _ in range(self._max_hops + 1):
            response = await self._robots.get(url, headers, body=body, dont_retry=body is not None)
            if response.status not in STATUSES:
                return response
            if not (target := redirect_of(response)) or not self.admits(target, page):
                raise Refusal(EXTERNAL)
            if origin(target) != origin(url):
                headers = {"accept": headers.get("accept", "*/*")}
            url, body = target, body if response.status in _KEEPS_BODY else None
        raise Refusal(REDIRECT_LOOP)

    def advice(self) -> list[str]:
        """What pages asked for and were denied, which may be why one is incomplete."""
        lines = []
        if hosts := [host for host, _ in self._outside.most_common(_NAMED_HOSTS)]:
            lines.append(
                f"scripts or data on {', '.join(hosts)} were not loaded; "
                "if pages lack content, admit a host with -a render_hosts=HOST"
            )
        if self._disallowed:
            lines.append(f"robots.txt forbids scripts or data such as {self._disallowed}")
        return lines
