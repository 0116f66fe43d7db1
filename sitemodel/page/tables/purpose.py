"""Does a table hold data, or only lay out the page?"""

from bisect import bisect_right

from sitemodel.page import flags as f
from sitemodel.page.scan import Scan
from sitemodel.page.tables.grid import Cell, Row, role_of
from sitemodel.page.tables.headers import MOST, Evidence, Headers
from sitemodel.page.tables.looks import is_link, share
from sitemodel.page.tables.wording import COLONS, is_number

MAX_CELL_LINES = 3
MAX_CELL_LENGTH = 400
MIN_HEADERLESS_ROWS = 3
_MAX_LINKS_IN_DATA = 3
_UNTYPED_INPUTS = frozenset(("hidden", "submit", "image", "button"))


def may_hold_data(scan: Scan, table: int) -> bool:
    """The quick test, which spares most layout tables the laying out."""
    if scan.end[table] - scan.start[table] < 2:
        return False
    return role_of(scan, table) not in ("presentation", "none", "navigation", "menu")


def holds_data(scan: Scan, table: int, rows: list[Row], headers: Headers) -> bool:
    body = headers.body
    wide = [row for row in body if len(row) > 1]
    cells = [cell for row in body for cell in row]
    if not cells or _is_frame(scan, table, rows, headers):
        return False
    if headers.top is Evidence.MARKUP:
        if not wide:
            return len(body) > 1 and not any(_is_region(scan, c) or is_link(scan, c) for c in cells)
        return len(wide) > 1 or share(_is_menu(scan, cell) for cell in cells) < 0.5
    if not wide or _is_form(scan, wide):
        return False
    if headers.side is Evidence.MARKUP:
        return share(_is_menu(scan, row[-1]) for row in wide) < 1 or len(wide) > 2
    if len(wide) < 0.5 * len(body) or share(is_link(scan, cell) for cell in cells) > 0.8:
        return False
    if headers.top:
        return _fills_columns(scan, wide, headers.top)
    return len(wide) > 1 and _has_records(scan, wide, headers.side)


def _fills_columns(scan: Scan, wide: list[Row], top: Evidence) -> bool:
    """Titles above boxes, as in a footer, also look like a header row."""
    regions = share(_is_region(scan, cell) for row in wide for cell in row)
    if len(wide) == 1:
        return not regions and any(is_number(cell.text) for cell in wide[0])
    return regions < 0.5 and (top is Evidence.STYLE or not _are_whole_facts(wide))


def _has_records(scan: Scan, wide: list[Row], side: Evidence) -> bool:
    """Without column headers, each row must be a name with its values, or a row of figures."""
    if share(_is_region(scan, row[0]) or _lines(scan, row[0]) > 2 for row in wide) > 1 - MOST:
        return False
    linked = share(is_link(scan, row[0]) for row in wide) >= 0.5
    if side is Evidence.STYLE and not linked:
        return share(_is_menu(scan, row[-1]) for row in wide) < MOST
    if _are_whole_facts(wide) or share(_is_region(scan, row[-1]) for row in wide) >= 0.5:
        return False
    figures = share(any(is_number(cell.text) for cell in row[1:]) for row in wide) >= MOST
    if side and not linked:
        return figures or share(is_link(scan, row[-1]) for row in wide) < MOST
    regular = share(len(row) == len(wide[len(wide) // 2]) for row in wide) >= MOST
    return len(wide) >= MIN_HEADERLESS_ROWS and regular and figures


def _are_whole_facts(wide: list[Row]) -> bool:
    """Cells such as "Tel: 123" need no header: the table only sets them side by side."""
    return (
        any(share(_is_whole_fact(row[side].text) for row in wide) >= 0.5 for side in (0, -1))
        and len(wide) < 8
    )


def _is_whole_fact(text: str) -> bool:
    name, colon, value = text.replace(COLONS[1], ":").partition(":")
    return bool(colon and value) and name.rstrip(". ")[-1:].isalpha() and value[0] != "/"


def _is_frame(scan: Scan, table: int, rows: list[Row], headers: Headers) -> bool:
    """Does one cell hold most of the text, as a page's main column does?"""
    largest = max((cell for row in rows for cell in row), key=lambda c: _length(scan, c.element))
    if 2 * _length(scan, largest.element) < _length(scan, table):
        return False
    headed = Evidence.MARKUP in (headers.top, headers.side) or headers.side is Evidence.STYLE
    if _holds(scan, largest.element, "h1"):
        return True
    if headed and any(len(row) > 1 and largest in row for row in rows):
        return False
    return _is_region(scan, largest) and len(headers.body) < 4 and not headed


def _is_form(scan: Scan, wide: list[Row]) -> bool:
    return share(_has_field(scan, scan.parent[row[0].element]) for row in wide) >= 0.5


def _has_field(scan: Scan, row: int) -> bool:
    return _holds(scan, row, "input") and any(
        scan.tag[e] == "input" and (scan.attrs[e].get("type") or "").lower() not in _UNTYPED_INPUTS
        for e in range(row, scan.after[row])
    )


def _is_region(scan: Scan, cell: Cell) -> bool:
    """A part of a page rather than a value: long, of many lines, or a heading with its text."""
    element, lines = cell.element, _lines(scan, cell)
    if lines > MAX_CELL_LINES or _length(scan, element) > MAX_CELL_LENGTH:
        return True
    headed = scan.flags[scan.owner[scan.start[element]]] & f.HEADING
    return _holds(scan, element, "table") or bool(headed and lines > 1)


def _is_menu(scan: Scan, cell: Cell) -> bool:
    links = set(scan.link[scan.start[cell.element] : scan.end[cell.element]]) - {0}
    return len(links) >= _MAX_LINKS_IN_DATA and is_link(scan, cell)


def _lines(scan: Scan, cell: Cell) -> int:
    return scan.line_of(scan.end[cell.element] - 1) - scan.line_of(scan.start[cell.element]) + 1


def _length(scan: Scan, element: int) -> int:
    return scan.offset[scan.end[element]] - scan.offset[scan.start[element]]


def _holds(scan: Scan, element: int, tag: str) -> bool:
    elements = scan.by_tag.get(tag, [])
    index = bisect_right(elements, element)
    return index < len(elements) and elements[index] < scan.after[element]
