"""A page's text cut into pieces, each of which plays one part: a title, a byline, a heading."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.forest import Matrix, bit_rows
from sitemodel.page.records import wording
from sitemodel.page.records.groups import Floats, Groups, Numbers
from sitemodel.page.records.outline import Bools, Ints, Outline, running_minimum, totals
from sitemodel.page.scan import Scan

Judge = Callable[[str, Matrix, Ints], Floats]
"""Given a question, a column of features for each of some pieces, and those pieces: log-odds."""

_PHRASING = frozenset("i em sup sub abbr acronym u mark q code nobr bdi ruby s del ins".split())
_EMPHASIS = frozenset(("b", "strong", "span", "font"))
_WRAPPERS = 4
_CARD_RUNS = 12
_MIXER = 1_000_000_007
_SMALL_PAGE = 70
# The forests know features by number, so these lists change only along with them.
_HINTS = (
    "NAV MENU HEADER FOOTER SIDEBAR WIDGET BREADCRUMB PAGER STEP CONTENTS CONTENT BODY TEXT ARTICLE "
    "CARD LIST SECTION TITLE SUMMARY KICKER LABEL TOPIC AUTHOR SOURCE DATE META CAPTION MEDIA VIDEO "
    "COMMENT SOCIAL RELATED POPULAR MORE ADVERT PROMO SIGNUP ACCOUNT BUTTON ACTIVE HIDDEN BOLD NAME "
    "SCREEN_READER"
)
_FLAGS = (
    "NAV HEADER FOOTER ASIDE MAIN ARTICLE FORM FIGURE CAPTION LIST TABLE PARAGRAPH TIME BUTTON BOLD "
    "ITALIC LARGE SMALL HIDDEN ARIA_HIDDEN HEADING H1 LINK"
)
_HINT_BITS = np.array([getattr(h, name).bit_length() - 1 for name in _HINTS.split()])
_FLAG_BITS = np.array([getattr(f, name).bit_length() - 1 for name in _FLAGS.split()])
_WORD_KINDS = np.arange(1, wording.AGO + 1)[:, None]


class Pieces:
    """Parallel arrays with one entry for each piece: a line, cut at links and styled spans."""

    def __init__(self, scan: Scan) -> None:
        self.scan = scan
        self.outline = outline = Outline(scan)
        begins = _begins(scan)
        self.bounds: Ints = begins.nonzero()[0]
        """The first run of each piece, and last of all the number of runs."""
        self.runs: list[int] = self.bounds.tolist()
        self.count = len(self.runs) - 1
        self.is_small = self.count <= _SMALL_PAGE
        self.index = np.arange(self.count)
        first = self.bounds[:-1]
        self.text = [
            scan.text[a] if b - a == 1 else scan.text_between(a, b) for a, b in pairwise(self.runs)
        ]
        self.letters = wording.Letters(self.text)
        self.width = self.letters.width
        self.word = wording.first_words(self.text)
        self.same_text = Groups.of(self.text)

        self.owner = owner = scan.array("owner")[first]
        self.link = scan.array("link")[first]
        self.linked: Bools = self.link > 0
        self.flags = scan.array("flags")[owner]
        self.around = scan.array("around")[owner]
        self.line = Groups(scan.array("lines").searchsorted(first, "right") - 1)
        self.level = _heading_levels(scan)[first]
        starts, ends = scan.array("start"), scan.array("end")
        before = totals(begins)
        self.first_in: Ints = before[starts]
        self.end_in: Ints = before[ends]
        """The pieces that begin in an element are `range(first_in[e], end_in[e])`."""
        self.seam = np.maximum(outline.seams(starts, ends, len(scan.text))[self.bounds], 0)
        """The depth of the element that each piece shares with the one before."""
        self.image_elements = np.array(scan.by_tag.get("img", []), np.int64)
        self.images_before: Ints = starts[self.image_elements].searchsorted(self.bounds, "right")

        self.line_width = self.line.sum(self.width)
        self.plain_width = self.line.sum(self.width * ~self.linked)
        """How much of its line is outside links."""
        self.line_start: Ints = self.line.number.searchsorted(self.line.number)
        letters = self.letters
        self.like_name: Bools = (letters.words >= 2) & (letters.words <= 3) & (letters.digits == 0)
        self.like_name &= (letters.capitals - letters.words) >> 1 == 0
        self.like_name &= letters.last == wording.LOWER_CASE

        self._read_hints()
        self.type = Groups.of((scan.array("path")[owner] * _MIXER ^ self.own_hints).tolist())
        self.style = Groups.of(self._styles())
        self.features = stack(self._markup(), self._wording(), self._setting())

    def _read_hints(self) -> None:
        """Class names say most on the piece itself, then on its line, then on its card."""
        scan, element = self.scan, self.owner
        hints, parents = scan.array("hints"), scan.array("parent")
        chain = [element]
        for _ in range(_WRAPPERS):
            chain.append(np.maximum(parents[chain[-1]], 0))
        above = np.array(chain)
        sizes, said = self.end_in[above] - self.first_in[above], hints[above]
        self.own_hints: Ints = np.bitwise_or.reduce(said * (sizes <= 1)) | said[0]
        self.line_hints: Ints = np.bitwise_or.reduce(said * (sizes <= self.line.size + 1)) | said[0]
        self.near_hints: Ints = np.bitwise_or.reduce(said * (sizes <= _CARD_RUNS)) | self.line_hints

    def _styles(self) -> list[tuple[str, str | None]]:
        """What a style sheet would select each piece by, wherever it stands."""
        tag, attrs, parent = self.scan.tag, self.scan.attrs, self.scan.parent
        return [
            (tag[e], attrs[e].get("class") or attrs[parent[e]].get("class") or tag[parent[e]])
            for e in self.owner.tolist()
        ]

    def _markup(self) -> Matrix:
        masks = np.concatenate((self.own_hints, self.line_hints, self.near_hints, self.around))
        bits = bit_rows(masks, 64).T.reshape(4, self.count, 64)
        nearness = (bits[0] + bits[1] + bits[2] + bits[3]).T[_HINT_BITS]
        return stack(nearness, bit_rows(self.flags, 64)[_FLAG_BITS], self.word == _WORD_KINDS)

    def _wording(self) -> Matrix:
        letters, width = self.letters, self.width
        in_menu = (self.flags & f.NAV | self.around & (h.NAV | h.MENU)) > 0
        return table(
            width,
            letters.words,
            letters.digits,
            letters.digits / width,
            letters.capitals / width,
            letters.capitals / letters.words,
            letters.stops,
            letters.marks,
            letters.first,
            letters.last,
            self.same_text.size,
            self.same_text.sum(in_menu) - in_menu,
        )

    def _setting(self) -> Matrix:
        width, index, line, linked = self.width, self.index, self.line, self.linked
        line_width, widths = self.line_width, totals(width)
        timely = self.flags & f.TIME | self.own_hints & h.DATE > 0
        with_last = self.outline.ancestor(self.owner, self.seam[:-1])
        with_next = self.outline.ancestor(self.owner, self.seam[1:])
        last, next_ = np.maximum(index - 1, 0), np.minimum(index + 1, self.count - 1)
        capped, repeated = np.minimum(width, 150), self.same_text.size > 1
        ends_sentence = self.letters.last == wording.FULL_STOP
        images = self.images_before[1:] - self.images_before[:-1]
        return table(
            self.level,
            line_width,
            width / line_width,
            line.size,
            self.plain_width / line_width,
            self.plain_width,
            widths[:-1] - widths[self.line_start],
            self.like_name,
            self.type.mean(self.like_name),
            timely[next_],
            timely[last],
            self.letters.last[last],
            line.number == line.number[last],
            line.number == line.number[next_],
            self.size_of(with_last),
            self.size_of(with_next),
            index - self.first_in[with_next],
            self.end_in[with_last] - index,
            self.seam[1:] - self.seam[:-1],
            images,
            images[last],
            *(column[side] for side in (last, next_) for column in (width, self.level, linked)),
            self.word[last] == wording.BY,
            self.letters.digits[next_] / width[next_],
            self.type.size,
            self.type.mean(capped),
            self.type.mean(repeated),
            self.type.mean(ends_sentence),
            self.type.mean(self.letters.capitals / self.letters.words),
            self.type.mean(self.letters.digits / width),
            self.type.mean(self.letters.words),
            self.style.size,
            self.style.mean(capped),
        )

    def size_of(self, elements: Ints) -> Ints:
        return self.end_in[elements] - self.first_in[elements]

    def depth_shared_before(self, marked: Bools) -> Ints:
        """The depth that each piece shares with the nearest marked piece before it."""
        return running_minimum(self.seam[:-1], np.concatenate(([True], marked[:-1])))

    def depth_shared_after(self, marked: Bools) -> Ints:
        return running_minimum(self.seam[:0:-1], np.concatenate(([True], marked[:0:-1])))[::-1]

    def text_between(self, first: int, end: int) -> str:
        if end - first == 1 and "\n" not in self.text[first]:
            return self.text[first]
        return self.scan.text_between(self.runs[first], self.runs[end])


def table(*rows: Numbers) -> Matrix:
    return np.array(rows, np.float32)


def stack(*tables: Numbers) -> Matrix:
    return np.concatenate(tables, dtype=np.float32)


def _begins(scan: Scan) -> Bools:
    """Whether each run begins a piece. A word in italics does not; a bold lead-in does."""
    begins = np.zeros(len(scan.text) + 1, np.bool_)
    begins[scan.array("lines")] = True
    links = scan.array("link")
    begins[1:-1] |= links[1:] != links[:-1]
    tag, parent, hints, owner, start = scan.tag, scan.parent, scan.hints, scan.owner, scan.start

    text = scan.text

    def host(element: int) -> int:
        """The element whose text this one only decorates."""
        name = tag[element]
        if hints[element] or not (name in _PHRASING or name in _EMPHASIS):
            return element
        above, end = parent[element], scan.end[element]
        if name in _PHRASING and "class" not in scan.attrs[element]:
            return above
        amid = start[above] < start[element] and end < scan.end[above]
        return above if amid and owner[start[element] - 1] == above == owner[end] else element

    def are_words(here: int, before: int, run: int) -> bool:
        """Some templates wrap each word of a title, to animate or underline it."""
        if scan.gap[run] != " " or parent[here] != parent[before] or tag[here] != tag[before]:
            return False
        return scan.attrs[here] == scan.attrs[before] and " " not in text[run] + text[run - 1]

    for run in (~begins).nonzero()[0].tolist():
        here, before = owner[run], owner[run - 1]
        if here != before and host(here) != before and host(before) not in (here, host(here)):
            begins[run] = not are_words(here, before, run)
    return begins


def _heading_levels(scan: Scan) -> Ints:
    """For each run, 6 in an `h1` down to 1 in an `h6`, or 0."""
    levels = np.zeros(len(scan.text), np.int64)
    for level in range(1, 7):
        for element in scan.by_tag.get(f"h{level}", ()):
            levels[scan.start[element] : scan.end[element]] = 7 - level
    return levels
