"""A run's addresses as numbers, and which of them are one page."""

import re
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import blake2b

import numpy as np

from sitemodel.model import EMPTY, OK, REDIRECTED, WALLED, Page
from sitemodel.page.survey import MEMBER_POSTS, OWN_LISTS, GuidePost, Post, Survey, fingerprint
from sitemodel.urls import CURSOR, origin, page_key, series_of, titled_series

NOWHERE = -1
"""In place of a page's number: the run has no such page."""
VOLUME = 200
"""The most pages that fold into one, since their trees are held in memory together."""
_CACHED_ADDRESSES = 5_000
_FEW_COPIES = 3
_LIST_SHARE = 20
_LIVE, _FAILED, _WALLED, _REDIRECTS = range(4)
_STATES = {OK: _LIVE, WALLED: _WALLED, REDIRECTED: _REDIRECTS}
_PAGE_SUFFIX = re.compile(
    r"\W{1,4}(?:(?:page|part|seite|teil|p[aá]gina|strana|strona|страница)\W{1,2}\d{1,6}\b.*"
    r"|(?<=[(\[|–:-] )\d{1,3}\W?$|(?<=[(\[])\d{1,3}(?:/\d{1,3})?\W$)",
    re.IGNORECASE,
)


def numbers(length: int, fill: int = 0) -> array[int]:
    """One small integer for each page: a ninth of the memory of a list of them."""
    return array("i", [fill]) * length


@lru_cache(maxsize=64)
def digest(key: str) -> int:
    return int.from_bytes(blake2b(key.encode(), digest_size=8).digest(), signed=True)


class Groups:
    """The inverse of a map from pages to pages."""

    def __init__(self, owners: array[int]) -> None:
        values = np.asarray(owners)
        order = np.argsort(values, kind="stable")
        starts = np.searchsorted(values[order], np.arange(len(owners) + 1))
        self._members = array("i", order.astype(np.intc).tobytes())
        self._starts = array("i", starts.astype(np.intc).tobytes())

    def __getitem__(self, owner: int) -> array[int]:
        return self._members[self._starts[owner] : self._starts[owner + 1]]


def _is_listing(post: GuidePost, on_article: bool) -> bool:
    if on_article:
        return post.fills_page()
    return post.kind is Post.LISTING or (post.kind in MEMBER_POSTS and post.share >= _LIST_SHARE)


