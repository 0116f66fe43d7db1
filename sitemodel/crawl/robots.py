"""robots.txt, as RFC 9309 has it, with Crawl-delay."""

import asyncio
from dataclasses import dataclass

from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.robotstxt import RobotParser
from scrapy.utils.misc import build_from_crawler, load_object

from sitemodel.crawl.download import Downloads, Refusal
from sitemodel.crawl.politeness import MAX_WAIT
from sitemodel.crawl.redirects import redirect_of
from sitemodel.model import DISALLOWED, TOO_LARGE, UNREACHABLE
from sitemodel.site.bounds import Bounds
from sitemodel.urls import origin, site_of

MAX_HOPS = 5
MAX_SIZE = 512 * 1024
"""What is read of a longer file; the RFC asks for 500 KiB."""


@dataclass(slots=True)
class _Rules:
    parser: RobotParser | None = None
    delay: float = 0
    refusal: tuple[str, str] | None = None
    """The status and reason for every page of the host, if none may be fetched."""


class Robots:
    """Every request but those for robots.txt itself is made through `get`."""

    def __init__(self, crawler: Crawler, downloads: Downloads, bounds: Bounds) -> None:
        settings = crawler.settings
        self._crawler, self._downloads, self._bounds = crawler, downloads, bounds
        self._obey = settings.getbool("ROBOTSTXT_OBEY")
        # Only the product's name counts, not every word in which it describes itself.
        self._agent = settings["ROBOTSTXT_USER_AGENT"] or _product(settings["USER_AGENT"] or "*")
        self._rules: dict[str, asyncio.Task[_Rules]] = {}

    async def get(
        self,
        url: str,
        headers: dict[str, str | bytes] | None = None,
        body: bytes | None = None,
        **meta: object,
    ) -> Response:
        """Like `Downloads.get`, if robots.txt allows it."""
        if self._obey:
            rules = await self._rules_for(url)
            if rules.refusal:
                raise Refusal(*rules.refusal)
            if rules.parser and not rules.parser.allowed(url, self._agent):
                raise Refusal(DISALLOWED, "by robots.txt", requested=False)
            meta["crawl_delay"] = rules.delay
        return await self._downloads.get(url, headers, body, **meta)

    async def sitemaps(self, url: str) -> list[str]:
        parser = (await self._rules_for(url)).parser
        return list(parser.sitemaps()) if parser else []

    async def _rules_for(self, url: str) -> _Rules:
        if (home := origin(url)) not in self._rules:
            self._rules[home] = asyncio.create_task(self._read(home + "/robots.txt"))
        # One request that is given up must not cancel the reading for the others.
        return await asyncio.shield(self._rules[home])

    async def _read(self, url: str) -> _Rules:
        try:
            response = await self._download(url)
        except Refusal as refusal:
            if refusal.status == TOO_LARGE:
                return _Rules()
            return _Rules(refusal=(refusal.status, f"{refusal.reason}, in asking for robots.txt"))
        if response.status >= 500 or response.status == 429:
            reason = f"robots.txt answers HTTP {response.status}, which forbids crawling for now"
            return _Rules(refusal=(UNREACHABLE, reason))
        if response.status != 200:
            return _Rules()
        parser_class = load_object(self._crawler.settings["ROBOTSTXT_PARSER"])
        parser = build_from_crawler(parser_class, self._crawler, response.body[:MAX_SIZE])
        delay = parser.crawl_delay(self._agent) or 0
        if delay > MAX_WAIT:
            reason = f"robots.txt asks for {delay:g} seconds between requests"
            return _Rules(parser, refusal=(DISALLOWED, reason))
        return _Rules(parser, delay)

    async def _download(self, url: str) -> Response:
        site = site_of(url)
        for _ in range(MAX_HOPS + 1):
            response = await self._downloads.get(url)
            url = redirect_of(response) or ""
            if not url or not (site_of(url) == site or self._bounds.on_site(url)):
                break
        return response


def _product(user_agent: str) -> str:
    """A browser's name, as in "Mozilla/5.0 (compatible; NewsBot)", says nothing; keep the rest."""
    return user_agent if user_agent.startswith("Mozilla") else user_agent.partition("/")[0]
