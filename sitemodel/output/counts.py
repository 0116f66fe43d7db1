"""Counts in words, for the summaries of commands."""

from collections.abc import Mapping

_COUNTED = ("pages", "sections", "headlines", "articles", "failures")


def counted(count: float, plural: str) -> str:
    """
    >>> counted(1, "pages"), counted(1200, "pages")
    ('1 page', '1,200 pages')
    """
    return f"{count:,.15g} {plural.removesuffix('s') if count == 1 else plural}"


def counts_line(counts: Mapping[str, int]) -> str:
    """A run's `counts`."""
    return ", ".join(counted(counts.get(name, 0), name) for name in _COUNTED)
