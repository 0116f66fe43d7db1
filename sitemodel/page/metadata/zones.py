"""The places where a page says who wrote its article, and when."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.scan import Scan

_LINES_ABOVE = 5
_LINES_BELOW = 40
_LINES_INTO_BODY = 3
_LINES_AFTER_BODY = 24
_MAX_RUNS = 300
_TEASER_BYTES = 45
_KICKER_RUNS = 1
_FOREIGN_FLAGS = f.NAV | f.ASIDE | f.DIALOG | f.CAPTION | f.QUOTE | f.FORM
_BESIDE = f.ASIDE | f.CAPTION
_FOREIGN_HINTS = h.COMMENT | h.RELATED | h.POPULAR | h.CAPTION | h.CONSENT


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
        return self._runs(first, min(last, first + _LINES_BELOW))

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
        """The article's elements by their microdata or RDFa property, in bare lower case."""
        found: dict[str, list[int]] = {}
        attrs = self.scan.attrs
        for element in [e for e, a in enumerate(attrs) if "itemprop" in a or "property" in a]:
            names = attrs[element].get("itemprop") or attrs[element].get("property") or ""
            for name in names.lower().split():
                found.setdefault(name.rpartition(":")[2].rpartition("/")[2], []).append(element)
        return found

    def own_marked(self, *names: str) -> list[int]:
        """Those of the first of these properties that describes this article, not a teaser."""
        for name in names:
            elements = self.marked.get(name, [])[:_MAX_RUNS]
            if own := [e for e in elements if self.is_own(e) and not self._in_other_item(e)]:
                return own
        return []

    def is_own(self, element: int) -> bool:
        """False in comments, captions, side bars and such, unless the headline is there too."""
        scan, home = self.scan, self.home
        flags = scan.flags[element] & ~scan.flags[home] & _FOREIGN_FLAGS
        if flags and flags | _BESIDE == _BESIDE and self.above.start <= scan.start[element]:
            # An article's own particulars are often set in an aside, or beside a portrait.
            near = scan.start[element] < self.below.stop and not scan.hints[element] & h.CAPTION
            if near and (scan.flags[element] & f.TIME or self._is_credit(element)):
                flags = 0
        return not flags and not scan.around[element] & ~scan.around[home] & _FOREIGN_HINTS

    def follows_teaser(self, run: int) -> bool:
        """Whether the headline of another page comes between the body and this run."""
        return run > self._first_teaser

    @cached_property
    def _first_teaser(self) -> int:
        scan = self.scan
        for run in range(self.end, self.after.stop):
            text, element = scan.text[run], scan.owner[run]
            if scan.link[run] and (text.count(" ") > 4 or len(text.encode()) > _TEASER_BYTES):
                return run - _KICKER_RUNS
            if scan.around[element] & ~scan.around[self.home] & _FOREIGN_HINTS & ~h.CAPTION:
                if scan.flags[element] & f.HEADING:
                    return run
        return len(scan.text)

    def _is_credit(self, element: int) -> bool:
        scan = self.scan
        named = scan.around[element] & ~scan.around[self.home] & (h.AUTHOR | h.DATE)
        return bool(named) or "address" in (scan.tag[element], scan.tag[scan.parent[element]])

    def elements(self, runs: range) -> range:
        """Those that begin in these runs."""
        starts = self.scan.start
        return range(bisect_left(starts, runs.start), bisect_left(starts, runs.stop))

    def lines(self, runs: range, longest: int) -> Iterator[tuple[int, int]]:
        """The article's own lines among these runs, up to a length in characters."""
        scan = self.scan
        for line in range(scan.line_of(runs.start), scan.line_of(runs.stop)):
            start, end = scan.lines[line], scan.lines[line + 1]
            if scan.offset[end] - scan.offset[start] <= longest and self.is_own(scan.owner[start]):
                yield start, end

    def _in_other_item(self, element: int) -> bool:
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
        start, stop = (lines[max(0, min(n, len(lines) - 1))] for n in (first_line, last_line))
        return range(start, min(stop, start + _MAX_RUNS))
