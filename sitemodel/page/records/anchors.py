"""Which page each piece of text leads to."""

import numpy as np

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.records import wording
from sitemodel.page.records.outline import Bools, Ints
from sitemodel.page.records.pieces import Pieces
from sitemodel.page.scan import totals
from sitemodel.urls import site_of

_TITLE_WIDTH = 20
_STOCK_WIDTH = 30
_CARD_LINES = 16
_CARD_LEVELS = 6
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

    def _adopt(self, pieces: Pieces) -> None:
        target, text = self.target_of[pieces.link], pieces.same_text
        # The same few words on links to different pages are no title.
        varies = text.max(target) + text.max(np.where(target > 0, -target, -np.inf)) > 0
        stock = (varies | (pieces.word == wording.MORE)) & (pieces.width < _STOCK_WIDTH)
        stock |= pieces.letters.digits * 3 > pieces.width
        titled = np.bincount(target, ~stock | (pieces.level > 0), len(self.urls)) > 0
        titled[0] = True
        mute = self.links[~titled[self.link_targets]]
        starts = pieces.scan.array("start")[mute]
        empty = starts == pieces.scan.array("end")[mute]
        closing = mute[~(empty | pieces.passed_over.take(starts, mode="clip"))]
        overlays = mute[empty & (pieces.scan.array("flags")[mute] & (f.NAV | f.FOOTER) == 0)]
        marked = (pieces.level > 0) | (pieces.line_hints & h.TITLE > 0)
        long = pieces.width >= _TITLE_WIDTH
        free = pieces.usable & (text.sum(pieces.linked) == 0) & (pieces.flags & f.BUTTON == 0)
        free &= (pieces.letters.digits < wording.DIGITS_OF_A_DATE) | (
            pieces.width > 2 * _TITLE_WIDTH
        )
        if len(overlays):
            headed = totals(marked & pieces.linked & long)
            self._cover(pieces, overlays, free, totals(free & (marked | long)), headed)
        bold = (pieces.flags & (f.BOLD | f.LARGE) > 0) & (pieces.line.size == 1) & long
        if len(closing):
            self._follow(pieces, closing, free, (marked | bold).nonzero()[0])

    def _follow(self, pieces: Pieces, links: Ints, free: Bools, heads: Ints) -> None:
        """Give each closing link the heading above it. A link within the site has first call."""
        if not len(heads):
            return
        at, line = np.minimum(pieces.first_in[links], pieces.count - 1), pieces.line.number
        head = heads[np.maximum(heads.searchsorted(at) - 1, 0)]
        near = (head < at) & (line[at] - line[head] <= _CARD_LINES) & free[head]
        # A lesser heading under a linked title is part of that card.
        above = heads[np.maximum(heads.searchsorted(head) - 1, 0)]
        titled = pieces.linked[above] & (pieces.width[above] > _STOCK_WIDTH)
        titled &= (pieces.level[above] > pieces.level[head]) & (head - above < _CARD_LINES // 2)
        near &= (self.link[head] == 0) & ~titled
        site, targets = site_of(pieces.scan.url) + "/", pieces.scan.targets
        offers = zip(head[near].tolist(), links[near].tolist(), strict=True)
        for piece, link in sorted(offers, key=lambda offer: site not in targets[offer[1]][:80]):
            if not self.link[piece]:
                self.link[piece], self.bond[piece] = link, FOLLOWED

    def _cover(self, pieces: Pieces, links: Ints, free: Bools, wordy: Ints, headed: Ints) -> None:
        """Give each textless link the unlinked text of the smallest element around it with any."""
        parents, scope = pieces.scan.array("parent"), links
        has_text = wordy[pieces.end_in] > wordy[pieces.first_in]
        has_text[0] = True
        upwards = np.where(has_text, np.arange(len(parents)), parents)
        for _ in range(_CARD_LEVELS):
            scope = upwards[scope]
        found = has_text[scope] & (scope > 0)
        links, scope = links[found], scope[found]
        first, end, line = pieces.first_in[scope], pieces.end_in[scope], pieces.line.number
        # Where a linked title comes first, the textless link is an icon beside it.
        untitled = headed[wordy.searchsorted(wordy[first] + 1)] == headed[first]
        cards = (untitled & (line[end - 1] - line[first] <= _CARD_LINES)).nonzero()[0]
        for card in cards[(end - first)[cards].argsort(kind="stable")].tolist():
            for piece in range(first[card], min(end[card], first[card] + _CARD_LINES)):
                if free[piece] and not self.link[piece]:
                    self.link[piece], self.bond[piece] = links[card], COVERED
