"""What the two forests see. The first finds the running text, the second its exact lines."""

import numpy as np
from numpy.typing import NDArray

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.forest import Matrix, bit_rows
from sitemodel.page.maintext.lines import (
    CONTROL,
    HEADING,
    IMAGE,
    Floats,
    Ints,
    Lines,
    running,
)
from sitemodel.page.maintext.words import hash_words

HINT_COUNT = 52
"""Hints added after the forests were trained are not shown to them."""
FLAG_COUNT = 26
_FURNITURE = (
    h.NAV | h.MENU | h.FOOTER | h.SIDEBAR | h.BREADCRUMB | h.PAGER | h.STEP | h.COMMENT | h.SOCIAL
    | h.RELATED | h.POPULAR | h.MORE | h.ADVERT | h.PROMO | h.SIGNUP | h.ACCOUNT | h.CONSENT
    | h.OVERLAY | h.AUTHOR | h.DATE | h.META | h.CAPTION | h.TOPIC | h.SCREEN_READER
)  # fmt: skip
_APART = f.NAV | f.FOOTER | f.ASIDE | f.DIALOG | f.BUTTON | f.CAPTION | f.HIDDEN
_MARGIN = 6
"""So many lines on either side of the likely text get a second look."""
_LIKELY = 0.15


def matrix(*rows: NDArray[np.generic]) -> Matrix:
    return np.concatenate([row if row.ndim > 1 else row[None] for row in rows], dtype=np.float32)


def first_columns(lines: Lines) -> Matrix:
    """A column for each of `lines.prose`."""
    scan, at = lines.scan, lines.prose
    block, plain, flags = lines.block[at], lines.plain[at], lines.flags[at]
    hints, around = scan.array("hints"), scan.array("around")[block]
    mass = np.zeros(lines.count)
    weight = plain * np.where(flags & _APART | around & (h.COMMENT | h.CONSENT), 0.1, 1)
    mass[at] = weight
    before = running(mass)
    total = before[-1] + 1

    boxes = np.empty((3, len(at)), np.int64)
    boxes[0] = lines.wider[block]
    boxes[1] = lines.wider[boxes[0]]
    boxes[2] = lines.wider[boxes[1]]
    held, size = lines.within(before, boxes), lines.within(lines.size_before, boxes) + 1
    own_box = np.bincount(boxes[0], weight)[boxes[0]]
    path = scan.array("path")[block]
    own_path = np.bincount(path, weight)[path]
    near = (
        hints[block] | hints[lines.parent[block]] | hints[boxes[0]] | hints[lines.outermost[block]]
    )
    # A hint on a wrapper of nearly all the text, such as "has-sidebar", says nothing.
    unusual = around & ~np.bitwise_or.reduce(
        hints[lines.within(before, lines.numbers) > 0.8 * total]
    )
    headline = max(lines.headline, 0)
    steps = np.append(at, lines.count) - np.append(0, at)
    return matrix(
        plain,
        lines.linked[at],
        lines.shares[:, at],
        lines.ending[at],
        lines.kinds[block],
        held / total,
        held / size,
        size / np.maximum(lines.span[boxes], 1),
        (lines.first[boxes] <= lines.headline) & (lines.headline < lines.last[boxes]),
        own_box,
        own_box / own_box.max(),
        own_path / own_path.max(),
        own_path / np.bincount(path)[path],
        before[at] / total,
        before[at] - before[headline],
        (at - headline) * (lines.headline >= 0),
        (before[at] - before[headline])
        / (lines.size_before[at] - lines.size_before[headline] + 0.5),
        steps[:-1],
        steps[1:],
        lines.linked[at - 1],
        lines.linked.take(at + 1, mode="clip"),
        np.bitwise_count(unusual & _FURNITURE),
        np.bitwise_count(near & _FURNITURE),
        flags & _APART > 0,
        bit_rows(flags, FLAG_COUNT),
        bit_rows(unusual | near, HINT_COUNT),
    )


class Guess:
    """Where the first pass puts the text."""

    def __init__(self, lines: Lines, odds: Matrix) -> None:
        self.lines = lines
        self.chance = np.zeros(lines.count)
        self.chance[lines.prose] = 1 / (1 + np.exp(-odds))
        self.mass = self.chance**2 * lines.plain
        self.before = running(self.mass)
        self.total = float(self.before[-1]) + 1e-9
        self.share = lines.within(self.before, lines.numbers) / self.total
        self.spine = (self.share > 0.5) & (lines.span > 1)
        """The elements that hold most of it: a chain from the root down to `core`."""
        self.spine[0] = True
        self.core = int(self.spine.nonzero()[0][-1])
        likely = (self.chance >= _LIKELY * self.chance.max()).nonzero()[0]
        self.start = max(min(int(likely[0]), int(lines.last[self.core])) - _MARGIN, 0)
        self.stop = min(int(likely[-1]) + 1 + _MARGIN, lines.count)
        if self.share[self.core] and lines.span[self.core] < 3 * (self.stop - self.start):
            self.start = min(self.start, int(lines.first[self.core]))
            self.stop = max(self.stop, int(lines.last[self.core]))

    def text_words(self) -> tuple[Ints, Ints]:
        """The line, counted from `start`, and the slot of each word."""
        edges = self.lines.edges[self.start : self.stop + 1]
        starts, slots = hash_words(self.lines.codes[edges[0] : edges[-1]])
        counts = starts.searchsorted(edges - edges[0])
        return np.arange(len(edges) - 1).repeat(counts[1:] - counts[:-1]), slots


