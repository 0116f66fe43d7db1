"""A data table as claims, each cell with the headers above and before it."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

from sitemodel.page.scan import Scan
from sitemodel.page.tables.grid import Cell, Row, role_of
from sitemodel.page.tables.headers import MAX_HEADER_LENGTH, MAX_LEVELS, Headers
from sitemodel.page.tables.looks import share
from sitemodel.page.tables.wording import COLONS, opening_text
from sitemodel.tree import Features, Kind, Node, Value

NAMED_BY = "namedBy"
"""The feature of a name-value table: which feature of its cells holds their names."""
_NEARLY_ALL = 0.8


def table_claims(scan: Scan, table: int, rows: list[Row], headers: Headers) -> list[Node]:
    claim = _claim(scan, Kind.TABLE, table)
    claim.name = _caption(scan, table) or headers.title
    if named_by := _named_by(headers):
        claim.features = {NAMED_BY: named_by}
    claims = [claim]
    context = _Context(headers)
    for row in rows:
        start, end = scan.start[row[0].element], scan.end[row[-1].element]
        claims.append(Node(Kind.ROW, start, end, scan.parent[row[0].element]))
        for cell, features in zip(row, context.read(row), strict=True):
            claims.append(_claim(scan, Kind.CELL, cell.element, features))
    return claims


def _claim(scan: Scan, kind: Kind, element: int, features: Features | None = None) -> Node:
    return Node(kind, scan.start[element], scan.end[element], element, features=features)


def _caption(scan: Scan, table: int) -> str:
    for child in scan.children(table):
        if scan.tag[child] == "caption" or role_of(scan, child) == "caption":
            return opening_text(scan, child)
    if scan.tag[figure := scan.parent[table]] == "figure":
        for beside in (figure + 1, scan.after[table]):
            if beside < scan.after[figure] and scan.tag[beside] == "figcaption":
                return opening_text(scan, beside)
    return " ".join((scan.attrs[table].get("aria-label") or "").split())


def _named_by(headers: Headers) -> str:
    """Each row header may name one value, or each column header one in a single row."""
    if not headers.columns:
        return "columnHeader" if len(headers.body) == 1 else ""
    single = share(
        all(a.column in headers.columns or b.column in headers.columns for a, b in pairwise(row))
        for row in headers.body
    )
    return "rowHeader" if single >= _NEARLY_ALL else ""


class _Context:
    """The headers in force, as a table is read from top to bottom."""

    def __init__(self, headers: Headers) -> None:
        self._headers = headers
        self._levels: list[Row] = []
        self._above: dict[tuple[int, int], list[Value]] = {}
        self._in_head = False
        self._band = ""
        self._reaching: Row = []
        """Row headers that span down from the rows above."""

    def read(self, row: Row) -> list[Features]:
        """The features of each cell in the next row."""
        number = row[0].row
        if number in self._headers.bands:
            is_title = row[0].text == self._headers.title
            self._band = "" if is_title else row[0].text
            return [_features(cell, True, [], []) for cell in row]
        if number in self._headers.rows:
            return self._read_head(row)
        self._in_head = False
        if number in self._headers.notes:
            return [_features(cell, False, [], []) for cell in row]
        return self._read_data(row)

    def _read_head(self, row: Row) -> list[Features]:
        if not self._in_head:
            self._levels, self._above = [], {}
        features = [_features(cell, True, self._column_headers(cell), []) for cell in row]
        self._levels = [*self._levels[1 - MAX_LEVELS :], row]
        self._above, self._in_head = {}, True
        return features

    def _read_data(self, row: Row) -> list[Features]:
        number, columns = row[0].row, self._headers.columns
        if self._reaching:
            row = sorted(self._reaching + row, key=lambda cell: cell.column)
        band = [self._band] if self._band else []
        features: list[Features] = []
        before: list[str] = []
        self._reaching = []
        after_value = False
        for cell in row:
            header = (cell.column in columns or (cell.marked and cell is not row[-1])) and (
                len(cell.text) <= MAX_HEADER_LENGTH
            )
            if cell.row + cell.rows <= number:
                continue
            if header and after_value:
                before = []
            if cell.row == number:
                side = [] if cell.text in COLONS else band + before
                features.append(_features(cell, header, self._column_headers(cell), [*side]))
            if header:
                before = [*before[1 - MAX_LEVELS :], cell.text]
                if cell.rows > 1:
                    self._reaching.append(cell)
            after_value = not header
        return features

    def _column_headers(self, cell: Cell) -> list[Value]:
        key = cell.column, cell.columns
        if key not in self._above:
            texts = [head.text for level in self._levels for head in _over(level, cell)]
            self._above[key] = [t for t in dict.fromkeys(texts) if len(t) <= MAX_HEADER_LENGTH]
        return self._above[key]


def _over(level: Row, cell: Cell) -> Row:
    """The header cells of one level that share a column with a cell."""
    first = bisect_right(level, cell.column, key=lambda head: head.column + head.columns)
    stop = bisect_left(level, cell.column + cell.columns, key=lambda head: head.column)
    return level[first : min(stop, first + MAX_LEVELS)]


def _features(cell: Cell, header: bool, above: list[Value], before: list[Value]) -> Features:
    features: Features = {"row": cell.row + 1, "column": cell.column + 1}
    if cell.rows > 1:
        features["rowSpan"] = cell.rows
    if cell.columns > 1:
        features["columnSpan"] = cell.columns
    if header:
        features["header"] = True
    if above:
        features["columnHeader"] = above
    if before:
        features["rowHeader"] = before
    return features
