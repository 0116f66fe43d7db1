"""What a page says about itself."""

from dataclasses import dataclass, field
from typing import Any

from sitemodel.page.scan import Scan
from sitemodel.tree import Features


@dataclass(slots=True)
class Metadata:
    title: str = ""
    """The page's name, without the site's."""
    site_name: str = ""
    language: str = ""
    canonical: str = ""
    robots: tuple[str, ...] = ()
    description: str = ""
    tags: dict[str, str] = field(default_factory=dict)
    """The content of each meta tag, by its lower-case name, property or itemprop."""
    items: list[dict[str, Any]] = field(default_factory=list)
    """Every typed JSON-LD object, with "@type" as a list of bare names."""
    headline: str = ""
    headline_runs: tuple[int, int] | None = None
    """Where the page shows its headline."""


def read_metadata(scan: Scan) -> Metadata:
    return Metadata(scan.title)


def describe_article(scan: Scan, metadata: Metadata, start: int, end: int) -> Features:
    """The title, authors, times and the like of the article whose body is in these runs."""
    return {"title": metadata.headline}
