"""Which lines head a block of stories, and how far each block reaches."""

from dataclasses import dataclass

import numpy as np

from sitemodel.page import hints as h
from sitemodel.page.forest import Matrix
from sitemodel.page.records.anchors import Anchors
from sitemodel.page.records.groups import Floats, Groups
from sitemodel.page.records.outline import Bools, Ints, next_marked, totals
from sitemodel.page.records.pieces import Judge, Pieces, stack, table
from sitemodel.page.records.stories import Stories

_LONGEST_HEADING = 90
_FARTHEST = 40
_VOTE = 0.4
_HEADING_ODDS = -0.8


@dataclass(slots=True)
class Block:
    first: int
    end: int
    """Its heading is the pieces `range(first, end)`."""
    element: int
    stories: range


def find_blocks(
    pieces: Pieces, anchors: Anchors, stories: Stories, usable: Bools, judge: Judge
) -> list[Block]:
    count, passed = len(stories.first), stories.before[:-1]
    ahead = stories.first[np.minimum(passed, count - 1)] - pieces.index
    wordy = (pieces.width <= _LONGEST_HEADING) & (pieces.width > pieces.letters.digits + 1)
    wordy &= pieces.own_hints & h.SCREEN_READER == 0
    rows = (usable & wordy & ~stories.in_title & (ahead > 0) & (ahead <= _FARTHEST)).nonzero()[0]
    if not len(rows):
        return []
    scope = pieces.outline.ancestor(pieces.owner[rows], stories.ahead[rows])
    odds = judge("heading", _features(pieces, anchors, stories, rows, scope), rows)
    odds = pieces.style.among(rows).vote(odds, _VOTE)
    likely = odds > _HEADING_ODDS
    return _reach(pieces, stories, usable, rows[likely], odds[likely], scope[likely])


def _features(
    pieces: Pieces, anchors: Anchors, stories: Stories, rows: Ints, scope: Ints
) -> Matrix:
    story = stories.before[rows]
    title, target, level = stories.first[story], anchors.target[rows], pieces.level[rows]
    start, end = pieces.first_in[scope], pieces.end_in[scope]
    below, above = stories.before[end] - story, story - stories.before[start]
    gap, style, type_ = Groups(story), pieces.style.among(rows), pieces.type.among(rows)
    headings, links, widths = totals(pieces.level > 0), totals(pieces.linked), totals(pieces.width)
    # How many stories pass before the next piece in this style: one after a kicker.
    order = style.number.argsort(kind="stable")
    until = np.full(len(rows), len(stories.first))
    same = style.number[order[1:]] == style.number[order[:-1]]
    until[order[:-1][same]] = story[order[1:][same]]
    stride = np.minimum(until - story, 12)
    opens = (rows == start) & (below > 1)
    titular = pieces.line_hints[rows] & (h.TITLE | h.HEADER) > 0
    merit = (level > 0) * 2 + titular + opens * 2 + (below > 1) * 2
    return stack(
        pieces.features.take(rows, axis=1),
        table(
            title - rows,
            widths[title] - widths[rows + 1],
            headings[title] - headings[rows + 1],
            links[title] - links[rows + 1],
            pieces.images_before[title] - pieces.images_before[rows],
            rows - start,
            headings[rows] - headings[start],
            below,
            above,
            (end - rows) / np.maximum(below, 1),
            below / len(stories.first),
            story,
            (stories.ahead - stories.back)[rows],
            pieces.outline.depth[pieces.owner[rows]] - stories.ahead[rows],
            pieces.outline.depth[pieces.owner[title]] - stories.ahead[rows],
            pieces.level[title],
            level - pieces.level[title],
            level - gap.max(level),
            merit,
            merit - gap.max(merit),
            gap.size,
            target == stories.target[story],
            (target > 0) & (target == stories.target[story - 1]),
            np.bincount(anchors.link_targets, minlength=len(anchors.urls))[target] * (target > 0),
            pieces.type.number[title] == pieces.type.number[stories.first[story - 1]],
            pieces.style.mean(stories.in_title)[rows],
            stride,
            style.mean(stride),
            style.mean(opens),
            style.mean(below > 1),
            style.mean(np.minimum(title - rows, 8)),
            style.size / pieces.style.size[rows],
            type_.mean(stride),
            type_.mean(opens),
            type_.size / pieces.type.size[title],
            _names_page(pieces, rows),
            pieces.linked[rows] & (target == 0),
            gap.sum(level > 0),
            np.full(len(rows), len(pieces.scan.by_tag.get("h1", ()))),
        ),
    )


def _names_page(pieces: Pieces, rows: Ints) -> Floats:
    """How much of the page's title, and of the end of its address, each piece repeats."""
    title = pieces.scan.title[:200].lower()
    slug = pieces.scan.url.rstrip("/").rpartition("/")[2].replace("-", " ")
    texts = [pieces.text[row].lower() for row in rows.tolist()]
    return np.array(
        [(text in title) * len(text) / (len(title) + 1) + (text == slug) for text in texts]
    )


def _reach(
    pieces: Pieces, stories: Stories, usable: Bools, rows: Ints, odds: Floats, scope: Ints
) -> list[Block]:
    """A block fills the element that its heading shares with its first story, up to the next."""
    story = stories.before[rows]
    stop = stories.before[np.minimum(pieces.end_in[scope], next_marked(~usable)[rows])]
    best = Groups.of(zip(story.tolist(), scope.tolist(), strict=True)).best(odds)
    likely, line, style = set(rows.tolist()), pieces.line.number, pieces.style.number
    blocks: list[Block] = []
    open_: list[Block] = []
    for row, element, first, last in np.array((rows, scope, story, stop))[:, best].T.tolist():
        begin, end = row, row + 1
        while begin - 1 in likely and line[begin - 1] == line[row]:
            begin -= 1
        while end in likely and line[end] == line[row]:
            end += 1
        while open_ and (
            open_[-1].stories.stop <= first
            or open_[-1].element == element
            or style[open_[-1].first] == style[begin]
        ):
            closed = open_.pop()
            closed.stories = range(closed.stories.start, min(closed.stories.stop, first))
        open_.append(Block(begin, end, element, range(first, last)))
        blocks.append(open_[-1])
    return [block for block in blocks if block.stories]
