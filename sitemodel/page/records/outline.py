"""Questions about the shape of the element tree, answered for many elements at once."""

import numpy as np
from numpy.typing import NDArray

from sitemodel.page.scan import Scan

Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]


class Outline:
    """Depths and common ancestors, without walking the tree."""

    def __init__(self, scan: Scan) -> None:
        self._size = size = len(scan.tag)
        numbers = np.arange(size)
        closed = np.bincount(scan.array("after"), minlength=size + 1)[:size].cumsum()
        self.depth: Ints = numbers - closed
        self._by_depth = np.sort(self.depth * size + numbers)

    def ancestor(self, elements: Ints, depths: Ints) -> Ints:
        """An element's ancestor is the last element of that depth to open before it."""
        level = depths * self._size
        found: Ints = (
            self._by_depth[self._by_depth.searchsorted(level + elements, "right") - 1] - level
        )
        return found

    @staticmethod
    def seams(starts: Ints, ends: Ints, runs: int) -> Ints:
        """For each run, the depth of the element that it shares with the run before."""
        spans = ends > starts
        opened = np.bincount(starts[spans] + 1, minlength=runs + 1)
        depths: Ints = (opened - np.bincount(ends[spans], minlength=runs + 1)).cumsum() - 1
        return depths


def running_minimum(values: Ints, restarts: Bools) -> Ints:
    """The least value since the last restart.

    >>> running_minimum(np.array([3, 1, 2, 5, 4]), np.array([1, 0, 0, 1, 0], bool)).tolist()
    [3, 1, 1, 5, 4]
    """
    steps = restarts.cumsum() << 32
    least: Ints = np.minimum.accumulate(values - steps) + steps
    return least


def next_marked(marked: Bools) -> Ints:
    """For each place, the first marked one from there on, or the number of places."""
    places = np.where(marked, np.arange(len(marked)), len(marked))
    return np.minimum.accumulate(places[::-1])[::-1]
