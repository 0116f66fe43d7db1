"""A scan to its partition tree: finders claim what they know, and repetition fills the rest."""

from collections.abc import Sequence
from functools import partial

from sitemodel.page.facts import find_facts
from sitemodel.page.lexical import related
from sitemodel.page.maintext import find_main_text
from sitemodel.page.menus import find_menus
from sitemodel.page.metadata import Metadata
from sitemodel.page.records import find_records
from sitemodel.page.scan import Scan
from sitemodel.page.structure import build_tree
from sitemodel.page.structure.analyze import Analyzer
from sitemodel.page.tables import find_tables
from sitemodel.tree import Kind, Node


def partition(scan: Scan, metadata: Metadata, chosen: Sequence[Node] = ()) -> tuple[Node, bool]:
    """The tree, and whether it has a main text.

    `chosen` are a user's own claims. Each replaces the claims of its kind that it overlaps.
    """
    if not scan.text and not scan.json_ld:
        return Node(Kind.PAGE), False
    roles: dict[int, str] = {}
    tables = find_tables(scan)
    main = find_main_text(scan, metadata, roles)
    menus = find_menus(scan)
    records = find_records(scan, main, roles)
    if main:
        _keep_apart(records, main)
    facts = find_facts(scan, tables)
    claims = [*([main] if main else []), *records, *tables, *menus, *facts]
    if chosen:
        claims = _overrule(scan, claims, chosen, roles)
    analyzer = Analyzer(partial(related, language=metadata.language))
    has_main_text = any(claim.kind is Kind.MAIN for claim in claims)
    return build_tree(scan, claims, roles, analyzer), has_main_text


def _keep_apart(records: list[Node], main: Node) -> None:
    """No card holds the main text."""
    for card in records:
        if card.kind is Kind.RECORD and card.start <= main.start < main.end <= card.end:
            card.end = main.start if card.start < main.start else main.end


def _overrule(
    scan: Scan, claims: list[Node], chosen: Sequence[Node], roles: dict[int, str]
) -> list[Node]:
    by_run = {(node.kind, run): node for node in chosen for run in range(node.start, node.end)}
    kinds = {node.kind for node in chosen}
    kept = list(chosen)
    for claim in claims:
        runs = range(claim.start, claim.end) if claim.kind in kinds else ()
        rival = next((by_run[claim.kind, run] for run in runs if (claim.kind, run) in by_run), None)
        if rival is None:
            kept.append(claim)
        else:
            rival.features = (claim.features or {}) | (rival.features or {})
            rival.name, rival.target = rival.name or claim.name, rival.target or claim.target
    if Kind.MAIN in kinds:
        for run in [run for run, role in roles.items() if role == "body"]:
            del roles[run]
        roles.update({run: "body" for run in scan.lines if (Kind.MAIN, run) in by_run})
    if Kind.RECORD in kinds:
        records = sorted((n for n in kept if n.kind is Kind.RECORD), key=lambda node: node.start)
        for rank, record in enumerate(records, 1):
            record.features = (record.features or {}) | {"rank": rank}
    return kept
