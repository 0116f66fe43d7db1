"""The summary and the byline that go with each title."""

import re
from dataclasses import dataclass

import numpy as np

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.forest import Matrix
from sitemodel.page.records import wording
from sitemodel.page.records.anchors import Anchors
from sitemodel.page.records.groups import Floats, Groups
from sitemodel.page.records.outline import Bools, Ints
from sitemodel.page.records.pieces import Pieces, Span
from sitemodel.page.records.plain import CERTAIN, plain_summaries
from sitemodel.page.records.stories import Stories
from sitemodel.page.records.traits import Judge, stack, table
from sitemodel.page.scan import totals

_LINES_BEFORE, _LINES_AFTER = 6, 16
_MOST_IN_A_CARD = 6
_VOTE = 0.4
_SUMMARY_ODDS = 0.0
_BYLINE_ODDS = -0.7
_BYLINE_DROP = 3.0
"""A neighbour that is this much less likely than the best piece is no part of the byline."""
_PLAIN_EVIDENCE = 3.0
_SHORTEST_SUMMARY = 8
_PROSE_WIDTH = 60
_LONGEST_BYLINE = 160
_LONGEST_NAME = 40
_CONNECTIVE = 5
_SIGNED = re.compile(r"(?i:(?:posted |written )?by|von|par|por|di|door):? [A-ZÀ-Þ]")
_NO_NAME = h.MEDIA | h.CAPTION | h.DATE | h.TOPIC | h.NOTE | h.BUTTON
_NO_PROSE = h.AUTHOR | h.DATE | h.MORE | h.COMMENT | h.LABEL | h.KICKER


@dataclass(frozen=True, slots=True)
class Fields:
    story: Ints
    """For each piece, the nearest placement."""
    summaries: dict[int, Span]
    bylines: dict[int, Span]
    """By placement."""

    def yield_to(self, headings: list[int]) -> None:
        """Drop each field that turns out to hold a block's heading."""
        for piece, story in zip(headings, self.story[headings].tolist(), strict=True):
            for spans in (self.summaries, self.bylines):
                if story in spans and piece in range(*spans[story]):
                    del spans[story]


def find_fields(pieces: Pieces, anchors: Anchors, stories: Stories, judge: Judge) -> Fields:
    story, depth = nearest_stories(anchors, stories)
    shared = pieces.outline.ancestor(pieces.owner, depth)
    held = stories.count_in(pieces, shared)
    below = pieces.line.number - pieces.line.number[stories.first[story]]
    # What stands before a title belongs to it only inside the card.
    near = (below >= -_LINES_BEFORE * (held <= _MOST_IN_A_CARD)) & (below <= _LINES_AFTER)
    lettered = pieces.width > pieces.letters.digits + 1
    rows = (stories.spare & near & lettered).nonzero()[0]
    if not len(rows):
        return Fields(story, {}, {})
    type_ = pieces.type.among(rows)
    features = stack(
        stories.traits.take(rows, axis=1),
        table(below[rows], held[rows], pieces.size[shared[rows]]),
        _features(pieces, anchors, stories, rows, story[rows], shared[rows], type_),
    )

    def ask(question: str, fitting: Bools) -> Floats:
        asked, odds = rows[fitting], np.full(pieces.count, -np.inf)
        if len(asked):
            answers = judge(question, features.compress(fitting, axis=1), asked)
            odds[asked] = type_.among(fitting).vote(answers, _VOTE)
        return odds

    worded = (pieces.line_width >= _SHORTEST_SUMMARY) & (
        pieces.letters.words + pieces.line.size > 2
    )
    odds = ask("summary", worded[rows])
    odds += CERTAIN * plain_summaries(pieces, stories.in_title, stories.back)
    summaries = _summaries(pieces, story, odds, stories.in_title)
    named = (pieces.width <= _LONGEST_BYLINE) & (odds < 1) & (pieces.word != wording.MORE)
    named &= (pieces.width > 2) | (pieces.word == wording.BY)
    named &= pieces.own_hints & (h.TOPIC | h.KICKER | h.AUTHOR) != h.TOPIC
    named &= pieces.own_hints & (h.LABEL | h.AUTHOR | h.SOURCE | h.META) != h.LABEL
    odds = ask("byline", named[rows])
    odds += _PLAIN_EVIDENCE * _signed(pieces)
    return Fields(story, summaries, _bylines(pieces, story, odds))


def nearest_stories(anchors: Anchors, stories: Stories) -> tuple[Ints, Ints]:
    """For each piece, the title before or after with which it shares more, and at what depth."""
    passed, last = stories.before[1:], len(stories.first) - 1
    before, after = np.maximum(passed - 1, 0), np.minimum(passed, last)
    goes_back = (stories.back >= stories.ahead) | (anchors.target == stories.target[before])
    goes_back &= anchors.target != stories.target[after]
    goes_back = (goes_back | (passed > last)) & (passed > 0)
    return np.where(goes_back, before, after), np.where(goes_back, stories.back, stories.ahead)


