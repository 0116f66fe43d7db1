"""Finds which items of a menu head which, from the way they are wrapped and styled."""

from collections import Counter

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.menus.current import is_current
from sitemodel.page.menus.items import CONTENT, LABEL, Item
from sitemodel.page.menus.names import begins_line
from sitemodel.page.menus.titles import Head, drop_false_heads
from sitemodel.page.scan import Scan

_TITLE_HINTS = h.TITLE | h.HEADER
_LISTS = frozenset(("ul", "ol", "dl", "dd", "menu"))
_WRAPPERS = frozenset(("li", "details"))


_Group = tuple[Item, int, int, int]
"""A head, the range of elements in its scope, and its path, or 0 if its entries share that."""


def nest(scan: Scan, items: list[Item]) -> None:
    """Set `parent` and `heads`. A head's group lasts to the end of its scope, or to its like."""
    paths, around = scan.path, scan.around
    head_styles = _head_styles(scan, items)
    open_groups: list[_Group] = []
    heads: list[Head] = []
    last = len(items) - 1
    for at, item in enumerate(items):
        element = item.element
        path = paths[element]
        while open_groups:
            head, first, past, head_path = open_groups[-1]
            if first <= element < past and (
                path != head_path if head_path else not _is_like(scan, item, head)
            ):
                item.parent = head
                break
            open_groups.pop()
        if at == last:
            break
        following = items[at + 1].element
        alike = path == paths[following]
        styled = _style(scan, item) in head_styles if head_styles else False
        if alike and item.target and not styled:
            ours, theirs = around[element], around[following]
            if ours == theirs or not ours & ~theirs & _TITLE_HINTS:
                continue
        if item.use != CONTENT and (scope := _scope(scan, items, at, styled)):
            item.heads = True
            open_groups.append((item, scope, scan.after[scope], 0 if alike else path))
            heads.append(Head(item, scan.tag[scope] in _WRAPPERS, _style(scan, item)))
    drop_false_heads(items, heads)


def _head_styles(scan: Scan, items: list[Item]) -> set[int]:
    """Unlinked or bold styles that recur. What is used once marks the current entry instead."""
    flags, owner, bold = scan.flags, scan.owner, f.BOLD
    styles = [
        _style(scan, item)
        for item in items
        if (item.use == LABEL and not flags[item.element] & (f.BUTTON | f.LINK))
        or (item.start < item.end and flags[owner[item.start]] & bold)
    ]
    if len(styles) < 2 or len(styles) == len(items):
        return set()
    return {style for style, count in Counter(styles).items() if count > 1}


def _face(scan: Scan, item: Item) -> int:
    """The innermost element at the start of an item."""
    return scan.owner[item.start] if item.start < item.end else item.element


def _style(scan: Scan, item: Item) -> int:
    return scan.path[scan.owner[item.start] if item.start < item.end else item.element]


def _is_like(scan: Scan, item: Item, head: Item) -> bool:
    """For a head with the tags of its own entries: whether this item is another such head."""
    if not head.target:
        return not item.target
    if scan.around[head.element] & ~scan.around[item.element] & _TITLE_HINTS:
        return False
    return _style(scan, item) == _style(scan, head)


def _scope(scan: Scan, items: list[Item], at: int, styled: bool) -> int:
    """The element in which an item heads those after it, or 0. `styled`: it looks like a head."""
    item, following = items[at], items[at + 1]
    before = items[at - 1].element if at else -1
    common, ours, theirs = fork(scan, item.element, following.element)
    if ours != common and ours <= before < scan.after[ours]:
        return 0
    first = not common <= before < scan.after[common]
    if first and scan.tag[common] in _WRAPPERS:
        return common
    flags, their_flags = scan.flags[_face(scan, item)], scan.flags[_face(scan, following)]
    is_link = bool(item.target) and "aria-expanded" not in scan.attrs[item.element]
    if is_link and (their_flags & ~flags & f.NAV or item.key[-1] == "/"):
        return 0
    if flags & ~their_flags & f.HEADING or scan.tag[ours] == "dt":
        return common
    peers = scan.tag[ours] == scan.tag[theirs] and scan.tag[ours] in ("li", "td")
    if peers and theirs < following.element and scan.tag[theirs + 1] in _LISTS:
        return theirs  # A sub-list in an item of its own.
    if theirs != common and not peers:
        is_list = scan.tag[theirs] in _LISTS or scan.hints[theirs] & h.SUB
        holds_more = at + 2 < len(items) and theirs <= items[at + 2].element < scan.after[theirs]
        if is_list or ((holds_more or their_flags & ~flags & f.LIST) and (first or not is_link)):
            return common if first else theirs
    if not following.target or item.target == scan.url or is_current(scan, item.element):
        return 0
    if scan.around[item.element] & ~scan.around[following.element] & _TITLE_HINTS:
        return common
    if not styled or not item.target:
        return common if styled else 0
    # Among list items, a bold link is just a highlighted one.
    on_own_line = begins_line(scan, following.start)
    stands_out = flags & ~their_flags & f.BOLD and on_own_line and scan.tag[ours] != "li"
    return common if stands_out else 0


def fork(scan: Scan, one: int, other: int) -> tuple[int, int, int]:
    """The innermost element that holds both, and the child of it, or itself, that holds each."""
    parent, after = scan.parent, scan.after
    ours = common = one
    while not common <= other < after[common]:
        ours, common = common, parent[common]
    theirs = other
    while theirs != common and parent[theirs] != common:
        theirs = parent[theirs]
    return common, ours, theirs
