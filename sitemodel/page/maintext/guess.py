"""Where the first pass puts the text."""

import numpy as np

from sitemodel.page.forest import Matrix
from sitemodel.page.maintext.lines import Ints, Lines, running
from sitemodel.page.maintext.words import hash_words

_MARGIN = 6
"""So many lines on either side of the likely text get a second look."""
_LIKELY = 0.15


class Guess:
    """`odds` has the first forest's score for each of `lines.prose`."""

    def __init__(self, lines: Lines, odds: Matrix) -> None:
        self.lines = lines
        self.chance = np.zeros(lines.count)
        self.chance[lines.prose] = 1 / (1 + np.exp(-odds))
        self.mass = self.chance**2 * lines.plain
        """How much of the text each line is thought to hold."""
        self.before = running(self.mass)
        self.total = float(self.before[-1]) + 1e-9
        self.share = (self.before[lines.last] - self.before[lines.first]) / self.total
        self.spine = (self.share > 0.5) & (lines.span > 1)
        """The elements that hold most of it: a chain from the root down to `core`."""
        self.spine[0] = True
        self.core = int(self.spine.nonzero()[0][-1])
        likely = (self.chance >= _LIKELY * self.chance.max()).nonzero()[0]
        self.start = max(min(int(likely[0]), int(lines.last[self.core])) - _MARGIN, 0)
        self.stop = min(int(likely[-1]) + 1 + _MARGIN, lines.count)
        """The lines from `start` to `stop` go to the second pass."""
        if lines.span[self.core] < 3 * (self.stop - self.start):
            self.start = min(self.start, int(lines.first[self.core]))
            self.stop = max(self.stop, int(lines.last[self.core]))
        self.window = slice(self.start, self.stop)

    def text_words(self) -> tuple[Ints, Ints]:
        """The line, counted from `start`, and the slot of each word."""
        edges = self.lines.edges[self.start : self.stop + 1]
        starts, slots = hash_words(self.lines.codes[edges[0] : edges[-1]])
        counts = starts.searchsorted(edges - edges[0])
        sizes = counts[1:] - counts[:-1]
        worded = sizes.nonzero()[0]
        # A first word, such as "By" or "Photo", says more there than elsewhere.
        openers = slots[counts[worded]] ^ 1
        owners = np.concatenate((np.arange(len(sizes)).repeat(sizes), worded, worded))
        return owners, np.concatenate((slots, openers, openers))
