"""Evidence that needs no forest.

A small page shows too little for types to vote, and its titles can be a word or two. But it has
little besides its cards, so their plainest shapes can be trusted.
"""

import re

import numpy as np

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.records import wording
from sitemodel.page.records.outline import Bools, Ints
from sitemodel.page.records.pieces import Pieces
from sitemodel.page.scan import Scan

CERTAIN = 12.0
"""What plain evidence adds to the log-odds."""

_SENTENCE_WORDS = 5
_LEVELS_APART = 2
_STORY_ADDRESS = re.compile(r"/(?:story|stories|articles?|posts?)[/-]?\d|/story/.")


def signs_of_a_manual(scan: Scan) -> int:
    ordered = any(link.get("rel") in ("up", "contents", "made") for link in scan.rels)
    return ordered + any(tag in scan.by_tag for tag in ("code", "pre", "kbd", "var"))


def plain_titles(pieces: Pieces, target: Ints, urls: list[str]) -> Bools:
    """Links with a line to themselves that are headings, have a summary, or lead to /story/7."""
    if not pieces.is_small or signs_of_a_manual(pieces.scan):
        return np.zeros(pieces.count, np.bool_)
    aside = pieces.flags & (f.NAV | f.FOOTER) | pieces.around & (h.NAV | h.FOOTER | h.CONTENTS)
    level, words = pieces.level, pieces.letters.words
    alone = (target > 0) & (pieces.line.size == 1) & (aside == 0) & (pieces.flags & f.H1 == 0)
    # A linked heading above lesser ones heads a block.
    heading = alone & (level == level.min(initial=6, where=alone & (level > 0)))
    followed, described = np.zeros((2, pieces.count), np.bool_)
    rest = (level == 0) & pieces.usable & (words > 1)
    followed[:-1] = rest[1:] & ((target[1:] == 0) | (target[1:] == target[:-1]))
    described[:-1] = _sentences(pieces)[1:] & (target[1:] == 0)
    only = alone & pieces.linked & (np.bincount(target)[target] == 1)
    usual = (pieces.type.mean(described) > 0.5) & (pieces.type.size > 1)
    addressed = np.array([_STORY_ADDRESS.search(url) is not None for url in urls])[target]
    plain: Bools = heading & (followed | addressed)
    plain |= only & ((described & usual) | (addressed & (words > 1)))
    # Like links of three words or more, each on a line of its own, are no menu.
    wordy = pieces.type.mean(only & (words > 2)) == 1
    plain |= only & wordy & (pieces.type.size > 2) & (pieces.word != wording.UTILITY)
    plain &= (pieces.word != wording.MORE) & (pieces.word != wording.STEP)
    return plain


def plain_summaries(pieces: Pieces, in_title: Bools, depth: Ints) -> Bools:
    """Sentences right under a title or its byline. `depth` is what a piece shares with it."""
    plain = np.zeros(pieces.count, np.bool_)
    if pieces.is_small:
        close = pieces.outline.depth[pieces.owner[:-1]] - depth[1:] <= _LEVELS_APART
        sentence = _sentences(pieces) & (pieces.letters.last == wording.FULL_STOP)
        sentence[1:] |= _paragraphs(pieces)[1:] & (pieces.level[:-1] > 0) & in_title[:-1]
        head = in_title.copy()
        head[1:] |= in_title[:-1] & (pieces.word[1:] == wording.BY)
        plain[1:] = head[:-1] & close & sentence[1:]
    return plain


def _paragraphs(pieces: Pieces) -> Bools:
    """Unmarked paragraphs, however short, that are no date and do not begin as a byline does."""
    bare = pieces.flags & (f.PARAGRAPH | f.HEADING | f.LINK | f.TIME | f.SMALL) == f.PARAGRAPH
    bare &= (pieces.own_hints & ~(h.SUMMARY | h.TEXT) == 0) & (pieces.line.size == 1)
    letters = pieces.letters
    worded = (letters.words > 1) & (letters.digits * 4 <= pieces.width) & (pieces.word == 0)
    # A name has more capitals than one, and "5 minutes ago" has none.
    found: Bools = bare & worded & (letters.first == 0) & (letters.capitals < letters.words)
    return found


def _sentences(pieces: Pieces) -> Bools:
    letters = pieces.letters
    finished = (letters.last == wording.FULL_STOP) & (letters.words > 1)
    undated = letters.digits * 4 <= pieces.width
    plain = (pieces.flags & (f.HEADING | f.LINK | f.TIME | f.FOOTER) == 0) & pieces.usable
    sentences: Bools = (finished | (letters.words >= _SENTENCE_WORDS)) & undated & plain
    sentences &= (pieces.word != wording.BY) & (pieces.word != wording.CREDIT)
    return sentences
