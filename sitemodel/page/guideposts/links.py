"""A page's links, and where they stand in relation to its headline."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property

from sitemodel.page import flags as f
from sitemodel.page.metadata import Metadata
from sitemodel.page.scan import Scan
from sitemodel.page.survey import HERE, STRAY_TIER, Lead
from sitemodel.urls import clean_url, origin, page_key, site_of

_DENSE_SCRIPTS = ("zh", "ja", "ko")
"""Languages in which a character says about twice as much."""
_MORE_LENGTH = 20
_LANDMARKS = f.NAV | f.ASIDE | f.FOOTER


@dataclass(slots=True)
class Link:
    element: int
    lead: int
    """Its place among the page's leads, or HERE."""
    length: int
    """Of its text."""


class Links:
    """The links of one page, with a lead for each distinct address."""

    def __init__(self, scan: Scan, metadata: Metadata) -> None:
        self.scan = scan
        self.leads: list[Lead] = []
        self._places = {scan.url: HERE}
        self._key = page_key(scan.url)
        self._stem = self._key.partition("?")[0].partition("/")[2]
        self.headline = _headline(scan, metadata)
        """The first run of the page's headline, if it has one."""
        self.all = self._near_links(2 if metadata.language.startswith(_DENSE_SCRIPTS) else 1)
        """Its links to its own domain, other than jumps within the page."""

    def _near_links(self, scale: int) -> list[Link]:
        scan, places = self.scan, self._places
        domain = ".".join(site_of(scan.url).partition(":")[0].split(".")[-2:])
        offset, start, end = scan.offset, scan.start, scan.end
        home = origin(scan.url) + "/"
        near = []
        for element, url in scan.targets.items():
            if (place := places.get(url)) is None:
                if not url:
                    continue
                place = self.place(url)
            if place == HERE:
                if "#" in (scan.attrs[element].get("href") or "")[:-1]:
                    continue
            elif not url.startswith(home) and domain not in origin(url):
                continue
            near.append(
                Link(element, place, scale * (offset[end[element]] - offset[start[element]]))
            )
        return near

    def place(self, url: str) -> int:
        if (place := self._places.get(url)) is None:
            if self._stem in url and page_key(url) == self._key:
                place = HERE
            else:
                place = len(self.leads)
                self.leads.append(Lead(url, STRAY_TIER))
            self._places[url] = place
        return place

    def place_of_reference(self, reference: object) -> int:
        """For an address given outside a link. HERE if it leads nowhere else."""
        return self.place(url) if (url := self.resolve(reference)) else HERE

    def resolve(self, reference: object) -> str:
        return clean_url(reference.strip(), self.scan.base) if isinstance(reference, str) else ""

    def text(self, link: Link) -> str:
        return self.scan.text_of(link.element)

    def href(self, link: Link) -> str:
        return self.scan.attrs[link.element].get("href") or ""

    def within(self, first: int, stop: int) -> list[Link]:
        """The links in a range of elements."""
        low, high = (bisect_left(self.all, e, key=lambda link: link.element) for e in (first, stop))
        return self.all[low:high]

    @cached_property
    def continued(self) -> set[int]:
        """The leads of links that trail off, such as "More...", which close a teaser."""
        text, end = self.scan.text, self.scan.end
        return {
            link.lead
            for link in self.all
            if 0 < link.length <= _MORE_LENGTH
            and text[end[link.element] - 1].endswith(("...", "…"))
        }

    def is_above(self, lead: int) -> bool:
        """Whether a lead is a folder that holds this page."""
        return self._key.startswith(page_key(self.leads[lead].url) + "/")

    def holds_content(self, element: int) -> bool:
        """Whether this is a wrapper of the page, whose class says nothing of each part in it."""
        scan = self.scan
        start, end = scan.start[element], scan.end[element]
        if self.headline is not None:
            return start <= self.headline < end
        return scan.offset[end] - scan.offset[start] > 0.8 * scan.offset[-1]


def _headline(scan: Scan, metadata: Metadata) -> int | None:
    if metadata.headline_runs:
        return metadata.headline_runs[0]
    for tag in ("h1", "h2"):
        for element in scan.by_tag.get(tag, ()):
            run = scan.start[element]
            if run < scan.end[element] and not (scan.link[run] or scan.flags[element] & _LANDMARKS):
                return run
    return None
