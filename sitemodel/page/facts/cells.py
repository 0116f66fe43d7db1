"""The facts in name-value tables."""

from sitemodel.page.facts.contacts import contact_in
from sitemodel.page.facts.pairs import MAX_VALUE_LENGTH, Pair
from sitemodel.page.scan import Scan
from sitemodel.page.tables.claims import NAMED_BY
from sitemodel.page.tables.looks import holds, length
from sitemodel.page.tables.wording import COLONS, has_digit, shown_text, without_colon
from sitemodel.tree import Kind, Node

MAX_CELL_VALUE_LENGTH = 2 * MAX_VALUE_LENGTH
"""A header vouches for a longer value than a colon does."""


def cell_pairs(scan: Scan, tables: list[Node]) -> list[Pair]:
    """`tables` holds each table's claim and then its cells, before any table nested in it."""
    pairs: list[Pair] = []
    named_by = last_name = ""
    for claim in tables:
        if claim.kind is not Kind.TABLE and not named_by:
            continue
        features = claim.features or {}
        if claim.kind is Kind.TABLE:
            named_by, last_name = str(features.get(NAMED_BY, "")), ""
        elif "header" in features:
            last_name = ""
        elif isinstance(headers := features.get(named_by), list) and _is_value(scan, claim):
            name, value = without_colon(str(headers[-1])), shown_text(scan, claim.start, claim.end)
            if value.startswith(COLONS):  # The colon may open the value's cell.
                value = value[1:].lstrip()
            # "Fax 0100 201" names itself, beside its own label or a line of an address.
            if (contact := contact_in(value)) and (contact[0] == name or has_digit(name)):
                name, value = contact
            if name and name == last_name:  # A header that spans several cells.
                pairs[-1].values.append(value)
            elif name:
                pairs.append(Pair(name, [value], claim.start, claim.end, leaf=False))
                last_name = name
    return pairs


def _is_value(scan: Scan, cell: Node) -> bool:
    return (
        length(scan, cell.element) <= MAX_CELL_VALUE_LENGTH
        and not holds(scan, cell.element, "table")
        and scan.text_of(cell.element) not in COLONS
    )
