"""A page's text cut into pieces, each of which plays one part: a title, a byline, a heading."""

from itertools import pairwise

import numpy as np

from sitemodel.page.records import wording
from sitemodel.page.records.groups import Groups
from sitemodel.page.records.outline import Bools, Ints, Outline, running_minimum
from sitemodel.page.records.signposts import signposts
from sitemodel.page.scan import Scan, totals

Span = tuple[int, int]
"""The pieces `range(*span)`."""

_PHRASING = frozenset("i em sup sub abbr acronym u mark q code nobr bdi ruby s del ins".split())
_EMPHASIS = frozenset(("b", "strong", "span", "font"))
_WRAPPERS = 4
_CARD_PIECES = 12
_SMALL_PAGE = 70
_MIXER = 1_000_000_007


class Pieces:
    """Parallel arrays with one entry for each piece: a line, cut at links and styled spans.

    `own` marks the runs of an article's own text. Each stretch of those, and of plain menu
    entries, makes a single piece that is not `usable`, which saves much of the work.
    """

    def __init__(self, scan: Scan, own: Bools | None = None) -> None:
        self.scan = scan
        self.outline = Outline(scan)
        owners, levels = scan.array("owner"), _heading_levels(scan)
        flags, around = scan.array("flags")[owners], scan.array("around")[owners]
        own = np.zeros(len(owners), np.bool_) if own is None else own
        self.passed_over: Bools = own | signposts(scan, flags, around)
        """For each run."""
        begins = _begins(scan, self.passed_over, own)
        bounds = begins.nonzero()[0]
        first = bounds[:-1]
        self.runs: list[int] = bounds.tolist()
        """The first run of each piece, and last of all the number of runs."""
        self.count = len(first)
        self.is_small = self.count <= _SMALL_PAGE
        self.index = np.arange(self.count)
        self.owner, self.level = owners[first], levels[first]
        self.flags, self.around = flags[first], around[first]
        self.usable: Bools = ~self.passed_over[first]
        self.barrier: Bools = own[first]
        """What no card or block reaches across."""
        self.link = scan.array("link")[first] * self.usable
        self.linked: Bools = self.link > 0
        self._place(begins, bounds)
        self._read_text(first)
        self._read_markup()

    def _place(self, begins: Bools, bounds: Ints) -> None:
        scan, before = self.scan, totals(begins)
        starts, ends = scan.array("start"), scan.array("end")
        self.first_in: Ints = before[starts]
        self.end_in: Ints = before[ends]
        """The pieces that begin in an element are `range(first_in[e], end_in[e])`."""
        self.size: Ints = self.end_in - self.first_in
        seams = np.maximum(Outline.seams(starts, ends, len(scan.text)), 0)
        self.seam: Ints = np.concatenate(([0], np.minimum.reduceat(seams[1:], bounds[:-1])))
        """The depth of the element in which each piece begins, and the one before it too."""
        self.images = np.array(scan.by_tag.get("img", []), np.int64)
        self.images_before: Ints = starts[self.images].searchsorted(bounds, "right")

    def _read_text(self, first: Ints) -> None:
        scan, texts = self.scan, self.scan.text
        self.text = [
            texts[a] if b - a == 1 else scan.text_between(a, b) for a, b in pairwise(self.runs)
        ]
        self.letters = wording.Letters(self.text)
        self.width = self.letters.width
        self.word = wording.first_words(self.text)
        self.same_text = Groups.of(self.text)
        self.line = line = Groups(scan.array("lines").searchsorted(first, "right"))
        self.line_start: Ints = line.number.searchsorted(line.number)
        self.line_width = line.sum(self.width)
        self.plain_width = line.sum(self.width * ~self.linked)
        """How much of its line is outside links."""

    def _read_markup(self) -> None:
        """Class names say most on the piece itself, then on its line, then on its card."""
        scan, chain = self.scan, [self.owner]
        parents = scan.array("parent")
        for _ in range(_WRAPPERS):
            chain.append(parents.take(chain[-1], mode="clip"))
        above = np.maximum(chain, 0)
        sizes, said = self.size[above], scan.array("hints")[above]
        sizes[0] = 0
        self.own_hints: Ints = np.bitwise_or.reduce(said * (sizes <= 1))
        self.line_hints: Ints = np.bitwise_or.reduce(said * (sizes <= self.line.size + 1))
        self.card_hints: Ints = np.bitwise_or.reduce(said * (sizes <= _CARD_PIECES))
        self.type = Groups.of((scan.array("path")[self.owner] * _MIXER ^ self.own_hints).tolist())
        tag, attrs, parent = scan.tag, scan.attrs, scan.parent
        self.style = Groups.of(
            [
                attrs[e].get("class") or (tag[e], attrs[parent[e]].get("class") or tag[parent[e]])
                for e in self.owner.tolist()
            ]
        )
        """Pieces that a style sheet would select together, wherever they stand."""

    def depth_shared_before(self, marked: Bools) -> Ints:
        """The depth that each piece shares with the nearest marked piece before it."""
        return running_minimum(self.seam[:-1], np.concatenate(([True], marked[:-1])))

    def depth_shared_after(self, marked: Bools) -> Ints:
        return running_minimum(self.seam[:0:-1], np.concatenate(([True], marked[:0:-1])))[::-1]

    def text_between(self, first: int, end: int) -> str:
        if end - first == 1 and (text := self.text[first]).isprintable():
            return text.strip()
        return self.scan.text_between(self.runs[first], self.runs[end])


def _begins(scan: Scan, passed_over: Bools, own: Bools) -> Bools:
    """Whether each run begins a piece. A word in italics does not; a bold lead-in does."""
    begins = np.zeros(len(scan.text) + 1, np.bool_)
    begins[scan.array("lines")] = True
    links = scan.array("link")
    begins[1:-1] |= links[1:] != links[:-1]
    tag, parent, owner, text = scan.tag, scan.parent, scan.owner, scan.text

    def host(element: int) -> int:
        """The element whose text this one only decorates."""
        name = tag[element]
        if scan.hints[element] or not (name in _PHRASING or name in _EMPHASIS):
            return element
        above, start, end = parent[element], scan.start[element], scan.end[element]
        if name in _PHRASING and "class" not in scan.attrs[element]:
            return above
        amid = scan.start[above] < start and end < scan.end[above]
        return above if amid and owner[start - 1] == above == owner[end] else element

    def are_words(here: int, before: int, run: int) -> bool:
        """Some templates wrap each word of a title, to animate or underline it."""
        if scan.gap[run] != " " or parent[here] != parent[before] or tag[here] != tag[before]:
            return False
        return scan.attrs[here] == scan.attrs[before] and " " not in text[run] + text[run - 1]

    for run in (~(begins[:-1] | passed_over)).nonzero()[0].tolist():
        here, before = owner[run], owner[run - 1]
        if here != before and host(here) != before and host(before) not in (here, host(here)):
            begins[run] = not are_words(here, before, run)
    begins[1:-1] &= ~(passed_over[1:] & passed_over[:-1] & (own[1:] == own[:-1]))
    return begins


def _heading_levels(scan: Scan) -> Ints:
    """For each run, 6 in an `h1` down to 1 in an `h6`, or 0."""
    levels = np.zeros(len(scan.text), np.int64)
    for level in range(1, 7):
        for element in scan.by_tag.get(f"h{level}", ()):
            levels[scan.start[element] : scan.end[element]] = 7 - level
    return levels
