"""Which cells are headers: by markup, else by style, else by content (site-model paper, 6)."""

import re
from dataclasses import dataclass, field
from enum import IntEnum

from sitemodel.page.scan import Scan
from sitemodel.page.tables.grid import Cell, Row, in_head
from sitemodel.page.tables.looks import is_link, is_strong, look, share
from sitemodel.page.tables.wording import (
    COLONS,
    has_digit,
    has_letter,
    is_label,
    is_number,
    is_sentence,
    word_count,
)

MAX_HEADER_LENGTH = 200
MAX_LEVELS = 6
SAMPLE_ROWS = 40
"""Style and content are judged on this many rows."""
MOST = 0.7
MAX_KEY_WORDS = 4

_MAX_BAND_LENGTH = 100
_BARE_NUMBER = re.compile(r"[-+$€£¥]?[\d.,]+ ?[%€]?")
_YEAR_CENTURIES = ("18", "19", "20")


class Evidence(IntEnum):
    NONE = 0
    CONTENT = 1
    STYLE = 2
    MARKUP = 3


@dataclass(slots=True)
class Headers:
    """Rows are known by their number in the grid."""

    body: list[Row]
    """A sample of the rows of data."""
    top: Evidence = Evidence.NONE
    side: Evidence = Evidence.NONE
    rows: set[int] = field(default_factory=set)
    """Rows that head the columns below them."""
    columns: set[int] = field(default_factory=set)
    """Columns that head the cells after them."""
    bands: set[int] = field(default_factory=set)
    """Rows of one cell across the table that head the rows below them."""
    notes: set[int] = field(default_factory=set)
    """Rows of one cell across the table that head nothing."""
    title: str = ""


def find_headers(scan: Scan, rows: list[Row]) -> Headers:
    _doubt_markup(scan, rows)
    lone = _lone_rows(scan, rows)
    full = [row for row in rows if row[0].row not in lone]
    if not full:
        return Headers([])
    top, depth = _top(scan, full)
    heads = {row[0].row for row in full[:depth]}
    if top:
        texts = [cell.text for cell in full[0]]
        heads.update(row[0].row for row in full[depth:-1] if _heads_again(row, texts))
    body = [row for row in full if row[0].row not in heads][:SAMPLE_ROWS]
    side, columns = _side(scan, body, full[depth - 1] if depth else [])
    bands = [c for c in lone.values() if c.row < full[-1][0].row and _is_band(c)]
    headers = Headers(body, top, side, heads, columns, {cell.row for cell in bands})
    headers.notes = lone.keys() - headers.bands
    if bands and bands[0].row < full[0][0].row and (top or len(bands) == 1):
        headers.title = bands[0].text
    return headers


def _doubt_markup(scan: Scan, rows: list[Row]) -> None:
    """Where every cell is a `th`, it was chosen for its looks."""
    if all(cell.marked for row in rows for cell in row):
        for row in rows:
            for cell in row:
                cell.marked = len(rows) > 1 and in_head(scan, cell.element)


def _lone_rows(scan: Scan, rows: list[Row]) -> dict[int, Cell]:
    """Titles, group headings and notes: a row's only cell, where the table has several columns."""
    first = min(row[0].column for row in rows)
    last = max(row[-1].column for row in rows)
    lone: dict[int, Cell] = {}
    spanned_until = 0
    for row in rows:
        cell = row[0]
        if len(row) == 1 and cell.column <= first < last and cell.row >= spanned_until:
            only_child = scan.after[cell.element] == scan.after[scan.parent[cell.element]]
            if cell.rows == 1 and (cell.columns > 1 or only_child or cell is rows[0][0]):
                lone[cell.row] = cell
        for cell in row:
            if cell.rows > 1:
                spanned_until = max(spanned_until, cell.row + cell.rows)
    return lone


def _is_band(cell: Cell) -> bool:
    return len(cell.text) <= _MAX_BAND_LENGTH and (cell.marked or not is_sentence(cell.text))


