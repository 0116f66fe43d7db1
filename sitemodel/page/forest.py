"""Small learned models: boosted trees, evaluated with NumPy alone.

`sitemodel.training.boosting` writes the files. Each split that sends a row right rules out the
leaves to its left, and the row's leaf is the leftmost that remains.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

LEAVES = 16
_CHUNK = 512

Matrix = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Forest:
    feature: NDArray[np.intp]
    threshold: Matrix
    """The distinct tests, `row[feature] > threshold`, of all trees."""
    test: NDArray[np.intp]
    rules_out: NDArray[np.uint16]
    """For each split of each tree, its test and a bit for each leaf to its left."""
    leaf: Matrix
    """For each tree, the value of each leaf."""

    def score(self, columns: Matrix) -> Matrix:
        """The log-odds of each example. `columns` has a row for each feature."""
        trees = np.arange(0, self.leaf.size, LEAVES, dtype=np.uint16)[:, None]
        scores = np.empty(columns.shape[1], np.float32)
        for at in range(0, len(scores), _CHUNK):
            passed = columns[:, at : at + _CHUNK].take(self.feature, 0) > self.threshold[:, None]
            ruled_out = passed.astype(np.uint16).take(self.test, 0)
            ruled_out *= self.rules_out[:, :, None]
            gone = np.bitwise_or.reduce(ruled_out, axis=0)
            leaves = np.bitwise_count(gone & ~(gone + 1))  # the place of the first clear bit
            scores[at : at + _CHUNK] = self.leaf.take(leaves + trees).sum(axis=0)
        return scores


@cache
def load_forest(name: str) -> Forest:
    with (files("sitemodel") / "data" / f"{name}.npz").open("rb") as file:
        return Forest(**np.load(file))


def bit_rows(masks: NDArray[np.int64], count: int) -> NDArray[np.uint8]:
    """The lowest `count` bits of each mask, as a row for each bit."""
    octets = np.ascontiguousarray(masks, "<i8").view(np.uint8).reshape(-1, 8)
    return np.unpackbits(octets, axis=1, count=count, bitorder="little").T
