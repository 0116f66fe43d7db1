"""`scrapy crawl site -a start=URL`."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Any, Self

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.utils.defer import deferred_from_coro

from sitemodel.crawl.arguments import read_arguments
from sitemodel.crawl.browser import prepare_browser
from sitemodel.crawl.feeds import prepare_feeds
from sitemodel.crawl.session import Session
from sitemodel.crawl.walk import Walk
from sitemodel.urls import origin


class SiteSpider(Spider):
    """Crawls one site. The frontier takes the place of Scrapy's scheduler, whose order depends on
    timing; requests go through the downloader and pages through the pipelines as usual."""

    name = "site"
    host: str
    """For feed addresses, as `%(host)s`."""
    session: Session
    walk: Walk | None = None

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        """Raises `SitemodelError` for a mistake in the arguments, feeds, ontology or store."""
        settings = crawler.settings
        arguments = read_arguments(kwargs)
        if arguments.max_depth is None and (limit := settings.getint("DEPTH_LIMIT")):
            arguments = replace(arguments, max_depth=limit)
        if "max_pages" not in kwargs and (count := settings.getint("CLOSESPIDER_PAGECOUNT")):
            # Scrapy's own count overshoots by all that is in flight.
            arguments = replace(arguments, max_pages=count)
            settings.set("CLOSESPIDER_PAGECOUNT", 0, "cmdline")
        # Scrapy would make each argument an attribute, and `start` would replace the method.
        own = {name: value for name, value in kwargs.items() if name.startswith("_")}
        spider = super().from_crawler(crawler, *args, **own)
        spider.host = origin(arguments.start).partition("//")[2].replace(":", "_")
        prepare_feeds(settings)
        if arguments.render:
            prepare_browser(settings)
        spider.session = Session(crawler, arguments, settings["JOBDIR"])
        # The stored pages are the whole state. Scrapy's own files there do not survive a kill.
        settings.set("JOBDIR", None, "cmdline")
        return spider

    async def start(self) -> AsyncIterator[Any]:
        self.walk = Walk(self.crawler, self.session)
        try:
            await self.walk.run()
        except asyncio.CancelledError:
            # Scrapy is closing. It would first wait for every request that has been queued.
            self.session.stopped = True
            deferred_from_coro(self.crawler.engine.close_spider_async(mode="fast"))
            raise
        return
        yield
