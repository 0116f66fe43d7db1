"""The second pipeline: the ontology gives the partitions their concepts and properties."""

from pipelines.base import PagePipeline
from sitemodel.crawl.items import PageItem


class LabelPipeline(PagePipeline):
    async def process_item(self, item: object) -> object:
        if isinstance(item, PageItem):
            await self.session.advance(item, "label")
        return item
