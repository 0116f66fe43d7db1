"""Placements, their fields and their blocks as claims on runs of text."""

import numpy as np

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.records.anchors import Anchors
from sitemodel.page.records.blocks import Block
from sitemodel.page.records.details import Details
from sitemodel.page.records.fields import Fields, Span
from sitemodel.page.records.outline import Bools, Ints, next_marked, totals
from sitemodel.page.records.pieces import Pieces
from sitemodel.page.records.stories import Stories
from sitemodel.page.records.tidy import tidy
from sitemodel.tree import Features, Kind, Node

_MOST_RELATED = 6
_CARD_MARGIN = 12
"""A card reaches no farther than this many pieces from its title and fields."""


class Cards:
    """The extent of each placement, with the related links that hang under it."""

    def __init__(
        self,
        pieces: Pieces,
        anchors: Anchors,
        stories: Stories,
        fields: Fields,
        blocks: list[Block],
        usable: Bools,
    ) -> None:
        self.pieces, self.anchors, self.stories = pieces, anchors, stories
        self.fields, self.blocks = fields, blocks
        self.titles: list[Span] = [*zip(stories.first.tolist(), stories.end.tolist(), strict=True)]
        self.block_of = [-1] * len(self.titles)
        for number, block in enumerate(blocks):
            self.block_of[block.stories.start : block.stories.stop] = [number] * len(block.stories)
        # The depth at which each title parts from the one before it, and from the one after.
        self._parting = stories.back[stories.first], stories.ahead[stories.end - 1]
        self.owner = pieces.owner[stories.first]
        depth = np.minimum(np.maximum(*self._parting) + 1, pieces.outline.depth[self.owner])
        self.element: Ints = pieces.outline.ancestor(self.owner, depth)
        self.first, self.end = self._extents(usable)

    def _extents(self, usable: Bools) -> tuple[list[int], list[int]]:
        """The largest element without another story, widened to the fields, short of headings."""
        pieces, stories = self.pieces, self.stories
        low, high = stories.first.tolist(), stories.end.tolist()
        for spans in (self.fields.summaries, self.fields.bylines):
            for story, (first, end) in spans.items():
                low[story], high[story] = min(low[story], first), max(high[story], end)
        firsts, ends = np.array(low), np.array(high)
        outer_first, outer_end = pieces.first_in[self.element], pieces.end_in[self.element]
        first = np.where(
            firsts - outer_first > _CARD_MARGIN, firsts, np.minimum(firsts, outer_first)
        )
        end = np.where(outer_end - ends > _CARD_MARGIN, ends, np.maximum(ends, outer_end))
        # A lone story's element can be the whole page, with its menus and its own text.
        foreign = ~usable | (pieces.flags & (f.NAV | f.H1) > 0)
        foreign |= pieces.flags & (f.FOOTER | f.ARTICLE) == f.FOOTER
        first = np.maximum(first, np.maximum.accumulate(foreign * (pieces.index + 1))[firsts])
        first = np.minimum(first, firsts)
        end = np.maximum(np.minimum(end, next_marked(foreign)[ends - 1]), ends)
        end[:-1] = np.minimum(end[:-1], stories.first[1:])
        for block in self.blocks:
            story = block.stories.start
            first[story] = max(first[story], block.end)
            if story:
                end[story - 1] = min(end[story - 1], block.first)
        first[1:] = np.maximum(first[1:], end[:-1])
        return np.minimum(first, stories.first).tolist(), np.maximum(end, stories.end).tolist()

    def _related(self, pictured: list[bool]) -> dict[int, int]:
        """For each story that leads a card of lesser links, the story after the last of them."""
        pieces, stories, scan = self.pieces, self.stories, self.pieces.scan
        title = stories.first
        shared = pieces.outline.ancestor(self.owner, self._parting[1])
        held = stories.count_in(pieces, shared)
        leads = (self._parting[1] > self._parting[0]) & (held > 1) & (held <= _MOST_RELATED + 1)
        leads[:-1] &= pieces.type.number[title[:-1]] != pieces.type.number[title[1:]]
        summaries, level = self.fields.summaries, pieces.level[title].tolist()
        related: dict[int, int] = {}
        for lead in leads.nonzero()[0].tolist():
            card, rest = int(shared[lead]), range(lead + 1, lead + int(held[lead]))
            if any(n in summaries or self.block_of[n] != self.block_of[lead] for n in rest):
                continue
            headed = self.block_of[lead] >= 0 and self.blocks[self.block_of[lead]].stories == range(
                lead, rest.stop
            )
            said = (
                pieces.around[title[lead + 1]] & ~pieces.around[title[lead]] & (h.RELATED | h.SUB)
            )
            lesser = not any(pictured[n] or level[n] >= max(level[lead], 1) for n in rest)
            greater = lead in summaries or pictured[lead] or level[lead] > 0
            if said or (lesser and greater and (scan.tag[card] == "article" or not headed)):
                related[lead] = rest.stop
        return related

    def _repeats(self) -> set[int]:
        """Placements that show a story again in the same block, as for small screens."""
        pieces, title = self.pieces, self.stories.first
        hidden = (pieces.flags[title] & f.HIDDEN > 0).tolist()
        spare = (pieces.around[title] & h.MOBILE > 0).tolist()
        targets = self.stories.target.tolist()
        names = [pieces.text[block.first] for block in self.blocks] + [""]
        summaries = self.fields.summaries
        shown: dict[int, set[str]] = {}
        repeats = set()
        for n in sorted(
            range(len(targets)), key=lambda n: (hidden[n], spare[n], n not in summaries)
        ):
            name, seen = names[self.block_of[n]], shown.setdefault(targets[n], set())
            if name in seen or (seen and not name and (hidden[n] or spare[n])):
                repeats.add(n)
            seen.add(name)
        return repeats

    def claims(self, roles: dict[int, str]) -> list[Node]:
        pieces, runs = self.pieces, self.pieces.runs
        details = Details(pieces, self.stories, self.fields, self.element, self.first, self.end)
        ends = self.end.copy()
        for lead, stop in self._related([n in details.images for n in range(len(ends))]).items():
            ends[lead] = ends[stop - 1]
        repeats = self._repeats()
        kept = totals(np.array([n not in repeats for n in range(len(ends))])).tolist()
        claims, cuts = [], []
        for block in self.blocks:
            if kept[block.stories.stop] > kept[block.stories.start]:
                name = pieces.text_between(block.first, block.end).rstrip(" :>»›→")
                start, end = runs[block.first], runs[ends[block.stories.stop - 1]]
                claims.append(Node(Kind.BLOCK, start, end, block.element, name=name))
                roles.setdefault(start, "heading")
                cuts.append(runs[block.end])
        parts = {
            "title": dict(enumerate(self.titles)),
            "summary": self.fields.summaries,
            "byline": self.fields.bylines,
            "kicker": details.kickers,
            "time": details.times,
        }
        targets, elements = self.stories.target.tolist(), self.element.tolist()
        for n, first in enumerate(self.first):
            if n in repeats:
                continue
            features: Features = {"teaser": True, "rank": kept[n + 1]}
            for role, spans in parts.items():
                if span := spans.get(n):
                    features[role] = pieces.text_between(*span)
                    roles.setdefault(runs[span[0]], role)
                    cuts.append(runs[span[1]])
            details.complete(n, features)
            tidy(features)
            url = self.anchors.urls[targets[n]]
            claims.append(
                Node(
                    Kind.RECORD,
                    runs[first],
                    runs[ends[n]],
                    elements[n],
                    target=url,
                    features=features,
                )
            )
        for run in cuts:
            if run < runs[-1] and pieces.scan.gap[run] != "\n":
                roles.setdefault(run, "")
        return claims
