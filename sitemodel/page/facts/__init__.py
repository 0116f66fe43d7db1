"""Name-value facts, whatever their markup."""

from bisect import bisect_left
from collections.abc import Iterable

from sitemodel.page.facts.cells import cell_pairs
from sitemodel.page.facts.colons import colon_pairs
from sitemodel.page.facts.definitions import definition_claims
from sitemodel.page.facts.pairs import Pair
from sitemodel.page.facts.sheets import sheet_pairs
from sitemodel.page.facts.spans import span_pairs
from sitemodel.page.flags import HIDDEN
from sitemodel.page.scan import Scan
from sitemodel.tree import Kind, Node


def find_facts(scan: Scan, tables: list[Node]) -> list[Node]:
    """A claim for each fact and each definition. The more explicit markup has the first say."""
    claims: list[Node] = []
    taken = bytearray(len(scan.text))
    for cell in tables:
        if cell.features and "header" in cell.features:
            _take(taken, cell.start, cell.end)
    _accept(scan, cell_pairs(scan, tables), claims, taken)
    in_tables = len(claims)
    for runs, found in definition_claims(scan):
        _take(taken, runs.start, runs.stop)
        claims += found
    _accept(scan, colon_pairs(scan, taken), claims, taken)
    _accept(scan, span_pairs(scan, taken), claims, taken)
    _take_tables(taken, tables)
    _accept(scan, sheet_pairs(scan, taken), claims, taken)
    _show_folded(scan, claims[in_tables:])
    return claims


def _show_folded(scan: Scan, claims: list[Node]) -> None:
    """Hidden text is not in the tree, so the facts of a folded tab hang on the text before it."""
    flags, owner = scan.flags, scan.owner
    if folded := [claim for claim in claims if flags[owner[claim.start]] & HIDDEN]:
        shown = [run for run, element in enumerate(owner) if not flags[element] & HIDDEN] or [0]
        for claim in folded:
            claim.start = claim.end = shown[max(bisect_left(shown, claim.start) - 1, 0)]


def _accept(scan: Scan, pairs: Iterable[Pair], claims: list[Node], taken: bytearray) -> None:
    for pair in pairs:
        _take(taken, pair.start, pair.end)
        claims.append(pair.claim(scan))


def _take_tables(taken: bytearray, tables: list[Node]) -> None:
    """The rows of a data table have had their reading."""
    done = 0
    for table in tables:
        if table.kind is Kind.TABLE and table.end > done:
            _take(taken, table.start, table.end)
            done = table.end


def _take(taken: bytearray, start: int, end: int) -> None:
    taken[start:end] = b"\1" * (end - start)