class _Marks:
    """What identity is decided by, in one array for each mark and in order of address."""

    def __init__(self, pages: Iterable[Page]) -> None:
        self.urls: list[str] = []
        self.paged: set[int] = set()
        """The digest of each series that has a pager."""
        self.onward: dict[str, list[str]] = {}
        """The cursors that each page's pager leads to."""
        self.countdowns: dict[int, int] = {}
        """For each series that is numbered from its oldest page, the number of its second."""
        columns = [array(code) for code in "qqBIIBqIBBq"]
        for page in pages:
            self.urls.append(page.url)
            for column, value in zip(columns, self._row(page), strict=True):
                column.append(value)
        order = np.argsort(np.array(self.urls, dtype=object), kind="stable")
        self.urls.sort()
        for column in columns:
            np.asarray(column)[:] = np.asarray(column)[order]
        self.key, self.other, self.state, self.title, self.content = columns[:5]
        self.is_article, self.stem, self.count, self.explicit = columns[5:9]
        self.lists, self.directory = columns[9:]

    def _row(self, page: Page) -> tuple[int, ...]:
        series, survey = titled_series(page.url, page.title), page.survey or Survey()
        key = page_key(page.url)
        folder = key.partition("?")[0].rpartition("/")[0]
        other = page.redirect if page.status == REDIRECTED else page.canonical
        named = other and page.status in (OK, EMPTY, REDIRECTED)
        other = "" if not named else key if other == page.url else page_key(other)
        stem = digest(series.key)
        pager = {
            (url := survey.leads[lead].url): series_of(url)
            for lead in survey.entries(Post.PAGINATION)
        }
        if cursors := [url for url, each in pager.items() if each.number == CURSOR]:
            self.onward[page.url] = cursors
        self.paged.update(
            digest(each.key) for each in pager.values() if each.key in (key, series.key)
        )
        if series.explicit and (pager or other == series.key):
            self.paged.add(stem)
        before = "" if survey.previous is None else page_key(survey.leads[survey.previous].url)
        if before == series.key and series != series_of(page.url):
            self.countdowns[stem] = max(series.number, self.countdowns.get(stem, 0))
        listings = (post.fingerprint for post in survey.posts if post.kind in OWN_LISTS)
        return (
            stem if key == series.key else digest(key),
            digest(other) if other and other != key else 0,
            _STATES.get(page.status, _FAILED),
            fingerprint(_PAGE_SUFFIX.sub("", page.title[:300])),
            sum(survey.lines or listings) & 0xFFFFFFFF,
            page.is_article,
            stem,
            series.number,
            series.explicit,
            any(_is_listing(post, page.is_article) for post in survey.posts),
            digest(folder) if "/" in folder else 0,
        )

    def continues(self, first: int, later: int) -> bool:
        """An address such as `/page/7` may also be that of a page with a subject of its own."""
        if self.explicit[later] and self.lists[later]:
            return True
        # Where even the first has a bare number, they are chapters: `lesson1.html`, `lesson2.html`.
        if self.count[first] and not (self.explicit[first] or self.lists[later]):
            return False
        strays = self.is_article[later] and not (self.is_article[first] or self.lists[first])
        return self.title[later] == self.title[first] and not strays

    def same_content(self, one: int, other: int) -> bool:
        return self.content[one] == self.content[other] != 0


