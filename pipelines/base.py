"""What the three pipelines have in common."""

from typing import Self

from scrapy.crawler import Crawler

from sitemodel.crawl.session import Session


class PagePipeline:
    """Works on each `PageItem`, and passes any other item on untouched."""

    def __init__(self, session: Session) -> None:
        self.session = session

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(Session.of(crawler))
