"""The headline: the text on the page that agrees best with the titles that it declares."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.metadata.titles import fold, is_site_name, title_parts
from sitemodel.page.scan import Scan
from sitemodel.urls import page_key, path_of

Runs = tuple[int, int]

MAX_LENGTH = 300
_MAX_CANDIDATES = 12
_GOOD_AGREEMENT = 0.6
_SURE = 1.2
_PROBE = 24
_ELSEWHERE = f.NAV | f.FOOTER | f.ASIDE | f.DIALOG
_WORD = re.compile(r"[\u2e80-\u9fff\u0e00-\u0e7f]|\w+")


def find_headline(scan: Scan, titles: list[str], site_names: set[str]) -> Runs | None:
    """`titles` are the declared ones, without the site's name."""
    keys = [_words(title) for title in titles]
    best, best_score = None, 0.0
    for runs, element in _candidates(scan, titles):
        text = scan.text_between(*runs)
        if not 0 < len(text) <= MAX_LENGTH:
            continue
        words = _words(text)
        agreement = max((_agreement(words, key) for key in keys), default=0.0)
        is_h1 = bool(scan.flags[element] & f.H1)
        if agreement < _GOOD_AGREEMENT and not is_h1:
            continue
        if is_site_name(text, site_names):
            continue
        score = agreement + _standing(scan, runs, element)
        if score > best_score:
            best, best_score = runs, score
            if score >= _SURE:
                break
    return best


def headline_text(scan: Scan, runs: Runs, titles: list[str]) -> str:
    """Without the kicker, badge or subtitle that shares the heading, if a title says which."""
    start, end = runs
    whole = scan.text_between(start, end)
    if end - start == 1 or end - start > _MAX_CANDIDATES:
        return whole
    for key in map(fold, titles):
        if key == fold(whole):
            return whole
        for first in range(start, end):
            for last in range(first + 1, end + 1):
                part = scan.text_between(first, last)
                if 2 * len(part) > len(whole) and fold(part) == key:
                    return part
    return whole


def _candidates(scan: Scan, titles: list[str]) -> Iterator[tuple[Runs, int]]:
    for element in scan.by_tag.get("h1", [])[:_MAX_CANDIDATES]:
        yield (scan.start[element], scan.end[element]), element
    probes = dict.fromkeys(max(title_parts(title), key=len)[:_PROBE] for title in titles)
    for probe in filter(None, probes):
        yield from _lines_with(scan, probe)
    for element in scan.by_tag.get("h2", [])[:3]:
        yield (scan.start[element], scan.end[element]), element


def _lines_with(scan: Scan, probe: str) -> Iterator[tuple[Runs, int]]:
    position = 0
    for _ in range(_MAX_CANDIDATES // 2):
        if (position := scan.joined.find(probe, position)) < 0:
            return
        run = bisect_right(scan.offset, position) - 1
        line = scan.line_of(run)
        start, end = scan.lines[line], scan.lines[line + 1]
        yield (start, end), scan.enclosing(start, end)
        if end - start > 1:
            yield (run, run + 1), scan.owner[run]
        position = scan.offset[end]


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def _agreement(shown: set[str], declared: set[str]) -> float:
    """The mean of two overlaps: a title often adds words to a headline, or cuts it short."""
    if not (common := len(shown & declared)):
        return 0.0
    return (common / len(shown) + common / len(declared)) / 2


def _standing(scan: Scan, runs: Runs, element: int) -> float:
    """How much the markup and place of a text say that it heads the page."""
    flags, around = scan.flags[element], scan.around[element]
    score = 0.6 if flags & f.H1 else 0.2 if flags & f.HEADING else 0.0
    if not flags & f.HEADING and (scan.hints[element] & h.TITLE or flags & (f.BOLD | f.LARGE)):
        score += 0.1
    if flags & (f.HIDDEN | f.ARIA_HIDDEN) or around & h.SCREEN_READER:
        score -= 0.4
    if flags & _ELSEWHERE or around & h.BREADCRUMB:
        score -= 0.4
    if scan.hints[element] & h.LOGO:
        score -= 0.6
    if target := scan.targets.get(scan.link[runs[0]]):
        if page_key(target) != page_key(scan.url):
            score -= 0.6 if path_of(target) == "/" else 0.3
    return score
