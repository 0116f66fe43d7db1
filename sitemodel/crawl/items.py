"""The item that carries one page through the pipelines."""

from datetime import UTC, datetime
from typing import Self

from scrapy import Field, Item
from scrapy.http import Response

from sitemodel.crawl.analyst import Job
from sitemodel.crawl.download import Refusal
from sitemodel.crawl.fetch import source_of
from sitemodel.crawl.stages import Source
from sitemodel.model import OK, Fetch, Page
from sitemodel.store.codec import decode_page
from sitemodel.urls import typed_url


class PageItem(Item):
    """Its fields are few and small, since Scrapy logs and exports them. The rest is in `work`."""

    url = Field()
    status = Field()
    _work: Work

    @classmethod
    def of(cls, work: Work) -> Self:
        item = cls(url=work.url, status=work.page.status if work.page else OK)
        item._work = work
        return item

    @classmethod
    def from_response(cls, response: Response) -> Self:
        """For any spider's callback: `yield PageItem.from_response(response)`."""
        url = typed_url(response.url)
        try:
            return cls.of(Work(url, source_of(url, response)))
        except Refusal as refusal:
            return cls.of(Work(url, page=refused_page(url, refusal)))

    @property
    def work(self) -> Work:
        return self._work

    async def page(self) -> Page:
        """A copy of the page as it stands, for a pipeline of your own to read."""
        work = self._work
        if work.job and not work.page:
            encoded = await work.job.read()
            return decode_page(encoded.head, encoded.tree)
        return work.page or Page(work.url)


class Work:
    """A page on its way: first its source, then its analysis, and at last what was recorded."""

    def __init__(self, url: str, source: Source | None = None, page: Page | None = None) -> None:
        self.url, self.source = url, source
        self.job: Job | None = None
        self.page = page
        """Set once the outcome is known. It has no tree."""
        self.recorded = False


def refused_page(url: str, refusal: Refusal) -> Page:
    fetch = Fetch(datetime.now(UTC)) if refusal.requested else None
    return Page(url, refusal.status, refusal.reason, refusal.redirect, fetch=fetch)
