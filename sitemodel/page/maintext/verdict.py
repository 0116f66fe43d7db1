"""Whether a page is an article: by rule where that is plain, and by a forest otherwise."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.forest import Forest, Matrix
from sitemodel.page.maintext.declared import claims_to_be_article, declarations, graph_type
from sitemodel.page.maintext.guess import Guess
from sitemodel.page.maintext.lines import (
    CONTROL,
    ELLIPSIS,
    HEADING,
    IMAGE,
    SMALL_PAGE,
    STOP,
    Floats,
    Lines,
    running,
)
from sitemodel.page.maintext.plain import BYLINE_LINES, opening_paragraphs, plain_paragraphs
from sitemodel.page.metadata import Metadata
from sitemodel.urls import site_of

_TITLE_SIZE = 12
"""A link as long as this may be a story's title."""
_SUMMARY_REACH = 4
"""A summary lies within so many lines of its title."""
_LISTED_STORIES = 3
_LISTED_SHARE = 0.8
_ONE_POST_SHARE = 0.4
_LONG_TEXT = 700
_NOTICE = 60
_SURE = 2.5
_LONGEST_SECTION_NAME = 24
_LONGEST_BLURBS = 450
_FRONT_STORIES = 30


class Verdict:
    def __init__(self, guess: Guess, metadata: Metadata) -> None:
        self.guess, self.metadata = guess, metadata
        small = guess.lines.count <= SMALL_PAGE
        self.paragraphs = plain_paragraphs(guess.lines, metadata, self.teased) if small else []

    @cached_property
    def titles(self) -> Floats:
        """How many links to other stories come before each line."""
        return running(_story_titles(self.guess.lines))

    @cached_property
    def teased(self) -> NDArray[np.bool_]:
        """The lines that closely follow such a link."""
        earlier = self.titles.take(self.guess.lines.each - _SUMMARY_REACH, mode="clip")
        return self.titles[1:] > earlier

    def is_article(self, forest: Forest) -> bool:
        if (self.paragraphs and not self._is_many_posts()) or self._is_declared_and_long():
            return True
        odds = float(forest.score(self.column())[0])
        if self._is_like_listing():
            # A ranking or a guide can look so too, but the forest is sure of those.
            return odds > _SURE and self.guess.lines.count > SMALL_PAGE
        sure = odds > (_SURE if self._is_faint() else 0)
        if not sure:
            # The forest has seen no text that is dwarfed by its own table, for one.
            self.paragraphs = opening_paragraphs(self.guess.lines, self.titles)
        return sure or bool(self.paragraphs)

    def _is_faint(self) -> bool:
        """Whether a full page has no more text than a stray notice, and does not say it is more."""
        faint = self.guess.total < _NOTICE and self.guess.lines.count > SMALL_PAGE
        return faint and not claims_to_be_article(self.metadata)

    def _is_declared_and_long(self) -> bool:
        lines = self.guess.lines
        if lines.headline < 0 or not claims_to_be_article(self.metadata):
            return False
        boxes = np.bincount(lines.wider[lines.block], self.guess.mass)
        return bool(boxes.max() > max(_LONG_TEXT, self.guess.total / 2))

    def _is_many_posts(self) -> bool:
        posts = self.guess.share[self.guess.lines.scan.by_tag.get("article", [])]
        return bool(posts.sum() > _LISTED_SHARE and posts.max() < _ONE_POST_SHARE)

    def _is_like_listing(self) -> bool:
        """Whether nearly all its text is many posts, or summaries under links to other stories."""
        lines, titles = self.guess.lines, self.titles
        if claims_to_be_article(self.metadata):
            return False
        if self._is_many_posts():
            return True
        if self.guess.mass[self.teased].sum() < _LISTED_SHARE * self.guess.total:
            return False
        lead = slice(
            lines.headline + 1, titles.searchsorted(titles[lines.headline + 1], "right") - 1
        )
        if lines.headline >= 0 and np.count_nonzero(self.guess.chance[lead] > 0.5) > 1:
            return False
        summarised = set(titles[1:][self.teased & (lines.plain > _TITLE_SIZE)].tolist())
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
        below = slice(headline + 1, headline + BYLINE_LINES)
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


def is_section_front(lines: Lines, metadata: Metadata) -> bool:
    """A bare name over many links and no long text. This spares most listings the forests."""
    if lines.count <= SMALL_PAGE or claims_to_be_article(metadata) or graph_type(metadata) > 0:
        return False
    if lines.headline >= 0 and lines.size[lines.headline] > _LONGEST_SECTION_NAME:
        return False
    boxes = np.bincount(lines.wider[lines.block[lines.prose]], lines.plain[lines.prose])
    return bool(boxes.max() < _LONGEST_BLURBS and _story_titles(lines).sum() >= _FRONT_STORIES)


def _story_titles(lines: Lines) -> NDArray[np.bool_]:
    """The lines that are mostly a link to another page of the site."""
    scan = lines.scan
    titles: NDArray[np.bool_] = lines.size * lines.linked >= _TITLE_SIZE
    titles |= lines.kinds[lines.block] >= HEADING
    titles &= (lines.opening_flags & (f.LINK | f.NAV) == f.LINK) & (lines.linked > 0.6)
    # Links above the headline, such as a menu's, lead up to nothing below it.
    titles[max(lines.headline - _SUMMARY_REACH, 0) : lines.headline + 1] = False
    site = site_of(scan.url)
    links = scan.array("link")[lines.bounds[:-1][titles]].tolist()
    targets = map(scan.targets.__getitem__, links)
    titles[titles] = [target != scan.url and site in target for target in targets]
    return titles
