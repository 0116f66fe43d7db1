"""Cards, their fields, and the headed blocks that hold them."""

import numpy as np

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.forest import Matrix, load_forest
from sitemodel.page.records.anchors import Anchors
from sitemodel.page.records.blocks import find_blocks
from sitemodel.page.records.cards import Cards
from sitemodel.page.records.fields import find_fields
from sitemodel.page.records.groups import Floats
from sitemodel.page.records.outline import Ints
from sitemodel.page.records.pieces import Judge, Pieces
from sitemodel.page.records.stories import find_stories
from sitemodel.page.scan import Scan
from sitemodel.tree import Node


def find_records(scan: Scan, main: Node | None, roles: dict[int, str]) -> list[Node]:
    """A claim for each record and each block of records."""
    if not scan.text or not scan.targets:
        return []
    pieces = Pieces(scan)
    return read_records(pieces, Anchors(pieces), roles, _ask_forest)


def read_records(
    pieces: Pieces, anchors: Anchors, roles: dict[int, str], judge: Judge
) -> list[Node]:
    usable = np.ones(pieces.count, np.bool_)
    if roles:
        usable = ~np.isin(pieces.bounds[:-1], [run for run, role in roles.items() if role])
    stories = find_stories(pieces, anchors, usable, judge)
    if not stories:
        return []
    fields = find_fields(pieces, anchors, stories, usable, judge)
    usable &= (pieces.own_hints & h.SCREEN_READER | pieces.flags & f.FOOTER & 0) == 0
    for first, end in (*fields.summaries.values(), *fields.bylines.values()):
        usable[first:end] = False
    blocks = find_blocks(pieces, anchors, stories, usable, judge)
    return Cards(pieces, anchors, stories, fields, blocks).claims(roles)


def _ask_forest(question: str, features: Matrix, _pieces: Ints) -> Floats:
    return load_forest(f"records-{question}").score(features)
