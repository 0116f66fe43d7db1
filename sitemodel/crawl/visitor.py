"""One address's visit: recalled from this run or an earlier one, or fetched and analysed."""

import asyncio
import logging
import re
from datetime import datetime

from msgspec import structs
from scrapy.crawler import Crawler

from sitemodel.crawl.digests import Digest, hash_of
from sitemodel.crawl.download import Refusal
from sitemodel.crawl.fetch import NOT_MODIFIED, Answer, Fetcher, fetch_of, source_of
from sitemodel.crawl.frontier import Visit
from sitemodel.crawl.items import PageItem, Work, refused_page
from sitemodel.crawl.politeness import OVERLOADED
from sitemodel.crawl.revisit import is_due, is_listing, reworded
from sitemodel.crawl.session import Session, release
from sitemodel.errors import SitemodelError
from sitemodel.model import (
    DROPPED,
    ERROR,
    NOT_HTML,
    OK,
    REDIRECTED,
    TIME_OUT,
    UNREACHABLE,
    Fetch,
    Page,
    is_failure,
)
from sitemodel.page.survey import ARCHIVE_TIER
from sitemodel.site.addresses import digest as fingerprint
from sitemodel.urls import page_key

# A crawl is often resumed because the site or the network was down, so these are tried again.
_OUTAGES = {UNREACHABLE, TIME_OUT, *(f"HTTP {status}" for status in OVERLOADED)}
_FILE = re.compile(
    r"[^?]*/[^/:?]*\.(?:(?P<picture>jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?)"
    r"|mp[34]|m4[av]|og[gv]|wav|flac"
    r"|webm|avi|mov|mkv|pdf|docx?|xlsx?|pptx?|od[tsp]|epub|zip|t?gz|bz2|xz|7z|rar|tar|iso|dmg"
    r"|exe|msi|apk|deb|rpm|whl|css|woff2?|ttf)(?:\?|$)",
    re.IGNORECASE,
)

logger = logging.getLogger(__name__)


class Stopped(Exception):
    """The crawl ended during a visit, which is therefore not recorded."""


