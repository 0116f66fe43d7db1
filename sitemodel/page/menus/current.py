"""The entry for the present page, which menus often leave unlinked."""

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.menus.items import LABEL, SECTION, Item
from sitemodel.page.menus.utility import MENU_TITLES
from sitemodel.page.scan import Scan

_CELLS = ("li", "td")


def is_current(scan: Scan, element: int) -> bool:
    """Whether the markup points this item out as the present page or section."""
    parent = scan.parent[element]
    if (scan.hints[element] | scan.hints[parent]) & h.ACTIVE:
        return True
    return any(scan.attrs[e].get("aria-current", "false") != "false" for e in (element, parent))


def link_current(scan: Scan, items: list[Item], here: str) -> None:
    """Give the page's address to the one unlinked item that stands for it, if there is one.

    `here` is the key of that address.
    """
    labels = [at for at, item in enumerate(items) if item.use == LABEL]
    if not labels:
        return
    if here in [item.key for item in items if item.use == SECTION]:
        return
    labels = [at for at in labels if _may_be_entry(scan, items, at, here)]
    found = [at for at in labels if is_current(scan, items[at].element)][:1]
    found = found or [at for at in labels if _stands_in_row(scan, items, at)]
    if len(found) == 1:
        item = items[found[0]]
        item.use, item.target, item.key = SECTION, scan.url, here


def _may_be_entry(scan: Scan, items: list[Item], at: int, here: str) -> bool:
    item = items[at]
    attrs = scan.attrs[item.element]
    if attrs.get("aria-current") == "page":
        return True
    if scan.flags[item.element] & f.BUTTON or "aria-expanded" in attrs:
        return False
    beside = [other.use for other in items[max(at - 1, 0) : at + 2]]
    if SECTION not in beside and not scan.flags[item.element] & f.LIST:
        return False
    if item.heads:
        # An open group is marked as current on each of its pages, not just on its own.
        below = items[at + 1].key
        return not below or below.startswith(here.removesuffix(".html"))
    return item.name.lower() not in MENU_TITLES and not scan.text[item.end - 1].endswith(":")


def _stands_in_row(scan: Scan, items: list[Item], at: int) -> bool:
    """Whether plain words take the place that a link has in the entry beside them."""
    item = items[at]
    if item.heads or scan.flags[item.element] & (f.LINK | f.HEADING | f.TIME):
        return False
    if item.name.count(" ") > 2 or any(map(str.isdigit, item.name)):
        return False
    ours = _cell(scan, item)
    if scan.tag[ours] == "li":
        row = scan.parent[ours]
        return any(scan.link[run] for run in (scan.start[row], scan.end[row] - 1))
    for other in items[max(at - 1, 0) : at + 2]:
        if other.use == SECTION and scan.parent[_cell(scan, other)] in (ours, scan.parent[ours]):
            theirs = _cell(scan, other)
            if scan.tag[theirs] in _CELLS:
                return scan.tag[ours] == scan.tag[theirs]
            between = 0 < at < len(items) - 1
            return between or scan.line_of(other.start) == scan.line_of(item.start)
    return False


def _cell(scan: Scan, item: Item) -> int:
    """The outermost element that holds just this item, or else the item's own."""
    element = item.element
    while element > 1 and scan.tag[element] not in _CELLS:
        parent = scan.parent[element]
        if scan.start[parent] < item.start or scan.end[parent] > item.end:
            break
        element = parent
    return element
