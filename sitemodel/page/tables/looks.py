"""How cells look, as far as markup shows it without the style sheets."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from sitemodel.page import flags as f
from sitemodel.page import hints
from sitemodel.page.scan import Scan
from sitemodel.page.tables.grid import Cell

_JUDGED_RUNS = 50
_STRONG = f.BOLD | f.HEADING | f.LARGE
_COLOUR = re.compile(r"(?:background|color)[^;]*", re.IGNORECASE)
_POSITIONAL = re.compile(
    r"\d+|\S*(?:first|last|odd|even|active|selected|current)\S*", re.IGNORECASE
)


def share(outcomes: Iterable[bool]) -> float:
    counted = list(outcomes)
    return sum(counted) / len(counted) if counted else 0.0


def is_strong(scan: Scan, cell: Cell) -> bool:
    """Bold or large from its first word to its last, or all but a note in brackets."""
    first, last = scan.start[cell.element], scan.end[cell.element] - 1
    if not _is_strong_run(scan, first):
        return False
    return _is_strong_run(scan, last) or scan.text[last].endswith((")", ":", "*", "]"))


def _is_strong_run(scan: Scan, run: int) -> bool:
    owner = scan.owner[run]
    return bool(scan.flags[owner] & _STRONG or scan.around[owner] & hints.BOLD)


def is_link(scan: Scan, cell: Cell) -> bool:
    """Most of its text is in links."""
    runs = first_runs(scan, cell)
    linked = sum(len(scan.text[run]) for run in runs if scan.link[run])
    return 2 * linked >= scan.offset[runs.stop] - scan.offset[runs.start]


def first_runs(scan: Scan, cell: Cell) -> range:
    start = scan.start[cell.element]
    return range(start, min(scan.end[cell.element], start + _JUDGED_RUNS))


def length(scan: Scan, element: int) -> int:
    return scan.offset[scan.end[element]] - scan.offset[scan.start[element]]


def inside(scan: Scan, element: int, tag: str) -> range:
    """The places in `scan.by_tag[tag]` of an element's descendants."""
    elements = scan.by_tag.get(tag, [])
    return range(bisect_right(elements, element), bisect_left(elements, scan.after[element]))


def holds(scan: Scan, element: int, tag: str) -> bool:
    return bool(inside(scan, element, tag))


def look(scan: Scan, cell: Cell) -> str:
    """Equal for cells that are styled alike. Classes that only count rows are left out."""
    element = cell.element
    owner = scan.owner[scan.start[element]]
    parts = ["italic" if scan.flags[owner] & f.ITALIC else ""]
    for styled in (scan.parent[element], element, *([] if scan.tag[owner] == "a" else [owner])):
        if attrs := scan.attrs[styled]:
            parts += _POSITIONAL.sub("", attrs.get("class") or "").split()
            parts += _COLOUR.findall(attrs.get("style") or "")
            parts += (attrs.get("bgcolor") or "", attrs.get("color") or "")
    return " ".join(dict.fromkeys(filter(None, parts)))
