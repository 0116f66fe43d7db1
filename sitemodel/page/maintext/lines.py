"""Measures of each line and element of a page, as arrays."""

import numpy as np
from numpy.typing import NDArray

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.metadata import Metadata
from sitemodel.page.parse import BLOCKS
from sitemodel.page.scan import Scan

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

# Tags are numbered so that a threshold separates kinds. Blocks come last.
INLINE, IMAGE, CONTROL, BREAK, BOX, CELL, ITEM, PARAGRAPH, HEADING = range(9)
_KINDS = (
    dict.fromkeys(BLOCKS, BOX)
    | dict.fromkeys(("img", "video", "iframe"), IMAGE)
    | dict.fromkeys(("input", "button"), CONTROL)
    | {"br": BREAK, "td": CELL, "th": CELL, "p": PARAGRAPH, "pre": PARAGRAPH}
    | dict.fromkeys(("li", "dd", "dt"), ITEM)
    | {f"h{level}": HEADING + level - 1 for level in range(1, 7)}
)

_ENDINGS = ("…", ">»›→", ":：", ")]", "\"'”’“」』", "!?！？؟", ".。।۔")
ELLIPSIS = 1
STOP = len(_ENDINGS) - 2
"""The least `Lines.ending` of a line that ends as a sentence does."""
_FIRST_IDEOGRAPH = 0x2E80
_MIN_PROSE = 30
SMALL_PAGE = 60
"""A page of no more lines than this has little on it but its content."""


def _ending_table() -> NDArray[np.uint8]:
    table = np.zeros(0x10000, np.uint8)
    for kind, characters in enumerate(_ENDINGS, 1):
        table[list(map(ord, characters))] = kind
    return table


_ENDING = _ending_table()


def running(values: NDArray[np.generic]) -> Floats:
    """The sum of the values before each place, and last of all their total."""
    sums = np.zeros(len(values) + 1)
    np.add.accumulate(values, dtype=np.float64, out=sums[1:])
    return sums


class Lines:
    """What both passes need to know of a page that has text."""

    def __init__(self, scan: Scan, metadata: Metadata) -> None:
        self.scan = scan
        self.bounds = scan.array("lines")
        self.count = len(self.bounds) - 1
        self.each = np.arange(self.count)
        self._measure_text()
        self._measure_elements()
        runs = metadata.headline_runs
        self.headline = scan.line_of(runs[1] - 1) if runs else -1
        """The last line of the headline, or -1."""
        in_paragraph = (self.flags & f.PARAGRAPH > 0) & (self.plain > 0)
        self.prose = np.flatnonzero((self.plain >= _MIN_PROSE) | in_paragraph)
        """The lines that may be running text."""

    def _measure_text(self) -> None:
        scan, first = self.scan, self.bounds[:-1]
        offset = scan.array("offset")
        self.edges = edges = offset[self.bounds]
        self.codes = np.frombuffer(scan.joined.encode("utf-32-le", "replace"), np.uint32)
        self.ending = _ENDING.take(self.codes[edges[1:] - 1], mode="clip")
        """The kind of its last character."""
        dots = (self.codes[edges[1:] - 2] == ord(".")) & (self.ending == len(_ENDINGS))
        self.ending[dots] = ELLIPSIS
        size = edges[1:] - edges[:-1]
        ideographs = (self.codes >= _FIRST_IDEOGRAPH).nonzero()[0].searchsorted(edges)
        self.size = size + 1.5 * (ideographs[1:] - ideographs[:-1])
        """In characters, where an ideograph counts as the letters it stands for."""
        run_flags = scan.array("flags")[scan.array("owner")]
        self.flags = np.bitwise_and.reduceat(run_flags, first)
        """Those that hold for the whole line."""
        run_hints = scan.array("around")[scan.array("owner")]
        self.around = np.bitwise_and.reduceat(run_hints, first)
        """The hints that do."""
        self.unseen = (run_flags & f.HIDDEN | run_hints & h.SCREEN_READER > 0).tobytes()
        """1 for each run like "opens in a new tab", which no reader sees."""
        self.opening_flags = run_flags[first]
        self.closing_flags = run_flags[self.bounds[1:] - 1]
        linked = (offset[1:] - offset[:-1]) * (run_flags & f.LINK > 0)
        self.linked = np.add.reduceat(linked, first) / size
        self.plain = self.size * (1 - self.linked)

    def _measure_elements(self) -> None:
        scan = self.scan
        self.parent = parent = np.maximum(scan.array("parent"), 0)
        kinds = bytearray(len(parent))
        for tag in scan.by_tag.keys() & _KINDS.keys():
            kind = _KINDS[tag]
            for element in scan.by_tag[tag]:
                kinds[element] = kind
        self.kinds = np.frombuffer(kinds, np.uint8)
        self.numbers = np.arange(len(parent))
        block = np.where(self.kinds >= BOX, self.numbers, parent)
        for _ in range(3):
            block = block[block]
        self.block = block[scan.array("owner")[self.bounds[:-1]]]
        """The element whose line it is."""
        line_of = np.zeros(len(scan.text) + 1, np.int64)
        line_of[self.bounds[1:]] = 1
        line_of = line_of.cumsum()
        self.first, self.last = line_of[scan.array("start")], line_of[scan.array("end")]
        """The lines of a block element are `range(first[e], last[e])`."""
        self.span = self.last - self.first
        # Wrappers that add no text are passed over, since sites use any number of them.
        holder = np.where(self.span[parent] > self.span, self.numbers, parent)
        for _ in range(4):
            holder = holder[holder]
        self.outermost = holder
        self.wider = parent[holder]
        """The nearest ancestor with more lines."""
        self.size_before, self.plain_before = running(self.size), running(self.plain)

    def text(self, line: int) -> str:
        return self.scan.text_between(self.scan.lines[line], self.scan.lines[line + 1])