def _heads_again(row: Row, texts: list[str]) -> bool:
    """Long tables repeat their header, or change it halfway."""
    if len(row) < 2:
        return False
    if row[-1].marked and all(cell.marked and not is_number(cell.text) for cell in row):
        return True
    return row[0].text == texts[0] and [cell.text for cell in row] == texts


def _top(scan: Scan, rows: list[Row]) -> tuple[Evidence, int]:
    """The evidence for column headers, and how many rows they fill."""
    if len(rows) < 2:
        return Evidence.NONE, 0
    marked = next((n for n, row in enumerate(rows) if not _is_marked(row)), len(rows))
    if 0 < marked < len(rows) and marked <= MAX_LEVELS:
        return Evidence.MARKUP, marked
    depth = 1
    while depth < min(MAX_LEVELS, len(rows) - 1) and _divides(rows[depth - 1], rows[depth]):
        depth += 1
    for levels in dict.fromkeys((depth, 1)):
        head = [cell for row in rows[:levels] for cell in row]
        if evidence := _heads_columns(scan, head, rows[levels : levels + SAMPLE_ROWS]):
            return evidence, levels
    return Evidence.NONE, 0


def _is_marked(row: Row) -> bool:
    """The corner above the row headers is often a plain cell."""
    if len(row) == 1:
        return row[0].marked
    return all(cell.marked for cell in row[1:]) and (row[0].marked or len(row) > 2)


def _divides(upper: Row, lower: Row) -> bool:
    """Does the lower row split a cell of the upper one into labelled columns?"""
    starts = {cell.column for cell in lower}
    return any(
        cell.columns > 1 and cell.column in starts and cell.column + 1 in starts for cell in upper
    ) and all(_is_name(cell.text) for cell in lower)


def _is_year(text: str) -> bool:
    return len(text) == 4 and text.isdigit() and text.startswith(_YEAR_CENTURIES)


def _is_name(text: str) -> bool:
    return _is_year(text) or (is_label(text) and not is_number(text))


def _may_head(text: str) -> bool:
    """A name, a year, or a sign such as # or %."""
    return is_label(text) or _is_year(text) or (len(text) == 1 and not text.isalnum())


def _heads_columns(scan: Scan, head: Row, body: list[Row]) -> Evidence:
    if any(len(cell.text) > MAX_HEADER_LENGTH for cell in head):
        return Evidence.NONE
    if len(head) == 2 and head[0].text.endswith(COLONS) and not head[1].text.endswith(COLONS):
        return Evidence.NONE
    below = _by_column(body)
    # The first column may be styled as a header all the way down, so it says nothing.
    first = min(below)
    judged = [(c, below[c.column]) for c in head if c.column > first and c.column in below]
    judged = judged or [(c, below[c.column]) for c in head if c.column in below and c.columns > 1]
    if not judged:
        return Evidence.NONE
    if share(_stands_out(scan, cell, cells) for cell, cells in judged) >= MOST and (
        is_strong(scan, head[0]) or all(_is_name(cell.text) for cell in head)
    ):
        return Evidence.STYLE
    if _reads_as_header(scan, head, judged, below[first]):
        return Evidence.CONTENT
    return Evidence.NONE


def _by_column(rows: list[Row]) -> dict[int, Row]:
    columns: dict[int, Row] = {}
    for row in rows:
        for cell in row:
            columns.setdefault(cell.column, []).append(cell)
    return columns


def _stands_out(scan: Scan, cell: Cell, others: Row) -> bool:
    if is_strong(scan, cell) and share(is_strong(scan, other) for other in others) <= 0.5:
        return True
    own = look(scan, cell)
    return bool(own) and len(others) > 1 and all(look(scan, other) != own for other in others)


