"""Which address is next.

The frontier learns of pages in the order in which it gave them out, however their downloads
overlap. So the same site and budget give the same pages in every run, and a run can be replayed
from the pages that it stored.
"""

import itertools
import struct
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from sitemodel.crawl.arguments import Arguments
from sitemodel.crawl.traps import Traps, Verdict, is_runaway, leads_inward
from sitemodel.model import REDIRECTED, Page
from sitemodel.page.survey import SECTION_TIER, SIGNIFICANT_TIER, STRAY_TIER, Lead
from sitemodel.site.addresses import digest as fingerprint
from sitemodel.site.bounds import Bounds

MIN_WINDOW, MAX_WINDOW = 16, 512
"""How many addresses may be given out past the oldest that is not yet settled. A slow page holds
up the crawl only once the window is full; a small window keeps closer to the order of priority."""
LAST_PAGES = 500
LIKELY_LEADS = 50
"""Near the end of the budget, an address waits for the open pages that rank before it, if this
many links from each could take its place."""
SUSPECT_TIER = STRAY_TIER + 1
SUSPECT_CHAIN = 3
"""After this many pages in a row that lead only into their own family, the next goes last."""

_TAKEN = -1
# A waiting address is one bytes object, a third the size of a tuple, that sorts by priority.
_ENTRY = struct.Struct(">IBIIQH??")


class Visit(NamedTuple):
    url: str
    tier: int = SECTION_TIER
    depth: int = 0
    chain: int = 0
    """How many pages in a row before it led only to more of their own family."""
    significant: bool = True
    listed: bool = False
    hops: int = 0
    """How many redirects led to it."""


