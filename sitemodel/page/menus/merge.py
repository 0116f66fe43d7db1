"""Merges a page's menus into one tree of entries, without duplicates."""

from msgspec import Struct

from sitemodel.page.menus.items import SECTION, UTILITY, Item
from sitemodel.tree import Kind, Node

MAX_DEPTH = 8
"""Deeper entries join the last level."""


class _Entry(Struct, gc=False):
    node: Node
    parent: "_Entry | None"
    depth: int
    heads: bool = False


class Merger:
    """An entry keeps the name and place that the first menu gives it."""

    def __init__(self) -> None:
        self._root = _Entry(Node(Kind.MENU), None, 0)
        self._entries: list[_Entry] = []
        self._by_key: dict[str, _Entry] = {}
        self._by_name: dict[tuple[int, str], _Entry] = {}

    def __len__(self) -> int:
        return len(self._by_key)

    def __contains__(self, key: str) -> bool:
        return key in self._by_key

    def add(self, items: list[Item], under: str = "") -> None:
        """Add one menu, at the top or under the entry with this key."""
        top = self._by_key.get(under, self._root)
        heads: dict[int, _Entry] = {}
        for item in items:
            if item.use != SECTION and (not item.heads or item.use == UTILITY):
                continue
            parent = heads.get(id(item.parent), top)
            if parent.depth >= MAX_DEPTH and parent.parent:
                parent = parent.parent
            entry = (
                self._section(item, parent) if item.use == SECTION else self._group(item, parent)
            )
            if item.heads:
                entry.heads = True
                heads[id(item)] = entry

    def _section(self, item: Item, parent: _Entry) -> _Entry:
        entry = self._by_key.get(item.key)
        if entry is None:
            entry = self._group(item, parent)
            if entry.node.target:
                entry = self._new(item, parent)
            entry.node.target = item.target
            self._by_key[item.key] = entry
        elif entry.depth == 1 and parent.node.target and not entry.heads:
            # A short cut in the top bar, whose real place a fuller menu shows.
            entry.parent, entry.depth = parent, parent.depth + 1
        return entry

    def _group(self, item: Item, parent: _Entry) -> _Entry:
        """The entry of this name here. One menu may link a name that another only shows."""
        if item.name == parent.node.name:
            return parent
        return self._by_name.get((id(parent), item.name.lower())) or self._new(item, parent)

    def _new(self, item: Item, parent: _Entry) -> _Entry:
        node = Node(Kind.ENTRY, 0, 0, item.element, "", item.name)
        entry = self._by_name[id(parent), item.name.lower()] = _Entry(
            node, parent, parent.depth + 1
        )
        self._entries.append(entry)
        return entry

    def finish(self, element: int) -> Node:
        """The menu, without the groups that no section fell in."""
        for entry in sorted(reversed(self._entries), key=lambda entry: -entry.depth):
            node = entry.node
            if node.children:
                node.children.reverse()
            if entry.parent and (node.target or node.children):
                entry.parent.node.children.append(node)
        menu = self._root.node
        menu.children.reverse()
        menu.element = element
        return menu
