"""What the addresses of links say about the pages that they lead to."""

import numpy as np

from sitemodel.page.forest import Matrix
from sitemodel.page.records import wording
from sitemodel.page.records.groups import Groups
from sitemodel.page.records.outline import Ints
from sitemodel.page.records.traits import stack, table
from sitemodel.urls import site_of

_WORDY = 28


def address_features(urls: list[str], page_url: str, width: Ints, type_: Groups) -> Matrix:
    """A column for each address, given the width of its link's text and that link's type."""
    site, count = site_of(page_url), len(urls)
    parts = [url.partition("?")[0].rstrip("/").split("/") for url in urls]
    paths = [url[url.index("/", 8) :] for url in urls]
    letters = wording.Letters(paths + [part[-1] if len(part) > 3 else "/" for part in parts])
    path_digits, slug_marks = letters.digits[:count], letters.marks[count:]
    depth = np.fromiter(map(len, parts), np.int64, count) - 3
    query = np.array(["?" in path for path in paths])
    shape = np.minimum(depth, 7) * 32 + np.minimum(path_digits >> 1, 7) * 4
    alike = Groups(shape + query * 2 + (slug_marks > 2)).means(table(width, width >= _WORDY))
    voted = table(path_digits, letters.length[count:], *alike)
    return stack(
        voted,
        type_.means(voted),
        table(
            letters.marks[:count] - depth,
            letters.digits[count:],
            slug_marks,
            depth,
            query,
            np.array([part[2].endswith(site) for part in parts]),
            np.fromiter(map(wording.INDEX_FOLDERS.isdisjoint, parts), np.bool_, count),
        ),
    )
