"""Data tables, told from layout tables (site-model paper, section 6)."""

from sitemodel.page.flags import TABLE
from sitemodel.page.scan import Scan
from sitemodel.page.tables.claims import table_claims
from sitemodel.page.tables.grid import TABLE_ROLES, Row, lay_out, role_of
from sitemodel.page.tables.headers import find_headers
from sitemodel.page.tables.purpose import holds_data, may_hold_data
from sitemodel.page.tables.wording import COLONS, opening_text
from sitemodel.tree import Node


def find_tables(scan: Scan) -> list[Node]:
    """Claims for each data table, its rows and its cells. A nested table is judged on its own."""
    claims: list[Node] = []
    for table in _tables(scan):
        if not may_hold_data(scan, table):
            continue
        rows = lay_out(scan, table)
        if worded := _read_texts(scan, rows):
            headers = find_headers(scan, worded)
            if holds_data(scan, table, worded, headers):
                claims += table_claims(scan, table, rows, headers)
    return claims


def _tables(scan: Scan) -> list[int]:
    tabular: list[int] = (scan.array("flags") & TABLE).nonzero()[0].tolist()
    aria = (e for e in tabular if "role" in scan.attrs[e] and role_of(scan, e) in TABLE_ROLES)
    return sorted({*scan.by_tag.get("table", ()), *aria})


def _read_texts(scan: Scan, rows: list[Row]) -> list[Row]:
    """Fill in each cell's text, and return the rows without the cells that hold a mere colon."""
    for row in rows:
        for cell in row:
            cell.text = opening_text(scan, cell.element)
    worded = ([cell for cell in row if cell.text not in COLONS] for row in rows)
    return [row for row in worded if row]
