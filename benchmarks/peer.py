"""The peer of a crawl: Scrapy with LinkExtractor, a set of seen addresses and trafilatura.

scrapy runspider benchmarks/peer.py -a start=URL -O pages.jsonl
"""

from collections.abc import AsyncIterator, Iterator
from urllib.parse import urlsplit

import trafilatura
from scrapy import Request, Spider
from scrapy.http import Response, TextResponse
from scrapy.linkextractors import LinkExtractor


class PeerSpider(Spider):
    name = "peer"

    def __init__(self, start: str) -> None:
        super().__init__()
        self.root, self.seen, self.links = start, {start}, LinkExtractor()

    async def start(self) -> AsyncIterator[Request]:
        yield Request(self.root)

    def parse(self, response: Response) -> Iterator[Request | dict[str, str | None]]:
        if not isinstance(response, TextResponse):
            return
        text = trafilatura.extract(
            response.text, url=response.url, with_metadata=True, output_format="json"
        )
        yield {"url": response.url, "extracted": text}
        for link in self.links.extract_links(response):
            url = link.url.partition("#")[0]
            if url not in self.seen and urlsplit(url).netloc == urlsplit(self.root).netloc:
                self.seen.add(url)
                yield Request(url)
