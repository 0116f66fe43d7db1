"""Scrapy's choice of proxy, without reading the whole environment for every request."""

from functools import lru_cache
from urllib.request import proxy_bypass

from scrapy import Request
from scrapy.downloadermiddlewares.httpproxy import HttpProxyMiddleware
from scrapy.utils.httpobj import urlparse_cached

_is_direct = lru_cache(maxsize=256)(proxy_bypass)


class Proxies(HttpProxyMiddleware):
    def process_request(self, request: Request) -> None:  # type: ignore[override]
        chosen = "proxy" in request.meta or b"Proxy-Authorization" in request.headers
        if chosen or (self.proxies and not _is_direct(urlparse_cached(request).hostname or "")):
            super().process_request(request)