class Addresses(dict[str, int]):
    """Maps any spelling of an address to the number of its one page, or to NOWHERE.

    Addresses are numbered in sorted order, so nothing depends on the order of downloads.
    """

    def __init__(self, pages: Iterable[Page], start: str) -> None:
        marks = _Marks(pages)
        self.urls = marks.urls
        self.ok = bytes(state == _LIVE for state in marks.state)
        self.is_article = bytearray(marks.is_article)
        self.directory = marks.directory
        """The same number for pages that lie side by side, or 0 at the top of a host."""
        self._index(marks, origin(start))
        self.same = array("i", map(self._by_digest, marks.key))
        """For each address, that of the page that it is, or is a later page of."""
        self.later = numbers(len(self.urls))
        """For a later page, its number in its series."""
        self.walled = bytearray(len(self.urls))
        """Whether an address is one of several that redirect to one wall."""
        self._fold(marks)
        self._follow_redirects(marks)
        self._follow_canonicals(marks, self.by_key(page_key(start)))
        self.root = self[start]
        if self.root == NOWHERE and self.urls:
            self.root = min(self.distinct(), key=lambda number: len(self.urls[number]))

    def __missing__(self, url: str) -> int:
        number = self.number(url)
        if number == NOWHERE:
            number = self._by_digest(digest(page_key(url)))
        if len(self) > _CACHED_ADDRESSES:
            self.clear()
        page = self[url] = NOWHERE if number == NOWHERE else self.same[number]
        return page

    def number(self, url: str) -> int:
        """Of exactly this address."""
        place = bisect_left(self.urls, url)
        return place if place < len(self.urls) and self.urls[place] == url else NOWHERE

    def by_key(self, key: str) -> int:
        number = self._by_digest(digest(key))
        return NOWHERE if number == NOWHERE else self.same[number]

    def distinct(self) -> Iterator[int]:
        """Each page once."""
        return (number for number, same in enumerate(self.same) if number == same)

    def _index(self, marks: _Marks, home: str) -> None:
        """Of the spellings of one key, a live one on the crawled host comes first."""
        lengths = np.fromiter(map(len, self.urls), np.intc)
        away = np.fromiter((not url.startswith(home) for url in self.urls), bool)
        order = np.lexsort((lengths, away, np.asarray(marks.state), np.asarray(marks.key)))
        self._keys = array("q", np.asarray(marks.key)[order].tobytes())
        self._owners = array("i", order.astype(np.intc).tobytes())

    def _by_digest(self, key: int) -> int:
        place = bisect_left(self._keys, key)
        found = place < len(self._keys) and self._keys[place] == key
        return self._owners[place] if found else NOWHERE

    def _fold(self, marks: _Marks) -> None:
        """Later pages join the first that the run has."""
        stems, counts = marks.stem, marks.count
        for number, key in enumerate(marks.key):
            if key in marks.paged:  # any number in its address is not a page's
                stems[number], counts[number] = key, 0
            elif 0 < counts[number] <= (second := marks.countdowns.get(stems[number], 0)) > 2:
                counts[number] = second + 2 - counts[number]
        self._count_cursors(marks)
        members = [n for n in self.distinct() if self.ok[n] and stems[n] in marks.paged]
        members.sort(key=lambda n: (stems[n], counts[n]))
        head, folded = NOWHERE, 0
        for number in members:
            if head == NOWHERE or stems[head] != stems[number] or folded == VOLUME:
                head, folded = number, 1
            elif marks.continues(head, number):
                self.same[number] = head
                # `?page=1` is the first page again on some sites, and the second on others.
                if not marks.same_content(number, head):
                    self.later[number] = counts[number]
                    folded += 1

    def _count_cursors(self, marks: _Marks) -> None:
        """A page behind a cursor has no number, so it is counted by its steps from the first."""
        reached = [n for n in sorted(map(self.number, marks.onward)) if marks.count[n] != CURSOR]
        for number in reached:
            for url in marks.onward.get(self.urls[number], ()):
                later = self._by_digest(digest(page_key(url)))
                if later != NOWHERE and marks.count[later] == CURSOR:
                    marks.count[later] = max(marks.count[number], 1) + 1
                    reached.append(later)

    def _named(self, marks: _Marks, redirects: bool) -> Iterator[tuple[int, int]]:
        """Each page that redirects, or has a canonical link, and the other page that it names."""
        for number in self.distinct():
            if marks.other[number] and (marks.state[number] == _REDIRECTS) == redirects:
                named = self._by_digest(marks.other[number])
                if named != NOWHERE and self.same[named] != number:
                    yield number, self.same[named]

    def _follow_redirects(self, marks: _Marks) -> None:
        """Stories that all lead to one consent page are still so many stories."""
        walls = Counter(to for _, to in self._named(marks, True) if marks.state[to] == _WALLED)
        for number, target in self._named(marks, True):
            if walls[target] > 1:
                self.walled[number] = True
            else:
                self.same[number] = target
        self._settle()

    def _follow_canonicals(self, marks: _Marks, root: int) -> None:
        """Templates often get the canonical link wrong, so it merges only pages that are alike."""
        claims = Counter(target for _, target in self._named(marks, False))
        others = sum(self.ok) - 1
        for number, target in list(self._named(marks, False)):
            if not self.ok[target] or (marks.explicit[number] and marks.count[number] > 1):
                continue
            few = claims[target] <= _FEW_COPIES
            usual = 2 * claims[target] >= others
            variant = self.urls[number].startswith(self.urls[target] + "?")
            # The page that it names may be a later one, with a title of its own.
            titles = marks.title[target], marks.title[self._by_digest(marks.other[number])]
            titled_alike = marks.title[number] in titles or not self.ok[number]
            if target == root:
                believable = titled_alike and few and (variant or not usual)
            elif titled_alike:
                believable = few or variant or not usual
            else:
                believable = few and (variant or marks.same_content(number, target))
            if believable:
                self.same[number] = target
        self._settle()

    def _settle(self) -> None:
        """Shorten chains to one step. A loop ends at the address where it is first entered."""
        same = self.same
        for first in range(len(same)):
            chain: dict[int, None] = {}
            number = first
            while same[number] != number and number not in chain:
                chain[number] = None
                number = same[number]
            for member in chain:
                same[member] = number
