"""Finds which lines of a page a labelled text was taken from."""

from collections import defaultdict
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sitemodel.page.scan import Scan
from sitemodel.training.overlap import WORD

_SEED = 4
"""So many words in a row begin a match."""


def align(scan: Scan, text: str) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """For each line, the share of its words that are in `text`, and how many words it has."""
    lines = [WORD.findall(scan.text_between(*runs).lower()) for runs in pairwise(scan.lines)]
    page = [word for line in lines for word in line]
    wanted = WORD.findall(text.lower())
    found, used = np.zeros(len(page), bool), np.zeros(len(wanted), bool)
    # Longest first, and each word once, so that a pull quote loses to the paragraph it repeats.
    for size, at, source in sorted(_matches(page, wanted), key=lambda match: -match[0]):
        free = ~(found[at : at + size] | used[source : source + size])
        if free.sum() >= _SEED:
            found[at : at + size] |= free
            used[source : source + size] |= free
    sizes = np.array([len(line) for line in lines], np.int64)
    hits = np.diff(np.append(0, found.cumsum())[np.append(0, sizes.cumsum())])
    shares = hits / np.maximum(sizes, 1)

    # A short subheading between two adverts is too short to begin a match.
    short = {tuple(WORD.findall(line)) for line in text.lower().splitlines()} - {()}
    inside = np.flatnonzero(shares > 0.5)
    for line in range(inside[0], inside[-1]) if len(inside) else ():
        if sizes[line] < _SEED and tuple(lines[line]) in short:
            shares[line] = 1
    return shares, sizes


def _matches(page: list[str], wanted: list[str]) -> list[tuple[int, int, int]]:
    """The size and both starts of each maximal stretch that the two have in common."""
    places = defaultdict(list)
    for source in range(len(wanted) - _SEED + 1):
        places[tuple(wanted[source : source + _SEED])].append(source)
    matches = []
    for at in range(len(page)):
        for source in places.get(tuple(page[at : at + _SEED]), ()):
            if at and source and page[at - 1] == wanted[source - 1]:
                continue
            size, most = _SEED, min(len(page) - at, len(wanted) - source)
            while size < most and page[at + size] == wanted[source + size]:
                size += 1
            matches.append((size, at, source))
    return matches
