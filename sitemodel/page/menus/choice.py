"""Tells section menus from the other clusters of links: tags, trails, tabs and lists of stories."""

from collections.abc import Set

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.menus.items import CONTENT, LABEL, Item
from sitemodel.page.menus.names import begins_line
from sitemodel.page.menus.regions import BELOW, FOOTER, TOP, Region
from sitemodel.page.menus.utility import (
    MENU_TITLES,
    TRENDING_TITLES,
    is_numbered_path,
    is_sentence_path,
)
from sitemodel.page.scan import Scan

ENOUGH = 2
"""With this many entries found, a page has a menu, and weaker candidates are not needed."""
_SUBSTANTIAL = 5
_DRAWER = 8
_WORDS = 2.2
"""The most words that the names in an unmarked menu have on average."""
_TRAIL_MARKS = frozenset(">»›→")


def is_worth_reading(scan: Scan, region: Region, found: int) -> bool:
    """The quick tests. `found` is how many entries the likelier regions gave."""
    element = region.element
    if found >= ENOUGH:
        if region.place == FOOTER:
            return False
        if not _is_likely(scan, region, found) and not _is_titled(scan, region):
            return False
    if scan.flags[element] & f.ARTICLE and region.place != TOP:
        return False
    return not _is_trail(scan, region)


def _is_likely(scan: Scan, region: Region, found: int) -> bool:
    count = len(region.links)
    if region.place == TOP:
        return region.marked or count >= _SUBSTANTIAL or in_header(scan, region.element)
    return region.marked and count >= min(_DRAWER, found / 2)


def is_menu(
    scan: Scan, region: Region, items: list[Item], sections: list[Item], found: Set[str]
) -> bool:
    """`found` holds the keys of the entries that likelier regions gave."""
    is_top, flags = region.place == TOP, scan.flags[region.element]
    if len(sections) < 2:
        return bool(is_top and flags & f.NAV and sections and len(items) > 1 and not found)
    if not items[0].heads and not items[0].target and items[0].name.lower() in TRENDING_TITLES:
        return False
    if (region.marked and is_top) or _is_titled(scan, region):
        return True
    repeated = len([item for item in sections if item.key in found])
    if repeated >= max(ENOUGH, len(found) / 2):
        return True
    if not region.marked:
        return _is_plain_menu(scan, region, items, sections, len(found))
    if len(found) < ENOUGH:
        return len(sections) >= _SUBSTANTIAL or flags & (f.NAV | f.FOOTER) > 0
    return _is_drawer(scan, region, sections)


def _is_drawer(scan: Scan, region: Region, sections: list[Item]) -> bool:
    """A large menu beside or after the content, as drawers and side bars are."""
    flags = scan.flags[region.element]
    if len(sections) < _DRAWER or flags & (f.MAIN | f.ASIDE) == f.MAIN:
        return False
    hints = scan.around[sections[0].element] & ~scan.around[scan.parent[region.element]]
    return hints & h.MENU > 0 or flags & f.NAV > 0


def _is_plain_menu(
    scan: Scan, region: Region, items: list[Item], sections: list[Item], found: int
) -> bool:
    """Without markup to say so, a menu is a row of short names that lead to no stories."""
    if _follows_heading(scan, region, items, found) or _is_in_sentence(scan, items):
        return False
    # Lines of their own between the links, such as prices, describe things and not sections.
    lines = [i for i in items if i.use == CONTENT or (i.use == LABEL and not i.heads)]
    if 2 * len(lines) > len(sections):
        return False
    if scan.flags[region.element] & (f.ARTICLE | f.FORM) == f.ARTICLE:
        return False
    words = sum([item.name.count(" ") + 1 for item in sections])
    if words > _WORDS * len(sections) or 2 * sum(map(_is_story, sections)) >= len(sections):
        return False
    if region.place == FOOTER:
        return 2 * len(sections) > len(items)
    if region.place == BELOW:
        return len(sections) >= _SUBSTANTIAL
    return found < ENOUGH or len(sections) >= _SUBSTANTIAL or in_header(scan, region.element)


def _is_story(item: Item) -> bool:
    return is_numbered_path(item.target) or is_sentence_path(item.target) or item.name[-1].isdigit()


def in_header(scan: Scan, element: int) -> bool:
    return scan.flags[element] & f.HEADER > 0 or scan.around[element] & h.HEADER > 0


def _is_titled(scan: Scan, region: Region) -> bool:
    """Whether it is under a title such as "Sections"."""
    near = scan.text[max(region.start - 1, 0) : region.start + 1]
    return not MENU_TITLES.isdisjoint([text.lower().rstrip(":") for text in near])


def _follows_heading(scan: Scan, region: Region, items: list[Item], found: int) -> bool:
    """A list under a heading is content. So is all after the page's title, but its first menu."""
    titles = scan.by_tag.get("h1")
    if found >= ENOUGH and titles and titles[-1] < region.links[0]:
        return not in_header(scan, region.element)
    first = items[0]
    if first.use in (LABEL, CONTENT):
        run = first.start
    elif (run := region.start - 1) < 0:
        return False
    return scan.flags[scan.owner[run]] & (f.HEADING | f.H1 | f.HEADER) == f.HEADING


def _is_in_sentence(scan: Scan, items: list[Item]) -> bool:
    """Whether unlinked words share a line with the links, beyond one word such as "More:"."""
    inline = [
        item
        for item in items
        if not item.target
        and not scan.flags[item.element] & f.LINK
        and not (begins_line(scan, item.start) and begins_line(scan, item.end))
    ]
    return len(inline) > 1 or any(item.use == CONTENT or " " in item.name for item in inline)


def _is_trail(scan: Scan, region: Region) -> bool:
    """Home > World > Europe."""
    run = scan.end[region.links[0]]
    return (
        run + 1 < region.end
        and scan.text[run] in _TRAIL_MARKS
        and scan.gap[run] != "\n"
        and scan.gap[run + 1] != "\n"
    )
