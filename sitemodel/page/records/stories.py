"""Which links lead to stories, and which of their pieces is the title."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.forest import Matrix
from sitemodel.page.records import wording
from sitemodel.page.records.anchors import Anchors
from sitemodel.page.records.groups import Floats, Groups
from sitemodel.page.records.outline import Bools, Ints, totals
from sitemodel.page.records.pieces import Judge, Pieces, stack, table
from sitemodel.urls import origin, site_of

_STORY_VOTE = 0.4
_TITLE_VOTE = 0.3
_STORY_ODDS = -0.3
_SHORTEST_TITLE = 3
_NEIGHBOURS = 3


@dataclass(frozen=True, slots=True)
class Stories:
    """One entry for each placement of a story, in page order."""

    first: Ints
    end: Ints
    """Its title is the pieces `range(first, end)`."""
    target: Ints
    before: Ints
    """For each piece, how many titles begin before it, and last of all their number."""
    in_title: Bools
    back: Ints
    ahead: Ints
    """For each piece, the depth that it shares with the title before it, and after it."""

    def count_in(self, pieces: Pieces, elements: Ints) -> Ints:
        return self.before[pieces.end_in[elements]] - self.before[pieces.first_in[elements]]


def find_stories(pieces: Pieces, anchors: Anchors, usable: Bools, judge: Judge) -> Stories | None:
    """The placements whose titles are among the `usable` pieces."""
    candidates = (usable & (anchors.target > 0) & (pieces.width >= _SHORTEST_TITLE)).nonzero()[0]
    if not len(candidates):
        return None
    marked = (pieces.level > 0) * 2 + (pieces.line_hints & h.TITLE > 0)
    prominence = np.minimum(pieces.width, 120) * (1 + marked) / pieces.same_text.size**0.5
    leads = candidates[anchors.same_target.among(candidates).best(prominence[candidates])]
    odds = judge("story", _story_features(pieces, anchors, leads), leads)
    odds = pieces.type.among(leads).vote(odds, _STORY_VOTE)
    is_story = np.zeros(len(anchors.urls), np.bool_)
    is_story[anchors.target[leads[odds > _STORY_ODDS]]] = True
    rows = (usable & is_story[anchors.target]).nonzero()[0]
    if not len(rows):
        return None
    odds = judge("title", _title_features(pieces, anchors, rows, prominence[rows]), rows)
    return _placements(pieces, anchors, rows, pieces.type.among(rows).vote(odds, _TITLE_VOTE))


def _story_features(pieces: Pieces, anchors: Anchors, leads: Ints) -> Matrix:
    scan, target, link = pieces.scan, anchors.target[leads], anchors.link[leads]
    urls = [anchors.urls[number] for number in target.tolist()]
    paths = [url[url.index("/", 8) :] for url in urls]
    path = wording.Letters(paths)
    slug = wording.Letters(
        [p.partition("?")[0].rstrip("/").rpartition("/")[2] or "/" for p in paths]
    )
    home, domain = origin(scan.url) + "/", site_of(scan.url) + "/"
    slashes = np.array([p.count("/", 0, -1) for p in paths])
    query = np.array(["?" in p for p in paths])
    folder = Groups.of(
        [
            url[: url.find("/", len(url) - len(p) + 1) + 1]
            for url, p in zip(urls, paths, strict=True)
        ]
    )
    shape = Groups(
        np.minimum(slashes, 7) * 32
        + np.minimum(path.digits // 2, 7) * 4
        + query * 2
        + (slug.marks > 2)
    )
    width = np.minimum(pieces.width[leads], 100)
    type_ = pieces.type.among(leads)
    wordy = width >= 28
    images = pieces.image_elements
    pictured = images.searchsorted(scan.array("after")[anchors.links]) > images.searchsorted(
        anchors.links
    )
    sums, index = totals(width), np.arange(len(leads))
    low, high = np.maximum(index - _NEIGHBOURS, 0), np.minimum(index + _NEIGHBOURS + 1, len(leads))
    wordy_before = totals(wordy)
    return stack(
        pieces.features[:, leads],
        table(
            path.length,
            path.digits,
            path.marks - slashes,
            slug.length,
            slug.digits,
            slug.marks,
            slug.stops,
            slashes,
            query,
            np.array([url.startswith(home) + (domain in url) for url in urls]),
            _have_pages_below(urls),
            np.array([not wording.INDEX_FOLDERS.isdisjoint(p.split("/")) for p in paths]),
            folder.mean(width),
            shape.mean(width),
            shape.mean(wordy),
            shape.sum(wordy) / (wordy_before[-1] + 1),
            type_.size,
            type_.mean(wordy),
            type_.mean(path.digits),
            type_.mean(slug.length),
            type_.mean(shape.mean(wordy)),
            anchors.bond[leads],
            pieces.size_of(link),
            pieces.first_in[link] - leads,
            anchors.same_target.sum(pieces.width)[leads],
            np.bincount(anchors.link_targets)[target],
            np.bincount(anchors.link_targets, pictured)[target],
            (sums[index] - sums[low]) / np.maximum(index - low, 1),
            (sums[high] - sums[index + 1]) / np.maximum(high - index - 1, 1),
            wordy_before[:-1] / (wordy_before[-1] + 1),
        ),
    )


def _have_pages_below(urls: list[str]) -> Bools:
    """Whether each address is a folder of another, as a section's is of its stories."""
    folders = {a for a, b in pairwise(sorted(urls)) if b.startswith(a)}
    return np.array([url in folders for url in urls])


