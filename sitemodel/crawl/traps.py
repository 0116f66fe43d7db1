"""Tells the endless parts of a site from the merely large ones, by what their pages bring."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from enum import Enum, auto

from sitemodel.crawl.digests import Digest
from sitemodel.model import Page
from sitemodel.page.survey import Lead
from sitemodel.site.addresses import digest as fingerprint
from sitemodel.urls import page_key, path_of, series_of

MAX_URL_LENGTH = 2083
MAX_REPEATS = 3
"""Of one path segment or one query parameter within an address."""
MAX_PARAMETERS = 16
MAX_BARREN_CHAIN = 30
"""Pages in a row that lead only to more of their own family, before repeated wording ends it."""
MAX_NUMBERED_CHAIN = 2000
"""The same, for pages that are no listing's and whose figures differ: they may be records."""
MAX_BARREN_DATES = 12
"""Dated pages of one family that say and lead to nothing new. A calendar branches too much to
be caught as a chain."""
FRUITFUL_WORTH = 4
"""How many barren dates one that leads somewhere makes up for: an archive has empty days too."""
COPIES_TO_LEARN = 3
"""Copies of pages that differ only in one parameter, before it is taken for a session's."""
CHAIN_LINKS = 2
"""A copy with no more new links than this may be a gallery, whose pictures alone differ."""

# A year alone is not enough: on a large site, some ids look like years.
_DATE = re.compile(
    r"(?<!\d)(?:19|20)\d\d(?:(?:[-/]|&\w{1,9}=)(?:0?[1-9]|1[0-2])|[01]\d[0-3]\d|-W\d\d)(?!\d)"
    r"|[?&][\w-]{0,20}(?:date|year|month|week|day)=|(?:calendar|kalender|agenda)\W[^\d]{0,20}\d",
    re.IGNORECASE,
)
_TOKEN = re.compile(r"(?<==)[^&]*|\b(?=[a-z]*\d)[a-z0-9]{8,}", re.IGNORECASE)
_TITLED = " titled"
# Letters and digits in turn, unlike "page1234".
_MIXED_TOKEN = re.compile(r"\b(?=[a-z0-9]{8})[a-z]*\d+[a-z]+\d", re.IGNORECASE)
_TITLE = re.compile(r"/[^/]{0,40}[a-z]{2}[-_][a-z]{2}", re.IGNORECASE)
_SESSION_VALUE = re.compile(r"(?=\D*\d)[\w%.~-]{5,}|\w{8,}")


class Verdict(Enum):
    FRESH = auto()
    BARREN = auto()
    """It repeats an earlier page's wording, and leads only to more of its family."""
    TRAP = auto()


def is_runaway(url: str) -> bool:
    """Whether an address has grown as those do that a page builds from its own."""
    if len(url) > MAX_URL_LENGTH:
        return True
    path, _, query = path_of(url).partition("?")
    segments = [segment for segment in path.split("/") if not segment.isdigit()][1:]
    names = [pair.partition("=")[0] for pair in re.split(r"[&?;]|%26|%3F", query)] if query else []
    return (
        len(names) > MAX_PARAMETERS
        or query.count("%2525") > 0
        or any(
            len(parts) - len(set(parts)) >= MAX_REPEATS - 1
            and max(Counter(parts).values()) > MAX_REPEATS
            for parts in (segments, names)
        )
    )


def family(url: str) -> str:
    """An address up to where its numbers or values begin, and whether a title follows them."""
    stem, *rest = re.split(r"[\d=]", path_of(url), maxsplit=1)
    return stem + _TITLED if rest and _TITLE.search(rest[0].partition("?")[0]) else stem


def leads_inward(url: str, leads: Iterable[Lead]) -> bool:
    """Whether a page's guide-posts offer only more of its family, or of dates if it is a date."""
    kin, dated = family(url), _is_date(url)
    return all(
        not lead.significant or family(lead.url) == kin or (dated and _is_date(lead.url))
        for lead in leads
    )