def second_columns(guess: Guess, wording: Floats) -> Matrix:
    """A column for each line from `guess.start` to `guess.stop`. `wording` scores their words."""
    lines, scan = guess.lines, guess.lines.scan
    window = slice(guess.start, guess.stop)
    at = np.arange(guess.start, guess.stop)
    block, size, chance = lines.block[window], lines.size[window], guess.chance[window]
    mass, kind, flags = guess.mass[window], lines.kinds[block], lines.flags[window]

    branch, hints, depth = _branches(guess)
    fork = np.where(guess.spine[block], block, lines.parent[branch[block]])
    owners = scan.array("owner")
    hinted = np.bitwise_and.reduceat(hints[owners], lines.bounds[:-1])[window]
    boxes = np.array((lines.outermost[block], lines.wider[block], branch[block], fork))
    box_size = lines.within(lines.size_before, boxes) + 1
    after = scan.array("after")[boxes[:3]]
    images, controls = running(lines.kinds == IMAGE), running(lines.kinds == CONTROL)

    path = scan.array("path")[block]
    attrs, styles = scan.attrs, dict[str | None, int]()
    style = np.array(
        [styles.setdefault(attrs[e].get("class"), len(styles)) for e in block.tolist()]
    )
    style = np.unique(style + path * len(styles), return_inverse=True)[1]
    path_mass, style_mass = np.bincount(path, mass), np.bincount(style, mass)
    typical = int(style_mass[style].argmax())

    worded = running(wording * size)
    reach = np.array((lines.first[boxes[1:3]], lines.last[boxes[1:3]])) - guess.start
    box_wording = worded.take(reach, mode="clip")

    sure = chance > 0.5
    last_sure = np.maximum.accumulate(np.where(sure, at, guess.start))
    next_sure = np.minimum.accumulate(np.where(sure, at, guess.stop - 1)[::-1])[::-1]
    titled = (kind >= HEADING) | (flags & f.BOLD > 0)
    heading = np.maximum.accumulate(np.where(titled, at, guess.start))
    furniture = np.bitwise_count(hinted & _FURNITURE)
    own = matrix(
        chance, size, wording, lines.linked[window], kind, lines.ending[window], furniture,
        path_mass[path] / guess.total,
    )  # fmt: skip
    padded = np.zeros((len(own), len(at) + 4), np.float32)
    padded[:, 2:-2] = own
    return matrix(
        own,
        padded[:, 1:-3],
        padded[:, 3:-1],
        padded[:4, :-4],
        padded[:4, 4:],
        own[1:4, heading - guess.start],
        at - heading,
        lines.shares[:, window],
        lines.bounds[at + 1] - lines.bounds[at],
        bit_rows(flags & ~scan.array("flags")[guess.core], FLAG_COUNT),
        flags & ~scan.array("flags")[guess.core] & _APART > 0,
        lines.opening_flags[window] & f.BOLD > 0,
        lines.opening_flags[window] & f.ITALIC > 0,
        lines.closing_flags[window] & f.LINK > 0,
        bit_rows(hinted & ~hinted[typical], HINT_COUNT),
        np.bitwise_count(hinted & ~hinted[typical] & _FURNITURE),
        guess.share[boxes[1:]],
        lines.within(guess.before, boxes[1:]) / box_size[1:],
        lines.within(lines.plain_before, boxes[1:3]) / box_size[1:3],
        lines.span[boxes[:3]],
        box_size[2],
        images[after] - images[boxes[:3]],
        controls[after[1:]] - controls[boxes[1:3]],
        (box_wording[1] - box_wording[0]) / box_size[1:3],
        fork == guess.core,
        depth[block],
        depth[block] - depth[block[typical]],
        style_mass[style] / guess.total,
        style_mass[style] / np.bincount(style, size)[style],
        np.bincount(style, wording)[style] / np.bincount(style)[style],
        np.bincount(style)[style],
        guess.before[at] / guess.total,
        guess.before[at],
        guess.total - guess.before[at + 1],
        1 - guess.before[at + 1] / guess.total,
        at - last_sure,
        next_sure - at,
        block - lines.block[at - 1],
        lines.last[guess.core] - at,
        at - lines.first[guess.core],
        np.minimum(at - lines.headline, 30),
        np.full(len(at), guess.chance.max()),
    )


def _branches(guess: Guess) -> tuple[Ints, Ints, Ints]:
    """For each element: its top ancestor off the spine, and the hints and steps from there."""
    lines, spine = guess.lines, guess.spine
    top = spine | spine[lines.parent]
    above = np.where(top, lines.numbers, lines.parent)
    hints = np.where(spine, 0, lines.scan.array("hints"))
    depth = (~top).astype(np.int64)
    for _ in range(5):
        hints |= hints[above]
        depth += depth[above]
        above = above[above]
    return above, hints, depth
