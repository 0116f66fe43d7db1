"""Cards, their fields, and the headed blocks that hold them.

The text is cut into pieces, and small forests answer five questions in turn: which links are
stories, which piece is each one's title, its summary, its byline, and which pieces head a block.
"""

import numpy as np

from sitemodel.page import flags as f
from sitemodel.page.forest import Matrix, load_forest
from sitemodel.page.records.anchors import Anchors
from sitemodel.page.records.blocks import find_blocks
from sitemodel.page.records.cards import Cards
from sitemodel.page.records.claims import write_claims
from sitemodel.page.records.fields import find_fields
from sitemodel.page.records.groups import Floats
from sitemodel.page.records.outline import Bools, Ints
from sitemodel.page.records.pieces import Pieces
from sitemodel.page.records.stories import find_stories
from sitemodel.page.records.traits import Judge
from sitemodel.page.scan import Scan
from sitemodel.tree import Node
from sitemodel.urls import site_of

_OWN_ROLES = ("title", "standfirst", "body")
_LISTING_TITLES = 4
_LISTING_LENGTH = 700
"""A main text with so many linked headings, and less than so much text to each, is a listing."""


def find_records(scan: Scan, main: Node | None, roles: dict[int, str]) -> list[Node]:
    """A claim for each record and each block of records. Their fields are marked in `roles`."""
    if not scan.text or not scan.targets:
        return []
    own = _own_runs(scan, roles) if main and not _is_listing(scan, main) else None
    pieces = Pieces(scan, own)
    cards = find_cards(pieces, Anchors(pieces), _ask_forest)
    return write_claims(cards, roles) if cards else []


def find_cards(pieces: Pieces, anchors: Anchors, judge: Judge) -> Cards | None:
    """Training passes a judge that notes the questions."""
    stories = find_stories(pieces, anchors, judge)
    if not stories:
        return None
    fields = find_fields(pieces, anchors, stories, judge)
    blocks = find_blocks(pieces, anchors, stories, judge)
    fields.yield_to([block.first for block in blocks])
    return Cards(pieces, anchors, stories, fields, blocks)


def _ask_forest(question: str, features: Matrix, _pieces: Ints) -> Floats:
    return load_forest(f"records-{question}").score(features)


def _own_runs(scan: Scan, roles: dict[int, str]) -> Bools:
    """The runs of the article's own lines."""
    marked = np.zeros(len(scan.text), np.bool_)
    marked[[run for run, role in roles.items() if role in _OWN_ROLES]] = True
    lines = scan.array("lines")
    return marked[lines[:-1]].repeat(lines[1:] - lines[:-1])


def _is_listing(scan: Scan, main: Node) -> bool:
    """Whether the main text is rather a list of headlines, which must not be lost to it."""
    links = scan.array("link")[main.start : main.end]
    flags = scan.array("flags")[scan.array("owner")[main.start : main.end]]
    headed = set(links[flags & (f.HEADING | f.LINK) == f.HEADING | f.LINK].tolist())
    targets = {scan.targets[link] for link in headed} - {"", scan.url}
    titles = sum(site_of(target) == site_of(scan.url) for target in targets)
    length = scan.offset[main.end] - scan.offset[main.start]
    return titles >= _LISTING_TITLES and length < titles * _LISTING_LENGTH
