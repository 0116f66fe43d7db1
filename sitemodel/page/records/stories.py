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
from sitemodel.page.records.outline import Bools, Ints, totals
from sitemodel.page.records.pieces import Judge, Pieces, stack, table
from sitemodel.page.scan import Scan

_STORY_VOTE = 0.4
_TITLE_VOTE = 0.3
_STORY_ODDS = -0.3
_SHORTEST_TITLE = 3
_NEIGHBOURS = 3
_MENU_WIDTH = 20
_PLAIN_EVIDENCE = 12.0
_PROSE_WIDTH = 60


@dataclass(frozen=True, slots=True)
class Stories:
    """One entry for each placement of a story, in page order."""

    first: Ints
    end: Ints
    """Its title is the pieces `range(first, end)`."""
    target: Ints
    before: Ints
    """For each piece, how many titles begin before it, and last of all their number."""
    in_title: Bools
    back: Ints
    ahead: Ints
    """For each piece, the depth that it shares with the title before it, and after it."""

    def count_in(self, pieces: Pieces, elements: Ints) -> Ints:
        return self.before[pieces.end_in[elements]] - self.before[pieces.first_in[elements]]


def find_stories(pieces: Pieces, anchors: Anchors, usable: Bools, judge: Judge) -> Stories | None:
    """The placements whose titles are among the `usable` pieces."""
    usable = usable & ~_in_prose(pieces)
    candidates = (usable & (anchors.target > 0) & ~_is_signpost(pieces)).nonzero()[0]
    if not len(candidates):
        return None
    marked = (pieces.level > 0) * 2 + (pieces.line_hints & h.TITLE > 0)
    prominence = np.minimum(pieces.width, 120) * (1 + marked) / pieces.same_text.size**0.5
    plain = _plain_titles(pieces, anchors) * _PLAIN_EVIDENCE
    ranking = prominence[candidates] + plain[candidates] * 100
    leads = candidates[anchors.same_target.among(candidates).best(ranking)]
    odds = judge("story", _story_features(pieces, anchors, leads), leads)
    odds = pieces.type.among(leads).vote(odds, _STORY_VOTE) + plain[leads]
    found = [lead for lead in leads[odds > _STORY_ODDS].tolist() if not _is_step(pieces, lead)]
    if not found:
        return None
    is_story = np.zeros(len(anchors.urls), np.bool_)
    is_story[anchors.target[found]] = True
    rows = (usable & is_story[anchors.target]).nonzero()[0]
    odds = judge("title", _title_features(pieces, anchors, rows, prominence[rows]), rows)
    odds = pieces.type.among(rows).vote(odds, _TITLE_VOTE) + plain[rows]
    return _placements(pieces, anchors, rows, odds)


def _is_signpost(pieces: Pieces) -> Bools:
    """Text too short for a title, above all in a menu. Leaving it out saves most of the work."""
    in_menu = pieces.flags & (f.NAV | f.FOOTER) | pieces.around & (h.NAV | h.MENU | h.FOOTER) > 0
    brief = (pieces.letters.words < 3) & (pieces.width < _MENU_WIDTH) & (pieces.level == 0)
    return (pieces.width < _SHORTEST_TITLE) | in_menu & brief


def _plain_titles(pieces: Pieces, anchors: Anchors) -> Bools:
    """On a small page, a linked heading over a line of text is a title, however short it is."""
    plain = np.zeros(pieces.count, np.bool_)
    if pieces.is_small:
        target, level = anchors.target, pieces.level
        plain[:-1] = (level[:-1] > 0) & (level[1:] == 0) & (pieces.letters.words[1:] >= 2)
        plain[:-1] &= (target[:-1] > 0) & ((target[1:] == 0) | (target[1:] == target[:-1]))
        plain &= (pieces.flags & (f.NAV | f.FOOTER) == 0) & (pieces.line.size == 1)
        plain &= pieces.type.mean(plain) * np.minimum(pieces.type.size, 2) > 1
        # A linked heading over a lesser one heads a block.
        plain &= level <= level[target > 0].min(initial=6, where=level[target > 0] > 0)
    return plain


def _is_step(pieces: Pieces, piece: int) -> bool:
    """Whether a link only turns the page."""
    if pieces.word[piece] == wording.STEP and ":" in pieces.text[piece].partition(" ")[0]:
        return True
    return pieces.scan.attrs[pieces.link[piece]].get("rel") in ("prev", "next", "up")


def _in_prose(pieces: Pieces) -> Bools:
    """Links in the middle of a sentence."""
    last = np.maximum(pieces.index - 1, 0)
    follows_words = (pieces.line_start < pieces.index) & ~pieces.linked[last]
    follows_words &= (pieces.letters.last[last] <= 0) & (pieces.letters.digits[last] == 0)
    lower_case = pieces.letters.first == wording.LOWER_CASE
    return pieces.linked & (pieces.plain_width > _PROSE_WIDTH) & (follows_words | lower_case)


