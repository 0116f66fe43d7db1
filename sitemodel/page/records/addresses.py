"""What the addresses of links say about the pages that they lead to."""

from itertools import pairwise

import numpy as np

from sitemodel.page.forest import Matrix
from sitemodel.page.records import wording
from sitemodel.page.records.groups import Groups
from sitemodel.page.records.outline import Ints
from sitemodel.page.records.pieces import table
from sitemodel.urls import site_of

_WORDY = 28


def address_features(urls: list[str], page_url: str, width: Ints, type_: Groups) -> Matrix:
    """A column for each address, given the width of its link's text and that link's type."""
    site = site_of(page_url)
    parts = [url.partition("?")[0].rstrip("/").split("/") for url in urls]
    path = wording.Letters([url[url.index("/", 8) :] for url in urls])
    slug = wording.Letters([part[-1] if len(part) > 3 else "/" for part in parts])
    depth = np.fromiter(map(len, parts), np.int64, len(parts)) - 3
    query = np.array(["?" in url for url in urls])
    shape = np.minimum(depth, 7) * 32 + np.minimum(path.digits >> 1, 7) * 4
    alike = Groups(shape + query * 2 + (slug.marks > 2))
    wordy_alike = alike.mean(width >= _WORDY)
    # A section's address begins those of its stories.
    folders = {a for a, b in pairwise(sorted(urls)) if b.startswith(a)}
    return table(
        path.length,
        path.digits,
        path.marks - depth,
        slug.length,
        slug.digits,
        slug.marks,
        slug.stops,
        depth,
        query,
        np.array([part[2].endswith(site) for part in parts]),
        np.array([url in folders for url in urls]),
        np.array([wording.INDEX_FOLDERS.isdisjoint(part) for part in parts]),
        np.array([wording.STORY_FOLDERS.isdisjoint(part[:-1]) for part in parts]),
        alike.mean(width),
        wordy_alike,
        type_.mean(path.digits),
        type_.mean(slug.length),
        type_.mean(wordy_alike),
    )
