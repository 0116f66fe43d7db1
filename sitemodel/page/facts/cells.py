"""The facts in name-value tables."""

from sitemodel.page.facts.pairs import MAX_VALUE_LENGTH, Pair
from sitemodel.page.scan import Scan
from sitemodel.page.tables.claims import NAME_VALUE
from sitemodel.page.tables.wording import shown_text, without_colon
from sitemodel.tree import Kind, Node

MAX_CELL_VALUE_LENGTH = 2 * MAX_VALUE_LENGTH
"""A header vouches for a longer value than a colon does."""


def cell_pairs(scan: Scan, tables: list[Node]) -> list[Pair]:
    """`tables` holds each table's claim and then its cells, before any table nested in it."""
    pairs: list[Pair] = []
    name_value = False
    name = ""
    for claim in tables:
        features = claim.features or {}
        if claim.kind is Kind.TABLE:
            name_value, name = NAME_VALUE in features, ""
        elif not name_value or claim.kind is not Kind.CELL:
            continue
        elif "header" in features:
            name, values = without_colon(scan.text_of(claim.element)), []
        elif (
            name and _is_value(scan, claim) and isinstance(side := features.get("rowHeader"), list)
        ):
            # A header that spans rows names several values.
            if not values:
                pairs.append(Pair(without_colon(str(side[-1])), values, claim.start, claim.end))
            if without_colon(str(side[-1])) == pairs[-1].name:
                values.append(shown_text(scan, claim.start, claim.end))
    return [pair for pair in pairs if pair.name]


def _is_value(scan: Scan, cell: Node) -> bool:
    return (
        scan.offset[cell.end] - scan.offset[cell.start] <= MAX_CELL_VALUE_LENGTH
        and "table" not in scan.tag[cell.element : scan.after[cell.element]]
    )
