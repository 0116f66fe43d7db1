"""A page as parallel lists: the only form in which the analysis sees HTML."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from operator import add

import numpy as np
from numpy.typing import NDArray

Attributes = dict[str, str | None]


@dataclass(eq=False, repr=False)
class Scan:
    """Elements and text runs, each numbered in document order. Element 0 is `html`.

    A run is the text between two tags (the Text Element of the site-model paper, section 3).
    Scripts, styles, SVG, templates and form fields are left out. Hidden text is kept and
    flagged, since menus unfold on demand.
    """

    url: str
    base: str = ""

    # One entry for each element.
    tag: list[str] = field(default_factory=list)
    attrs: list[Attributes] = field(default_factory=list)
    parent: list[int] = field(default_factory=list)
    """-1 for element 0."""
    after: list[int] = field(default_factory=list)
    """The first element after its last descendant."""
    start: list[int] = field(default_factory=list)
    end: list[int] = field(default_factory=list)
    """Its runs are `range(start[e], end[e])`."""
    path: list[int] = field(default_factory=list)
    """Its primitive type: a number for the tags from the root down to it."""
    flags: list[int] = field(default_factory=list)
    """Bits of `page.flags`, from itself and its ancestors."""
    hints: list[int] = field(default_factory=list)
    """Bits of `page.hints`, from its own class and id."""
    around: list[int] = field(default_factory=list)
    """The hints of itself and its ancestors below `body`."""

    # One entry for each run.
    text: list[str] = field(default_factory=list)
    """Never blank. White space is collapsed and stripped, except in `pre`."""
    gap: list[str] = field(default_factory=list)
    """What shows before it: nothing, a space, or a newline where a block or `br` begins."""
    owner: list[int] = field(default_factory=list)
    """The innermost element that holds it."""
    link: list[int] = field(default_factory=list)
    """The `a` element that holds it, or 0."""

    by_tag: dict[str, list[int]] = field(default_factory=dict)
    """The elements of each tag, in order."""
    lines: list[int] = field(default_factory=list)
    """The first run of each line, and last of all the number of runs."""
    targets: dict[int, str] = field(default_factory=dict)
    """The cleaned address of each link element, in order; "" if it is not HTTP."""
    title: str = ""
    metas: list[Attributes] = field(default_factory=list)
    rels: list[Attributes] = field(default_factory=list)
    """The attributes of each `link` element."""
    json_ld: list[str] = field(default_factory=list)
    scripts: int = 0

    @cached_property
    def joined(self) -> str:
        """All the text, with its gaps."""
        pieces = self.gap * 2
        pieces[::2], pieces[1::2] = self.gap, self.text
        return "".join(pieces)

    @cached_property
    def offset(self) -> list[int]:
        """Where each run's gap begins in `joined`, and last of all its length."""
        lengths = map(add, map(len, self.gap), map(len, self.text), strict=True)
        return list(accumulate(lengths, initial=0))

    @cached_property
    def _arrays(self) -> dict[str, NDArray[np.int64]]:
        return {}

    def array(self, column: str) -> NDArray[np.int64]:
        """One of the lists of numbers as an array, made once."""
        if column not in self._arrays:
            values = getattr(self, column)
            self._arrays[column] = np.fromiter(values, np.int64, len(values))
        return self._arrays[column]

    def set_arrays(self, **columns: NDArray[np.int64]) -> None:
        for column, values in columns.items():
            self._arrays[column] = values
            setattr(self, column, values.tolist())

    def text_between(self, start: int, end: int) -> str:
        """The text of some runs, on one line."""
        return self.joined[self.offset[start] : self.offset[end]].strip().replace("\n", " ")

    def text_of(self, element: int) -> str:
        return self.text_between(self.start[element], self.end[element])

    def line_of(self, run: int) -> int:
        return bisect_right(self.lines, run) - 1

    def children(self, element: int) -> Iterator[int]:
        child, stop = element + 1, self.after[element]
        while child < stop:
            yield child
            child = self.after[child]

    def enclosing(self, start: int, end: int) -> int:
        """The innermost element that holds all these runs."""
        element = self.owner[start]
        while self.end[element] < end:
            element = self.parent[element]
        return element


def totals(values: NDArray[np.integer] | NDArray[np.bool_]) -> NDArray[np.int64]:
    """The sum before each place, and last of all the whole sum."""
    sums = np.zeros(len(values) + 1, np.int64)
    values.cumsum(out=sums[1:])
    return sums
