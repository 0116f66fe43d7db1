"""Merges a page's menus into one tree of entries, without duplicates."""

from operator import attrgetter

from msgspec import Struct

from sitemodel.page.menus.items import SECTION, Item
from sitemodel.tree import Kind, Node

MAX_DEPTH = 8
"""Deeper entries join the last level."""
_ENTRY = Kind.ENTRY


class _Entry(Struct, gc=False):
    node: Node
    parent: "_Entry | None"
    depth: int
    named: "dict[str, _Entry] | None" = None
    """Its children by name, once it heads any."""


def merge(items: list[Item], element: int) -> Node:
    """The menu of these items, in which each comes after its head."""
    merger = _Merger()
    heads: dict[int, _Entry] = {}
    for item in items:
        if item.use == SECTION or item.heads:
            entry = merger.place(item, heads[id(item.parent)] if item.parent else merger.root)
            if item.heads:
                heads[id(item)] = (
                    entry.parent if entry.parent and entry.depth >= MAX_DEPTH else entry
                )
    merger.root.node.element = element
    return merger.finish()


class _Merger:
    """An entry keeps the name that the first menu gives it."""

    def __init__(self) -> None:
        self.root = _Entry(Node(Kind.MENU), None, 0)
        self._entries: list[_Entry] = []
        self._by_key: dict[str, _Entry] = {}

    def place(self, item: Item, parent: _Entry) -> _Entry:
        """The entry for an item: one with its address, one with its name here, or a new one."""
        is_section = item.use == SECTION
        if is_section and (entry := self._by_key.get(item.key)):
            if item.key[-1] != "/":
                if entry.depth == 1 and entry.named is None and parent.node.target:
                    self._move(entry, parent)
                return entry
            # A group with no page of its own often links to the front page.
            if not item.heads or item.name == entry.node.name:
                return entry
            is_section = False
        if parent.named is None:
            parent.named = {}
        name = item.name.lower()
        entry = parent if name == parent.node.name.lower() else parent.named.get(name)
        if entry is None or (is_section and entry.node.target):
            node = Node(_ENTRY, 0, 0, item.element, "", item.name)
            entry = parent.named[name] = _Entry(node, parent, parent.depth + 1)
            self._entries.append(entry)
        if is_section:
            entry.node.target = item.target
            self._by_key[item.key] = entry
        return entry

    def _move(self, entry: _Entry, parent: _Entry) -> None:
        """A short cut in the top bar goes where a fuller menu shows that it belongs."""
        if entry is not parent:
            entry.parent, entry.depth = parent, parent.depth + 1
            parent.named = parent.named or {}

    def finish(self) -> Node:
        """The menu, without the groups that no section fell in."""
        for entry in sorted(self._entries, key=attrgetter("depth"), reverse=True):
            if entry.parent and (entry.node.target or entry.node.children):
                entry.parent.node.children.append(entry.node)
        return self.root.node
