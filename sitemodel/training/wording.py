"""Fits a weight for each common word: a logistic regression over the words of a line."""

import numpy as np

from sitemodel.page.maintext.lines import Floats, Ints
from sitemodel.page.maintext.words import SLOTS

MIN_PUBLISHERS = 6
"""A word that fewer use gets no weight, so that nothing is learned of a single site."""
_STEPS = 40
_RATE = 0.25
_PENALTY = 1.5


def fit_words(
    owners: Ints, slots: Ints, publishers: Ints, labels: Floats, weights: Floats
) -> Floats:
    """Each word has an owner, which indexes `publishers`, `labels` and `weights`."""
    uses = np.unique(publishers[owners] * SLOTS + slots) % SLOTS
    common = np.bincount(uses, minlength=SLOTS) >= MIN_PUBLISHERS
    scale = 1 / np.sqrt(np.bincount(owners, minlength=len(labels)) + 2)
    kept = common[slots]
    owners, slots = owners[kept], (common.cumsum() - 1)[slots[kept]]
    values, squares = np.zeros(common.sum()), np.full(common.sum(), 1.0)
    for _ in range(_STEPS):
        odds = np.bincount(owners, values[slots], len(labels)) * scale
        errors = (1 / (1 + np.exp(-odds)) - labels) * weights * scale
        slope = np.bincount(slots, errors[owners], len(values)) + _PENALTY * values
        squares += slope**2
        values -= 2 * _RATE * slope / np.sqrt(squares)
    table = np.zeros(SLOTS)
    table[common] = values
    return table
