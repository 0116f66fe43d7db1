"""The pieces that a menu is read into."""

from typing import Final

from msgspec import Struct

from sitemodel.urls import page_key

# What an item is. Plain numbers, since an enum's members are slow to look up.
SECTION: Final = 0
LABEL: Final = 1
"""Words that lead nowhere: a group's heading, the current entry, or a toggle."""
UTILITY: Final = 2
ELSEWHERE: Final = 3
"""A link to another site, a logo, a breadcrumb or a pager."""
CONTENT: Final = 4
"""A teaser, a sentence or the page's title."""


class Item(Struct, gc=False):
    use: int
    element: int
    start: int
    end: int
    name: str
    target: str = ""
    key: str = ""
    """What all spellings of a section's address share."""
    parent: Item | None = None
    heads: bool = False


def entry_key(target: str) -> str:
    """A `page_key` that ends in a slash for the root of a host."""
    key = page_key(target)
    return key if "/" in key else key + "/"
