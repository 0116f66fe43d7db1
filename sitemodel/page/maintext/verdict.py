"""Whether a page is an article: by rule where that is plain, and by a forest otherwise."""

import numpy as np
from numpy.typing import NDArray

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.forest import Forest, Matrix
from sitemodel.page.maintext.declared import claims_to_be_article, declarations
from sitemodel.page.maintext.features import APART, FURNITURE
from sitemodel.page.maintext.guess import Guess
from sitemodel.page.maintext.lines import (
    CONTROL,
    ELLIPSIS,
    HEADING,
    IMAGE,
    PARAGRAPH,
    SMALL_PAGE,
    STOP,
    Lines,
    running,
)
from sitemodel.page.metadata import Metadata
from sitemodel.urls import site_of

_TITLE_SIZE = 12
"""A link as long as this may be a story's title."""
_SUMMARY_REACH = 4
"""A summary lies within so many lines of its title."""
_LISTED_STORIES = 3
_LISTED_SHARE = 0.8
_ONE_POST_SHARE = 0.4
_BYLINE_LINES = 5
_UNPUNCTUATED_PARAGRAPH = 80


class Verdict:
    def __init__(self, guess: Guess, metadata: Metadata) -> None:
        self.guess, self.metadata = guess, metadata
        lines = guess.lines
        self.titles = titles = running(_story_titles(lines))
        """How many links to other stories come before each line."""
        self.teased = titles[1:] > titles.take(lines.each - _SUMMARY_REACH, mode="clip")
        self.paragraphs = self._plain_paragraphs() if lines.count <= SMALL_PAGE else []

    def is_article(self, forest: Forest) -> bool:
        if self.paragraphs:
            return True
        return not self._is_plain_listing() and bool(forest.score(self.column())[0] > 0)

    def _plain_paragraphs(self) -> list[int]:
        """The paragraphs of a page that is little but a headline and two or more of them."""
        lines, titles = self.guess.lines, self.titles
        scan, headline = lines.scan, lines.headline
        if headline < 0:
            return []
        around = scan.array("around")[lines.block]
        text = (lines.each > headline) & (lines.flags & APART == 0)
        text &= around & ~around[headline] & (FURNITURE | h.CARD) == 0
        found = text & (lines.kinds[lines.block] == PARAGRAPH) & (lines.linked < 0.5)
        found &= (lines.ending >= STOP) | (lines.size > _UNPUNCTUATED_PARAGRAPH)
        at = found.nonzero()[0]
        if len(at) < 2 or at[0] - headline > _BYLINE_LINES or titles[at[0]] > titles[headline + 1]:
            return []
        # A standfirst or byline may have a holder of its own, so the second paragraph's counts.
        holders = lines.wider[lines.block[at]]
        holder = int(holders[1])
        at = at[holders == holder]
        if len(at) < 2 or (lines.opening_flags[at[0] : at[1] + 1] & f.LINK).any():
            return []
        if (lines.kinds[holder : scan.after[holder]] == CONTROL).any():
            return []
        if scan.flags[holder] & f.ARTICLE:
            text &= lines.each < lines.last[holder]
        summaries = text & (self.teased | (lines.opening_flags & f.LINK > 0))
        summaries[:-1] |= found[:-1] & (lines.linked[1:] == 1) & (lines.each[:-1] > at[1])
        own = lines.size[at][~summaries[at]].sum()
        paragraphs: list[int] = at.tolist()
        return paragraphs if own > lines.size[summaries & (lines.linked < 1)].sum() else []

    def _is_plain_listing(self) -> bool:
        """Whether nearly all its text is many posts, or summaries under links to other stories."""
        lines, titles = self.guess.lines, self.titles
        if claims_to_be_article(self.metadata):
            return False
        posts = self.guess.share[lines.scan.by_tag.get("article", [])]
        if posts.sum() > _LISTED_SHARE and posts.max() < _ONE_POST_SHARE:
            return True
        if self.guess.mass[self.teased].sum() < _LISTED_SHARE * self.guess.total:
            return False
        lead = slice(
            lines.headline + 1, titles.searchsorted(titles[lines.headline + 1], "right") - 1
        )
        if lines.headline >= 0 and np.count_nonzero(self.guess.chance[lead] > 0.5) > 1:
            return False
        summarised = np.unique(titles[1:][self.teased & (lines.plain > _TITLE_SIZE)])
        return len(summarised) >= _LISTED_STORIES

    def column(self) -> Matrix:
        """What the forest sees. It ends with `declarations`."""
        guess, titles, lines = self.guess, self.titles, self.guess.lines
        scan, mass, total, headline = lines.scan, guess.mass, guess.total, lines.headline
        around = scan.array("around")[lines.block]
        # A listing's text comes in short stretches, each after a link to another page.
        stretches = np.bincount(titles[1:].astype(np.int64), mass)
        boxes = np.bincount(lines.wider[lines.block], mass)
        middle = guess.before.searchsorted((0.05 * total, 0.95 * total)).tolist()
        first, last = max(middle[0] - 1, 0), min(middle[1], lines.count)
        marked = np.array(
            (
                lines.ending == ELLIPSIS,
                lines.ending >= STOP,
                lines.opening_flags & f.LINK > 0,
                lines.closing_flags & f.LINK > 0,
                lines.linked.take(lines.each + 1, mode="clip"),
                lines.flags & f.ARTICLE > 0,
                lines.flags & (f.LIST | f.HEADING) > 0,
                around & h.CARD > 0,
                around & h.SUMMARY > 0,
                around & h.BODY > 0,
                self.teased,
                lines.each > headline,
                guess.chance,
                lines.size,
            )
        )
        inside = lines.kinds[guess.core : scan.after[guess.core]]
        below = slice(headline + 1, headline + _BYLINE_LINES)
        row = [
            total,
            guess.chance.max(),
            guess.chance.sum(),
            total / lines.size_before[-1],
            total / (lines.plain_before[-1] + 1),
            total / (lines.size_before[last] - lines.size_before[first] + 1),
            total / (titles[-1] + 1),
            total / (titles[last] - titles[first] + 1),
            total / (np.count_nonzero(inside == IMAGE) + 1),
            total / (np.count_nonzero(inside == CONTROL) + 1),
            titles[last] - titles[first],
            titles[first] - titles[max(headline, 0)],
            stretches.max(),
            stretches.max() / total,
            boxes.max() / total,
            *(marked @ mass / total).tolist(),
            lines.size[headline] if headline >= 0 else 0,
            first - headline if headline >= 0 else 1000,
            lines.first[guess.core] <= headline < lines.last[guess.core],
            np.count_nonzero(
                around[below] & (h.AUTHOR | h.DATE) | lines.closing_flags[below] & f.TIME
            ),
            len(scan.by_tag.get("article", ())),
            *declarations(scan.url, self.metadata),
        ]
        return np.array(row, np.float32)[:, None]


def _story_titles(lines: Lines) -> NDArray[np.bool_]:
    """The lines that are mostly a link to another page of the site."""
    scan = lines.scan
    titles: NDArray[np.bool_] = lines.size * lines.linked >= _TITLE_SIZE
    titles |= lines.kinds[lines.block] >= HEADING
    titles &= (lines.opening_flags & (f.LINK | f.NAV) == f.LINK) & (lines.linked > 0.6)
    titles[max(lines.headline, 0)] = False
    site = site_of(scan.url)
    for line in titles.nonzero()[0].tolist():
        target = scan.targets[scan.link[scan.lines[line]]]
        if target == scan.url or site not in target:
            titles[line] = False
    return titles