def _title_features(pieces: Pieces, anchors: Anchors, rows: Ints, prominence: Floats) -> Matrix:
    target, width, level = anchors.target[rows], pieces.width[rows], pieces.level[rows]
    story, link, visit = Groups(target), Groups(anchors.link[rows]), _visits(target)
    titular = pieces.own_hints[rows] & h.TITLE > 0
    bold = pieces.flags[rows] & (f.BOLD | f.LARGE) > 0
    index = np.arange(len(rows))
    place = index + link.max(-index)
    long = width >= 25
    longs = totals(long)
    leading = prominence / visit.max(prominence)
    return stack(
        pieces.features[:, rows],
        table(
            anchors.bond[rows],
            story.size,
            visit.size,
            link.size,
            place,
            link.size - place,
            longs[:-1] + link.max(-longs[:-1]),
            longs[:-1] + visit.max(-longs[:-1]),
            width / link.max(width),
            width / visit.max(width),
            width / story.max(width),
            leading,
            prominence / story.max(prominence),
            pieces.type.among(rows).mean(leading),
            level - visit.max(level),
            titular - visit.max(titular),
            bold - visit.max(bold),
            visit.sum(level > 0),
            pieces.same_text.size[rows] / story.size,
        ),
    )


def _visits(targets: Ints) -> Groups:
    """Stretches of pieces that lead to one story, with no other story between them."""
    return Groups(totals(targets[1:] != targets[:-1]))


def _placements(pieces: Pieces, anchors: Anchors, rows: Ints, odds: Floats) -> Stories:
    """The best title of each visit. A later visit without a likely title is a "Read more"."""
    target = anchors.target[rows]
    likely = odds > 0
    likely[Groups(target).best(odds)] = True
    rows, odds, target = rows[likely], odds[likely], target[likely]
    best = _visits(target).best(odds)

    # A title goes on over likely neighbours in the same link.
    link, line, owner = anchors.link[rows], pieces.line.number[rows], pieces.owner[rows]
    joins = (rows[1:] == rows[:-1] + 1) & (link[1:] == link[:-1])
    joins &= (line[1:] == line[:-1]) | (owner[1:] == owner[:-1])
    text = pieces.same_text.number[rows]
    stretch = totals(~joins | (text[1:] == text[:-1]))
    first = rows[stretch.searchsorted(stretch[best])]
    end = rows[stretch.searchsorted(stretch[best], "right") - 1] + 1

    begins = np.bincount(first, minlength=pieces.count + 1)
    in_title = (begins - np.bincount(end, minlength=pieces.count + 1)).cumsum()[:-1] > 0
    back, ahead = pieces.shared_depths(in_title)
    return Stories(first, end, target[best], totals(begins[:-1]), in_title, back, ahead)
