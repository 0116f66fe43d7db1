"""The crawl from its start to its end: the frontier's visits, within the budgets."""

import asyncio
import logging
import math
from collections import deque
from collections.abc import Awaitable, Callable

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import StopDownload
from scrapy.http import Response

from sitemodel.crawl.download import Downloads, Refusal
from sitemodel.crawl.ending import Ending, budget_spent
from sitemodel.crawl.fetch import Answer, Fetcher
from sitemodel.crawl.frontier import Frontier, Visit
from sitemodel.crawl.politeness import OVERLOADED, site_failing, told_to_wait
from sitemodel.crawl.robots import Robots
from sitemodel.crawl.session import Session
from sitemodel.crawl.visitor import Stopped, Visitor
from sitemodel.errors import SitemodelError
from sitemodel.model import DROPPED, OK, REDIRECT_LOOP, REDIRECTED, TIME_OUT, UNREACHABLE, Page
from sitemodel.output.counts import counted
from sitemodel.site.addresses import digest as fingerprint
from sitemodel.site.bounds import Bounds
from sitemodel.urls import clean_url, page_key
lazy from sitemodel.crawl.relay import Relay
lazy from sitemodel.crawl.render import Renderer
lazy from sitemodel.crawl.sitemaps import Lists

SITEMAP_SURPLUS = 20
"""Sitemaps are read until they have named this many times the budget of pages."""
MAX_FEEDS = 100
PATIENCE_SECONDS = 2

logger = logging.getLogger(__name__)


