"""Finds which items of a menu head which, from the way they are wrapped and styled."""

from collections import Counter
from itertools import islice, pairwise

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.menus.current import is_current
from sitemodel.page.menus.items import CONTENT, LABEL, SECTION, Item
from sitemodel.page.menus.names import begins_line
from sitemodel.page.menus.titles import Head, drop_false_heads
from sitemodel.page.scan import Scan

_TITLE_HINTS = h.TITLE | h.HEADER
_LISTS = frozenset(("ul", "ol", "dl", "dd", "menu"))
_WRAPPERS = frozenset(("li", "details"))
_MAX_SIBLINGS = 20
_SENTENCE = 4
"""With this many spaces, plain words under a title describe it."""


_Group = tuple[Item, int, int, int]
"""A head, the range of elements in its scope, and its path, or 0 if its entries share that."""


def nest(scan: Scan, items: list[Item]) -> None:
    """Set `parent` and `heads`. A head's group lasts to the end of its scope, or to its like."""
    paths, around = scan.path, scan.around
    items = _without_descriptions(scan, items)
    steps = Counter(pairwise([paths[item.element] for item in items]))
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
        recurs = not alike and steps[path, paths[following]] > 1
        if item.use != CONTENT and (scope := _scope(scan, items, at, styled, recurs)):
            item.heads = True
            open_groups.append((item, scope, scan.after[scope], 0 if alike else path))
            is_entry = scan.tag[scope] in _WRAPPERS or (
                item.use == SECTION and 0 < scope < element and _has_twin(scan, scope)
            )
            heads.append(Head(item, is_entry, _style(scan, item)))
    drop_false_heads(items, heads)


def _without_descriptions(scan: Scan, items: list[Item]) -> list[Item]:
    """A line that explains the item before it comes between a head and its group."""
    return items[:1] + [
        item
        for before, item in pairwise(items)
        if item.target or not _describes(scan, item, before)
    ]


def _describes(scan: Scan, item: Item, before: Item) -> bool:
    flags = scan.flags[item.element]
    if flags & (f.HEADING | f.BOLD | f.BUTTON | f.LINK) or before.use == CONTENT:
        return False
    if item.use != CONTENT and item.name.count(" ") < _SENTENCE:
        return False
    # The two open their block, or else the line is a title in its own right.
    return scan.start[fork(scan, before.element, item.element)[0]] == before.start


def _has_twin(scan: Scan, element: int) -> bool:
    """Whether a sibling has the same class, as the entries of a bar do."""
    names = _first_class(scan, element)
    siblings = islice(scan.children(scan.parent[element]), _MAX_SIBLINGS)
    return bool(names) and any(e != element and _first_class(scan, e) == names for e in siblings)


def _first_class(scan: Scan, element: int) -> list[str]:
    return (scan.attrs[element].get("class") or "").split()[:1]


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


def _scope(scan: Scan, items: list[Item], at: int, styled: bool, recurs: bool) -> int:
    """The element in which an item heads those after it, or 0.

    `styled`: it looks like a head. `recurs`: the step from its tags to those of the next item
    is made elsewhere in the menu too.
    """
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
    if is_link and ((their_flags & ~flags & f.NAV and not recurs) or item.key[-1] == "/"):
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
    if recurs and theirs != common and _opens_row(scan, items, at + 1, theirs):
        return theirs
    if not following.target or item.target == scan.url or is_current(scan, item.element):
        return 0
    if scan.around[item.element] & ~scan.around[following.element] & _TITLE_HINTS:
        return common
    if not styled or not item.target:
        return common if styled else 0
    # Among list items, a bold link is just a highlighted one.
    on_own_line = begins_line(scan, following.start)
    is_set_off = first or (on_own_line and scan.tag[ours] != "li")
    return common if flags & ~their_flags & f.BOLD and is_set_off else 0


def _opens_row(scan: Scan, items: list[Item], at: int, block: int) -> bool:
    """Whether a block begins with like links, and not with a head of its own."""
    row = [item for item in items[at : at + 3] if block <= item.element < scan.after[block]]
    if len(row) < 2 or not row[0].target or scan.start[block] < row[0].start:
        return False
    if scan.path[row[0].element] != scan.path[row[1].element]:
        return False
    second = fork(scan, row[0].element, row[1].element)[2]
    return len(row) == 2 or row[2].element >= scan.after[second]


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
