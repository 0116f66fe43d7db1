"""What a page says of its own place: its breadcrumb, and the section that it is filed under."""

import re
from bisect import bisect_left
from typing import Any

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.guideposts.links import Link, Links
from sitemodel.page.metadata import Metadata
from sitemodel.page.survey import HERE
from sitemodel.urls import site_of

_MAX_CRUMBS = 12
_MAX_ROOTLESS = 5
_ARROWS = frozenset((">", ">>", "»", "›", "→", "/", "::", "\\", "＞", "❯", "▸", "►", "->"))
_MARKED = re.compile(r"bread-?crumb|fil d.ariane|brotkr|you are here", re.IGNORECASE)
_LINES_AROUND_HEADLINE = 4
_LABEL_LENGTH = 48
_SECTION_TAGS = ("article:section", "parsely-section", "section", "category", "product:category")


def shown_breadcrumb(links: Links) -> list[Link]:
    """The links of the page's breadcrumb, known by its markup or by its arrows."""
    scan = links.scan
    marked = [
        element
        for tag in ("nav", "ol")
        for element in scan.by_tag.get(tag, ())
        for name in ("aria-label", "itemtype", "typeof")
        if _MARKED.search(scan.attrs[element].get(name) or "")
    ]
    hinted = [link.element for link in links.all if scan.around[link.element] & h.BREADCRUMB]
    if hinted:
        marked += _hinted_holders(links, hinted[0]) + _hinted_holders(links, hinted[-1])
    for holder in marked:
        trail = _within(links, holder, scan.after[holder])
        if 0 < len(trail) <= _MAX_CRUMBS:
            return trail
    return _arrowed(links)


def _within(links: Links, first: int, stop: int) -> list[Link]:
    low, high = (bisect_left(links.all, e, key=lambda link: link.element) for e in (first, stop))
    return links.all[low:high]


def _hinted_holders(links: Links, element: int) -> list[int]:
    """The elements around a link that are named as a breadcrumb, outermost first."""
    scan = links.scan
    holders: list[int] = []
    while scan.around[element] & h.BREADCRUMB:
        size = scan.end[element] - scan.start[element]
        if size > 4 * _MAX_CRUMBS:
            break
        if scan.hints[element] & h.BREADCRUMB:
            # Where each crumb has the name and their list has none, the list is the breadcrumb.
            is_crumb = size <= 2 and scan.tag[element] in ("a", "li", "span")
            holders.insert(0, scan.parent[element] if is_crumb else element)
        element = scan.parent[element]
    return [holder for holder in holders if not links.holds_content(holder)] or holders[-1:]


def _arrowed(links: Links) -> list[Link]:
    """The first links that are joined by arrows, no later than just below the headline."""
    scan = links.scan
    last_run = min(len(scan.text) - 1, (links.headline or 60) + 12)
    trail: list[Link] = []
    for link in links.all:
        start, end = scan.start[link.element], scan.end[link.element]
        if trail and start != scan.end[trail[-1].element] + 1:
            break
        if start > last_run and not trail:
            break
        arrow = scan.text[end].split(None, 1)[0] if end < len(scan.text) else ""
        follows = arrow in _ARROWS and not scan.link[end] and not scan.flags[link.element] & f.PRE
        if trail or (follows and link.length):
            trail.append(link)
            if not follows:
                break
    if not trail or len(trail) > _MAX_CRUMBS:
        return []
    # Slashes also part the entries of menus and bylines, which do not begin at the front page.
    home = trail[0].lead != HERE and links.is_above(trail[0].lead)
    slashes = scan.text[scan.end[trail[0].element]][0] in "/\\:"
    return trail if home or (len(trail) > 1 and not slashes) else []


def declared_breadcrumb(links: Links, metadata: Metadata) -> list[int]:
    """The leads of a JSON-LD BreadcrumbList."""
    for item in metadata.items:
        crumbs = item.get("itemListElement")
        if "BreadcrumbList" in item.get("@type", ()) and isinstance(crumbs, list):
            listed = sorted((c for c in crumbs[:_MAX_CRUMBS] if isinstance(c, dict)), key=_position)
            addresses = (links.resolve(_address(crumb)) for crumb in listed)
            site = site_of(links.scan.url)
            return [links.place(url) for url in addresses if url and site_of(url) == site]
    return []


def better_trail(links: Links, shown: list[int], declared: list[int]) -> list[int]:
    """A trail ends at the page itself. A long one begins at a folder above it, or is a menu."""
    trails = []
    for trail in (shown, declared):
        trail = trail[: trail.index(HERE)] if HERE in trail else trail
        rooted = bool(trail) and links.is_above(trail[0])
        if rooted or trail is declared or len(trail) <= _MAX_ROOTLESS:
            trails.append((len(set(trail)), rooted, trail is not declared, trail))
    return max(trails, default=(0, False, False, []))[-1]


def _position(crumb: dict[str, Any]) -> str:
    return str(crumb.get("position", "")).zfill(3)


def _address(crumb: dict[str, Any]) -> object:
    item = crumb.get("item") or crumb
    return item.get("@id") or item.get("url") if isinstance(item, dict) else item


def headline_labels(links: Links, free: list[Link]) -> list[int]:
    """The short links around the headline, and those marked as the page's own category."""
    scan = links.scan
    if links.headline is None:
        return []
    line = scan.line_of(links.headline)
    first = scan.lines[max(line - _LINES_AROUND_HEADLINE, 0)]
    stop = scan.lines[min(line + 1 + _LINES_AROUND_HEADLINE, len(scan.lines) - 1)]
    holder = scan.owner[links.headline]
    while holder and scan.tag[holder] != "article":
        holder = scan.parent[holder]
    labels: dict[int, None] = {}
    for link in free:
        element = link.element
        if first <= scan.start[element] < stop:
            wanted = _is_label(links, link.element, links.headline)
        else:
            inside = holder and holder < element < scan.after[holder]
            wanted = bool(inside) and "category" in (scan.attrs[element].get("rel") or "")
        if wanted and link.lead != HERE and 0 < link.length <= _LABEL_LENGTH:
            labels[link.lead] = None
    return list(labels)[:_MAX_CRUMBS]


def _is_label(links: Links, element: int, headline: int) -> bool:
    """Whether a link near the headline marks the page, rather than the site or the content."""
    scan = links.scan
    title = scan.owner[headline]
    flags = scan.flags[element] & ~scan.flags[title]
    hints = scan.around[element] & ~scan.around[title] | scan.hints[element]
    if flags & (f.NAV | f.HEADER | f.ASIDE | f.ARTICLE) or hints & (h.MENU | h.NAV | h.CONTENTS):
        return False
    if scan.start[element] < headline or hints & (h.TOPIC | h.META | h.KICKER):
        return True
    block = scan.parent[title]
    in_title_block = block < element < scan.after[block] and scan.end[block] < headline + 12
    plain = not flags & (f.LIST | f.PARAGRAPH | f.TABLE)
    return (in_title_block and plain) or "category" in (scan.attrs[element].get("rel") or "")


def stated_sections(metadata: Metadata) -> list[str]:
    names: list[object] = [metadata.tags.get(tag) for tag in _SECTION_TAGS]
    for item in metadata.items:
        section = item.get("articleSection")
        names += section if isinstance(section, list) else [section]
    stated = [name.strip()[:100] for name in names if isinstance(name, str) and name.strip()]
    return list(dict.fromkeys(stated))[:_MAX_CRUMBS]
