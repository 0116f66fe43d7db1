"""Does a table hold data, or only lay out the page?"""

from bisect import bisect_right

from sitemodel.page import flags as f
from sitemodel.page.scan import Scan
from sitemodel.page.tables.grid import Cell, Row, role_of
from sitemodel.page.tables.headers import MOST, Evidence, Headers
from sitemodel.page.tables.looks import first_runs, holds, inside, is_link, length, share
from sitemodel.page.tables.wording import COLONS, has_digit, is_number

MAX_CELL_LINES = 3
MAX_CELL_LENGTH = 400
MIN_HEADERLESS_ROWS = 3
MAX_FRAME_ROWS = 3
MAX_ADDRESS_ROWS = 7
MIN_MENU_LINKS = 3
MIN_HEADLINE_LENGTH = 25
MOSTLY_LINKS = 0.8

_MAX_STEPS = 12
_JUDGED_INPUTS = 20
_NOT_FIELDS = frozenset(("hidden", "submit", "image", "button"))


def may_hold_data(scan: Scan, table: int) -> bool:
    """The quick test, which spares most layout tables the laying out."""
    if scan.end[table] - scan.start[table] < 2:
        return False
    if role_of(scan, table) in ("presentation", "none", "navigation", "menu"):
        return False
    return not _is_step_bar(scan, table)


def _is_step_bar(scan: Scan, table: int) -> bool:
    """A row or two with links to the previous and next page, as manuals have."""
    links = inside(scan, table, "a")
    if len(inside(scan, table, "tr")) > MAX_FRAME_ROWS or len(links) > _MAX_STEPS:
        return False
    return any(
        attrs.get("accesskey") in ("n", "p") or attrs.get("rel") in ("next", "prev")
        for attrs in (scan.attrs[scan.by_tag["a"][n]] for n in links)
    )


def holds_data(scan: Scan, table: int, rows: list[Row], headers: Headers) -> bool:
    body = headers.body
    wide = [row for row in body if len(row) > 1]
    cells = [cell for row in body for cell in row]
    if not cells or _is_frame(scan, table, rows, headers):
        return False
    if headers.top is Evidence.MARKUP:
        return _fills_marked_columns(scan, cells, len(wide))
    if not wide or _is_form(scan, wide):
        return False
    if headers.side is Evidence.MARKUP:
        return len(wide) > 2 or not all(_is_menu(scan, row[-1]) for row in wide)
    if 2 * len(wide) < len(body) and headers.side is not Evidence.STYLE:
        return False
    if share(is_link(scan, cell) for cell in cells) > MOSTLY_LINKS:
        return False
    if headers.top:
        return _fills_columns(scan, wide)
    return len(wide) > 1 and _has_records(scan, wide, headers.side)


def _fills_marked_columns(scan: Scan, cells: Row, wide_rows: int) -> bool:
    """Header markup is believed, unless it heads boxes of links or lists of headlines."""
    if not wide_rows:
        return len(cells) > 1 and not any(_is_region(scan, c) or is_link(scan, c) for c in cells)
    if share(_is_headline(scan, cell) for cell in cells) > MOSTLY_LINKS:
        return False
    return wide_rows > 1 or share(_is_menu(scan, cell) for cell in cells) < 0.5


def _fills_columns(scan: Scan, wide: list[Row]) -> bool:
    """Titles above boxes, as in a footer, also look like a header row."""
    regions = share(_is_region(scan, cell) for row in wide for cell in row)
    if len(wide) == 1:
        return not regions and any(is_number(cell.text) for cell in wide[0])
    return regions < 0.5 and (len(wide[0]) > 2 or not _are_whole_facts(wide))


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
        return figures or share(_leads_away(scan, row[-1]) for row in wide) < MOST
    regular = share(len(row) == len(wide[len(wide) // 2]) for row in wide) >= MOST
    return len(wide) >= MIN_HEADERLESS_ROWS and regular and figures


def _are_whole_facts(wide: list[Row]) -> bool:
    """A few cells such as "Tel: 123" need no header: the table only sets them side by side."""
    return len(wide) <= MAX_ADDRESS_ROWS and any(
        share(_is_whole_fact(row[side].text) for row in wide) >= 0.5 for side in (0, -1)
    )


def _is_whole_fact(text: str) -> bool:
    name, colon, value = text.replace(COLONS[1], ":").partition(":")
    return bool(colon) and name.rstrip(". ")[-1:].isalpha() and (has_digit(value) or "@" in value)


def _is_frame(scan: Scan, table: int, rows: list[Row], headers: Headers) -> bool:
    """Does one cell hold most of the text, as a page's main column does?"""
    # Only the cell in the middle of the text can.
    middle = scan.offset[scan.start[table]] + length(scan, table) // 2
    row = rows[max(bisect_right(rows, middle, key=lambda row: _begins(scan, row[0])) - 1, 0)]
    largest = max(row, key=lambda cell: length(scan, cell.element))
    if 2 * length(scan, largest.element) < length(scan, table):
        return False
    if holds(scan, largest.element, "h1"):
        return True
    headed = headers.top is Evidence.MARKUP or headers.side >= Evidence.STYLE
    return not headed and len(headers.body) <= MAX_FRAME_ROWS and _is_region(scan, largest)


def _begins(scan: Scan, cell: Cell) -> int:
    return scan.offset[scan.start[cell.element]]


def _is_form(scan: Scan, wide: list[Row]) -> bool:
    return share(_has_field(scan, scan.parent[row[0].element]) for row in wide) >= 0.5


def _has_field(scan: Scan, row: int) -> bool:
    inputs = (scan.by_tag["input"][n] for n in inside(scan, row, "input")[:_JUDGED_INPUTS])
    return any((scan.attrs[e].get("type") or "").lower() not in _NOT_FIELDS for e in inputs)


def _is_region(scan: Scan, cell: Cell) -> bool:
    """A part of a page rather than a value: long, of many lines, or a heading with its text."""
    element, lines = cell.element, _lines(scan, cell)
    if lines > MAX_CELL_LINES or length(scan, element) > MAX_CELL_LENGTH:
        return True
    headed = scan.flags[scan.owner[scan.start[element]]] & f.HEADING
    return holds(scan, element, "table") or bool(headed and lines > 1)


def _is_menu(scan: Scan, cell: Cell) -> bool:
    links = {scan.link[run] for run in first_runs(scan, cell)} - {0}
    return len(links) >= MIN_MENU_LINKS and is_link(scan, cell)


def _is_headline(scan: Scan, cell: Cell) -> bool:
    return len(cell.text) >= MIN_HEADLINE_LENGTH and is_link(scan, cell)


def _leads_away(scan: Scan, cell: Cell) -> bool:
    return _is_headline(scan, cell) or _is_menu(scan, cell)


def _lines(scan: Scan, cell: Cell) -> int:
    return scan.line_of(scan.end[cell.element] - 1) - scan.line_of(scan.start[cell.element]) + 1
