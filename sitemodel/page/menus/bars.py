"""Sub-menus that lie apart from their entry: a second bar, or a panel that a toggle opens."""

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.menus.current import is_current
from sitemodel.page.menus.items import LABEL, SECTION, Item
from sitemodel.page.menus.nesting import fork
from sitemodel.page.menus.panels import Panels
from sitemodel.page.scan import Scan

_MAIN_ROW = 4
"""The first row this long is the main bar."""
_LONGEST_BAR = 40
_REACH = 6
"""How many folders above an entry its section may be."""


class Bars:
    """The top-level rows of a page's menus, in order, and what the later ones hang under."""

    def __init__(self, scan: Scan, here: str) -> None:
        self._scan = scan
        self._here = here
        self.sections: dict[str, Item] = {}
        """The first item for each key so far."""
        self._panels = Panels(scan)
        self._main: list[Item] = []

    def attach(self, items: list[Item], sections: list[Item]) -> list[Item]:
        """Give a parent to the top-level items of each row that belongs to an earlier entry.

        Returns those parents that lie in no menu.
        """
        buttons = []
        # A menu that lists the present page further down is not a part of that page.
        is_local = not any(item.parent for item in sections if item.key == self._here)
        for row in self._rows([item for item in items if not item.parent and item.use <= LABEL]):
            head = self._panels.opener(row)
            if not head and (button := self._panels.button(row)):
                head, is_new = button
                buttons += [head] * is_new
            if not head and self._main:
                head = self._head_of(row, is_local)
            if head:
                head.heads = True
                for item in row:
                    item.parent = head
                continue
            if len(self._main) < _MAIN_ROW and len(row) > max(len(self._main), 1):
                self._main = row[:_LONGEST_BAR]
            if 1 < len(row) <= _LONGEST_BAR:
                self._panels.note(row)
            self._note([item for item in row if item.use == SECTION])
        self._note(sections)
        return buttons

    def _note(self, sections: list[Item]) -> None:
        for item in sections:
            if item.key not in self.sections:
                self.sections[item.key] = item

    def _rows(self, items: list[Item]) -> list[list[Item]]:
        """Split where the list that holds the items changes."""
        scan = self._scan
        rows: list[list[Item]] = []
        holder = 0
        for item in items:
            if rows and len(rows[-1]) == 1:
                last = rows[-1][0].element
                holder, ours, _ = fork(scan, last, item.element)
                if scan.path[last] != scan.path[item.element] and scan.tag[ours] != "li":
                    holder = 0
            if holder and holder <= item.element < scan.after[holder]:
                rows[-1].append(item)
            else:
                rows.append([item])
        return rows

    def _head_of(self, row: list[Item], is_local: bool) -> Item | None:
        keys = [item.key for item in row if item.use == SECTION]
        new = [key for key in keys if key not in self.sections]
        if len(new) < 2 or 2 * len(new) <= len(keys):
            return None
        head = self._by_address(new) or (self._by_place(row[0]) if is_local else None)
        return head if head and not head.key.endswith("/") else None

    def _by_address(self, keys: list[str]) -> Item | None:
        """The entry whose address most of these extend, unless the whole site lies under it."""
        folders = sorted(map(self._folder, keys))
        folder = folders[len(folders) // 2]
        if not folder or 2 * folders.count(folder) <= len(keys):
            return None
        inside = [item for item in self._main if item.key.startswith(folder + "/")]
        return None if 2 * len(inside) >= len(self._main) else self.sections[folder]

    def _by_place(self, item: Item) -> Item | None:
        """The current entry, for a row that is marked as a sub-menu or lies in the content."""
        scan, element, anchor = self._scan, item.element, self._main[0].element
        is_sub = scan.around[element] & ~scan.around[anchor] & h.SUB
        if not is_sub and not scan.flags[element] & ~scan.flags[anchor] & f.MAIN:
            return None
        active = (i for i in self._main if i.use == SECTION and is_current(scan, i.element))
        return self.sections.get(self._here) or next(active, None)

    def _folder(self, key: str) -> str:
        """The key of the nearest earlier entry that this one extends, or ""."""
        for _ in range(_REACH):
            key = key.rpartition("/")[0]
            if not key or key in self.sections:
                return key
        return ""
