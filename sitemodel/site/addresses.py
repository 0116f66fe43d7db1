"""A run's addresses as numbers, and which of them are one page."""

import re
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import blake2b

import numpy as np

from sitemodel.model import EMPTY, OK, REDIRECTED, Page
from sitemodel.page.survey import Post, fingerprint
from sitemodel.urls import origin, page_key, series_of

NOWHERE = -1
"""In place of a page's number: the run has no such page."""
VOLUME = 200
"""The most pages that fold into one, since their trees are held in memory together."""
_CACHED_ADDRESSES = 10_000
_FEW_COPIES = 3
_PAGE_SUFFIX = re.compile(
    r"\W{1,4}(?:(?:page|part|seite|teil|p[aá]gina|strana|strona|страница)\W{1,2}\d{1,6}\b.*"
    r"|(?<=[(\[|–:-] )\d{1,3}\W?$|(?<=[(\[])\d{1,3}(?:/\d{1,3})?\W$)",
    re.IGNORECASE,
)


def numbers(length: int, fill: int = 0) -> "array[int]":
    """One small integer for each page: a ninth of the memory of a list of them."""
    return array("i", [fill]) * length


def digest(key: str) -> int:
    return int.from_bytes(blake2b(key.encode(), digest_size=8).digest(), signed=True)


class Groups:
    """The inverse of a map from pages to pages."""

    def __init__(self, owners: "array[int]") -> None:
        values = np.asarray(owners)
        order = np.argsort(values, kind="stable")
        starts = np.searchsorted(values[order], np.arange(len(owners) + 1))
        self._members = array("i", order.astype(np.intc).tobytes())
        self._starts = array("i", starts.astype(np.intc).tobytes())

    def __getitem__(self, owner: int) -> "array[int]":
        return self._members[self._starts[owner] : self._starts[owner + 1]]


class _Record:
    """The columns that identity is decided by, dropped once it is."""

    def __init__(self, pages: Iterable[Page]) -> None:
        self.urls: list[str] = []
        self.columns = array("q")
        self.paged: set[int] = set()
        """The digest of each series that has a pager."""
        for page in pages:
            self.urls.append(page.url)
            self.columns.extend(self._row(page))

    def _row(self, page: Page) -> tuple[int, ...]:
        key, series = page_key(page.url), series_of(page.url)
        stem = digest(series.key)
        if page.survey and page.survey.entries(Post.PAGINATION):
            self.paged.add(stem)
        redirects = page.status == REDIRECTED
        other = page.redirect if redirects else page.canonical
        return (
            digest(key) if series.key != key else stem,
            digest(page_key(other)) if other and page.status in (OK, EMPTY, REDIRECTED) else 0,
            0 if page.status == OK else 2 if redirects else 1,
            fingerprint(_PAGE_SUFFIX.sub("", page.title[:300])),
            page.is_article,
            stem,
            series.number,
            series.explicit,
        )


class Addresses(dict[str, int]):
    """Maps any spelling of an address to the number of its one page, or to NOWHERE.

    Addresses are numbered in sorted order, so nothing depends on the order of downloads.
    """

    def __init__(self, pages: Iterable[Page], start: str) -> None:
        record = _Record(pages)
        order = np.argsort(np.array(record.urls, dtype=object), kind="stable")
        record.urls.sort()
        self.urls = record.urls
        table = np.asarray(record.columns).reshape(-1, 8)
        keys, others, states, titles, articles, stems, counts, explicit = (
            array("q", table[order, column].tobytes()) for column in range(8)
        )
        del table, record.columns
        self.ok = bytes(state == 0 for state in states)
        self.is_article = bytearray(iter(articles))
        self._index(keys, states, origin(start))
        self.same = array("i", map(self._by_digest, keys))
        """For each address, that of the page that it is, or is a later page of."""
        self.later = numbers(len(keys))
        """For a later page, its number in its series."""
        self._fold(record.paged, stems, counts, explicit, titles)
        self._follow(others, states, titles, self._by_digest(digest(page_key(start))))
        self._settle()
        self.root = self[start]
        if self.root == NOWHERE and self.urls:
            self.root = self.same[min(range(len(keys)), key=lambda n: len(self.urls[n]))]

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

    def _index(self, keys: "array[int]", states: "array[int]", home: str) -> None:
        """Of the spellings of one key, a live one on the crawled host comes first."""
        ranks = np.fromiter(
            (len(url) + (0 if url.startswith(home) else 1 << 20) for url in self.urls), np.int64
        )
        order = np.lexsort((ranks, np.asarray(states), np.asarray(keys)))
        self._keys = array("q", np.asarray(keys)[order].tobytes())
        self._owners = array("i", order.astype(np.intc).tobytes())

    def _by_digest(self, key: int) -> int:
        place = bisect_left(self._keys, key)
        found = place < len(self._keys) and self._keys[place] == key
        return self._owners[place] if found else NOWHERE

    def _fold(
        self,
        paged: set[int],
        stems: "array[int]",
        counts: "array[int]",
        explicit: "array[int]",
        titles: "array[int]",
    ) -> None:
        """Later pages join the first that the run has."""
        members = [n for n in self.distinct() if self.ok[n] and stems[n] in paged]
        members.sort(key=lambda n: (stems[n], counts[n]))
        head, folded = NOWHERE, 0
        for number in members:
            if head == NOWHERE or stems[head] != stems[number] or folded == VOLUME:
                head, folded = number, 1
            elif explicit[number] or titles[number] == titles[head]:
                self.same[number] = head
                # `/page/1` is only another spelling of the first page.
                if counts[number] > 1 or counts[head]:
                    self.later[number] = counts[number]
                    folded += 1

    def _follow(
        self, others: "array[int]", states: "array[int]", titles: "array[int]", start: int
    ) -> None:
        """Redirects always merge. A canonical link merges only where it is believable."""
        targets = numbers(len(others), NOWHERE)
        for number in self.distinct():
            if others[number] and (target := self._by_digest(others[number])) != number:
                targets[number] = target
        for number, target in enumerate(targets):
            if target != NOWHERE and states[number] == 2:
                self.same[number], targets[number] = target, NOWHERE
        self._settle()
        root = NOWHERE if start == NOWHERE else self.same[start]
        claims = Counter(self.same[target] for target in targets if target != NOWHERE)
        others_alive = sum(self.ok) - 1
        for number, named in enumerate(targets):
            if named == NOWHERE or not self.ok[target := self.same[named]]:
                continue
            alike = titles[number] == titles[target] or not self.ok[number]
            few = claims[target] <= _FEW_COPIES
            variant = self.urls[number].startswith(self.urls[target] + "?")
            if target == root:
                believable = alike and few and (variant or 2 * claims[root] < others_alive)
            else:
                articles = self.is_article[number] and self.is_article[target]
                believable = (alike and (few or variant or 2 * claims[target] < others_alive)) or (
                    few and bool(variant or articles)
                )
            if believable:
                self.same[number] = target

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