def _is_date(url: str) -> bool:
    return bool(_DATE.search(path_of(url))) and not family(url).endswith(_TITLED)


def _is_pager(page: Page) -> bool:
    lists = bool(page.survey and any(lead.listed for lead in page.survey.leads))
    return not page.is_article and (lists or series_of(page.url).explicit)


def _content(page: Page) -> str:
    """What copies of a page share. A page with a token in its address may also show a clock."""
    digest = Digest.of_page(page)
    return digest.wording if _MIXED_TOKEN.search(path_of(page.url)) else digest.text


class Traps:
    """Must see the pages in a fixed order, for its verdicts to be the same in every run."""

    def __init__(self) -> None:
        self.idle: set[str] = set()
        """Query parameters that have been seen to change nothing."""
        self._seen: set[int] = set()
        self._barren_dates: Counter[str] = Counter()
        self._variants: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self._copies: defaultdict[str, list[str]] = defaultdict(list)
        self._meaningful: set[str] = set()

    def key(self, url: str) -> str:
        """`page_key`, without the idle parameters."""
        key = page_key(url)
        for name in self.idle:
            key = _without(key, name)
        return key

    def judge(self, page: Page, new_links: int, chain: int) -> Verdict:
        """`chain` counts the pages in a row, up to this one, that led only into their family."""
        digest = Digest.of_page(page)
        if not digest.text:
            return Verdict.FRESH
        shape = _TOKEN.sub("", page.url)
        is_copy = shape != page.url and self._repeats(shape + _content(page))
        kin = family(page.url)
        repeats_wording = self._repeats(kin + digest.wording)
        repeats_text = self._repeats(kin + digest.text) if repeats_wording else False
        if is_copy and new_links > CHAIN_LINKS:
            return Verdict.TRAP
        barren = chain and repeats_wording
        if _is_date(page.url):
            if page.is_article or not chain:
                self._barren_dates[kin] -= FRUITFUL_WORTH
            elif barren:
                self._barren_dates[kin] += 1
        if not barren:
            return Verdict.FRESH
        limit = MAX_BARREN_CHAIN if repeats_text or _is_pager(page) else MAX_NUMBERED_CHAIN
        ended = chain >= limit or self.is_closed(page.url)
        return Verdict.TRAP if ended else Verdict.BARREN

    def is_closed(self, url: str) -> bool:
        """Whether an address is a date in a calendar that has been given up."""
        barren = self._barren_dates[family(url)]
        return barren >= MAX_BARREN_DATES and _is_date(url)

    def learn(self, page: Page) -> list[str]:
        """Watch the page's parameters. When one proves idle, return the keys crawled with it."""
        text, key = _content(page), self.key(page.url)
        crawled: list[str] = []
        for pair in key.partition("?")[2].split("&") if text else ():
            name, _, value = pair.partition("=")
            if name in self._meaningful or not _SESSION_VALUE.fullmatch(value):
                continue
            rest, variants, copies = _without(key, name), self._variants[name], self._copies[name]
            if rest not in variants:
                variants[rest] = text
            elif variants[rest] != text:
                self._meaningful.add(name)
                variants.clear()
            else:
                copies.append(rest)
                # Copies at one address alone may be a "not found" page for a few real ids.
                if len(copies) >= COPIES_TO_LEARN and len(set(copies)) > 1:
                    self.idle.add(name)
                    crawled += variants
        return crawled

    def _repeats(self, mark: str) -> bool:
        known = len(self._seen)
        self._seen.add(fingerprint(mark))
        return len(self._seen) == known


def _without(key: str, name: str) -> str:
    path, _, query = key.partition("?")
    kept = [pair for pair in query.split("&") if pair and pair.partition("=")[0] != name]
    return f"{path}?{'&'.join(kept)}" if kept else path
