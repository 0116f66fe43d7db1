"""The section menus."""

from sitemodel.page import flags as f
from sitemodel.page.menus.bars import Bars
from sitemodel.page.menus.choice import in_header, is_menu, is_worth_reading
from sitemodel.page.menus.current import link_current
from sitemodel.page.menus.items import CONTENT, LABEL, SECTION, Item, entry_key
from sitemodel.page.menus.merge import merge
from sitemodel.page.menus.nesting import fork, nest
from sitemodel.page.menus.reader import Reader
from sitemodel.page.menus.regions import TOP, Region, find_regions, name_length
from sitemodel.page.scan import Scan
from sitemodel.tree import Kind, Node


def find_menus(scan: Scan) -> list[Node]:
    """The merged menu, and a claim for the text of each marked menu that went into it."""
    if not scan.targets:
        return []
    longest, here = name_length(scan), entry_key(scan.url)
    reader, bars = Reader(scan, longest), Bars(scan, here)
    found = bars.sections.keys()
    menus: list[Item] = []
    claims: list[Node] = []
    main: list[Item] = []
    for region in sorted(find_regions(scan, longest), key=_likelihood):
        if not is_worth_reading(scan, region, len(found)):
            continue
        items = reader.read(region)
        nest(scan, items)
        if here not in found:
            link_current(scan, items, here)
        sections = [item for item in items if item.use == SECTION]
        if is_menu(scan, region, items, sections, found):
            menus += bars.attach(items, sections)
            menus += items
            # A claim hides its structure from rules, so it needs the markup's word.
            if region.marked or in_header(scan, region.element):
                claims += _claims(scan, items)
            if not main or (region.place == TOP and len(sections) > 2 * len(main)):
                main = sections
    if not main:
        return []
    claims.sort(key=lambda claim: claim.start)
    return [merge(menus, _menu_element(scan, main)), *claims]


def _likelihood(region: Region) -> tuple[int, bool]:
    return region.place, not region.marked


def _menu_element(scan: Scan, sections: list[Item]) -> int:
    element = fork(scan, sections[0].element, sections[-1].element)[0]
    while element and scan.flags[scan.parent[element]] & f.NAV:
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
        sections = len([item for item in links if item.use == SECTION])
        if sections and 2 * sections >= len(links) and links[0].start < links[-1].end:
            start, end = links[0].start, links[-1].end
            claims.append(Node(Kind.NAVIGATION, start, end, scan.enclosing(start, end)))
    return claims
