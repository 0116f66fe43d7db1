"""`render=true`: runs each downloaded page's scripts in Chromium, and gives what they built.

The browser has no network. It is handed the page, and the relay fetches what the page asks for.
"""

import asyncio
import logging
from itertools import count

from playwright.async_api import Error as BrowserError
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response
from scrapy_playwright.page import PageMethod

from sitemodel.crawl.browser import HANDLER
from sitemodel.crawl.download import Refusal
from sitemodel.crawl.fetch import source_of
from sitemodel.crawl.redirects import redirect_of
from sitemodel.crawl.relay import Relay
from sitemodel.crawl.tab import Tab
from sitemodel.model import ERROR, TIME_OUT

# Tall, so that what is loaded as it scrolls into view is loaded at once.
_VIEWPORT = {"width": 1280, "height": 6000}

logger = logging.getLogger(__name__)


class Renderer:
    def __init__(self, crawler: Crawler, relay: Relay) -> None:
        settings = crawler.settings
        self._crawler, self._relay = crawler, relay
        self._tabs = asyncio.Semaphore(max(1, settings.getint("SITEMODEL_RENDER_TABS", 4)))
        self._longest = settings.getfloat("SITEMODEL_RENDER_TIMEOUT", 120)
        self._unresponsive = settings.getfloat("DOWNLOAD_TIMEOUT")
        self._numbers = count()
        self._unfinished = 0

    async def render(self, response: Response) -> Response:
        """The page as its scripts leave it, or a redirect if they send the reader elsewhere.

        An answer that is not a page comes back as it is. Raises `Refusal`.
        """
        if not (document := _document(response)):
            return response
        async with self._tabs:
            tab = Tab(document, self._relay)
            try:
                html = await self._run(tab, document.url)
            except TimeoutError:
                reason = f"a script held the browser for {self._unresponsive:g} seconds"
                raise Refusal(TIME_OUT, reason) from None
            except (BrowserError, OSError) as error:
                logger.info("%s: %s", document.url, error)
                what = "failed on this page" if tab.page else "did not start"
                raise Refusal(ERROR, f"Chromium {what}; -L INFO shows why") from None
            finally:
                await tab.close()
        if tab.moved_to:
            return Response(document.url, 302, {"Location": tab.moved_to}, request=response.request)
        headers = document.headers.copy()
        headers["Content-Type"] = "text/html; charset=utf-8"
        # They describe the shell, which stays the same while the content changes.
        for validator in ("ETag", "Last-Modified"):
            headers.pop(validator, None)
        return document.replace(
            headers=headers, body=html.encode(errors="replace"), encoding="utf-8"
        )

    async def _run(self, tab: Tab, url: str) -> str:
        if not self._crawler.engine.running:
            raise Refusal(ERROR, "the crawl has ended")
        meta = {
            "download_handler": HANDLER,
            "playwright": True,
            "playwright_include_page": True,
            "playwright_page_init_callback": tab.attach,
            "playwright_page_goto_kwargs": {"wait_until": "commit"},
            # A context of its own, so that no page depends on those that came before it.
            "playwright_context": f"page {next(self._numbers)}",
            "playwright_context_kwargs": {
                "user_agent": self._crawler.settings["USER_AGENT"],
                "viewport": _VIEWPORT,
                "service_workers": "block",
                "accept_downloads": False,
            },
            "playwright_page_methods": [PageMethod(self._read, tab)],
        }
        # Straight to the handler: this request reaches no server, so no delay is owed.
        handlers = self._crawler.engine.downloader.handlers
        try:
            await handlers.download_request_async(Request(url, meta=meta))
        except _Read as done:
            return done.html
        raise Refusal(ERROR, "Chromium did not show this page")

    async def _read(self, _: object, tab: Tab) -> None:
        try:
            async with asyncio.timeout(self._longest) as limit:
                await tab.settle(self._unresponsive)
        except TimeoutError:
            if not limit.expired():
                raise
            self._unfinished += 1
        raise _Read("" if tab.moved_to else await tab.html(self._unresponsive))

    def advice(self) -> list[str]:
        lines = self._relay.advice()
        if self._unfinished:
            lines.append(
                f"pages taken as they stood after {self._longest:g} seconds of loading: "
                f"{self._unfinished:,} (SITEMODEL_RENDER_TIMEOUT)"
            )
        return lines


class _Read(Exception):
    """Ends the handler's work. It would go on to read the page itself, with no limit on the
    size or the time."""

    def __init__(self, html: str) -> None:
        self.html = html


def _document(response: Response) -> HtmlResponse | None:
    try:
        source_of(response.url, response)
    except Refusal:
        return None
    if redirect_of(response) is not None:
        return None
    return response if isinstance(response, HtmlResponse) else response.replace(cls=HtmlResponse)
