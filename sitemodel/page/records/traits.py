"""The features of each piece that all the forests share, and how a forest is asked."""

from collections.abc import Callable

import numpy as np

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.forest import Matrix, bit_rows
from sitemodel.page.records import wording
from sitemodel.page.records.groups import Floats, Numbers
from sitemodel.page.records.outline import Ints
from sitemodel.page.records.pieces import Pieces

Judge = Callable[[str, Matrix, Ints], Floats]
"""Given a question, a column of features for each of some pieces, and those pieces: log-odds."""

# The forests know features by number, so any change here needs them trained again.
_HINTS = (
    "NAV MENU HEADER FOOTER SIDEBAR WIDGET BREADCRUMB PAGER STEP CONTENTS CONTENT BODY TEXT "
    "ARTICLE CARD LIST SECTION TITLE SUMMARY KICKER LABEL TOPIC AUTHOR SOURCE DATE META CAPTION "
    "MEDIA COMMENT SOCIAL RELATED POPULAR MORE ADVERT PROMO SIGNUP BUTTON SCREEN_READER"
)
_FLAGS = (
    "NAV HEADER FOOTER ASIDE ARTICLE CAPTION LIST PARAGRAPH TIME BUTTON BOLD ITALIC HEADING LINK"
)
_HINT_BITS = np.array([getattr(h, name).bit_length() - 1 for name in _HINTS.split()])
_FLAG_BITS = np.array([getattr(f, name).bit_length() - 1 for name in _FLAGS.split()])
_WORD_KINDS = np.arange(1, wording.RUBRIC + 1)[:, None]
_LONG = 150


def table(*rows: Numbers) -> Matrix:
    return np.array(rows, np.float32)


def stack(*tables: Numbers) -> Matrix:
    return np.concatenate(tables, dtype=np.float32)


def traits_of(pieces: Pieces) -> Matrix:
    """A row for each feature and a column for each piece."""
    masks = np.concatenate((pieces.own_hints, pieces.line_hints, pieces.card_hints, pieces.around))
    bits = bit_rows(masks, 64).T.reshape(4, pieces.count, 64)
    nearness = (bits[0] + bits[1] + bits[2] + bits[3]).T[_HINT_BITS]
    typical, neighbourly = _typical(pieces), _neighbourly(pieces)
    padded = np.zeros((len(neighbourly), pieces.count + 2), np.float32)
    padded[:, 1:-1] = neighbourly
    return stack(
        nearness,
        bit_rows(pieces.flags, 32)[_FLAG_BITS],
        pieces.word == _WORD_KINDS,
        typical,
        pieces.type.means(typical),
        neighbourly,
        padded[:, :-2],
        padded[:, 2:],
        _setting(pieces),
    )


def _typical(pieces: Pieces) -> Matrix:
    """What also counts as a mean over the pieces of one type."""
    letters = pieces.letters
    like_name = (letters.words >> 1 == 1) & ((letters.capitals - letters.words) >> 1 == 0)
    return table(
        np.minimum(pieces.width, _LONG),
        letters.words,
        letters.digits / pieces.width,
        letters.capitals / letters.words,
        letters.last == wording.FULL_STOP,
        like_name & (letters.last == wording.LOWER_CASE),
        pieces.same_text.size > 1,
    )


def _neighbourly(pieces: Pieces) -> Matrix:
    """What also counts of the pieces before and after."""
    return table(
        pieces.width,
        pieces.level,
        pieces.linked,
        pieces.flags & f.TIME | pieces.own_hints & h.DATE > 0,
        pieces.images_before[1:] - pieces.images_before[:-1],
        pieces.index - pieces.line_start,
    )


def _setting(pieces: Pieces) -> Matrix:
    letters, seam = pieces.letters, pieces.seam
    with_next = pieces.outline.ancestor(pieces.owner, seam[1:])
    return table(
        letters.digits,
        letters.marks,
        letters.first,
        letters.last,
        pieces.same_text.size,
        pieces.line_width,
        pieces.width / pieces.line_width,
        pieces.plain_width / pieces.line_width,
        pieces.plain_width,
        pieces.word[pieces.line_start] == wording.BY,
        pieces.size[with_next],
        pieces.index - pieces.first_in[with_next],
        seam[1:] - seam[:-1],
        pieces.type.size,
        pieces.style.size,
        pieces.style.mean(np.minimum(pieces.width, _LONG)),
    )
