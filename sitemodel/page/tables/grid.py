"""A table's cells on their grid, by HTML's table model. ARIA tables are read the same way."""

import re
from collections.abc import Iterator

from msgspec import Struct

from sitemodel.errors import PageTooLarge
from sitemodel.page.flags import HIDDEN
from sitemodel.page.limits import MAX_TABLE_SLOTS
from sitemodel.page.scan import Scan

MAX_COLUMN_SPAN = 1000
MAX_ROW_SPAN = 65534
TABLE_ROLES = frozenset(("table", "grid", "treegrid"))
_CELL_ROLES = frozenset(("cell", "gridcell", "columnheader", "rowheader"))
_SPAN = re.compile(r"\s*\+?0*([0-9]{1,9})")


class Cell(Struct, eq=False, gc=False):
    """A cell that holds text. Rows and columns count from 0."""

    element: int
    row: int
    column: int
    rows: int
    columns: int
    marked: bool
    """Its markup calls it a header."""
    text: str = ""
    """Only the beginning, if it is too long to be a header."""


Row = list[Cell]


def role_of(scan: Scan, element: int) -> str:
    return (scan.attrs[element].get("role") or "").strip().lower()


def in_head(scan: Scan, cell: int) -> bool:
    return scan.tag[scan.parent[scan.parent[cell]]] == "thead"


def lay_out(scan: Scan, table: int) -> list[Row]:
    """The cells with text, in the rows where they begin. Rows without any are left out."""
    elements = list(_parts(scan, table, ("tr",), frozenset(("row",))))
    group_ends = _group_ends(scan, elements)
    rows: list[Row] = []
    free_from: list[int] = []  # For each column, the first row that no cell above reaches.
    for number, row in enumerate(elements):
        cells: Row = []
        column = 0
        for element in _parts(scan, row, ("td", "th"), _CELL_ROLES):
            while column < len(free_from) and free_from[column] > number:
                column += 1
            height, width = _spans(scan, element, group_ends[number] - number)
            stop = column + width
            if stop * len(elements) > MAX_TABLE_SLOTS:
                raise PageTooLarge(f"a table has more than {MAX_TABLE_SLOTS:,} slots")
            if height > 1:
                free_from += [0] * (stop - len(free_from))
                free_from[column:stop] = [max(r, number + height) for r in free_from[column:stop]]
            if scan.start[element] < scan.end[element]:
                cells.append(Cell(element, number, column, height, width, _marked(scan, element)))
            column = stop
        if cells:
            rows.append(cells)
    return rows


def _parts(scan: Scan, whole: int, tags: tuple[str, ...], roles: frozenset[str]) -> Iterator[int]:
    """The rows of a table or the cells of a row. Hidden ones take no place, as in a browser."""
    element, stop = whole + 1, scan.after[whole]
    hidden = HIDDEN & ~scan.flags[whole]
    while element < stop:
        tag = scan.tag[element]
        if tag in tags or (role := role_of(scan, element)) in roles:
            if not scan.flags[element] & hidden:
                yield element
            element = scan.after[element]
        elif tag == "table" or role in TABLE_ROLES:
            element = scan.after[element]
        else:
            element += 1


def _group_ends(scan: Scan, rows: list[int]) -> list[int]:
    """For each row, the first row after its `thead` or `tbody`: no cell spans that far."""
    ends = [len(rows)] * len(rows)
    for number in range(len(rows) - 2, -1, -1):
        row, below = rows[number], rows[number + 1]
        last = scan.tag[row] == "tr" and scan.parent[row] != scan.parent[below]
        ends[number] = number + 1 if last else ends[number + 1]
    return ends


def _spans(scan: Scan, cell: int, rows_left: int) -> tuple[int, int]:
    if not (attrs := scan.attrs[cell]):
        return 1, 1
    rows = _span(attrs.get("rowspan") or attrs.get("aria-rowspan"), MAX_ROW_SPAN)
    columns = _span(attrs.get("colspan") or attrs.get("aria-colspan"), MAX_COLUMN_SPAN)
    return min(rows or rows_left, rows_left), columns or 1


def _span(value: str | None, most: int) -> int:
    number = _SPAN.match(value) if value else None
    return min(int(number[1]), most) if number else 1


def _marked(scan: Scan, cell: int) -> bool:
    if scan.tag[cell] == "th" or in_head(scan, cell):
        return True
    attrs = scan.attrs[cell]
    return "scope" in attrs or ("role" in attrs and role_of(scan, cell).endswith("header"))
