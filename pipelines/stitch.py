"""The last pipeline: pages go to the store, and become one site when the spider closes."""

from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler

from pipelines.base import PagePipeline
from sitemodel.crawl.items import PageItem


class StitchPipeline(PagePipeline):
    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        self = super().from_crawler(crawler)
        # Unlike a pipeline's `close_spider`, the signal says why the crawl ended.
        crawler.signals.connect(self.session.conclude, signals.spider_closed)
        return self

    async def process_item(self, item: object) -> object:
        if isinstance(item, PageItem):
            await self.session.record_item(item)
        return item
