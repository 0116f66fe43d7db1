"""Merges a page's menus into one tree of entries, without duplicates."""

from operator import attrgetter

from msgspec import Struct

from sitemodel.page.menus.items import SECTION, Item
from sitemodel.page.menus.utility import OVERFLOWS
from sitemodel.tree import Kind, Node

MAX_DEPTH = 8
"""Deeper entries join the last level."""


class _Entry(Struct, gc=False):
    """It points only upwards: the collector would never free a cycle of these."""

    node: Node
    parent: _Entry | None
    depth: int
    heads: bool = False


def merge(items: list[Item], element: int) -> Node:
    """The menu of these items, in which each comes after its head."""
    root = _Entry(Node(Kind.MENU, element=element), None, 0)
    merger = _Merger()
    heads: dict[int, _Entry] = {}
    for item in items:
        if item.use == SECTION or item.heads:
            entry = merger.place(item, heads[id(item.parent)] if item.parent else root)
            if item.heads:
                heads[id(item)] = (
                    entry.parent if entry.parent and entry.depth >= MAX_DEPTH else entry
                )
    # Groups that no section fell in are left out.
    for entry in sorted(merger.entries, key=attrgetter("depth"), reverse=True):
        if entry.parent and (entry.node.target or entry.node.children):
            entry.parent.node.children.append(entry.node)
    return root.node


class _Merger:
    """An entry keeps the name that the first menu gives it."""

    def __init__(self) -> None:
        self.entries: list[_Entry] = []
        self._by_key: dict[str, _Entry] = {}
        self._by_name: dict[tuple[int, str], _Entry] = {}

    def place(self, item: Item, parent: _Entry) -> _Entry:
        """The entry for an item: one with its address, one with its name here, or a new one."""
        is_section = item.use == SECTION
        if is_section and (entry := self._by_key.get(item.key)):
            if item.key[-1] != "/":
                if entry.depth == 1 and not entry.heads and _is_fuller(parent, entry):
                    _move(entry, parent)
                return entry
            # A group with no page of its own often links to the front page.
            if not item.heads or item.name == entry.node.name:
                return entry
            is_section = False
        parent.heads = True
        name = item.name.lower()
        place = id(parent), name
        entry = parent if name == parent.node.name.lower() else self._by_name.get(place)
        if entry is None or (is_section and entry.node.target):
            node = Node(Kind.ENTRY, 0, 0, item.element, "", item.name)
            entry = self._by_name[place] = _Entry(node, parent, parent.depth + 1)
            self.entries.append(entry)
        if is_section:
            entry.node.target = item.target
            self._by_key[item.key] = entry
        return entry


def _is_fuller(parent: _Entry, entry: _Entry) -> bool:
    """Whether a group places an entry. "More" only repeats what a narrow screen has no room for."""
    name = parent.node.name.lower()
    is_telling = parent.depth > 0 and name not in OVERFLOWS and name != entry.node.name.lower()
    return bool(parent.node.target) or is_telling


def _move(entry: _Entry, parent: _Entry) -> None:
    """A short cut in the top bar goes where a fuller menu shows that it belongs."""
    if entry is not parent:
        entry.parent, entry.depth, parent.heads = parent, parent.depth + 1, True
