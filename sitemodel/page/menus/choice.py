"""Tells section menus from the other clusters of links: tags, trails, tabs and lists of stories."""

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.menus.items import CONTENT, LABEL, SECTION, Item
from sitemodel.page.menus.regions import Place, Region
from sitemodel.page.menus.utility import MENU_TITLES, is_story_path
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
        if region.place is Place.FOOTER:
            return False
        if not region.marked and not _is_titled(scan, region):
            if region.place is Place.BELOW:
                return False
            if len(region.links) < _SUBSTANTIAL and not _in_header(scan, element):
                return False
    if scan.flags[element] & f.ARTICLE and region.place is not Place.TOP:
        return False
    return not _is_trail(scan, region)


def is_menu(scan: Scan, region: Region, items: list[Item], known: int, found: int) -> bool:
    """`known` of its sections are among the `found` entries that likelier regions gave."""
    sections = [item for item in items if item.use == SECTION]
    element = region.element
    if len(sections) < 2:
        is_nav = scan.tag[element] == "nav" and region.place is Place.TOP
        return is_nav and bool(sections) and len(items) > 1 and not found
    if known >= max(ENOUGH, found / 2) and (region.marked or region.place is Place.TOP):
        return True
    if not region.marked:
        return _is_plain_menu(scan, region, items, sections, found)
    if region.place is Place.TOP or found < ENOUGH or _is_titled(scan, region):
        return True
    aside = scan.flags[element] & f.ASIDE or not scan.flags[element] & f.MAIN
    hints = scan.around[sections[0].element] & ~scan.around[scan.parent[element]]
    return bool(
        aside
        and len(sections) >= _DRAWER
        and (
            hints & h.MENU
            or (region.end - region.start < 2 * len(items)
            and scan.flags[element] & f.NAV)
        )
    )


def _is_plain_menu(
    scan: Scan, region: Region, items: list[Item], sections: list[Item], found: int
) -> bool:
    """Without markup to say so, a menu is a row of short names that lead to no stories."""
    if _is_titled(scan, region):
        return True
    if _follows_heading(scan, region, items, found) or _is_in_sentence(scan, items):
        return False
    if scan.flags[region.element] & (f.ARTICLE | f.FORM) == f.ARTICLE:
        return False
    words = sum([item.name.count(" ") + 1 for item in sections])
    stories = sum([is_story_path(item.target) or item.name[-1].isdigit() for item in sections])
    if words > _WORDS * len(sections) or 2 * stories >= len(sections):
        return False
    if region.place is not Place.TOP:
        return region.place is Place.FOOTER or len(sections) >= _SUBSTANTIAL
    return found < ENOUGH or len(sections) >= _SUBSTANTIAL or _in_header(scan, region.element)


def _in_header(scan: Scan, element: int) -> bool:
    return scan.flags[element] & f.HEADER > 0 or scan.around[element] & h.HEADER > 0


def _is_titled(scan: Scan, region: Region) -> bool:
    """Whether it is under a title such as "Sections"."""
    near = scan.text[max(region.start - 1, 0) : region.start + 1]
    return any(text.lower().rstrip(":") in MENU_TITLES for text in near)


def _follows_heading(scan: Scan, region: Region, items: list[Item], found: int) -> bool:
    """A list under a heading is content. So is all after the page's title, but its first menu."""
    titles = scan.by_tag.get("h1")
    if found >= ENOUGH and titles and titles[-1] < region.links[0]:
        return not _in_header(scan, region.element)
    first = items[0]
    if first.use in (LABEL, CONTENT):
        run = first.start
    elif (run := region.start - 1) < 0:
        return False
    return scan.flags[scan.owner[run]] & (f.HEADING | f.H1 | f.HEADER) == f.HEADING


def _is_in_sentence(scan: Scan, items: list[Item]) -> bool:
    words = [i for i in items if not i.target and i.end > i.start and not scan.link[i.start]]
    inline = [
        i
        for i in words
        if scan.gap[i.start] != "\n" or scan.gap[i.end : i.end + 1] not in ([], ["\n"])
    ]
    return len(inline) > 1 or any(
        item.use == CONTENT or item.name.count(" ") > 1 for item in inline
    )


def _is_trail(scan: Scan, region: Region) -> bool:
    """Home > World > Europe."""
    run = scan.end[region.links[0]]
    return (
        run + 1 < region.end
        and scan.text[run] in _TRAIL_MARKS
        and scan.gap[run] != "\n"
        and scan.gap[run + 1] != "\n"
    )
