"""Sums and votes within groups, such as the pieces of one line or of one type."""

from collections.abc import Hashable, Iterable

import numpy as np
from numpy.typing import NDArray

from sitemodel.page.records.outline import Ints

Floats = NDArray[np.floating]
Numbers = NDArray[np.number] | NDArray[np.bool_]

_SURE = 4.0
"""No vote weighs more than these log-odds."""


class Groups:
    """Items with the same small number. Each answer has one entry for each item."""

    def __init__(self, numbers: Ints) -> None:
        self.number = numbers
        self.size: Ints = np.bincount(numbers)[numbers]

    @classmethod
    def of(cls, keys: Iterable[Hashable]) -> "Groups":
        """Groups of equal keys, each numbered by its first item."""
        firsts: dict[Hashable, int] = {}
        return cls(np.fromiter(map(firsts.setdefault, keys, range(1 << 40)), np.int64))

    def among(self, items: Ints) -> "Groups":
        return Groups(self.number[items])

    def sum(self, values: Numbers) -> Floats:
        sums: Floats = np.bincount(self.number, values)[self.number]  # type: ignore[arg-type,assignment]
        return sums

    def mean(self, values: Numbers) -> Floats:
        return self.sum(values) / self.size

    def max(self, values: Numbers) -> Floats:
        largest = np.full(int(self.number.max(initial=0)) + 1, -np.inf)
        np.maximum.at(largest, self.number, values.astype(np.float64))
        return largest[self.number]

    def best(self, values: Numbers) -> Ints:
        """The item with the highest value in each group; of equal ones, the first."""
        order = np.lexsort((-values.astype(np.float64), self.number))
        numbers = self.number[order]
        leads = np.ones(len(order), np.bool_)
        leads[1:] = numbers[1:] != numbers[:-1]
        return np.sort(order[leads])

    def vote(self, scores: Floats, share: float) -> Floats:
        """Scores drawn towards their group's mean, since one template made all its items."""
        return scores + share * (self.mean(scores.clip(-_SURE, _SURE)) - scores)