def _reads_as_header(scan: Scan, head: Row, judged: list[tuple[Cell, Row]], first: Row) -> bool:
    """`judged` has the header cells with what is below them, and `first` is the first column."""
    if any(is_link(scan, c) or not _may_head(c.text) for c in head):
        return False
    if any(cell.text == other.text for cell, cells in judged for other in cells):
        return False
    if head[0].column > first[0].column and len(head) > 1:
        return True
    if all(_titles_prose(cell, cells) for cell, cells in [(head[0], first), *judged]):
        return True
    if len(judged) == 1:
        # "Monday, closed" above opening hours is no header, so two columns need a clear case.
        cell, cells = judged[0]
        figures = all(_BARE_NUMBER.fullmatch(other.text) for other in cells)
        return figures and len(cells) > 2 and not has_digit(cell.text)
    contrasts = sum(_contrasts(scan, cell, cells) for cell, cells in [(head[0], first), *judged])
    return contrasts >= max(1, sum(is_number(c.text) and not _is_year(c.text) for c in head))


def _titles_prose(cell: Cell, others: Row) -> bool:
    """A word or two, such as "Pros", above nothing but longer phrases."""
    words = word_count(cell.text)
    return words <= 2 and len(others) > 1 and all(word_count(c.text) > 2 * words for c in others)


def _contrasts(scan: Scan, cell: Cell, others: Row) -> bool:
    """Is it of another kind than the cells below: a word above figures, links, prose or choices?"""
    if _is_year(cell.text):
        return share(is_number(c.text) and not _is_year(c.text) for c in others) >= MOST
    if has_digit(cell.text):
        return not any(has_letter(other.text) for other in others) and has_letter(cell.text)
    choices = 2 * len({other.text for other in others}) <= len(others)
    return (
        choices
        or _titles_prose(cell, others)
        or share(has_digit(c.text) or is_link(scan, c) for c in others) >= MOST
    )


def _side(scan: Scan, body: list[Row], head: Row) -> tuple[Evidence, set[int]]:
    """The evidence for row headers, and their columns."""
    columns = sorted(_by_column(body).items())
    if len(columns) < 2:
        return Evidence.NONE, set()
    if marked := {n for n, cells in columns[:-1] if share(cell.marked for cell in cells) > 0.5}:
        return Evidence.MARKUP, marked
    evidence = _heads_rows(
        scan, columns[0][1], [c for _, cells in columns[1:] for c in cells], bool(head)
    )
    if not head and len(columns) % 2 == 0 and len(columns) > 2:
        pairs = [(columns[n], columns[n + 1]) for n in range(0, len(columns), 2)]
        if all(_names_values(scan, names, values) for (_, names), (_, values) in pairs):
            return Evidence.STYLE, {number for (number, _), _ in pairs}
    if not evidence and head and head[0].column > columns[0][0]:
        evidence = Evidence.CONTENT
    return evidence, {columns[0][0]} if evidence else set()


def _names_values(scan: Scan, names: Row, values: Row) -> bool:
    """Is the first column set apart from the second by colons or by weight?"""
    if share(cell.text.endswith(COLONS) for cell in names) >= MOST:
        return share(cell.text.endswith(COLONS) for cell in values) < 0.5
    return (
        share(is_strong(scan, cell) for cell in names) >= MOST
        and share(is_strong(scan, cell) for cell in values) <= 0.5
    )


def _heads_rows(scan: Scan, first: Row, rest: Row, under_header: bool) -> Evidence:
    if share(_is_band(cell) and any(map(str.isalnum, cell.text)) for cell in first) < MOST:
        return Evidence.NONE
    if _names_values(scan, first, rest):
        return Evidence.STYLE
    if under_header and len(first) == 1:
        return Evidence.NONE
    if 2 * len({cell.text for cell in first}) <= len(first):
        return Evidence.NONE
    if share(is_label(cell.text) or _is_year(cell.text) for cell in first) < MOST:
        return Evidence.NONE
    if share(has_digit(cell.text) for cell in rest) >= 0.5:
        return Evidence.CONTENT
    # Two columns of phrases under a header are lists side by side.
    keys = not under_header or share(word_count(c.text) <= MAX_KEY_WORDS for c in first) >= MOST
    return Evidence.CONTENT if keys and len({c.column for c in rest}) == 1 else Evidence.NONE
