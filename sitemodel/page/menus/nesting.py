"""Finds which items of a menu head which, from the way they are wrapped and styled."""

from collections import Counter

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.menus.current import is_current
from sitemodel.page.menus.items import CONTENT, ELSEWHERE, LABEL, SECTION, UTILITY, Item
from sitemodel.page.menus.utility import MENU_TITLES
from sitemodel.page.scan import Scan

_TITLE_HINTS = h.TITLE | h.HEADER
_LISTS = frozenset(("ul", "ol", "dl", "dd", "menu"))
_WRAPPERS = frozenset(("li", "details"))
_BOILERPLATE = 3
"""A heading that this many groups share, such as "Browse", names none of them."""


def nest(scan: Scan, items: list[Item]) -> None:
    """Set `parent` and `heads`. A head's group lasts to the end of its scope, or to its like."""
    paths, around, after = scan.path, scan.around, scan.after
    open_heads: list[tuple[Item, int, bool]] = []
    scopes: list[tuple[Item, int]] = []
    bold_heads = sum([scan.flags[_styled(scan, item)] & f.BOLD for item in items[:40]]) > f.BOLD
    last = len(items) - 1
    for at, item in enumerate(items):
        element = item.element
        while open_heads:
            head, scope, alike = open_heads[-1]
            if scope <= element < after[scope] and (
                not _is_like(scan, item, head) if alike else paths[element] != paths[head.element]
            ):
                item.parent = head
                break
            open_heads.pop()
        if at == last or item.use == CONTENT:
            continue
        following = items[at + 1].element
        alike = paths[element] == paths[following]
        if (
            alike
            and item.target
            and not around[element] & ~around[following] & _TITLE_HINTS
            and not (bold_heads and scan.flags[_styled(scan, item)] & f.BOLD)
        ):
            continue
        if scope := _scope(scan, items, at, bold_heads):
            item.heads = True
            open_heads.append((item, scope, alike))
            scopes.append((item, scope))
    if scopes:
        _drop_false_heads(scan, items, scopes)


def _styled(scan: Scan, item: Item) -> int:
    return scan.owner[item.start] if item.start < item.end else item.element


def _is_like(scan: Scan, item: Item, head: Item) -> bool:
    """For a head with the tags of its own entries: whether this item is another such head."""
    if not head.target:
        return not item.target
    if scan.around[head.element] & ~scan.around[item.element] & _TITLE_HINTS:
        return False
    return scan.path[_styled(scan, item)] == scan.path[_styled(scan, head)]


def _scope(scan: Scan, items: list[Item], at: int, bold_heads: bool) -> int:
    """The element in which an item heads those after it, or 0."""
    item, following = items[at], items[at + 1]
    common, ours, theirs = fork(scan, item.element, following.element)
    before = items[at - 1].element if at else -1
    if ours != common and ours <= before < scan.after[ours]:
        return 0
    first = not common <= before < scan.after[common]
    holds_group = theirs != common and (
        scan.tag[theirs] in _LISTS
        or (at + 2 < len(items) and theirs <= items[at + 2].element < scan.after[theirs])
    )
    if first and scan.tag[common] in _WRAPPERS:
        return common
    style, their_style = scan.flags[_styled(scan, item)], scan.flags[_styled(scan, following)]
    is_toggle = "aria-expanded" in scan.attrs[item.element]
    if item.target and not is_toggle and (their_style & ~style & f.NAV or item.key[-1] == "/"):
        return 0
    if style & ~their_style & f.HEADING or scan.tag[ours] == "dt":
        return common
    peers = scan.tag[ours] == scan.tag[theirs] and scan.tag[ours] in ("li", "td")
    if holds_group and not peers:
        return common if first else theirs
    if is_current(scan, item.element) or item.target == scan.url:
        return 0
    titled = scan.around[item.element] & ~scan.around[following.element] & _TITLE_HINTS
    on_own_line = following.start == len(scan.gap) or scan.gap[following.start] == "\n"
    stands_out = style & ~their_style & f.BOLD and bold_heads and (on_own_line or not item.target)
    return common if titled or stands_out else 0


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


def _drop_false_heads(scan: Scan, items: list[Item], scopes: list[tuple[Item, int]]) -> None:
    """Titles, toggles and logos head nothing. What lies under "My account" is no section."""
    doubtful = [(head, scope) for head, scope in scopes if head.use != SECTION]
    if not doubtful:
        return
    sections = Counter[int]()
    for item in reversed(items):
        if item.parent:
            sections[id(item.parent)] += sections[id(item)] + (item.use == SECTION)
    total = sum([item.use == SECTION for item in items])
    rows = Counter([scan.path[head.element] for head, _ in scopes])
    names = Counter([head.name for head, _ in doubtful])
    for head, scope in doubtful:
        is_entry = scan.tag[scope] in _WRAPPERS
        alone = rows[scan.path[head.element]] == 1 and not is_entry
        if (
            head.name.lower() in MENU_TITLES
            or (head.use == LABEL and names[head.name] >= _BOILERPLATE and head.parent)
            or (alone and (2 * sections[id(head)] > total or head.use == ELSEWHERE))
            or (head.use == UTILITY and not is_entry and head.target)
        ):
            head.heads = False
    for item in items:
        if item.parent and not item.parent.heads:
            item.parent = item.parent.parent
        if item.parent and item.parent.use == UTILITY and item.use != CONTENT:
            item.use = UTILITY
