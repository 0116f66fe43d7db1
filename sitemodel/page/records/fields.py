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
from sitemodel.page.records.outline import Bools, Ints, totals
from sitemodel.page.records.pieces import Judge, Pieces, stack, table
from sitemodel.page.records.stories import Stories

Span = tuple[int, int]
"""The pieces `range(*span)`."""

_FARTHEST = 30
_VOTE = 0.5
_SUMMARY_ODDS = -0.5
_BYLINE_ODDS = -1.2
_SHORTEST_SUMMARY = 8
_LONGEST_BYLINE = 160
_BYLINE_DROP = 3.0
_CONNECTIVE = 5
_PLAIN_EVIDENCE = 3.0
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

    def yield_to(self, headings: list[Span]) -> None:
        """Drop each field that turns out to hold a block's heading."""
        for first, _ in headings:
            story = int(self.story[first])
            for spans in (self.summaries, self.bylines):
                if story in spans and first in range(*spans[story]):
                    del spans[story]


def find_fields(
    pieces: Pieces, anchors: Anchors, stories: Stories, usable: Bools, judge: Judge
) -> Fields:
    story, depth = nearest_stories(pieces, anchors, stories)
    near = np.abs(pieces.index - stories.first[story]) <= _FARTHEST
    shared = pieces.outline.ancestor(pieces.owner, depth)
    # What stands before a title belongs to it only inside the card.
    near &= (pieces.index > stories.first[story]) | (stories.count_in(pieces, shared) <= 6)
    rows = (usable & near & ~stories.in_title).nonzero()[0]
    if not len(rows):
        return Fields(story, {}, {})
    features = _features(pieces, anchors, stories, rows, story[rows], shared[rows])

    def ask(question: str, fitting: Bools) -> Floats:
        asked, odds = rows[fitting], np.full(pieces.count, -np.inf)
        answers = judge(question, features.compress(fitting, axis=1), asked)
        odds[asked] = pieces.type.among(asked).vote(answers, _VOTE)
        return odds

    odds = ask("summary", pieces.line_width[rows] >= _SHORTEST_SUMMARY)
    summaries = _summaries(pieces, story, odds, stories.in_title)
    odds = ask("byline", (pieces.width[rows] <= _LONGEST_BYLINE) & (odds[rows] < 1))
    odds += _PLAIN_EVIDENCE * _signed(pieces)
    return Fields(story, summaries, _bylines(pieces, story, odds))


def _signed(pieces: Pieces) -> Bools:
    """Pieces such as "By Ada Quill", and short ones whose class names an author or source."""
    signed = (pieces.own_hints & (h.AUTHOR | h.SOURCE) > 0) & (pieces.letters.digits == 0)
    signed &= (pieces.width > 2) & (pieces.width < 40) & (pieces.own_hints & _NO_NAME == 0)
    for at in (pieces.word == wording.BY).nonzero()[0].tolist():
        signed[at] = _SIGNED.match(" ".join(pieces.text[at : at + 3])) is not None
    return signed


def nearest_stories(pieces: Pieces, anchors: Anchors, stories: Stories) -> tuple[Ints, Ints]:
    """For each piece, the title before or after with which it shares the smaller element."""
    passed, last = stories.before[1:], len(stories.first) - 1
    before, after = np.maximum(passed - 1, 0), np.minimum(passed, last)
    goes_back = (stories.back >= stories.ahead) | (anchors.target == stories.target[before])
    goes_back &= anchors.target != stories.target[after]
    goes_back = (goes_back | (passed > last) | stories.in_title) & (passed > 0)
    return np.where(goes_back, before, after), np.where(goes_back, stories.back, stories.ahead)


