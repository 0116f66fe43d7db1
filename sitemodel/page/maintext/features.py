"""What the two forests see. The first finds the running text, the second its exact lines.

The forests know features by position, so any change here needs them trained again.
"""

import numpy as np
from numpy.typing import NDArray

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.forest import Matrix, bit_rows
from sitemodel.page.maintext.guess import Guess
from sitemodel.page.maintext.lines import HEADING, Floats, Ints, Lines, running

FURNITURE = (
    h.NAV | h.MENU | h.FOOTER | h.SIDEBAR | h.BREADCRUMB | h.PAGER | h.STEP | h.COMMENT | h.SOCIAL
    | h.RELATED | h.POPULAR | h.MORE | h.ADVERT | h.PROMO | h.SIGNUP | h.ACCOUNT | h.CONSENT
    | h.OVERLAY | h.AUTHOR | h.DATE | h.META | h.CAPTION | h.TOPIC | h.SCREEN_READER
)  # fmt: skip
APART = f.NAV | f.FOOTER | f.ASIDE | f.DIALOG | f.BUTTON | f.CAPTION | f.HIDDEN
_HINT_COUNT, _FLAG_COUNT = 52, 26
"""Fixed here, so that a new hint or flag does not move the features after it."""
_WRAPPER_SHARE = 0.8
_STORY_SIZES = np.array([[300], [1000]])

Rows = list[NDArray[np.generic]]


def _matrix(rows: Rows) -> Matrix:
    return np.concatenate([row if row.ndim > 1 else row[None] for row in rows], dtype=np.float32)


def first_columns(lines: Lines) -> Matrix:
    """A column for each of `lines.prose`."""
    at = lines.prose
    block, flags = lines.block[at], lines.flags[at]
    around = lines.scan.array("around")[block]
    weight = lines.plain[at] * np.where(flags & APART | around & (h.COMMENT | h.CONSENT), 0.1, 1)
    before = running(np.bincount(at, weight, lines.count))
    held = (before[lines.last] - before[lines.first]) / (before[-1] + 1)

    hints = lines.scan.array("hints")
    near = hints[block] | hints[lines.parent[block]]
    near |= hints[lines.wider[block]] | hints[lines.outermost[block]]
    # A hint on a wrapper of nearly all the text, such as "has-sidebar", says nothing.
    unusual = around & ~np.bitwise_or.reduce(hints[held > _WRAPPER_SHARE])
    steps = np.concatenate((at, [lines.count])) - np.concatenate(([0], at))
    return _matrix(
        [
            lines.plain[at],
            lines.ending[at],
            lines.kinds[block],
            lines.linked.take(at + np.array([[0], [-1], [1]]), mode="clip"),
            steps[:-1],
            steps[1:],
            *_text_in_boxes(lines, weight, before),
            *_place_under_headline(lines, before),
            np.bitwise_count(unusual & FURNITURE),
            np.bitwise_count(near & FURNITURE),
            flags & APART > 0,
            bit_rows(flags, _FLAG_COUNT),
            bit_rows(unusual | near, _HINT_COUNT),
        ]
    )


def _text_in_boxes(lines: Lines, weight: Floats, before: Floats) -> Rows:
    """How much of the page's prose is in the three elements round a line, or set like it."""
    block = lines.block[lines.prose]
    box = lines.wider[block]
    boxes = np.array((box, lines.wider[box], lines.wider[lines.wider[box]]))
    first, last = lines.first[boxes], lines.last[boxes]
    held, size = before[last] - before[first], lines.size_before[last] - lines.size_before[first]
    in_box = np.bincount(box, weight)[box]
    path = lines.scan.array("path")[block]
    on_path = np.bincount(path, weight)[path]
    return [
        held / (before[-1] + 1),
        held / (size + 1),
        size / np.maximum(last - first, 1),
        (first <= lines.headline) & (lines.headline < last),
        in_box,
        in_box / in_box.max(),
        on_path / on_path.max(),
        on_path / np.bincount(path)[path],
    ]


def _place_under_headline(lines: Lines, before: Floats) -> Rows:
    at, headline = lines.prose, max(lines.headline, 0)
    # The least elements round the headline that hold a paragraph, and a few, after it.
    headed = ((lines.first <= headline) & (headline < lines.last)).nonzero()[0]
    following = before[lines.last[headed]] - before[headline + 1]
    stories = headed[np.maximum((following > _STORY_SIZES).sum(axis=1) - 1, 0)]
    headlines = running(lines.kinds[lines.block] == HEADING)
    since = before[at] - before[headline]
    return [
        before[at] / (before[-1] + 1),
        since,
        since / (lines.size_before[at] - lines.size_before[headline] + 0.25),
        (at - headline) * (lines.headline >= 0),
        at < lines.last[stories, None],
        headlines[at] - headlines[headline + 1],
    ]


def second_columns(guess: Guess, wording: Floats) -> Matrix:
    """A column for each line of `guess.window`. `wording` is the score of their words."""
    lines, scan, window = guess.lines, guess.lines.scan, guess.window
    block = lines.block[window]
    kind, path = lines.kinds[block], scan.array("path")[block]
    on_path = np.bincount(path, guess.mass[window])[path]
    flags = lines.flags[window] & ~scan.flags[guess.core]
    hints = lines.around[window] & ~scan.around[guess.core]
    unusual = hints & ~hints[on_path.argmax()]
    own = _matrix(
        [
            guess.chance[window],
            lines.size[window],
            wording,
            lines.linked[window],
            kind,
            lines.ending[window],
            np.bitwise_count(hints & FURNITURE),
            on_path / guess.total,
        ]
    )
    return _matrix(
        [
            own,
            *_neighbours(own, (kind >= HEADING) | (flags & f.BOLD > 0)),
            bit_rows(flags, _FLAG_COUNT),
            flags & APART > 0,
            bit_rows(unusual, _HINT_COUNT),
            np.bitwise_count(unusual & FURNITURE),
            *_place_in_text(guess),
            *_surroundings(guess, block, wording),
        ]
    )


def _neighbours(own: Matrix, is_heading: NDArray[np.bool_]) -> Rows:
    """The measures of the line on either side, and of the last heading."""
    at = np.arange(len(is_heading))
    heading = np.maximum.accumulate(at * is_heading)
    padded = np.zeros((len(own), len(at) + 2), np.float32)
    padded[:, 1:-1] = own
    return [padded[:, :-2], padded[:, 2:], own[1:4, heading], at - heading]


def _surroundings(guess: Guess, block: Ints, wording: Floats) -> Rows:
    """How the lines in the same box fare, and how deeply a line is wrapped."""
    lines, window = guess.lines, guess.window
    box = lines.wider[block]
    return [
        guess.share[box],
        np.bincount(box, guess.mass[window])[box] / np.bincount(box, lines.size[window])[box],
        np.bincount(box, wording)[box] / np.bincount(box)[box],
        lines.span[box],
        block - lines.outermost[block],
    ]


def _place_in_text(guess: Guess) -> Rows:
    lines, window = guess.lines, guess.window
    at, sure = lines.each[window], guess.chance[window] > 0.5
    last_sure = np.maximum.accumulate(np.where(sure, at, guess.start))
    sides = np.array((guess.before[window], guess.total - guess.before[1:][window]))
    return [
        sides,
        sides / guess.total,
        at - last_sure,
        lines.last[guess.core] - at,
        at - lines.first[guess.core],
        np.minimum(at - lines.headline, 30),
        np.full(len(at), guess.chance.max()),
    ]