class Frontier:
    def __init__(self, root: str, bounds: Bounds, arguments: Arguments) -> None:
        self.traps_left = 0
        self._bounds, self._arguments = bounds, arguments
        self._traps = Traps()
        self._identify = lru_cache(maxsize=8192)(self._identity)
        self._tiers = {self._key(root): _TAKEN}
        """The best tier in which each known page waits."""
        self._waiting: list[bytes] = []
        self._redirected: deque[Visit] = deque()
        self._open = Counter([(SECTION_TIER, 0)])
        """The visits given out and not yet settled, by tier and depth. The root is the first."""
        self._spent = 1
        self._settled = 0
        self._serials = itertools.count()

    @property
    def known(self) -> int:
        """How many pages have been found, whether or not they have been given out."""
        return len(self._tiers)

    def is_exhausted(self) -> bool:
        return self._peek() is None

    def admit(self) -> Iterator[Visit]:
        """The visits that may begin now. Settling them in this order makes a crawl repeatable."""
        window = min(max(MIN_WINDOW, self._settled), MAX_WINDOW)
        while self._open.total() < window and (visit := self._peek()) and self._affords(visit):
            if self._redirected:
                self._redirected.popleft()
            else:
                heappop(self._waiting)
            self._tiers[self._key(visit.url)] = _TAKEN
            self._open[visit.tier, visit.depth] += 1
            self._spent += 1
            yield visit

    def settle(self, visit: Visit, page: Page) -> None:
        """Learn what an open visit came to. A page that cost no request is free."""
        self._open -= Counter([(visit.tier, visit.depth)])
        self._settled += 1
        self._spent -= page.fetch is None
        if page.status == REDIRECTED:
            target = visit._replace(url=page.redirect, hops=visit.hops + 1)
            self._redirected.append(target)
        elif page.survey:
            if self._arguments.leave_traps and (crawled := self._traps.learn(page)):
                self._identify.cache_clear()
                self._tiers |= dict.fromkeys(map(fingerprint, crawled), _TAKEN)
            self.follow(visit, page)

    def offer(self, urls: Iterable[str], listed: bool) -> None:
        """Add the addresses of a sitemap or a feed, which come after a page's own links."""
        leads = (Lead(url, SIGNIFICANT_TIER, True, listed) for url in urls)
        if self._arguments.max_depth != 0:
            for place, (key, lead) in enumerate(self._new(leads, True), 1 << 16):
                self._push(key, Visit(lead.url, lead.tier, 1, listed=listed), place)

    def _affords(self, visit: Visit) -> bool:
        if not self._arguments.max_pages:
            return True
        left = self._arguments.max_pages - self._spent
        if not 0 < left <= LAST_PAGES:
            return left > 0
        ahead = sum(n for rank, n in self._open.items() if rank < (visit.tier, visit.depth))
        return left > ahead * LIKELY_LEADS

    def _peek(self) -> Visit | None:
        while self._redirected:
            if self._tiers.get(self._key(self._redirected[0].url)) != _TAKEN:
                return self._redirected[0]
            self._redirected.popleft()
        while self._waiting:
            entry = self._waiting[0]
            _, tier, depth, _, _, *rest = _ENTRY.unpack_from(entry)
            visit = Visit(entry[_ENTRY.size :].decode(), tier, depth, *rest)
            given_up = visit.chain and self._traps.is_closed(visit.url)
            if not given_up and self._tiers.get(self._key(visit.url)) != _TAKEN:
                return visit
            self.traps_left += bool(given_up)
            heappop(self._waiting)
        return None

    def follow(self, visit: Visit, page: Page) -> None:
        """Add a page's links. `settle` does so; a page that is fetched again may have more."""
        if not page.survey or visit.depth == self._arguments.max_depth:
            return
        leads = page.survey.leads
        if not visit.depth:
            leads = [_on_front_page(lead) for lead in leads]
        new = list(self._new(leads, not visit.depth or self._bounds.in_folder(page.url)))
        inward = leads_inward(page.url, (lead for _, lead in new))
        chain = min(visit.chain + 1, 0xFFFF) if inward else 0
        wary = self._arguments.leave_traps
        verdict = self._traps.judge(page, len(new), chain) if wary else Verdict.FRESH
        if verdict is Verdict.TRAP:
            self.traps_left += bool(new)
            return
        barren = verdict is Verdict.BARREN
        places: Counter[tuple[int, bool]] = Counter()
        for key, lead in new:
            suspect = chain >= SUSPECT_CHAIN and not lead.listed
            tier = SUSPECT_TIER if suspect or (barren and chain > 1) else lead.tier
            # Every page's first story comes before any page's second, and likewise its sections.
            places[tier, lead.listed] += 1
            onward = Visit(lead.url, tier, visit.depth + 1, chain, lead.significant, lead.listed)
            self._push(key, onward, places[tier, lead.listed])

    def _new(self, leads: Iterable[Lead], from_folder: bool) -> Iterator[tuple[int, Lead]]:
        """The leads within bounds that are unknown, or known only from a worse tier."""
        significant_only = self._arguments.follow == "significant"
        for lead in leads:
            if not (identity := self._identify(lead.url)):
                continue
            key, in_folder = identity
            if self._tiers.get(key, SUSPECT_TIER + 1) <= lead.tier:
                continue
            if significant_only and not lead.significant:
                continue
            if in_folder or (lead.listed and from_folder):
                if is_runaway(lead.url):
                    self.traps_left += 1
                else:
                    yield key, lead

    def _push(self, key: int, visit: Visit, place: int) -> None:
        if self._tiers.get(key, SUSPECT_TIER + 1) <= visit.tier:
            return
        self._tiers[key] = visit.tier
        # A limit on depth needs each page's shortest path, which only breadth first finds.
        level = 0 if self._arguments.max_depth is None else visit.depth
        priority = (level, visit.tier, visit.depth, place, next(self._serials))
        facts = (visit.chain, visit.significant, visit.listed)
        url = self._bounds.spell(visit.url)
        heappush(self._waiting, _ENTRY.pack(*priority, *facts) + url.encode())

    def _identity(self, url: str) -> tuple[int, bool] | None:
        """The key of an address within bounds, and whether it lies in the start's folder."""
        if not self._bounds.on_site(url) or not self._bounds.admits(self._bounds.spell(url)):
            return None
        return self._key(url), self._bounds.in_folder(url)

    def _key(self, url: str) -> int:
        return fingerprint(self._traps.key(url))


def _on_front_page(lead: Lead) -> Lead:
    """All the stories of the start page are leading stories."""
    return Lead(lead.url, SECTION_TIER, lead.significant, True) if lead.listed else lead
