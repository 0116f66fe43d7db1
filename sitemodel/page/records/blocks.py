"""Which lines head a block of stories, and how far each block reaches."""

from dataclasses import dataclass

import numpy as np

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.forest import Matrix
from sitemodel.page.records import wording
from sitemodel.page.records.anchors import Anchors
from sitemodel.page.records.groups import Floats, Groups
from sitemodel.page.records.outline import Ints, next_marked
from sitemodel.page.records.pieces import Pieces
from sitemodel.page.records.stories import Stories
from sitemodel.page.records.traits import Judge, stack, table
from sitemodel.page.scan import totals
from sitemodel.urls import path_of

_LONGEST_HEADING = 110
_LONGEST_STRIDE = 12
_FARTHEST = 40
_VOTE = 0.5
_HEADING_ODDS = -0.3


@dataclass(slots=True, eq=False)
class Block:
    first: int
    end: int
    """Its heading is the pieces `range(first, end)`."""
    element: int
    stories: range


def find_blocks(pieces: Pieces, anchors: Anchors, stories: Stories, judge: Judge) -> list[Block]:
    next_story = np.minimum(stories.before[:-1], len(stories.first) - 1)
    distance = stories.first[next_story] - pieces.index
    placed = (distance > 0) & (distance <= _FARTHEST) & (stories.ahead >= stories.back)
    fitting = (pieces.line_width <= _LONGEST_HEADING) & (pieces.width > pieces.letters.digits + 1)
    fitting &= pieces.own_hints & h.SCREEN_READER == 0
    fitting &= pieces.letters.digits < wording.DIGITS_OF_A_DATE
    # The controls of a carousel stand where a heading would.
    fitting &= (pieces.level > 0) | (pieces.flags & f.BUTTON == 0) & (pieces.word != wording.STEP)
    rows = (stories.spare & placed & fitting).nonzero()[0]
    if not len(rows):
        return []
    scope = pieces.outline.ancestor(pieces.owner[rows], stories.ahead[rows])
    style = pieces.style.among(rows)
    features = _features(pieces, anchors, stories, rows, scope, style)
    odds = judge("heading", stack(stories.traits.take(rows, axis=1), features), rows)
    odds = style.vote(odds, _VOTE)
    likely = odds > _HEADING_ODDS
    if not likely.any():
        return []
    blocks = _reach(pieces, stories, rows[likely], odds[likely], scope[likely])
    return [block for block in blocks if not _is_page_title(pieces, block, len(stories.first))]


def _is_page_title(pieces: Pieces, block: Block, stories: int) -> bool:
    """Whether a heading over most of a section's stories does the work of the page's `h1`."""
    scan = pieces.scan
    if 2 * len(block.stories) <= stories or pieces.is_small or path_of(scan.url) == "/":
        return False
    if "h1" in scan.by_tag:
        return bool(pieces.flags[block.first] & f.H1)
    title = scan.title.casefold()
    words = pieces.text_between(block.first, block.end).casefold().split()
    return 2 * sum(word in title for word in words) >= len(words)


def _features(
    pieces: Pieces, anchors: Anchors, stories: Stories, rows: Ints, scope: Ints, style: Groups
) -> Matrix:
    """`scope` is the element that each piece shares with the next title."""
    story, start, depth = stories.before[rows], pieces.first_in[scope], stories.ahead[rows]
    title, target, level = stories.first[story], anchors.target[rows], pieces.level[rows]
    below = stories.before[pieces.end_in[scope]] - story
    gap, type_ = Groups(story), pieces.type.among(rows)
    headings, widths = totals(pieces.level > 0), totals(pieces.width)
    opens = (rows == start) & (below > 1)
    titular = pieces.line_hints[rows] & (h.TITLE | h.HEADER) > 0
    merit = (level > 0) * 2 + titular + opens * 2 + (below > 1) * 2
    stride = _strides(style, story, len(stories.first))
    voted = table(stride, opens, below > 1, np.minimum(title - rows, 8), merit)
    return stack(
        voted,
        style.means(voted),
        type_.means(voted),
        table(
            widths[title] - widths[rows + 1],
            headings[title] - headings[rows + 1],
            rows - start,
            headings[rows] - headings[start],
            below,
            story - stories.before[start],
            below / len(stories.first),
            story,
            depth - stories.back[rows],
            pieces.outline.depth[pieces.owner[rows]] - depth,
            pieces.outline.depth[pieces.owner[title]] - depth,
            level - pieces.level[title],
            merit - gap.max(merit),
            gap.sum(level > 0),
            target == stories.target[story],
            pieces.linked[rows] & (target == 0),
            style.size / pieces.style.size[rows],
            type_.size / pieces.type.size[title],
            _names_page(pieces, rows),
            np.bincount(anchors.link_targets, minlength=len(anchors.urls))[target] * (target > 0),
            (pieces.end_in[scope] - rows) / below,
            pieces.images_before[title] - pieces.images_before[rows],
        ),
    )


def _strides(style: Groups, story: Ints, stories: int) -> Ints:
    """How many stories pass before the next piece in the same style: one, after a kicker."""
    order = style.number.argsort(kind="stable")
    same = style.number[order[1:]] == style.number[order[:-1]]
    until = np.full(len(story), stories)
    until[order[:-1][same]] = story[order[1:][same]]
    strides: Ints = np.minimum(until - story, _LONGEST_STRIDE)
    return strides


def _names_page(pieces: Pieces, rows: Ints) -> Floats:
    """How much of the page's title, and of the end of its address, each piece repeats."""
    title = pieces.scan.title[:200].lower()
    slug = pieces.scan.url.rstrip("/").rpartition("/")[2].replace("-", " ")
    texts = [pieces.text[row].lower() for row in rows.tolist()]
    return np.array(
        [(text in title) * len(text) / (len(title) + 1) + (text == slug) for text in texts]
    )


def _reach(pieces: Pieces, stories: Stories, rows: Ints, odds: Floats, scope: Ints) -> list[Block]:
    """A block fills the element that its heading shares with its first story, up to the next."""
    story = stories.before[rows]
    stop = stories.before[np.minimum(pieces.end_in[scope], next_marked(pieces.barrier)[rows])]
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
