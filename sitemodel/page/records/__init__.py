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
from sitemodel.page.records.outline import Bools, Ints
from sitemodel.page.records.pieces import Judge, Pieces
from sitemodel.page.records.stories import find_stories
from sitemodel.page.scan import Scan
from sitemodel.tree import Node
from sitemodel.urls import site_of

_LISTING_TITLES = 4
_LISTING_WIDTH = 700
"""A main text with this many linked headings, and less than this much text to each, is a list."""


def find_records(scan: Scan, main: Node | None, roles: dict[int, str]) -> list[Node]:
    """A claim for each record and each block of records. Their fields are marked in `roles`."""
    if not scan.text or not scan.targets:
        return []
    pieces = Pieces(scan)
    anchors = Anchors(pieces)
    usable = ~_own_text(pieces, anchors, main, roles)
    return read_records(pieces, anchors, usable, roles, _ask_forest)


def _own_text(pieces: Pieces, anchors: Anchors, main: Node | None, roles: dict[int, str]) -> Bools:
    """The pieces that are the article's own, unless a listing was taken for an article."""
    own = np.zeros(len(pieces.scan.text), np.bool_)
    if not main:
        return own[: pieces.count]
    own[[run for run, role in roles.items() if role in ("title", "standfirst", "body")]] = True
    own = own[pieces.bounds[pieces.line_start]]
    first, end = pieces.bounds.searchsorted((main.start, main.end))
    headings = (pieces.level > 0) & (pieces.plain_width == 0)
    targets = set(anchors.target[first:end][headings[first:end]].tolist()) - {0}
    site = site_of(pieces.scan.url)
    titles = sum(site_of(anchors.urls[target]) == site for target in targets)
    if titles >= _LISTING_TITLES and pieces.width[own].sum() < titles * _LISTING_WIDTH:
        own[:] = False
    return own


def read_records(
    pieces: Pieces, anchors: Anchors, usable: Bools, roles: dict[int, str], judge: Judge
) -> list[Node]:
    """The claims among the `usable` pieces. Training passes a judge that takes notes."""
    stories = find_stories(pieces, anchors, usable, judge)
    if not stories:
        return []
    if len(pieces.scan.by_tag.get("h1", ())) == 1:
        # The page's own title is no field, and heads no block.
        usable = usable & ((pieces.flags & f.H1 == 0) | stories.in_title)
    fields = find_fields(pieces, anchors, stories, usable, judge)
    blocks = find_blocks(pieces, anchors, stories, usable, judge)
    fields.yield_to([(block.first, block.end) for block in blocks])
    return Cards(pieces, anchors, stories, fields, blocks, usable).claims(roles)


def _ask_forest(question: str, features: Matrix, _pieces: Ints) -> Floats:
    return load_forest(f"records-{question}").score(features)
