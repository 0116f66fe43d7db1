"""The places where a page says who wrote its article, and when."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.scan import Scan
from sitemodel.urls import site_of

_PROFILE = re.compile(
    r"/(?:authors?|autor(?:en|es|e|in)?|auteurs?|writers?|contributors?|journalists?|reporters?"
    r"|byline|by|staff|profiles?|people|columnists?|firmas?|yazar(?:lar)?)/[^/?]"
)
_HANDLE = re.compile(r"/@\w+/?(?:\?|$)")
_PICTURES = frozenset(("img", "picture", "figure", "video", "iframe"))
_LINES_ABOVE = 5
_LINES_BELOW = 40
_LINES_INTO_BODY = 3
_LINES_AFTER_BODY = 24
_MAX_RUNS = 300
_MAX_ELEMENTS = 1000
_TEASER_BYTES = 45
_KICKER_RUNS = 1
_FOREIGN_FLAGS = f.NAV | f.ASIDE | f.DIALOG | f.CAPTION | f.QUOTE | f.FORM
_BESIDE = f.ASIDE | f.CAPTION
_FOREIGN_HINTS = h.COMMENT | h.RELATED | h.POPULAR | h.CAPTION | h.CONSENT


def is_profile(scan: Scan, link: int) -> bool:
    """Whether a link leads to a person's page. A handle elsewhere is a button to follow them."""
    url = scan.targets.get(link, "")
    return bool(_PROFILE.search(url) or (_HANDLE.search(url) and site_of(url) == site_of(scan.url)))


def is_story_link(scan: Scan, run: int) -> bool:
    text, link = scan.text[run], scan.link[run]
    if not link or (text.count(" ") <= 4 and len(text.encode()) <= _TEASER_BYTES):
        return False
    return "tag" not in (scan.attrs[link].get("rel") or "").split()


