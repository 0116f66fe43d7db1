"""What a page declares, in the form that the finders read."""

from dataclasses import dataclass, field
from typing import Any

from sitemodel.page.metadata.jsonld import Item, plain, values_of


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
    items: list[Item] = field(default_factory=list)
    """Every typed JSON-LD object, with "@type" as a list of bare names."""
    articles: list[Item] = field(default_factory=list)
    """Those of `items` that are articles, whether on this page or another."""
    headline: str = ""
    headline_runs: tuple[int, int] | None = None
    """Where the page shows its headline."""
    by_id: dict[str, Item] = field(default_factory=dict)
    article: Item = field(default_factory=dict)
    """The JSON-LD article that is this page, if there is one."""
    web_page: Item = field(default_factory=dict)
    """The JSON-LD `WebPage` that is this page, if there is one."""
    site_names: set[str] = field(default_factory=set)
    """Each name that the site goes by, as `titles.fold` gives it."""

    def values(self, item: Item, key: str) -> list[Any]:
        """The values of a JSON-LD property as a list, with references followed."""
        return values_of(item, key, self.by_id)

    def tag(self, *names: str) -> str:
        """The first of these meta tags that has content, as plain text."""
        for name in names:
            if name in self.tags and (text := plain(self.tags[name])):
                return text
        return ""
