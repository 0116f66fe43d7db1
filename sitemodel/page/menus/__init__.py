"""The section menus."""

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.menus.choice import is_menu, is_worth_reading
from sitemodel.page.menus.current import link_current
from sitemodel.page.menus.items import CONTENT, LABEL, SECTION, Item, Reader, entry_key
from sitemodel.page.menus.merge import Merger
from sitemodel.page.menus.nesting import fork, nest
from sitemodel.page.menus.regions import Place, Region, find_regions, name_length
from sitemodel.page.scan import Scan
from sitemodel.tree import Kind, Node


def find_menus(scan: Scan) -> list[Node]:
    """The merged menu, and a claim for the text of each menu that went into it."""
    if not scan.targets:
        return []
    longest = name_length(scan)
    reader, merger = Reader(scan, longest), Merger()
    claims: list[Node] = []
    main: list[Item] = []
    for region in sorted(find_regions(scan, longest), key=_likelihood):
        if not is_worth_reading(scan, region, len(merger)):
            continue
        items = reader.read(region)
        nest(scan, items)
        if len(merger) == 0 or entry_key(scan.url) not in merger:
            link_current(scan, items)
        sections = [item for item in items if item.use == SECTION]
        known = sum([item.key in merger for item in sections])
        if is_menu(scan, region, items, known, len(merger)):
            is_submenu = main and not known and _is_submenu(scan, region, sections)
            merger.add(items, entry_key(scan.url) if is_submenu else "")
            claims += _claims(scan, items)
            if not main or (region.place is Place.TOP and len(sections) > 2 * len(main)):
                main = sections
    if not main:
        return []
    claims.sort(key=lambda claim: claim.start)
    return [merger.finish(_menu_element(scan, main)), *claims]


def _likelihood(region: Region) -> tuple[bool, bool, bool]:
    return region.place is Place.FOOTER, region.place is not Place.TOP, not region.marked


def _is_submenu(scan: Scan, region: Region, sections: list[Item]) -> bool:
    """Whether a separate bar lists the parts of the section that this page is."""
    here = entry_key(scan.url)
    if here.endswith("/"):
        return False
    below = sum([item.key.startswith(here + "/") for item in sections])
    is_local = scan.flags[region.element] & f.MAIN or scan.hints[region.element] & h.SUB
    return 2 * below > len(sections) or bool(is_local and region.place is Place.TOP)


def _menu_element(scan: Scan, sections: list[Item]) -> int:
    element = fork(scan, sections[0].element, sections[-1].element)[0]
    while scan.flags[scan.parent[element]] & f.NAV:
        element = scan.parent[element]
    return element


def _claims(scan: Scan, items: list[Item]) -> list[Node]:
    """A claim for each stretch of a menu between its teasers, sentences and titles."""
    breaks = [
        at
        for at, item in enumerate(items)
        if item.use == CONTENT
        or (item.use == LABEL and not item.heads and scan.flags[item.element] & f.HEADING)
    ]
    claims = []
    for before, past in zip([-1, *breaks], [*breaks, len(items)], strict=True):
        links = [item for item in items[before + 1 : past] if item.target or item.heads]
        sections = sum([item.use == SECTION for item in links])
        if sections and 2 * sections >= len(links) and links[0].start < links[-1].end:
            start, end = links[0].start, links[-1].end
            claims.append(Node(Kind.NAVIGATION, start, end, scan.enclosing(start, end)))
    return claims