@dataclass(eq=False)
class Zones:
    """Ranges of runs around an article's body."""

    scan: Scan
    headline: tuple[int, int] | None
    start: int
    end: int

    @cached_property
    def below(self) -> range:
        """From the headline into the first lines of the body."""
        line_of = self.scan.line_of
        if not self.headline:
            first = line_of(self.start)
            return self._runs(first - 2 * _LINES_ABOVE, first + _LINES_INTO_BODY)
        first = line_of(self.headline[1] - 1) + 1
        # A standfirst may be counted to the body, with the byline after it.
        last = max(line_of(self.start) + _LINES_INTO_BODY, first + 2 * _LINES_ABOVE)
        if self.start < self.end and self.end > self.headline[1]:
            last = min(last, line_of(self.end))
        return self._runs(first, min(last, first + _LINES_BELOW))

    @cached_property
    def opening(self) -> range:
        """The lines around the body's start, where they are too far down to be in `below`."""
        first = self.scan.line_of(self.start)
        runs = self._runs(first - 2 * _LINES_ABOVE, first + _LINES_INTO_BODY)
        return range(max(runs.start, self.below.stop), runs.stop)

    @cached_property
    def head(self) -> list[range]:
        """Where a byline stands before the body, the likeliest first."""
        return [runs for runs in (self.below, self.opening, self.above) if runs]

    @cached_property
    def above(self) -> range:
        first = self.scan.line_of(self.headline[0]) if self.headline else 0
        return self._runs(first - _LINES_ABOVE, first)

    @cached_property
    def after(self) -> range:
        """The body's last lines and those that follow."""
        last = self.scan.line_of(self.end - 1)
        return self._runs(last - 1, last + _LINES_AFTER_BODY)

    @cached_property
    def home(self) -> int:
        """The element of the headline, or else of the body's first run."""
        run = self.headline[0] if self.headline else self.start
        return self.scan.owner[run] if run < len(self.scan.owner) else 0

    @cached_property
    def marked(self) -> dict[str, list[int]]:
        """The elements around the body by their microdata or RDFa property, in bare lower case."""
        found: dict[str, list[int]] = {}
        attrs = self.scan.attrs
        places = chain(*map(self.elements, (*self.head, self.after)))
        named = {e for e in places if "itemprop" in attrs[e] or "property" in attrs[e]}
        for element in sorted(named):
            names = attrs[element].get("itemprop") or attrs[element].get("property") or ""
            for name in names.lower().split():
                found.setdefault(name.rpartition(":")[2].rpartition("/")[2], []).append(element)
        return found

    def own_marked(self, *names: str) -> list[int]:
        """Those of the first of these properties that describes this article, not a teaser."""
        for name in names:
            elements = self.marked.get(name, [])[:_MAX_RUNS]
            if own := [e for e in elements if self.is_own(e) and not self.in_other_item(e)]:
                return own
        return []

    def is_own(self, element: int) -> bool:
        """False in comments, captions, side bars and such, unless the headline is there too."""
        scan = self.scan
        flags = scan.flags[element] & ~scan.flags[self.home]
        hints = self.hints(element)
        if hints & h.CAPTION and self._is_small_print(element):
            hints &= ~h.CAPTION
        if not flags & _FOREIGN_FLAGS and not hints & _FOREIGN_HINTS:
            return True
        if flags & _FOREIGN_FLAGS & ~_BESIDE or hints & (h.RELATED | h.POPULAR):
            return False
        # An article's particulars are often set in an aside, under a portrait, or in one bar
        # with the count of comments.
        run = scan.start[element]
        dated = bool(flags & f.TIME or hints & h.DATE)
        if self.above.stop - 1 <= run < self.below.stop:
            in_address = "address" in (scan.tag[element], scan.tag[scan.parent[element]])
            credits = hints & h.AUTHOR or (not flags & f.CAPTION and is_profile(scan, element))
            return dated or in_address or bool(credits and not hints & _FOREIGN_HINTS)
        inside = scan.flags[element] & scan.flags[self.home] & f.ARTICLE
        return dated and bool(inside) and not hints & _FOREIGN_HINTS and run < self.after.stop

    def _is_small_print(self, element: int) -> bool:
        """Style sheets name their smallest type "caption". A true caption has its picture."""
        scan, run = self.scan, self.scan.start[element]
        if not self.below.start <= run < self.start or self.hints(element) & h.MEDIA:
            return False
        near = self.elements(range(max(self.below.start, run - _LINES_ABOVE), run + 3))
        return _PICTURES.isdisjoint(scan.tag[near.start : near.stop])

    def hints(self, element: int) -> int:
        """Those around an element but not around the headline."""
        return self.scan.around[element] & ~self.scan.around[self.home]

    def follows_teaser(self, run: int) -> bool:
        """Whether the headline of another page comes between the body and this run."""
        return run > self._first_teaser

    @cached_property
    def _first_teaser(self) -> int:
        scan = self.scan
        for run in range(self.end, self.after.stop):
            element = scan.owner[run]
            if is_story_link(scan, run):
                return run - _KICKER_RUNS
            if scan.flags[element] & f.HEADING and self.hints(element) & _FOREIGN_HINTS:
                return run
        return len(scan.text)

    def elements(self, runs: range) -> range:
        """Those that begin in these runs."""
        starts = self.scan.start
        return range(bisect_left(starts, runs.start), bisect_left(starts, runs.stop))[
            :_MAX_ELEMENTS
        ]

    def lines(self, runs: range, longest: int) -> Iterator[tuple[int, int]]:
        """The article's own lines among these runs, up to a length in characters."""
        scan = self.scan
        for line in range(scan.line_of(runs.start), scan.line_of(runs.stop)):
            start, end = scan.lines[line], scan.lines[line + 1]
            if scan.offset[end] - scan.offset[start] <= longest and self.is_own(scan.owner[start]):
                yield start, end

    def in_other_item(self, element: int) -> bool:
        scan = self.scan
        for _ in range(_LINES_BELOW):
            if (element := scan.parent[element]) < 0:
                break
            if "itemscope" in scan.attrs[element] or scan.tag[element] == "article":
                top = min(self.start, self.headline[0]) if self.headline else self.start
                empty = scan.start[element] == scan.end[element]
                return not empty and (scan.end[element] <= top or scan.start[element] >= self.end)
        return False

    def _runs(self, first_line: int, last_line: int) -> range:
        lines = self.scan.lines
        start = lines[max(0, min(first_line, len(lines) - 1))]
        stop = lines[max(0, min(last_line, len(lines) - 1))]
        return range(start, min(stop, start + _MAX_RUNS))
