"""Sums and votes within groups, such as the pieces of one line or of one type."""

from collections.abc import Hashable, Iterable
from itertools import count

import numpy as np
from numpy.typing import NDArray

from sitemodel.page.records.outline import Bools, Ints

Floats = NDArray[np.floating]
Numbers = NDArray[np.integer] | NDArray[np.floating] | NDArray[np.bool_]

_SURE = 4.0
"""No vote weighs more than these log-odds."""


class Groups:
    """Items with the same small number. Each answer has one entry for each item."""

    def __init__(self, numbers: Ints) -> None:
        self.number = numbers
        self._sizes = np.bincount(numbers)
        self.size: Ints = self._sizes[numbers]

    @classmethod
    def of(cls, keys: Iterable[Hashable]) -> Groups:
        """Groups of equal keys, each numbered by its first item."""
        firsts: dict[Hashable, int] = {}
        return cls(np.fromiter(map(firsts.setdefault, keys, count()), np.int64))

    def among(self, items: Ints | Bools) -> Groups:
        return Groups(self.number[items])

    def sum(self, values: Numbers) -> Floats:
        sums: Floats = np.bincount(self.number, values)[self.number]
        return sums

    def mean(self, values: Numbers) -> Floats:
        means: Floats = self.sum(values) / self.size
        return means

    def means(self, rows: Floats) -> Floats:
        """The mean of each of several rows, all at once."""
        numbers = self.number + np.arange(len(rows))[:, None] * len(self._sizes)
        means: Floats = np.bincount(numbers.ravel(), rows.ravel())[numbers] / self.size
        return means

    def max(self, values: Numbers) -> Floats:
        largest = np.empty(len(self._sizes))
        largest.fill(-np.inf)
        np.maximum.at(largest, self.number, values.astype(np.float64))
        return largest[self.number]

    def best(self, values: Numbers) -> Ints:
        """The item with the highest value in each group; of equal ones, the first."""
        top = (values == self.max(values)).nonzero()[0]
        firsts = np.empty(len(self._sizes), np.int64)
        firsts[self.number[top[::-1]]] = top[::-1]
        best: Ints = top[firsts[self.number[top]] == top]
        return best

    def vote(self, scores: Floats, share: float) -> Floats:
        """Scores drawn towards their group's mean, since one template made all its items."""
        return scores + share * (self.mean(np.minimum(np.maximum(scores, -_SURE), _SURE)) - scores)
