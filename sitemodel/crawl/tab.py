"""One page in the browser: answers its requests, and tells when it has finished building."""

import asyncio
from collections import Counter
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import Any

from playwright.async_api import Error as BrowserError
from playwright.async_api import Page, Request, Route
from scrapy.http import Response

from sitemodel.crawl.download import Refusal, header
from sitemodel.crawl.relay import Relay
from sitemodel.model import EXTERNAL, TOO_LARGE
from sitemodel.page.limits import MAX_BYTES
from sitemodel.urls import clean_url

MAX_REQUESTS = {"script": 300, "data": 50}
"""For one page."""
# Waiting is counted in looks at the page, not by the clock, so that it stretches while a long
# script or a busy machine holds the browser up.
_LOOK_EVERY = 0.1
QUIET = 4
"""Looks without a request or a change, after which a page is taken to be built."""
PATIENCE = 30
"""Looks without a request that are given to a page that stays bare, or keeps changing."""
BARE = 200
"""A page with fewer characters of text may be a spinner or a "redirecting" notice."""
_KINDS = {"script": "script", "xhr": "data", "fetch": "data"}
# Scrapy sets or has used these; the rest are the page's own.
_TRANSPORT = frozenset(
    "host user-agent cookie connection keep-alive accept-encoding content-encoding content-length"
    " transfer-encoding proxy-authorization upgrade if-none-match if-modified-since".split()
)


class Tab:
    def __init__(self, document: Response, relay: Relay) -> None:
        self.page: Page | None = None
        self.moved_to = ""
        """The address on the site to which a script sent the reader."""
        self._left_for = ""
        self._document, self._relay = document, relay
        self._url = clean_url(document.url)
        self._opened = False
        self._asked: Counter[str] = Counter()
        self._answers: dict[tuple[str, bytes | None], asyncio.Task[Response | None]] = {}
        self._looks = 0
        """Since the last answer."""

    async def attach(self, page: Page, _: object) -> None:
        """scrapy-playwright calls this before it navigates. The newest route is the one used."""
        self.page = page
        await page.route("**", self._answer)
        await page.context.route("**", _refuse)

    async def settle(self, unresponsive: float) -> None:
        """Wait until the page is built. Time spent on our downloads is not held against it.

        Raises `TimeoutError` if a script holds the browser for `unresponsive` seconds.
        """
        state, unchanged = None, 0
        while not self.moved_to:
            await asyncio.sleep(_LOOK_EVERY)
            if self._is_loading():
                continue
            self._looks += 1
            before, state = state, await self._ask("progress", unresponsive)
            unchanged = unchanged + 1 if state == before else 0
            parsed, characters, _ = state
            still = min(unchanged, self._looks) >= QUIET
            built = parsed and still and (characters >= BARE or self._left_for)
            if (built or self._looks >= PATIENCE) and not self._is_loading():
                return

    async def html(self, unresponsive: float) -> str:
        """The page as it stands. Raises `Refusal` and `TimeoutError`."""
        if self._left_for and (await self._ask("progress", unresponsive))[1] < BARE:
            raise Refusal(EXTERNAL, redirect=self._left_for)
        html = await self._ask("snapshot", unresponsive, MAX_BYTES)
        if not isinstance(html, str):
            raise Refusal(TOO_LARGE, f"more than {MAX_BYTES:,} bytes once rendered")
        return html

    async def close(self) -> None:
        """With its popups, workers and storage."""
        for task in self._answers.values():
            task.cancel()
        if self.page:
            with suppress(BrowserError):
                await self.page.context.close()

    def _is_loading(self) -> bool:
        return not all(task.done() for task in self._answers.values())

    async def _ask(self, script: str, seconds: float, argument: object = None) -> Any:
        assert self.page
        async with asyncio.timeout(seconds):
            return await self.page.evaluate(_source(script), argument)

    async def _answer(self, route: Route, request: Request) -> None:
        with suppress(BrowserError):  # The page may be closed at any moment.
            if request.is_navigation_request():
                await self._navigate(route, request)
            elif request.resource_type == "stylesheet":
                # No style is needed, but a bundler takes a failure for a broken page.
                await route.fulfill(content_type="text/css", body="")
            elif response := await self._fetch(request):
                await route.fulfill(
                    status=response.status, headers=_headers(response), body=response.body
                )
            else:
                await route.abort()

    async def _navigate(self, route: Route, request: Request) -> None:
        if not self._opened:
            self._opened = True
            headers = {"content-type": "text/html; charset=utf-8"}
            if cookies := _headers(self._document).get("set-cookie"):
                headers["set-cookie"] = cookies
            await route.fulfill(headers=headers, body=self._document.text)
            return
        target = clean_url(request.url)
        if not request.frame.parent_frame and request.method == "GET" and target != self._url:
            if target and self._relay.on_site(target, self._url):
                self.moved_to = request.url
            else:
                self._left_for = target
        await _refuse(route)

    async def _fetch(self, request: Request) -> Response | None:
        kind, url = _KINDS.get(request.resource_type), request.url
        if not kind or request.method not in ("GET", "POST"):
            return None
        body = (request.post_data_buffer or b"") if request.method == "POST" else None
        # A page that polls gets its first answer again, which also lets it come to rest.
        if (url, body) not in self._answers:
            if self._asked[kind] >= MAX_REQUESTS[kind] or not self._relay.admits(url, self._url):
                return None
            self._asked[kind] += 1
            self._answers[url, body] = asyncio.create_task(self._download(request, kind, body))
        await asyncio.wait([task := self._answers[url, body]])
        return None if task.cancelled() else task.result()

    async def _download(self, request: Request, kind: str, body: bytes | None) -> Response | None:
        try:
            if kind == "script":
                return await self._relay.script(request.url, self._url)
            headers: dict[str, str | bytes] = {
                name: value for name, value in request.headers.items() if name not in _TRANSPORT
            }
            return await self._relay.get(request.url, self._url, headers, body)
        finally:
            self._looks = 0


async def _refuse(route: Route) -> None:
    """A navigation that is "aborted" leaves the document in place, with no error page."""
    with suppress(BrowserError):
        await route.abort("aborted")


def _headers(response: Response) -> dict[str, str]:
    names = (name.decode("latin-1").lower() for name in response.headers)
    headers = {name: header(response.headers, name) for name in names if name not in _TRANSPORT}
    if cookies := response.headers.getlist("Set-Cookie"):
        headers["set-cookie"] = b"\n".join(cookies).decode("latin-1")
    return headers


@cache
def _source(name: str) -> str:
    return (files("sitemodel.crawl") / "scripts" / f"{name}.js").read_text(encoding="utf-8")
