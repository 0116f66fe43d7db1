"""How far each placement reaches, which are related links, and which only repeat another."""

from collections.abc import Container

import numpy as np

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.records.anchors import Anchors
from sitemodel.page.records.blocks import Block
from sitemodel.page.records.fields import Fields
from sitemodel.page.records.outline import Ints, next_marked
from sitemodel.page.records.pieces import Pieces
from sitemodel.page.records.stories import Stories

_MOST_RELATED = 6
_CARD_MARGIN = 12
"""A card reaches no farther than this many pieces from its title and fields."""


class Cards:
    """One entry for each placement. Its card is the pieces `range(first[n], end[n])`."""

    def __init__(
        self,
        pieces: Pieces,
        anchors: Anchors,
        stories: Stories,
        fields: Fields,
        blocks: list[Block],
    ) -> None:
        self.pieces, self.urls, self.stories = pieces, anchors.urls, stories
        self.fields, self.blocks = fields, blocks
        self._block: list[Block | None] = [None] * len(stories.first)
        for block in blocks:
            self._block[block.stories.start : block.stories.stop] = [block] * len(block.stories)
        # The depth at which each title parts from the one before it, and from the one after.
        self._parting = stories.back[stories.first], stories.ahead[stories.end - 1]
        self._owner = pieces.owner[stories.first]
        depth = np.minimum(np.maximum(*self._parting) + 1, pieces.outline.depth[self._owner])
        self.element: Ints = pieces.outline.ancestor(self._owner, depth)
        """The largest element that holds its title and no other."""
        self.first, self.end = self._extents()

    def _extents(self) -> tuple[list[int], list[int]]:
        """The card's element, widened to its fields, and cut short at whatever is foreign."""
        pieces, stories = self.pieces, self.stories
        low, high = stories.first.tolist(), stories.end.tolist()
        for spans in (self.fields.summaries, self.fields.bylines):
            for story, (start, stop) in spans.items():
                if start < low[story]:
                    low[story] = start
                if stop > high[story]:
                    high[story] = stop
        core_first, core_end = np.array((low, high))
        # A lone story's element can be the whole page, with its menus and its own text.
        foreign = pieces.barrier | (pieces.flags & (f.NAV | f.H1) > 0)
        foreign |= pieces.flags & (f.FOOTER | f.ARTICLE) == f.FOOTER
        after_foreign = np.maximum.accumulate(foreign * (pieces.index + 1))
        first = np.maximum(pieces.first_in[self.element], after_foreign[core_first])
        end = np.minimum(pieces.end_in[self.element], next_marked(foreign)[core_end - 1])
        first = np.where(core_first - first > _CARD_MARGIN, core_first, first)
        end = np.where(end - core_end > _CARD_MARGIN, core_end, end)
        first, end = np.minimum(first, core_first), np.maximum(end, core_end)
        end[:-1] = np.minimum(end[:-1], stories.first[1:])
        for block in self.blocks:
            story = block.stories.start
            first[story] = max(first[story], block.end)
            if story:
                end[story - 1] = min(end[story - 1], block.first)
        first[1:] = np.maximum(first[1:], end[:-1])
        return first.tolist(), end.tolist()

    def related(self, pictured: Container[int]) -> dict[int, int]:
        """For each story that leads a card of lesser links, the story after the last of them."""
        pieces, title, summaries = self.pieces, self.stories.first, self.fields.summaries
        shared = pieces.outline.ancestor(self._owner, self._parting[1])
        held, type_ = self.stories.count_in(pieces, shared), pieces.type.number[title]
        leads = (self._parting[1] > self._parting[0]) & (held > 1) & (held <= _MOST_RELATED + 1)
        leads[:-1] &= type_[:-1] != type_[1:]
        level, around = pieces.level[title].tolist(), pieces.around[title].tolist()
        related: dict[int, int] = {}
        for lead in leads.nonzero()[0].tolist():
            block, rest = self._block[lead], range(lead + 1, lead + int(held[lead]))
            if any(
                n in summaries or self._block[n] not in (block, self._block[lead + 1]) for n in rest
            ):
                continue
            if (inner := self._block[lead + 1]) is not block and (
                not inner or inner.stories != rest
            ):
                continue
            # A lead story over a list that together fill a block are that block's usual layout.
            fills_block = block is not None and block.stories == range(lead, rest.stop)
            is_card = pieces.scan.tag[shared[lead]] == "article" or (
                inner is block and not fills_block
            )
            lesser = not any(n in pictured or level[n] >= max(level[lead], 1) for n in rest)
            greater = lead in summaries or lead in pictured or level[lead] > 0
            named = around[lead + 1] & ~around[lead] & (h.RELATED | h.SUB)
            if named or (is_card and lesser and greater):
                related[lead] = rest.stop
        return related

    def repeats(self) -> set[int]:
        """Placements that show a story again under the same heading, as for small screens."""
        pieces, title, targets = self.pieces, self.stories.first, self.stories.target
        again = (np.bincount(targets)[targets] > 1).nonzero()[0].tolist()
        if not again:
            return set()
        hidden = (pieces.flags[title] & f.HIDDEN > 0) * 2 + (pieces.around[title] & h.MOBILE > 0)
        obscurity, summaries = hidden.tolist(), self.fields.summaries
        shown: dict[int, set[str]] = {}
        repeats = set()
        for n in sorted(again, key=lambda n: (obscurity[n], n not in summaries)):
            name = pieces.text[block.first] if (block := self._block[n]) else ""
            seen = shown.setdefault(int(targets[n]), set())
            if name in seen or (seen and obscurity[n] and not name):
                repeats.add(n)
            seen.add(name)
        return repeats
