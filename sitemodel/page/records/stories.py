"""Which links lead to stories, and which of their pieces is the title."""

from dataclasses import dataclass

import numpy as np

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.forest import Matrix
from sitemodel.page.records import wording
from sitemodel.page.records.addresses import address_features
from sitemodel.page.records.anchors import Anchors
from sitemodel.page.records.groups import Floats, Groups
from sitemodel.page.records.outline import Bools, Ints
from sitemodel.page.records.pieces import Pieces
from sitemodel.page.records.plain import CERTAIN, plain_titles, signs_of_a_manual
from sitemodel.page.records.signposts import is_no_story
from sitemodel.page.records.traits import Judge, stack, table, traits_of
from sitemodel.page.scan import totals

_STORY_VOTE = 0.3
_TITLE_VOTE = 0.3
_STORY_ODDS = -0.6
_SHORTEST_TITLE = 3
_LONG_PIECE = 20
_PROSE_WIDTH = 60
_MOST_STEPS = 4
_STEPS = ("prev", "next", "up")


@dataclass(frozen=True, slots=True)
class Stories:
    """The placements of stories, in page order, and how each piece lies among them."""

    first: Ints
    end: Ints
    """A placement's title is the pieces `range(first, end)`."""
    target: Ints
    before: Ints
    """For each piece, how many titles begin before it, and last of all their number."""
    in_title: Bools
    spare: Bools
    """Whether each piece is free to be a field or a heading."""
    back: Ints
    ahead: Ints
    """For each piece, the depth that it shares with the title before it, and after it."""
    traits: Matrix

    def count_in(self, pieces: Pieces, elements: Ints) -> Ints:
        return self.before[pieces.end_in[elements]] - self.before[pieces.first_in[elements]]


def find_stories(pieces: Pieces, anchors: Anchors, judge: Judge) -> Stories | None:
    target = anchors.target * ~_in_prose(pieces)
    candidates = (target * (pieces.width >= _SHORTEST_TITLE)).nonzero()[0]
    if not len(candidates):
        return None
    traits, plain = traits_of(pieces), plain_titles(pieces, target, anchors.urls) * CERTAIN
    marked = (pieces.level > 0) * 2 + (pieces.line_hints & h.TITLE > 0)
    prominence = np.minimum(pieces.width, 120) * (1 + marked) / np.sqrt(pieces.same_text.size)
    leads = candidates[Groups(target[candidates]).best((prominence + plain * 100)[candidates])]
    type_ = pieces.type.among(leads)
    features = stack(traits.take(leads, axis=1), _story_features(pieces, anchors, leads, type_))
    odds = type_.vote(judge("story", features, leads), _STORY_VOTE) + plain[leads]
    likely = leads[(odds > _STORY_ODDS) & ~_steps(pieces, anchors, leads)]
    here = pieces.scan.url.lower().partition("//")[2]
    found = [n for n in target[likely].tolist() if not is_no_story(anchors.urls[n], here)]
    if not found:
        return None

    is_story = np.zeros(len(anchors.urls), np.bool_)
    is_story[found] = True
    rows = is_story[target].nonzero()[0]
    odds, rivalled = np.ones(len(rows)), Groups(target[rows]).size > 1
    if len(asked := rows[rivalled]):
        type_ = pieces.type.among(asked)
        rivalry = _title_features(pieces, anchors, asked, prominence[asked], type_)
        answers = judge("title", stack(traits.take(asked, axis=1), rivalry), asked)
        odds[rivalled] = type_.vote(answers, _TITLE_VOTE) + plain[asked]
    first, end = _titles(pieces, anchors, rows, odds)
    return _stories(pieces, first, end, target[first], traits)


def _in_prose(pieces: Pieces) -> Bools:
    """Links in the middle of a sentence."""
    inside = pieces.letters.first == wording.LOWER_CASE
    unfinished = ~pieces.linked & (pieces.letters.last <= 0) & (pieces.letters.digits == 0)
    inside[1:] |= unfinished[:-1] & (pieces.line_start[1:] < pieces.index[1:])
    found: Bools = inside & pieces.linked & (pieces.plain_width > _PROSE_WIDTH)
    return found


