"""Which page each piece of text leads to."""

import numpy as np

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.records import wording
from sitemodel.page.records.groups import Groups
from sitemodel.page.records.outline import Ints, totals
from sitemodel.page.records.pieces import Pieces

_TITLE_WIDTH = 20
_CARD_PIECES = 14
_CARD_LEVELS = 6
_POST_PIECES = 30
INSIDE, COVERED, FOLLOWED = range(3)


class Anchors:
    """Each piece's link: the one around it, or one without a title of its own that stands by.

    Some cards have their title outside any link, and are linked by an empty overlay, by their
    image, or by a closing "Read more".
    """

    def __init__(self, pieces: Pieces) -> None:
        scan = pieces.scan
        numbers = {"": 0, scan.url: 0}
        self.urls = [
            "",
            *(url for url in dict.fromkeys(scan.targets.values()) if url not in numbers),
        ]
        numbers.update(zip(self.urls, range(len(self.urls)), strict=True))
        self.links = np.fromiter(scan.targets, np.int64, len(scan.targets))
        self.link_targets = np.array([numbers[url] for url in scan.targets.values()], np.int64)
        self.target_of = np.zeros(len(scan.tag), np.int64)
        """For each link element, its place in `urls`; 0 if it leads to no other page."""
        self.target_of[self.links] = self.link_targets
        self.link = pieces.link.copy()
        self.bond = np.full(pieces.count, INSIDE)
        self._adopt(pieces)
        self.target: Ints = self.target_of[self.link]
        self.same_target = Groups(self.target)

    def _adopt(self, pieces: Pieces) -> None:
        target = self.target_of[pieces.link]
        stock = (pieces.word == wording.MORE) & (pieces.width < 30) | (pieces.same_text.size > 2)
        stock |= pieces.letters.digits * 3 > pieces.width
        titled = np.bincount(target, ~stock | (pieces.level > 0), len(self.urls)) > 0
        titled[0] = True
        mute = self.links[~titled[self.link_targets]]
        marked = (pieces.level > 0) | (pieces.line_hints & h.TITLE > 0)
        free = ~pieces.linked & (pieces.flags & f.BUTTON == 0)
        empty = pieces.size_of(mute) == 0
        self._cover(pieces, mute[empty], totals(free & (marked | (pieces.width >= _TITLE_WIDTH))))

        bold = (pieces.flags & (f.BOLD | f.LARGE) > 0) & (pieces.line.size == 1)
        heads = (marked | bold & (pieces.width >= _TITLE_WIDTH)).nonzero()[0]
        if len(heads):
            closing = mute[~empty]
            at = pieces.first_in[closing]
            head = heads[np.maximum(heads.searchsorted(at) - 1, 0)]
            near = (head < at) & (at - head <= _POST_PIECES) & (self.link[head] == 0)
            self.link[head[near][::-1]] = closing[near][::-1]
            self.bond[head[near]] = FOLLOWED

    def _cover(self, pieces: Pieces, links: Ints, wordy: Ints) -> None:
        """Give each textless link the unlinked text of the smallest element around it with any."""
        parents, scope = pieces.scan.array("parent"), links
        has_text = wordy[pieces.end_in] > wordy[pieces.first_in]
        for _ in range(_CARD_LEVELS):
            scope = np.where(has_text[scope], scope, np.maximum(parents[scope], 0))
        sizes = pieces.size_of(scope)
        cards = (has_text[scope] & (sizes <= _CARD_PIECES)).nonzero()[0]
        for card in cards[sizes[cards].argsort(kind="stable")].tolist():
            inside = slice(pieces.first_in[scope[card]], pieces.end_in[scope[card]])
            free = self.link[inside] == 0
            self.link[inside][free] = links[card]
            self.bond[inside][free] = COVERED
