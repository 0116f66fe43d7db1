"""The kicker, time and image of each card, which markup shows plainly enough for rules."""

import re

import numpy as np

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.dates import parse_time
from sitemodel.page.images import image_source
from sitemodel.page.metadata.languages import language_tag
from sitemodel.page.records import wording
from sitemodel.page.records.cards import Cards
from sitemodel.page.records.outline import Bools, Ints
from sitemodel.page.records.pieces import Pieces, Span
from sitemodel.tree import Features, Iri, Time

_LONGEST_KICKER = 50
_LONGEST_TIME = 45
_ICON_PIXELS = 40
_TIME = re.compile(
    r"\d\d?:\d\d|\d[./-]\d\d?[./-]\d\d|\b(?:19|20)\d\d\b|\bago\b|назад|[前전]$"
    r"|^(?:vor|hace|há|il y a) ",
    re.IGNORECASE,
)


class Details:
    """By placement."""

    def __init__(self, cards: Cards) -> None:
        pieces, stories, fields = cards.pieces, cards.stories, cards.fields
        firsts, ends, elements = cards.first, cards.end, cards.element
        self._pieces, self._bylines = pieces, fields.bylines
        self._language = language_tag(pieces.scan.attrs[0].get("lang") or "")
        self._card = card = np.maximum(np.searchsorted(firsts, pieces.index, "right") - 1, 0)
        free = (pieces.index >= firsts[0]) & (pieces.index < np.array(ends)[card]) & stories.spare
        free &= (pieces.flags & (f.HIDDEN | f.BUTTON) | pieces.own_hints & h.SCREEN_READER) == 0
        for first, end in (*fields.summaries.values(), *fields.bylines.values()):
            free[first:end] = False
        timely = self._timely(free)
        self.times = self._spans(timely.nonzero()[0][::-1])
        self.kickers = self._spans(self._kickers(free & ~timely, stories.first[card]))
        self.images = _images(pieces, elements)

    def _spans(self, found: Ints) -> dict[int, Span]:
        """The last piece found in each card."""
        cards = self._card[found].tolist()
        return {card: (n, n + 1) for card, n in zip(cards, found.tolist(), strict=True)}

    def _timely(self, free: Bools) -> Bools:
        pieces = self._pieces
        numeric = free & (pieces.letters.digits > 0) & (pieces.width <= _LONGEST_TIME)
        numeric &= (pieces.line_hints & h.VIDEO == 0) & (pieces.letters.digits < pieces.width)
        timely: Bools = free & (pieces.flags & f.TIME > 0) | numeric & (
            pieces.own_hints & h.DATE > 0
        )
        for piece in (numeric & ~timely).nonzero()[0].tolist():
            text = pieces.text[piece]
            dense = pieces.letters.digits[piece] * 5 >= len(text) or len(text) < 20
            timely[piece] = dense and _TIME.search(text) is not None
        return timely

    def _kickers(self, free: Bools, title: Ints) -> Ints:
        """A short label above the title, marked as one or standing right before it."""
        pieces = self._pieces
        short = (pieces.width <= _LONGEST_KICKER) & (pieces.width > pieces.letters.digits * 2 + 1)
        other = pieces.flags & f.CAPTION | pieces.line_hints & (h.CAPTION | h.AUTHOR | h.COMMENT)
        fit = free & short & (pieces.index < title) & (other == 0) & (pieces.word != wording.CREDIT)
        fit &= (pieces.letters.first != wording.LOWER_CASE) | (pieces.line.size == 1) & (
            pieces.width > 3
        )
        fit &= ((pieces.letters.last <= 0) | (pieces.letters.last == wording.COLON)) & (
            pieces.word != wording.UTILITY
        )
        fit &= pieces.word != wording.MORE
        named = pieces.line_hints & (h.KICKER | h.TOPIC) > 0
        next_to = (pieces.index == title - 1) & (pieces.line_hints & (h.MEDIA | h.LABEL) == 0)
        return np.concatenate(((fit & next_to).nonzero()[0], (fit & named).nonzero()[0]))

    def complete(self, features: dict[int, Features]) -> None:
        """Add each card's image, and read its time if that names a day."""
        for card, image in self.images.items():
            if card in features:
                features[card]["image"] = Iri(image)
        # A date can share its piece with the byline.
        for card, (_, end) in (self._bylines | self.times).items():
            if card in features and (time := self._time_of(end - 1)):
                features[card]["time"] = time

    def _time_of(self, piece: int) -> Time | None:
        scan, element = self._pieces.scan, int(self._pieces.owner[piece])
        for holder in (element, scan.parent[element]):
            stated = scan.attrs[holder].get("datetime")
            if stated and (time := parse_time(stated, self._language)):
                return time
        dated = self._pieces.letters.digits[piece] >= wording.DIGITS_OF_A_DATE
        return parse_time(self._pieces.text[piece], self._language) if dated else None


def _images(pieces: Pieces, cards: Ints) -> dict[int, str]:
    """The first picture in each card's element that is no icon or avatar."""
    scan, images = pieces.scan, pieces.images
    card = cards.searchsorted(images, "right") - 1
    inside = (card >= 0) & (images < scan.array("after")[cards[card]])
    inside &= scan.array("hints")[images] & (h.AUTHOR | h.LOGO | h.BUTTON) == 0
    found: dict[int, str] = {}
    for number, image in zip(card[inside].tolist(), images[inside].tolist(), strict=True):
        if number in found:
            continue
        attrs = scan.attrs[image]
        width = attrs.get("width") or ""
        if len(width) < 3 and width.isdecimal() and 1 < int(width) < _ICON_PIXELS:
            continue
        if url := image_source(attrs, scan.base):
            found[number] = url
    return found
