"""Which entry opens a panel that lies apart from it, by the names that their markup shares."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import islice

from sitemodel.page import hints as h
from sitemodel.page.menus.items import LABEL, Item
from sitemodel.page.menus.names import name_of
from sitemodel.page.menus.utility import MENU_TITLES, is_control, is_utility_name, speaks_of_menu
from sitemodel.page.scan import Attributes, Scan

_POINTERS = ("aria-controls", "aria-owns", "popovertarget")
_HINTS = frozenset(("rel", "id"))
_NAMES = frozenset(("id", "aria-labelledby", "aria-label"))
_TOKEN = re.compile(r"[^\W\d_]+|\d+")
_PARTS = frozenset(
    "sub menu submenu nav subnav navigation mega megamenu dropdown drop down panel pane tab item "
    "link button btn toggle trigger content main js true false".split()
)
"""Words for the parts of any menu, in which an entry's name and its panel's differ."""
_REACH = 10
"""How many wrappers above its first entry a panel may be."""
_MAX_VALUE = 80
_MAX_BUTTONS = 200
_MAX_PANELS = 40
_MAX_GAP = 10
"""How many runs may lie between a bar and its first panel."""
_ROW = 3


class Panels:
    """The entries of a page's bars that may open a panel."""

    def __init__(self, scan: Scan) -> None:
        self._scan = scan
        self._bars: list[list[Item]] = []
        self._unread = 0
        self._first = -1
        """The first entry of the first bar."""
        self._linked_bar: list[Item] = []
        self._by_name: dict[str, Item | None] = {}
        """None for a name that several entries share."""
        self._buttons_taken: dict[int, Item] = {}

    def note(self, bar: list[Item]) -> None:
        bar = [item for item in bar if not item.heads and _may_open(item.name)]
        if not bar:
            return
        if not self._bars:
            self._first = bar[0].element
        self._bars.append(bar)
        if len(bar) >= _ROW and all(item.target for item in bar):
            self._linked_bar = bar

    def opener(self, row: list[Item]) -> Item | None:
        """The entry that opens the panel around a row."""
        if not self._bars:
            return None
        scan, wrappers = self._scan, list(self._wrappers(row))
        self._read_bars()
        for panel in wrappers:
            entry = self._by_name.get("#" + (scan.attrs[panel].get("id") or ""))
            if (entry := entry or self._by_likeness(panel)) and entry.element < panel:
                return entry
        return next(filter(None, map(self._in_same_place, wrappers)), None)

    def button(self, row: list[Item]) -> tuple[Item, bool] | None:
        """The opener from a bar of buttons, which has no links to be read by, and if it is new."""
        scan = self._scan
        for element in self._wrappers(row) if self._buttons else ():
            button = self._buttons.get(scan.attrs[element].get("id") or "")
            if button and button < element:
                if known := self._buttons_taken.get(button):
                    return known, False
                start, end = scan.start[button], scan.end[button]
                item = Item(LABEL, button, start, end, name_of(scan, start, end, button))
                return self._buttons_taken.setdefault(button, item), True
        return None

    @cached_property
    def _buttons(self) -> dict[str, int]:
        """By the panel that each controls. One alone opens a whole menu, and is no entry."""
        scan = self._scan
        rows: dict[int, dict[str, int]] = {}
        for button in scan.by_tag.get("button", [])[:_MAX_BUTTONS]:
            start, end = scan.start[button], scan.end[button]
            if start < end and (panel := scan.attrs[button].get("aria-controls")):
                name = name_of(scan, start, end, button)
                if name and _may_open(name) and not is_utility_name(name):
                    rows.setdefault(scan.path[button], {})[panel] = button
        return {panel: b for row in rows.values() if len(row) >= _ROW for panel, b in row.items()}

    def _read_bars(self) -> None:
        """Only when a row follows, which on most pages none does."""
        for bar in self._bars[self._unread :]:
            for item in bar:
                for name in dict.fromkeys(self._names_of(item)):
                    known = self._by_name.setdefault(name, item)
                    if known and known.name != item.name:
                        self._by_name[name] = None
        self._unread = len(self._bars)

    def _names_of(self, item: Item) -> Iterator[str]:
        scan, element = self._scan, item.element
        if name := _core(item.name):
            yield name
        href = scan.attrs[element].get("href") or ""
        if href.startswith("#") and (name := _core(href)):
            yield name
        # The text may lie in the button, or the button follow the link.
        beside = scan.after[element]
        if beside < scan.after[scan.parent[element]] and scan.start[beside] == scan.end[beside]:
            yield from _references(scan.attrs[beside])
        for _ in range(_ROW):
            yield from _references(scan.attrs[element])
            element = scan.parent[element]
            if element <= 0 or scan.end[element] - scan.start[element] > item.end - item.start + 1:
                break

    def _wrappers(self, row: list[Item]) -> Iterator[int]:
        """The elements around a whole row, from the inside out."""
        scan, element = self._scan, row[0].element
        for _ in range(_REACH):
            if (element := scan.parent[element]) <= 0:
                return
            if element <= self._first < scan.after[element]:
                return  # It holds the bar as well, and so is no panel.
            if row[-1].element < scan.after[element]:
                yield element

    def _by_likeness(self, panel: int) -> Item | None:
        scan = self._scan
        is_sub = scan.hints[panel] & h.SUB
        for name in _names(scan.attrs[panel], _NAMES):
            # Names agree by chance too, and numbers often do.
            if not (entry := self._by_name.get(name)) or (name.isdigit() and not is_sub):
                continue
            if is_sub or not entry.target or self._is_one_of_several(panel):
                return entry
        return None

    def _is_one_of_several(self, panel: int) -> bool:
        scan = self._scan
        kind = scan.path[panel], scan.attrs[panel].keys()
        others = islice(scan.children(scan.parent[panel]), _MAX_PANELS)
        return any(e != panel and (scan.path[e], scan.attrs[e].keys()) == kind for e in others)

    def _in_same_place(self, panel: int) -> Item | None:
        """Where sub-menus stand side by side, just as many as the sections of the bar before."""
        scan, bar = self._scan, self._linked_bar
        if not scan.hints[panel] & h.SUB or not bar:
            return None
        panels = [
            child
            for child in islice(scan.children(scan.parent[panel]), _MAX_PANELS)
            if scan.hints[child] & h.SUB and scan.path[child] == scan.path[panel]
        ]
        if len(panels) != len(bar) or panel not in panels:
            return None
        follows = 0 <= scan.start[panels[0]] - bar[-1].end <= _MAX_GAP
        return bar[panels.index(panel)] if follows else None


@lru_cache(maxsize=1024)
def _may_open(name: str) -> bool:
    return name.lower() not in MENU_TITLES and not is_control(name) and not speaks_of_menu(name)


def _references(attrs: Attributes) -> Iterator[str]:
    """The id that an entry points to outright, marked with "#", and the names that it goes by."""
    yield from ("#" + panel for pointer in _POINTERS if (panel := attrs.get(pointer)))
    yield from _names(attrs, _HINTS)


def _names(attrs: Attributes, kinds: frozenset[str]) -> Iterator[str]:
    for attribute, value in attrs.items():
        is_naming = attribute in kinds or attribute.startswith("data-")
        if is_naming and value and len(value) <= _MAX_VALUE and (name := _core(value)):
            yield name


@lru_cache(maxsize=1024)
def _core(value: str) -> str:
    """What "#world-menu", "nav_item_world" and "World" share."""
    return "".join([token for token in _TOKEN.findall(value.lower()) if token not in _PARTS])
