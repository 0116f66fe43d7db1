"""Crawl-delay, Retry-After and back-off, on top of Scrapy's own throttling."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import mktime_tz, parsedate_tz
from time import monotonic, time
from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadCancelledError, DownloadTimeoutError
from scrapy.http import Headers, Response

MAX_WAIT = 600
"""Seconds. A site that asks for a longer pause ends the run."""
FAILURES_BEFORE_PAUSE = 3
"""Different addresses in a row. Fewer may be broken pages of a healthy site."""
MAX_PAUSES = 8
OVERLOADED = frozenset((429, 502, 503, 504, 522, 524))
# Scrapy looks at a slot's clock only if the slot has a delay.
_LEAST_DELAY = 1e-6

told_to_wait = object()
"""A signal, with `seconds`: the site asks for more than `MAX_WAIT`."""
site_failing = object()
"""A signal: nothing has been answered through `MAX_PAUSES` pauses, each twice the last."""


@dataclass(slots=True)
class _Host:
    crawl_delay: float = 0
    paused_until: float = 0
    pauses: int = 0
    failing: set[str] = field(default_factory=set)


class Politeness:
    """A downloader middleware. It holds back the downloader's slot, not single requests, so that
    a pause also binds those that are queued already."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._backoff = crawler.settings.getfloat("SITEMODEL_BACKOFF", 0.5)
        self._hosts: defaultdict[str, _Host] = defaultdict(_Host)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        self = cls(crawler)
        crawler.signals.connect(self._enforce, signals.request_reached_downloader)
        crawler.signals.connect(self._connect_last, signals.engine_started)
        return self

    def process_request(self, request: Request) -> None:
        request.meta.pop("download_latency", None)
        if retries := request.meta.get("retry_times"):
            request.meta["delay"] = self._backoff * 2 ** min(retries - 1, MAX_PAUSES)

    def process_exception(self, request: Request, exception: Exception) -> None:
        if isinstance(exception, DownloadTimeoutError) and "download_latency" in request.meta:
            # The server did answer, with a body that does not end.
            request.meta["dont_retry"] = True
        elif "download_slot" in request.meta and not isinstance(exception, DownloadCancelledError):
            self._failed(request)
            self._enforce(request)

    def _connect_last(self) -> None:
        """AutoThrottle sets the delay on the same signal, and must not have the last word."""
        self._crawler.signals.connect(self._downloaded, signals.response_downloaded)

    def _downloaded(self, response: Response, request: Request) -> None:
        host = self._hosts[request.meta["download_slot"]]
        if response.status in OVERLOADED:
            seconds = retry_after(response.headers)
            if seconds > MAX_WAIT:
                self._crawler.signals.send_catch_log(told_to_wait, seconds=seconds)
            self._failed(request)
            host.paused_until = max(host.paused_until, monotonic() + min(seconds, MAX_WAIT))
        else:
            host.failing.clear()
            host.pauses = 0
        self._enforce(request)

    def _failed(self, request: Request) -> None:
        host = self._hosts[request.meta["download_slot"]]
        if request.url in host.failing:
            return
        host.failing.add(request.url)
        if len(host.failing) >= FAILURES_BEFORE_PAUSE and monotonic() >= host.paused_until:
            if host.pauses >= MAX_PAUSES:
                self._crawler.signals.send_catch_log(site_failing)
                return
            host.paused_until = monotonic() + self._backoff * 2**host.pauses
            host.pauses += 1

    def _enforce(self, request: Request) -> None:
        name = request.meta["download_slot"]
        host, slot = self._hosts[name], self._crawler.engine.downloader.slots.get(name)
        if slot is None:
            return
        if (delay := request.meta.get("crawl_delay", 0)) > host.crawl_delay:
            host.crawl_delay = delay
        if host.crawl_delay:
            slot.delay, slot.jitter = max(slot.delay, host.crawl_delay), 0
        if host.paused_until > monotonic():
            slot.delay = max(slot.delay, _LEAST_DELAY)
            slot.lastseen = max(slot.lastseen, host.paused_until)


def retry_after(headers: Headers) -> float:
    """The seconds that a Retry-After header asks for. A date is read by the server's own clock."""
    value = (headers.get("Retry-After") or b"").decode("latin-1").strip()
    if value.replace(".", "", 1).isdecimal():
        return float(value)
    with suppress(ValueError, OverflowError):
        if until := parsedate_tz(value):
            sent = parsedate_tz((headers.get("Date") or b"").decode("latin-1"))
            return max(0, mktime_tz(until) - (mktime_tz(sent) if sent else time()))
    return 0