def _steps(pieces: Pieces, anchors: Anchors, leads: Ints) -> Bools:
    """Links that only turn the page, of which there are no more than a pair or two."""
    links = anchors.link[leads]
    steps = np.zeros(len(leads), np.bool_)
    for n in (pieces.type.size[leads] <= _MOST_STEPS).nonzero()[0].tolist():
        lead, link = int(leads[n]), int(links[n])
        opening = min(int(pieces.first_in[link]), lead)
        if pieces.word[opening] == wording.STEP:
            word, _, rest = pieces.text[opening].partition(" ")
            steps[n] = word.endswith(":") or (opening < lead and " " not in rest)
        steps[n] |= pieces.scan.attrs[link].get("rel") in _STEPS
    return steps | (pieces.line_hints[leads] & h.STEP > 0) & (pieces.type.size[leads] <= 2)


def _story_features(pieces: Pieces, anchors: Anchors, leads: Ints, type_: Groups) -> Matrix:
    scan, target, link = pieces.scan, anchors.target[leads], anchors.link[leads]
    width = np.minimum(pieces.width[leads], 100)
    images, links = pieces.images, anchors.links
    pictured = images.searchsorted(scan.array("after")[links]) > images.searchsorted(links)
    urls = [anchors.urls[number] for number in target.tolist()]
    return stack(
        address_features(urls, scan.url, width, type_),
        table(
            np.full(len(leads), signs_of_a_manual(scan)),
            type_.size,
            type_.mean(width),
            anchors.bond[leads],
            pieces.size[link],
            pieces.first_in[link] - leads,
            np.bincount(anchors.target, pieces.width)[target],
            np.bincount(anchors.link_targets)[target],
            np.bincount(anchors.link_targets, pictured)[target],
            width.cumsum() / width.sum(),
        ),
    )


def _title_features(
    pieces: Pieces, anchors: Anchors, rows: Ints, prominence: Floats, type_: Groups
) -> Matrix:
    """Each piece beside its rivals: those of its link, and those that lead to the same story."""
    target, width, level = anchors.target[rows], pieces.width[rows], pieces.level[rows]
    story, link, visit = Groups(target), _stretches(anchors.link[rows]), _stretches(target)
    link_start = link.number.searchsorted(link.number)
    place, longs = np.arange(len(rows)) - link_start, totals(width >= _LONG_PIECE)[:-1]
    leading = prominence / visit.max(prominence)
    return table(
        story.size,
        link.size,
        place,
        link.size - place,
        longs - longs[link_start],
        longs - longs[visit.number.searchsorted(visit.number)],
        width / link.max(width),
        leading,
        prominence / story.max(prominence),
        type_.mean(leading),
        level - visit.max(level),
    )


def _stretches(values: Ints) -> Groups:
    """Neighbours with the same value."""
    return Groups(totals(values[1:] != values[:-1]))


def _titles(pieces: Pieces, anchors: Anchors, rows: Ints, odds: Floats) -> tuple[Ints, Ints]:
    """The best title of each visit to a story. A visit without a likely one is a "Read more"."""
    target, likely = anchors.target[rows], odds > 0
    likely[Groups(target).best(odds)] = True
    rows, odds, target = rows[likely], odds[likely], target[likely]
    # The heading of something else between two titles makes them two placements.
    headings = ((pieces.level > 0) & (anchors.target == 0)).cumsum()[rows]
    best = _stretches(target + headings * len(anchors.urls)).best(odds)

    # A title goes on over likely neighbours in the same link.
    kinds = pieces.line.number, pieces.owner, pieces.style.number, pieces.same_text.number
    alike = np.array((anchors.link, *kinds))[:, rows]
    link, line, owner, style, text = alike[:, 1:] == alike[:, :-1]
    joins = (rows[1:] - rows[:-1] == 1) & link & (line | owner) & ~text
    # Two long pieces in different styles are a title and its summary.
    short = pieces.width[rows] <= _LONG_PIECE
    stretch = totals(~(joins & (short[1:] | short[:-1] | style)))
    first, end = stretch.searchsorted(stretch[best]), stretch.searchsorted(stretch[best], "right")
    return rows[first], rows[end - 1] + 1


def _stories(pieces: Pieces, first: Ints, end: Ints, target: Ints, traits: Matrix) -> Stories:
    before = first.searchsorted(np.arange(pieces.count + 1))
    in_title = before[1:] > end.searchsorted(pieces.index, "right")
    spare = pieces.usable & ~in_title
    if len(pieces.scan.by_tag.get("h1", ())) == 1:
        spare &= pieces.flags & f.H1 == 0  # The page's own title is no field and heads no block.
    back, ahead = pieces.depth_shared_before(in_title), pieces.depth_shared_after(in_title)
    return Stories(first, end, target, before, in_title, spare, back, ahead, traits)
