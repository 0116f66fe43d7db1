"""Name-value facts, whatever their markup."""

from sitemodel.page.facts.cells import cell_pairs
from sitemodel.page.facts.colons import colon_pairs
from sitemodel.page.facts.definitions import definition_claims
from sitemodel.page.facts.spans import span_pairs
from sitemodel.page.scan import Scan
from sitemodel.tree import Kind, Node


def find_facts(scan: Scan, tables: list[Node]) -> list[Node]:
    """A claim for each fact and each definition. The more explicit markup has the first say."""
    taken = bytearray(len(scan.text))
    for claim in tables:
        if claim.kind is Kind.TABLE:
            _take(taken, claim.start, claim.end)
    claims = [pair.claim(scan, leaf=False) for pair in cell_pairs(scan, tables)]
    for runs, found in definition_claims(scan):
        _take(taken, runs.start, runs.stop)
        claims += found
    for pair, leaf in list(colon_pairs(scan, taken)):
        _take(taken, pair.start, pair.end)
        claims.append(pair.claim(scan, leaf))
    for pair in span_pairs(scan, taken):
        _take(taken, pair.start, pair.end)
        claims.append(pair.claim(scan))
    return claims


def _take(taken: bytearray, start: int, end: int) -> None:
    taken[start:end] = b"\1" * (end - start)