def _features(
    pieces: Pieces, anchors: Anchors, stories: Stories, rows: Ints, story: Ints, shared: Ints
) -> Matrix:
    title, width = stories.first[story], pieces.width[rows]
    follows = rows > title
    near, far = np.where(follows, stories.end[story], rows + 1), np.where(follows, rows, title)
    widths, lines = totals(pieces.width), pieces.line.number
    line_width = pieces.line_width
    prose, headings = totals(line_width >= 60), totals(pieces.level > 0)
    held = stories.count_in(pieces, shared)
    card, type_ = Groups(story), pieces.type.among(rows)
    alone = held == 1
    target = anchors.target[rows]
    urls = anchors.urls
    personal = np.zeros(len(urls), np.bool_)
    for number in set(target.tolist()):
        personal[number] = not wording.AUTHOR_FOLDERS.isdisjoint(urls[number].split("/"))
    credited = personal[target] | (pieces.word[rows] == wording.BY)
    credited |= pieces.own_hints[rows] & h.AUTHOR > 0
    return stack(
        pieces.features.take(rows, axis=1),
        table(
            rows - title,
            lines[rows] - lines[title],
            widths[far] - widths[near],
            prose[far] - prose[near],
            headings[far] - headings[near],
            pieces.images_before[rows] - pieces.images_before[title],
            held,
            story - stories.before[pieces.first_in[shared]],
            pieces.size_of(shared),
            np.abs(stories.back - stories.ahead)[rows],
            pieces.outline.depth[pieces.owner[rows]] - pieces.outline.depth[shared],
            pieces.linked[rows] & (pieces.link[rows] == pieces.link[title]),
            target == stories.target[story],
            personal[target],
            credited - card.max(credited),
            pieces.width[title],
            width / pieces.width[title],
            pieces.level[title],
            pieces.flags[title] & f.LIST > 0,
            pieces.same_text.number[rows] == pieces.same_text.number[title],
            pieces.type.number[rows] == pieces.type.number[title],
            pieces.style.mean(stories.in_title)[rows],
            line_width[rows] / card.max(line_width[rows]),
            type_.size / pieces.type.size[title],
            type_.size / pieces.type.size[rows],
            type_.mean(alone),
            type_.mean(follows),
            type_.mean(credited),
            pieces.word[pieces.line_start[rows]] == wording.BY,
            card.sum(line_width[rows] >= 60),
        ),
    )


def _best(story: Ints, odds: Floats, least: float) -> list[int]:
    likely = (odds > least).nonzero()[0]
    best: list[int] = likely[Groups(story[likely]).best(odds[likely])].tolist()
    return best


def _summaries(pieces: Pieces, story: Ints, odds: Floats, in_title: Bools) -> dict[int, Span]:
    """The first of the likely lines around the best piece, with any links in its sentences."""
    line, owner = pieces.line.number.tolist(), pieces.owner.tolist()
    stories, likely = story.tolist(), (odds > _SUMMARY_ODDS).tolist()
    numeric = (pieces.letters.digits * 4 > pieces.width) & ~pieces.linked
    apart = (
        in_title | numeric | (pieces.flags & f.TIME | pieces.own_hints & _NO_PROSE > 0)
    ).tolist()
    starts, sizes = pieces.line_start.tolist(), pieces.line.size.tolist()
    letters, spans = pieces.letters, {}
    for at in _best(story, odds, _SUMMARY_ODDS):
        number = stories[at]
        while at and likely[at - 1] and not apart[at - 1] and stories[at - 1] == number:
            at -= 1
        first, end = at, at + 1
        if sizes[at] > 1:
            start, stop = at, end
            while start > starts[at] and not apart[start - 1]:
                start -= 1
            while stop < len(line) and line[stop] == line[at] and not apart[stop]:
                stop += 1
            # The element that holds the sentences is that of the longest piece.
            host = owner[start + int(pieces.width[start:stop].argmax())]
            own = [n for n in range(start, stop) if owner[n] == host or likely[n] or n == at]
            first, end = own[0], own[-1] + 1
            if first > start and letters.first[first] not in (0, wording.DIGIT):
                first -= pieces.text[first][0] not in "-–—:|"
            if end < stop and letters.last[end - 1] <= 0 and pieces.word[end] != wording.MORE:
                end += 1
        spans[number] = first, end
    return spans


def _bylines(pieces: Pieces, story: Ints, odds: Floats) -> dict[int, Span]:
    """The best piece with its likely neighbours, over the commas and "and" between names."""
    likely = [*(odds > _BYLINE_ODDS).tolist(), False, False]
    short = [*((pieces.width <= _CONNECTIVE) & (odds > -np.inf)).tolist(), False, False]
    stories, spans = story.tolist(), {}
    for best in _best(story, odds, _BYLINE_ODDS):
        edges = []
        for step in (-1, 1):
            at = best
            while True:
                next_ = at + step * (1 if likely[at + step] or not short[at + step] else 2)
                if next_ < 0 or not likely[next_] or stories[next_] != stories[best]:
                    break
                if pieces.text[next_] == pieces.text[best] or odds[next_] < odds[best] - _BYLINE_DROP:
                    break
                at = next_
            edges.append(at)
        first, end = edges[0], edges[1] + 1
        if end - first > 1 or pieces.word[first] != wording.BY or " " in pieces.text[first]:
            spans[stories[best]] = first, end
        elif end < pieces.count and odds[end] > -np.inf:
            spans[stories[best]] = first, end + 1
    return spans
