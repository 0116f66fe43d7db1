"""What a page says of its own place: its breadcrumb, and the section that it is filed under."""

import re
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
_BETWEEN_CRUMBS = re.compile(r"\n| [>»›→＞❯▸►] ")
_MARKED = re.compile(r"bread-?crumb|fil d.ariane|brotkr|you are here", re.IGNORECASE)
_LINES_AROUND_HEADLINE = 4
_LABEL_LENGTH = 48
_SECTION_TAGS = ("article:section", "parsely-section", "section", "category", "product:category")


def shown_breadcrumb(links: Links) -> list[Link]:
    """The links of the page's breadcrumb, known by its markup, its place or its arrows."""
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
        trail = links.within(holder, scan.after[holder])
        if 0 < len(trail) <= _MAX_CRUMBS:
            return trail
    return _within_title(links) or _arrowed(links)


def skips_levels(links: Links, last: Link) -> bool:
    """Whether the trail goes on past its last link, through sections that it only names."""
    scan = links.scan
    holder = scan.parent[last.element]
    while holder > 0 and scan.tag[holder] in ("li", "span"):
        holder = scan.parent[holder]
    start = stop = scan.end[last.element]
    while stop < min(scan.end[holder], start + _MAX_CRUMBS) and not scan.link[stop]:
        stop += 1
    rest = scan.joined[scan.offset[start] : scan.offset[stop]]
    if scan.tag[holder] not in ("ol", "ul"):
        rest = rest.strip().partition("\n")[0]
    # The last name is the page's own.
    return sum(any(map(str.isalnum, name)) for name in _BETWEEN_CRUMBS.split(rest)) > 1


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


def _within_title(links: Links) -> list[Link]:
    """A line of links that is set inside the page's title, and so says what the page is part of."""
    scan = links.scan
    around, flags = scan.around, scan.flags
    for link in [k for k in links.all if around[k.element] & h.TITLE or flags[k.element] & f.H1]:
        run = scan.start[link.element] - 1
        if run < 0 or not link.length or scan.link[run] or scan.gap[run + 1] != "\n":
            continue
        title = scan.owner[run]
        if scan.start[title] != run or scan.after[title] <= link.element:
            continue
        # A masthead is also part of the title, but then the page has a headline of its own.
        rival = links.headline not in (None, run) and scan.flags[scan.owner[links.headline]] & f.H1
        is_title = scan.hints[title] & h.TITLE or scan.tag[title] == "h1"
        if is_title and not rival and scan.text[run] in scan.title:
            rest = range(run + 1, min(scan.end[title], run + 4 * _MAX_CRUMBS))
            plain = all(scan.link[each] or len(scan.text[each]) <= 2 for each in rest)
            credits = scan.around[link.element] & ~scan.around[title] & h.AUTHOR
            return links.within(title, scan.after[title]) if plain and not credits else []
    return []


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
        # The first crumbs may lead to another site, such as that of the parent organisation.
        led = start > 1 and scan.text[start - 1] in _ARROWS and scan.link[start - 2]
        if trail or ((follows or (led and _is_home(links, link))) and link.length):
            trail.append(link)
            if not follows:
                break
    if not trail or len(trail) > _MAX_CRUMBS:
        return []
    # Slashes also part the entries of menus and bylines, which do not begin at the front page.
    if _is_home(links, trail[0]):
        return trail
    slashes = scan.text[scan.end[trail[0].element]][0] in "/\\:"
    return trail if len(trail) > 1 and not slashes else []


def _is_home(links: Links, link: Link) -> bool:
    return link.lead != HERE and links.is_above(link.lead)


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


def marked_tags(links: Links) -> list[int]:
    """The leads that the page calls its tags. A category is often called both."""
    attrs = links.scan.attrs
    tags = [link.lead for link in links.all if attrs[link.element].get("rel") == "tag"]
    return [lead for lead in dict.fromkeys(tags) if lead != HERE]


def stated_sections(metadata: Metadata) -> list[str]:
    names: list[object] = [metadata.tags.get(tag) for tag in _SECTION_TAGS]
    for item in metadata.items:
        section = item.get("articleSection")
        names += section if isinstance(section, list) else [section]
    stated = [name.strip()[:100] for name in names if isinstance(name, str) and name.strip()]
    return list(dict.fromkeys(stated))[:_MAX_CRUMBS]
