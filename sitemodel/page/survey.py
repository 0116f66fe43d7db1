"""What a page's links say: which to follow first, and where the page belongs in its site."""

from msgspec import Struct


class Lead(Struct, array_like=True, gc=False):
    """An address that a page links to."""

    url: str
    tier: int = 0
    """Lower tiers are fetched first."""
    significant: bool = False
    """In a guide-post that structures the site."""
    listed: bool = False
    """A story or other member of the page's own listing."""


class Survey(Struct, omit_defaults=True):
    leads: list[Lead] = []
    """Each distinct address once, in page order."""
    feeds: list[str] = []
    """The RSS and Atom feeds that the page names."""