def _features(
    pieces: Pieces,
    anchors: Anchors,
    stories: Stories,
    rows: Ints,
    story: Ints,
    shared: Ints,
    type_: Groups,
) -> Matrix:
    title, target, line_width = stories.first[story], anchors.target[rows], pieces.line_width[rows]
    follows, widths, card = rows > title, totals(pieces.width), Groups(story)
    between = np.where(
        follows, widths[rows] - widths[stories.end[story]], widths[title] - widths[rows + 1]
    )
    place = story - stories.before[pieces.first_in[shared]]
    people = np.zeros(len(anchors.urls), np.bool_)
    for number in set(target.tolist()):
        people[number] = not wording.AUTHOR_FOLDERS.isdisjoint(anchors.urls[number].split("/"))
    credited = (
        people[target] | ((pieces.word == wording.BY) | (pieces.own_hints & h.AUTHOR > 0))[rows]
    )
    voted = table(stories.count_in(pieces, shared) == 1, follows, credited)
    return stack(
        type_.means(voted),
        table(
            rows - title,
            between,
            place,
            target == stories.target[story],
            people[target],
            credited - card.max(credited),
            pieces.width[title],
            pieces.level[title],
            pieces.same_text.number[rows] == pieces.same_text.number[title],
            pieces.style.mean(stories.in_title)[rows],
            line_width / card.max(line_width),
            type_.size / pieces.type.size[title],
            type_.size / pieces.type.size[rows],
        ),
    )


def _signed(pieces: Pieces) -> Bools:
    """Pieces such as "By Ada Quill", and short ones whose class names an author or a source."""
    signed: Bools = (pieces.own_hints & (h.AUTHOR | h.SOURCE) > 0) & (
        pieces.own_hints & _NO_NAME == 0
    )
    signed &= (pieces.width < _LONGEST_NAME) & (pieces.letters.digits == 0)
    for at in (pieces.word == wording.BY).nonzero()[0].tolist():
        signed[at] = _SIGNED.match(" ".join(pieces.text[at : at + 3])) is not None
    return signed


def _best(story: Ints, odds: Floats, least: float) -> list[int]:
    """Each placement's likeliest piece, if it is likely enough."""
    likely = (odds > least).nonzero()[0]
    best: list[int] = (
        likely[Groups(story[likely]).best(odds[likely])].tolist() if len(likely) else []
    )
    return best


def _summaries(pieces: Pieces, story: Ints, odds: Floats, in_title: Bools) -> dict[int, Span]:
    """The first of the likely lines around the best piece."""
    if not (best := _best(story, odds, _SUMMARY_ODDS)):
        return {}
    numeric = (pieces.letters.digits * 4 > pieces.width) & ~pieces.linked
    marked = pieces.flags & f.TIME | pieces.own_hints & _NO_PROSE > 0
    apart, stories = (in_title | numeric | marked).tolist(), story.tolist()
    likely, spans = (odds > _SUMMARY_ODDS).tolist(), {}
    for at in best:
        while at and likely[at - 1] and not apart[at - 1] and stories[at - 1] == stories[at]:
            at -= 1
        alone = pieces.line.size[at] == 1
        spans[stories[at]] = (at, at + 1) if alone else _sentences(pieces, at, likely, apart)
    return spans


def _sentences(pieces: Pieces, at: int, likely: list[bool], apart: list[bool]) -> Span:
    """The prose around a piece on its line, with any links in it."""
    line_start = int(pieces.line_start[at])
    start, stop = at, at + 1
    while start > line_start and not apart[start - 1]:
        start -= 1
    while stop < line_start + pieces.line.size[at] and not apart[stop]:
        stop += 1
    # The element that holds the sentences is that of the longest piece.
    owners = pieces.owner[start:stop].tolist()
    host = owners[pieces.width[start:stop].argmax()]
    own = [n for n, owner in enumerate(owners, start) if owner == host or likely[n] or n == at]
    first, end = own[0], own[-1] + 1
    begun = pieces.letters.first[first] in (0, wording.DIGIT) or pieces.text[first][0] in "-–—:|"
    if first > start and not begun:
        first -= 1
    if end < stop and pieces.letters.last[end - 1] <= 0 and pieces.word[end] != wording.MORE:
        end += 1
    return first, end


def _bylines(pieces: Pieces, story: Ints, odds: Floats) -> dict[int, Span]:
    """The best piece with its likely neighbours, over the commas and "and" between names."""
    chances, stories, text = odds.tolist(), story.tolist(), pieces.text

    def edge(best: int, step: int) -> int:
        least, at = max(_BYLINE_ODDS, chances[best] - _BYLINE_DROP), best
        for n in range(best + step, pieces.count if step > 0 else -1, step):
            if stories[n] != stories[best] or text[n] == text[best]:
                break
            if chances[n] > least:
                at = n
            elif n != at + step or len(text[n]) > _CONNECTIVE:
                break
        return at

    spans = {}
    for best in _best(story, odds, _BYLINE_ODDS):
        first, last = edge(best, -1), edge(best, 1)
        if text[last].lower().rpartition(" ")[2].rstrip(":") in wording.BY_WORDS:
            last += 1  # The name is still to come.
        if last < pieces.count and chances[last] > -np.inf:
            spans[stories[best]] = first, last + 1
    return spans