class Visitor:
    def __init__(self, crawler: Crawler, session: Session, fetcher: Fetcher) -> None:
        self._crawler, self._session, self._fetcher = crawler, session, fetcher
        self._recording = session.recording
        # A page holds its lane until it is stored, so downloads cannot outrun the analysis.
        self._lanes = asyncio.Semaphore(crawler.settings.getint("CONCURRENT_REQUESTS") or 64)
        visited = self._recording.visited() if self._recording.resumed else ()
        self._visited = {fingerprint(page.url) for page in visited if page.status not in _OUTAGES}
        self._kept: dict[int, tuple[Visit, bool]] = {}
        """The pages carried over without a request, and whether each is a listing."""
        self._edited: set[int] = set()
        self._stirred: set[int] = set()
        """The archives, tags and later pages that something new links to."""

    def replay(self, url: str) -> Page | None:
        """What this run had made of an address before it was resumed."""
        if fingerprint(url) not in self._visited:
            return None
        page = self._recording.page(url, tree=False)
        if page and _is_respelled(page):
            return self.replay(page.redirect)
        if page:
            self._session.outcomes[page.status] += 1
            self._session.replayed += 1
        return page

    async def visit(self, visit: Visit) -> Page:
        """The page, recorded and without its tree. Raises `Stopped`."""
        if page := self.replay(visit.url) or self._recall(visit):
            return page
        return await self.refresh(visit)

    async def refresh(self, visit: Visit) -> Page:
        async with self._lanes:
            self._check_running()
            try:
                if _is_named_as_a_file(visit):
                    raise Refusal(NOT_HTML, "going by its name", requested=False)
                answer = await self._fetcher.page(visit)
            except Refusal as refusal:
                return self.refuse(visit.url, refusal)
            except SitemodelError:
                raise
            except Exception as error:
                logger.exception("%s could not be fetched", visit.url)
                return self.refuse(visit.url, Refusal(ERROR, f"{type(error).__name__} in fetching"))
            page = await self.take(answer)
            if answer.url != visit.url:
                self._add_alias(visit.url, answer.url)
            return page

    async def take(self, answer: Answer) -> Page:
        """Record the page that a server has answered with."""
        self._check_running()
        url, response, previous = answer
        if previous and previous.fetch and previous.survey:
            if response.status == NOT_MODIFIED:
                return self._keep(previous, structs.replace(previous.fetch, time=_now(answer)))
            if response.status == 200 and hash_of(response.body) == Digest.of_page(previous).body:
                fetch = structs.replace(fetch_of(response), digest=previous.fetch.digest)
                return self._keep(previous, fetch)
        try:
            work = Work(url, source_of(url, response))
        except Refusal as refusal:
            return self.refuse(url, refusal)
        before = self._recording.page(url) if previous and not previous.is_article else None
        page = await self._analyse(work, answer)
        if before and page.status == OK and (after := self._recording.page(url)):
            self._edited.update(map(_key, reworded(before, after)))
        if self._session.arguments.store:
            self._stir_archives(page, previous)
        return _or_earlier(page, previous)

    def refuse(self, url: str, refusal: Refusal) -> Page:
        self._check_running()
        self._session.record(page := refused_page(url, refusal))
        return _or_earlier(page, self._recording.previous(url))

    def note_change(self, url: str, changed: datetime) -> None:
        """A sitemap or a feed says when a page last changed."""
        previous = self._previous(url)
        if previous and previous.fetch and changed > previous.fetch.time:
            self._edited.add(_key(url))

    def outdated(self) -> list[Visit]:
        """The pages that were carried over before another showed that they may have changed."""
        keys = [key for key, (_, lists) in self._kept.items() if self._is_outdated(key, lists)]
        self._session.unchanged -= len(keys)
        return [self._kept.pop(key)[0] for key in keys]

    async def _analyse(self, work: Work, answer: Answer) -> Page:
        item = PageItem.of(work)
        try:
            await self._session.advance(item, "survey")
            self._check_running()
            await self._crawler.engine.scraper.start_itemproc_async(item, response=answer.response)
            await self._session.record_loss(item, Refusal(DROPPED, "no pipeline stitched it"))
        finally:
            release(work)
        assert work.page
        return work.page

    def _recall(self, visit: Visit) -> Page | None:
        previous = self._previous(visit.url)
        if not previous or is_due(previous, visit, self._session.arguments.recheck):
            return None
        key, lists = _key(visit.url), is_listing(previous, visit)
        if self._is_outdated(key, lists):
            return None
        self._check_running()
        if previous.url != visit.url:
            self._add_alias(visit.url, previous.url)
        self._kept[key] = visit, lists
        return self._keep(previous, None)

    def _is_outdated(self, key: int, lists: bool) -> bool:
        return key in self._edited or (lists and key in self._stirred)

    def _stir_archives(self, page: Page, previous: Page | None) -> None:
        """A listing's later pages are read on only while they bring stories not seen before."""
        leads = page.survey.leads if page.survey else []
        if not previous or any(lead.listed and not self._previous(lead.url) for lead in leads):
            self._stirred.update(_key(lead.url) for lead in leads if lead.tier == ARCHIVE_TIER)

    def _previous(self, url: str) -> Page | None:
        page = self._recording.previous(url)
        return self._recording.previous(page.redirect) if page and _is_respelled(page) else page

    def _keep(self, page: Page, fetch: Fetch | None) -> Page:
        self._session.unchanged += 1
        with self._session.storing():
            self._recording.keep(page.url, fetch)
        return page

    def _add_alias(self, url: str, spelling: str) -> None:
        with self._session.storing():
            self._recording.add(Page(url, REDIRECTED, redirect=spelling))

    def _check_running(self) -> None:
        if self._session.stopped or not self._crawler.engine.running:
            raise Stopped


def _is_named_as_a_file(visit: Visit) -> bool:
    """A guide-post's entry may be a page about a file, but a gallery's pictures are pictures."""
    found = _FILE.match(visit.url)
    return bool(found and (not visit.significant or (found["picture"] and visit.depth)))


def _or_earlier(page: Page, previous: Page | None) -> Page:
    """The crawl goes on below a listing that fails, by the links of its last good copy."""
    if previous and previous.status == OK and is_failure(page.status):
        return structs.replace(page, survey=previous.survey)
    return page


def _is_respelled(page: Page) -> bool:
    return page.status == REDIRECTED and page_key(page.redirect) == page_key(page.url)


def _key(url: str) -> int:
    return fingerprint(page_key(url))


def _now(answer: Answer) -> datetime:
    return fetch_of(answer.response).time
