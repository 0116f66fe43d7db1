"""Articles that are little but a headline and paragraphs. A rule knows them best."""

import numpy as np
from numpy.typing import NDArray

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.maintext.declared import claims_to_be_article, graph_type
from sitemodel.page.maintext.features import APART, FURNITURE
from sitemodel.page.maintext.lines import PARAGRAPH, STOP, Floats, Ints, Lines
from sitemodel.page.metadata import Metadata

BYLINE_LINES = 5
"""The most lines between a headline and its text."""
_UNPUNCTUATED_PARAGRAPH = 80
_LONG_PARAGRAPH = 600
_MANY_PARAGRAPHS = 5

Marks = NDArray[np.bool_]


def plain_paragraphs(lines: Lines, metadata: Metadata, teased: Marks) -> list[int]:
    """The paragraphs of such a page, or none. `teased` lines follow a link to another story."""
    if (headline := lines.headline) < 0:
        return []
    text, in_article = _text_under_headline(lines)
    if (lines.flags[text] & ~lines.flags[headline] & f.FORM).any():
        return []
    text &= lines.flags & APART == 0
    paragraphs = text & (lines.kinds[lines.block] == PARAGRAPH) & (lines.linked < 0.5)
    sentences = paragraphs & ((lines.ending >= STOP) | (lines.size > _UNPUNCTUATED_PARAGRAPH))
    marked = in_article or claims_to_be_article(metadata) or graph_type(metadata) > 0
    at = (sentences if sentences.any() or not marked else paragraphs).nonzero()[0]
    suffices = (marked and sentences.any()) or lines.size[at].sum() > _LONG_PARAGRAPH
    if len(at) < (1 if suffices else 2):
        return []
    if at[0] - headline > BYLINE_LINES or (teased[at[0]] and not marked):
        return []
    summaries = text & _like_summaries(lines, teased, at)
    own = at[~summaries[at]]
    if len(own) < min(2, len(at)):
        return []
    others = text & (lines.linked < 1) & (summaries if len(own) > 1 else ~paragraphs)
    found: list[int] = own.tolist()
    return found if lines.size[own].sum() > lines.size[others].sum() else []


def _text_under_headline(lines: Lines) -> tuple[Marks, bool]:
    """The lines that no class name sets apart, and whether an `article` bounds them."""
    scan, headline = lines.scan, lines.headline
    around = scan.array("around")[lines.block]
    text = (lines.each > headline) & (around & ~around[headline] & (FURNITURE | h.CARD) == 0)
    for article in reversed(scan.by_tag.get("article", ())):
        if lines.first[article] <= headline < lines.last[article] - 1:
            return text & (lines.each < lines.last[article]), True
    return text, False


def _like_summaries(lines: Lines, teased: Marks, paragraphs: Ints) -> Marks:
    """The lines that go with a link, as the parts of a card do."""
    summaries = teased.copy()
    # One paragraph may open with a link, or come before one. Several that do are cards.
    opened = lines.opening_flags[paragraphs] & f.LINK > 0
    followed = (lines.linked == 1) & (lines.flags & APART == 0)
    for marks in (opened, np.append(followed, False)[paragraphs + 1]):
        if 2 * marks.sum() > max(len(paragraphs), 2):
            summaries[paragraphs[marks]] = True
    return summaries


def opening_paragraphs(lines: Lines, titles: Floats) -> list[int]:
    """Many sibling paragraphs right under the headline, or none, on a page of any size.

    `titles` counts the links to other stories before each line.
    """
    if (headline := lines.headline) < 0:
        return []
    found = (lines.each > headline) & (titles[1:] == titles[headline + 1]) & (lines.ending >= STOP)
    found &= (lines.kinds[lines.block] == PARAGRAPH) & (lines.flags & APART == 0)
    at = (found & (lines.opening_flags & f.LINK == 0)).nonzero()[0]
    if len(at) < _MANY_PARAGRAPHS or at[0] - headline > BYLINE_LINES:
        return []
    parents = lines.parent[lines.block[at]]
    siblings: list[int] = at[parents == parents[1]].tolist()
    if len(siblings) < _MANY_PARAGRAPHS:
        return []
    # Links between them, however short, would make them cards.
    opening = slice(siblings[0], siblings[_MANY_PARAGRAPHS - 1])
    return [] if (lines.linked[opening] == 1).any() else siblings