class Walk:
    def __init__(self, crawler: Crawler, session: Session) -> None:
        self.frontier: Frontier | None = None
        self._crawler, self._session = crawler, session
        self._arguments = arguments = session.arguments
        self._bounds = Bounds(
            arguments.start, arguments.subdomains, arguments.allow, arguments.deny
        )
        self._robots = Robots(crawler, Downloads(crawler, arguments), self._bounds)
        hops = crawler.settings.getint("REDIRECT_MAX_TIMES")
        render = self._renderer(hops) if arguments.render else None
        self._fetcher = Fetcher(
            self._robots, self._bounds, session.recording.previous, hops, render
        )
        self._visitor = Visitor(crawler, session, self._fetcher)
        self._open: deque[tuple[Visit, asyncio.Task[Page | None]]] = deque()
        self._overtaken: asyncio.Task[Page | None] | None = None
        self._redirects: dict[int, int] = {}
        self._feeds: set[str] = set()
        self._bytes = 0
        self._probe: asyncio.Task[None] | None = None
        crawler.signals.connect(self._told_to_wait, told_to_wait)
        crawler.signals.connect(self._site_failing, site_failing)
        if arguments.max_bytes:
            crawler.signals.connect(self._count_bytes, signals.bytes_received)

    def _renderer(self, hops: int) -> Callable[[Response], Awaitable[Response]]:
        renderer = Renderer(self._crawler, Relay(self._robots, self._bounds, self._arguments, hops))
        self._session.advice = renderer.advice
        return renderer.render

    async def run(self) -> None:
        session, seconds = self._session, self._arguments.max_time
        late = budget_spent(counted(seconds, "seconds"), "max_time")
        deadline = asyncio.get_running_loop().call_later(seconds or math.inf, session.stop, late)
        try:
            if not session.stopped:
                await self._run()
        except Stopped:
            pass
        except (SitemodelError, OSError) as error:
            session.stop(Ending("failed", str(error)))
        except Exception as error:
            logger.exception("The crawl failed")
            session.stop(Ending("failed", f"the crawl failed with {type(error).__name__}"))
        finally:
            deadline.cancel()

    async def _run(self) -> None:
        session, arguments = self._session, self._arguments
        root = await self._root()
        self.frontier = frontier = Frontier(root.url, self._bounds, arguments)
        if root.status not in (OK, DROPPED):
            reason = f"the start page {root.url} gave: {root.outcome}"
            if not (arguments.sitemap or isinstance(arguments.feeds, str)):
                session.ending = Ending("failed", reason)
                return
            session.ending = Ending("partial", reason)
        await self._settle(Visit(root.url), root)
        await self._read_named_lists(root.url)
        await self._visit_all(frontier)
        while visits := self._visitor.outdated():
            pages = await asyncio.shield(asyncio.gather(*(self._visit(v, True) for v in visits)))
            for visit, page in zip(visits, pages, strict=True):
                if page is None:
                    raise Stopped
                frontier.follow(visit, page)
            await self._visit_all(frontier)
        if frontier.traps_left:
            session.remarks.append("links into traps were not followed")
        if not session.ending and not session.stopped and not frontier.is_exhausted():
            session.ending = budget_spent(counted(arguments.max_pages, "pages"), "max_pages")

    async def _root(self) -> Page:
        """The page at which the start ends up. The bounds and the run are moved to it."""
        run = self._session.run
        if not (page := self._visitor.replay(run.start)):
            try:
                answer = await self._answer_to_start()
            except Refusal as refusal:
                return self._visitor.refuse(run.start, refusal)
            run.start = answer.url
            page = await self._visitor.take(answer)
        self._bounds.move(run.start)
        return page

    async def _answer_to_start(self) -> Answer:
        start, arguments = self._arguments.start, self._arguments
        try:
            return await self._fetcher.start(start)
        except Refusal as refusal:
            # As a browser does for a bare name, unless that would send a password in the clear.
            guessed = arguments.scheme_guessed and start.startswith("https:")
            if not guessed or arguments.login or refusal.status not in (UNREACHABLE, TIME_OUT):
                raise
        return await self._fetcher.start(clean_url("http:" + start.removeprefix("https:")))

    async def _visit_all(self, frontier: Frontier) -> None:
        while True:
            for visit in frontier.admit():
                self._open.append((visit, asyncio.create_task(self._visit(visit))))
            if not self._open:
                return
            visit, task = entry = await self._next_to_settle()
            self._open.remove(entry)
            if (page := task.result()) is None:
                raise Stopped
            await self._settle(visit, page)

    async def _next_to_settle(self) -> tuple[Visit, asyncio.Task[Page | None]]:
        """The oldest visit. Against the clock, a slow one is overtaken rather than waited for."""
        oldest = self._open[0][1]
        # Unlike `await`, `wait` does not cancel a page's pipelines when Scrapy cancels the walk.
        if not oldest.done() and oldest is not self._overtaken:
            patience = PATIENCE_SECONDS if self._arguments.max_time else None
            await asyncio.wait([oldest], timeout=patience)
        if not oldest.done():
            self._overtaken = oldest
            tasks = [task for _, task in self._open]
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return next(entry for entry in self._open if entry[1].done())

    async def _visit(self, visit: Visit, again: bool = False) -> Page | None:
        try:
            return await (self._visitor.refresh(visit) if again else self._visitor.visit(visit))
        except Stopped:
            return None
        except SitemodelError as error:
            self._session.stop(Ending("failed", str(error)))
            return None

    async def _settle(self, visit: Visit, page: Page) -> None:
        assert self.frontier
        if page.status == REDIRECTED and self._closes_loop(page):
            self._session.outcomes[REDIRECTED] -= 1
            page = self._visitor.refuse(page.url, Refusal(REDIRECT_LOOP))
        self.frontier.settle(visit, page)
        # A story's feed holds its comments.
        if self._arguments.feeds is True and page.survey and not (page.is_article and visit.depth):
            for url in page.survey.feeds:
                if url not in self._feeds and len(self._feeds) < MAX_FEEDS:
                    self._feeds.add(url)
                    await self._read_lists([url], listed=self._bounds.in_folder(url))

    def _closes_loop(self, page: Page) -> bool:
        source, target = (fingerprint(page_key(url)) for url in (page.url, page.redirect))
        end = target
        while end in self._redirects and end != source:
            end = self._redirects[end]
        if end != source:
            self._redirects[source] = target
        return end == source

    async def _read_named_lists(self, root: str) -> None:
        sitemap, feeds = self._arguments.sitemap, self._arguments.feeds
        if isinstance(feeds, str):
            await self._read_lists([clean_url(feeds, root)], listed=True)
        if sitemap:
            names = await self._robots.sitemaps(root) if sitemap is True else [sitemap]
            urls = [clean_url(name, root) for name in names or ["/sitemap.xml"]]
            await self._read_lists(urls, listed=False)

    async def _read_lists(self, urls: list[str], listed: bool) -> None:
        assert self.frontier
        enough = self._arguments.max_pages * SITEMAP_SURPLUS
        async for entries in Lists(self._robots, self._bounds).entries(urls):
            self.frontier.offer((entry.url for entry in entries), listed)
            for entry in entries if self._arguments.store else ():
                self._visitor.note_change(self._bounds.spell(entry.url), entry.changed)
            if enough and self.frontier.known >= enough:
                return

    def _count_bytes(self, data: bytes) -> None:
        self._bytes += len(data)
        if self._bytes > (budget := self._arguments.max_bytes):
            self._session.stop(budget_spent(counted(budget, "bytes"), "max_bytes"))
            raise StopDownload

    def _told_to_wait(self, seconds: float) -> None:
        reason = f"the site asks for a pause of {seconds:,.0f} seconds"
        self._session.stop(Ending("partial", reason))

    def _site_failing(self) -> None:
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self._stop_unless_alive())

    async def _stop_unless_alive(self) -> None:
        """Tell a site that is down from one with a long run of broken pages."""
        try:
            response = await self._robots.get(self._session.run.start, dont_retry=True)
            if response.status not in OVERLOADED:
                return
        except Refusal:
            pass
        if self._crawler.engine.running:
            self._session.stop(Ending("partial", "the site stopped answering"))
