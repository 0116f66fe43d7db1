"""The first pipeline: a page's HTML becomes its tree of partitions."""

from pipelines.base import PagePipeline
from sitemodel.crawl.items import PageItem


class PartitionPipeline(PagePipeline):
    async def process_item(self, item: object) -> object:
        if isinstance(item, PageItem):
            # The site spider has found the guide-posts already; another spider has not.
            await self.session.advance(item, "survey")
            await self.session.advance(item, "partition")
        return item