def _story_features(pieces: Pieces, anchors: Anchors, leads: Ints) -> Matrix:
    scan, target, link = pieces.scan, anchors.target[leads], anchors.link[leads]
    width, type_ = np.minimum(pieces.width[leads], 100), pieces.type.among(leads)
    images, links = pieces.image_elements, anchors.links
    pictured = images.searchsorted(scan.array("after")[links]) > images.searchsorted(links)
    sums, index = totals(width), np.arange(len(leads))
    low, high = np.maximum(index - _NEIGHBOURS, 0), np.minimum(index + _NEIGHBOURS + 1, len(leads))
    # A heading that borrows a link is no story if its card has a linked one already.
    borrowed, owner = anchors.bond[leads] > 0, pieces.owner[leads]
    with_title = pieces.depth_shared_before(pieces.linked & (pieces.level > 0))[leads]
    fragments = np.array(["#" in (scan.attrs[e].get("href") or "") for e in link.tolist()])
    urls = [anchors.urls[number] for number in target.tolist()]
    return stack(
        pieces.features.take(leads, axis=1),
        address_features(urls, scan.url, width, type_),
        table(
            type_.mean(fragments),
            np.full(len(leads), _is_manual(scan)),
            type_.size,
            type_.mean(width),
            anchors.bond[leads],
            pieces.size_of(pieces.outline.ancestor(owner, with_title)) * borrowed,
            pieces.size_of(link),
            pieces.first_in[link] - leads,
            np.bincount(anchors.target, pieces.width)[target],
            np.bincount(anchors.link_targets)[target],
            np.bincount(anchors.link_targets, pictured)[target],
            (sums[index] - sums[low]) / np.maximum(index - low, 1),
            (sums[high] - sums[index + 1]) / np.maximum(high - index - 1, 1),
            sums[:-1] / sums[-1],
        ),
    )


def _is_manual(scan: Scan) -> int:
    """How many signs there are that a page is part of a book."""
    ordered = any(link.get("rel") in ("up", "contents", "made") for link in scan.rels)
    return ordered + any(tag in scan.by_tag for tag in ("code", "pre", "kbd", "var"))


def _title_features(pieces: Pieces, anchors: Anchors, rows: Ints, prominence: Floats) -> Matrix:
    target, width, level = anchors.target[rows], pieces.width[rows], pieces.level[rows]
    story, link, visit = Groups(target), Groups(anchors.link[rows]), _visits(target)
    titular = pieces.own_hints[rows] & h.TITLE > 0
    bold = pieces.flags[rows] & (f.BOLD | f.LARGE) > 0
    index = np.arange(len(rows))
    place = index + link.max(-index)
    long = width >= 25
    longs = totals(long)
    leading = prominence / visit.max(prominence)
    return stack(
        pieces.features.take(rows, axis=1),
        table(
            anchors.bond[rows],
            story.size,
            visit.size,
            link.size,
            place,
            link.size - place,
            longs[:-1] + link.max(-longs[:-1]),
            longs[:-1] + visit.max(-longs[:-1]),
            width / link.max(width),
            width / visit.max(width),
            width / story.max(width),
            leading,
            prominence / story.max(prominence),
            pieces.type.among(rows).mean(leading),
            level - visit.max(level),
            titular - visit.max(titular),
            bold - visit.max(bold),
            visit.sum(level > 0),
            pieces.same_text.size[rows] / story.size,
        ),
    )


def _visits(targets: Ints) -> Groups:
    """Stretches of pieces that lead to one story, with no other story between them."""
    return Groups(totals(targets[1:] != targets[:-1]))


def _placements(pieces: Pieces, anchors: Anchors, rows: Ints, odds: Floats) -> Stories:
    """The best title of each visit. A later visit without a likely title is a "Read more"."""
    target = anchors.target[rows]
    likely = odds > 0
    likely[Groups(target).best(odds)] = True
    rows, odds, target = rows[likely], odds[likely], target[likely]
    # A heading of something else between two titles makes them two placements.
    headings = totals((pieces.level > 0) & (anchors.target == 0))[rows]
    best = _visits(target + headings * len(anchors.urls)).best(odds)

    # A title goes on over likely neighbours in the same link.
    link, line, owner = anchors.link[rows], pieces.line.number[rows], pieces.owner[rows]
    joins = (rows[1:] == rows[:-1] + 1) & (link[1:] == link[:-1])
    joins &= (line[1:] == line[:-1]) | (owner[1:] == owner[:-1])
    # Two long pieces in different styles are a title and its summary.
    long, style = pieces.width[rows] > _MENU_WIDTH, pieces.style.number[rows]
    joins &= ~(long[1:] & long[:-1]) | (style[1:] == style[:-1])
    text = pieces.same_text.number[rows]
    stretch = totals(~joins | (text[1:] == text[:-1]))
    first = rows[stretch.searchsorted(stretch[best])]
    end = rows[stretch.searchsorted(stretch[best], "right") - 1] + 1

    begins = np.bincount(first, minlength=pieces.count + 1)
    in_title = (begins - np.bincount(end, minlength=pieces.count + 1)).cumsum()[:-1] > 0
    back, ahead = pieces.depth_shared_before(in_title), pieces.depth_shared_after(in_title)
    return Stories(first, end, target[best], totals(begins[:-1]), in_title, back, ahead)
