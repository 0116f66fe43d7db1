"""Keeps a crawl that starts on the public internet from being led into a private network."""

from typing import Any

from scrapy import Request
from scrapy.exceptions import CannotResolveHostError, IgnoreRequest
from scrapy.utils.defer import maybe_deferred_to_future
from scrapy.utils.httpobj import urlparse_cached
from twisted.internet.error import DNSLookupError

from sitemodel.site.bounds import Reach, reach_of


class PrivateAddress(IgnoreRequest):
    """A host lies further inside a network than the start does."""


class AddressGuard:
    """A downloader middleware. It must come after the one that sets proxies."""

    def __init__(self) -> None:
        self._start: Reach | None = None
        self._hosts: dict[str, Reach] = {}

    async def process_request(self, request: Request) -> None:
        await self.check(urlparse_cached(request).hostname or "", bool(request.meta.get("proxy")))

    async def check(self, host: str, proxied: bool) -> None:
        """Raises `PrivateAddress`. The first host that is checked is the start's."""
        reach = self._hosts.get(host)
        if reach is None:
            reach = reach_of(host)
        if reach is None:
            # A proxy resolves names itself, and decides what it may reach.
            reach = Reach.PUBLIC if proxied else reach_of(await self.resolve(host)) or Reach.PUBLIC
        self._hosts[host] = reach
        if self._start is None:
            self._start = reach
        if reach > self._start:
            raise PrivateAddress(f"{host} is a private address")

    async def resolve(self, host: str) -> str:
        """Scrapy's resolver keeps its answer, so the connection goes to the address checked."""
        from twisted.internet import reactor

        resolver: Any = reactor
        try:
            return str(await maybe_deferred_to_future(resolver.resolve(host)))
        except DNSLookupError as error:
            raise CannotResolveHostError(host) from error
