"""What a page's links say: which to follow first, and where the page belongs in its site.

A survey names each address once, in `leads`. Its other numbers are places in that list.
"""

from collections.abc import Iterator
from enum import IntEnum
from itertools import repeat
from zlib import crc32

from msgspec import Struct

SECTION_TIER, SIGNIFICANT_TIER, ARCHIVE_TIER, STRAY_TIER = range(4)


def fingerprint(text: str) -> int:
    return crc32(text.encode(errors="replace"))


class Lead(Struct, array_like=True, gc=False):
    """An address that a page links to."""

    url: str
    tier: int = SECTION_TIER
    """Lower tiers are fetched first: sections and leading stories; other links of guide-posts;
    archives, tags and later pages; links outside guide-posts."""
    significant: bool = False
    """In a guide-post that structures the site."""
    listed: bool = False
    """A story or other member of the page's own listing."""


class Post(IntEnum):
    """The kinds of guide-post. The numbers are stored, so they never change."""

    MENU = 0
    CONTENTS = 1
    LISTING = 2
    PAGINATION = 3
    BREADCRUMB = 4
    STEPS = 5
    """Previous and next."""
    BOX = 6
    """Beside the page's own content: most read, related, the footer."""
    INDEX = 7
    LABELS = 8
    """The sections, tags and authors that stories are marked with."""


OWN_LISTS = (Post.CONTENTS, Post.LISTING)
MEMBER_POSTS = (*OWN_LISTS, Post.INDEX)
_FILLING_SHARE = 60
HERE = -1
"""In place of a lead: the surveyed page itself."""
TOP = -2
"""In place of a lead: nothing is above this entry."""


class GuidePost(Struct, array_like=True, omit_defaults=True, gc=False):
    """A regular run of links (site-model paper, section 4)."""

    kind: Post
    entries: list[int]
    above: list[int] = []
    """What each entry is nested under. Empty if the guide-post is flat."""
    loose: list[int] = []
    """The entries that point into a page, or stand in a sentence. In a breadcrumb, a last link
    that is further above the page than its parent."""
    heading: int = TOP
    """Where the heading over it links to."""
    fingerprint: int = 0
    """Of its addresses, so that one that recurs across the site is known again."""
    share: int = 100
    """Roughly how much of the page's text is its entries, in per cent."""
    teases: bool = False
    """Whether its entries quote the openings of their pages, and link to the rest."""

    def fills_page(self) -> bool:
        """Whether its cards are the page, even if their long excerpts read as an article."""
        return self.kind is Post.LISTING and self.share >= _FILLING_SHARE and len(self.entries) > 1

    def nesting(self) -> Iterator[tuple[int, int]]:
        """Each entry, and what it is nested under."""
        return zip(self.entries, self.above or repeat(TOP), strict=False)


class Placed(Struct, array_like=True, gc=False):
    """Headlines that lie in one part of a page."""

    targets: list[int]
    """A fingerprint of where each leads."""
    parts: list[int]
    """A fingerprint of each part around them, the innermost first."""


class Survey(Struct, omit_defaults=True):
    leads: list[Lead] = []
    """Each distinct address once, in page order."""
    feeds: list[str] = []
    """The RSS and Atom feeds that the page names."""
    posts: list[GuidePost] = []
    up: int | None = None
    previous: int | None = None
    next: int | None = None
    labels: list[int] = []
    """The links beside the page's headline, among which is often its section."""
    tags: list[int] = []
    """The links that it marks as tags, whatever their addresses suggest."""
    sections: list[str] = []
    """The names that its metadata gives for its section."""
    headlines: list[Placed] = []
    """The stories that it places. This and the fields below are noted from the labelled tree."""
    article: int = 0
    """The number of its article's node."""
    lines: list[int] = []
    """A fingerprint of each line of its article."""
    parts: dict[int, int] = {}
    """By node number, a fingerprint of each part that could belong to the site's template."""

    def entries(self, kind: Post) -> list[int]:
        return [entry for post in self.posts if post.kind is kind for entry in post.entries]
