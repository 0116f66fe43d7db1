"""Tells the heads of groups from what only stands before a menu: titles, toggles and logos."""

from collections import Counter
from itertools import pairwise

from msgspec import Struct

from sitemodel.page.menus.items import CONTENT, ELSEWHERE, LABEL, SECTION, UTILITY, Item
from sitemodel.page.menus.utility import MENU_TITLES, OVERFLOWS, is_pointer

_BOILERPLATE = 3
"""A heading that this many groups share, such as "Browse", names none of them."""
_LARGE = 10
"""No account menu has this many sections, and no real group has all of this many."""


class Head(Struct, gc=False):
    item: Item
    is_entry: bool
    """Whether it and its group make up one list item."""
    style: int


def drop_false_heads(items: list[Item], heads: list[Head]) -> None:
    """Lift their groups by a level. What lies under a true "My account" is no section."""
    doubtful = [head for head in heads if head.item.use != SECTION or not head.is_entry]
    if not doubtful:
        return
    sizes = {id(head.item): 0 for head in heads}
    for item in reversed(items):
        if item.parent:
            sizes[id(item.parent)] += (item.use == SECTION) + (sizes[id(item)] if item.heads else 0)
    total = len([item for item in items if item.use == SECTION])
    styles = [head.style for head in heads]
    names = Counter([head.item.name for head in doubtful if not head.is_entry])
    repeated = {style for style, following in pairwise(sorted(styles)) if style == following}
    first_groups: dict[int, Item] = {}
    # A link over most of a menu is a logo, unless the addresses below extend its own.
    large = any(head.item.key and 2 * sizes[id(head.item)] > total for head in doubtful)
    folders = {item.key.rpartition("/")[0] for item in items} if large else set()
    for head in doubtful:
        size, alone = sizes[id(head.item)], head.style not in repeated
        if head.item.parent and is_pointer(head.item.name):
            head.item.heads = False
        elif head.item.use == SECTION:
            head.item.heads = not alone or 2 * size <= total or head.item.key in folders
        else:
            # However large, a group that comes after another is no whole menu.
            if head.item.use == LABEL and size > 1 and head.item.name.lower() not in MENU_TITLES:
                alone &= first_groups.setdefault(id(head.item.parent), head.item) is head.item
            is_boilerplate = names.get(head.item.name, 0) >= _BOILERPLATE
            head.item.heads = not is_boilerplate and _names_group(head, size, total, alone)
    for item in items:
        if parent := item.parent:
            if not parent.heads:
                item.parent = parent = parent.parent
            if parent and parent.use == UTILITY and item.use != CONTENT:
                item.use = UTILITY


def _names_group(head: Head, size: int, total: int, alone: bool) -> bool:
    """For a head that is no section itself, over `size` of its menu's `total` sections."""
    item, name = head.item, head.item.name.lower()
    if name in MENU_TITLES:
        return False
    if item.use == UTILITY:
        return (head.is_entry or not item.target) and (
            size < _LARGE or 2 * size <= total or not alone
        )
    if head.is_entry:
        return not _LARGE <= size == total
    if item.use == ELSEWHERE:
        return not alone
    return not alone or 2 * size <= total or (name in OVERFLOWS and size < total)
