"""The headline: the text on the page that agrees best with the titles that it declares."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.metadata.titles import fold, is_site_name, title_parts
from sitemodel.page.scan import Scan
from sitemodel.urls import page_key, path_of

Runs = tuple[int, int]

MAX_LENGTH = 300
_MAX_CANDIDATES = 12
_GOOD_AGREEMENT = 0.6
_SURE = 1.1
_PROBE = 24
_SOME_AGREEMENT = 0.3
_PROSE = 100
"""A run this long is a paragraph's."""
_LINES_TO_BODY = 12
_LEVELS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
_EXTRA = h.KICKER | h.LABEL | h.TOPIC | h.SUMMARY | h.SCREEN_READER | h.DATE | h.AUTHOR
_ELSEWHERE = f.NAV | f.FOOTER | f.ASIDE | f.DIALOG
_WORD = re.compile(r"[\u2e80-\u9fff\u0e00-\u0e7f]|\w+")


def find_headline(scan: Scan, titles: list[str], site_names: set[str]) -> Runs | None:
    """`titles` are the declared ones, without the site's name."""
    keys = [_words(title) for title in titles]
    best, best_score = None, 0.0
    opening = None
    for runs, element in _candidates(scan, titles):
        if not 0 < scan.offset[runs[1]] - scan.offset[runs[0]] <= MAX_LENGTH:
            continue
        text = " ".join(scan.text[runs[0] : runs[1]])
        agreement = _agreement(text, keys)
        if agreement < _GOOD_AGREEMENT and not scan.flags[element] & f.H1:
            continue
        score = agreement + (standing := _standing(scan, runs, element))
        if scan.flags[element] & f.H1:
            if not opening and standing > 0.5 and agreement >= _SOME_AGREEMENT:
                opening = None if is_site_name(text, site_names) else runs
        elif opening and _has_prose(scan, opening[1], runs[0], 2):
            continue  # A subheading may echo the title more closely than the headline does.
        if score > best_score and not is_site_name(text, site_names):
            best, best_score = runs, score
            if score >= _SURE:
                break
    return best and (_displayed_after(scan, best, keys) or best)


def _has_prose(scan: Scan, start: int, end: int, least: int) -> bool:
    """Whether so many paragraphs lie among these runs."""
    paragraphs = (
        run
        for run in range(start, end)
        if len(scan.text[run]) > _PROSE and scan.flags[scan.owner[run]] & f.PARAGRAPH
    )
    return len(list(islice(paragraphs, least))) == least


def headline_above(scan: Scan, start: int, site_names: set[str]) -> Runs | None:
    """For a page whose titles match nothing: the highest heading just before the body."""
    line = scan.line_of(start)
    found: list[tuple[str, int, Runs]] = []
    for first in scan.lines[max(0, line - _LINES_TO_BODY) : line + 1]:
        runs = first, scan.lines[scan.line_of(first) + 1]
        element, text = scan.enclosing(*runs), scan.text_between(*runs)
        flags = scan.flags[element]
        prominent = flags & (f.HEADING | f.LARGE) and _standing(scan, runs, element) > 0
        if prominent and len(text) <= MAX_LENGTH and not is_site_name(text, site_names):
            found.append((_level(scan, element), -first, runs))
    return min(found)[2] if found else None


def headline_text(scan: Scan, runs: Runs, titles: list[str]) -> str:
    """Without the kicker, badge or subtitle that shares the heading."""
    start, end = runs
    whole = scan.text_between(start, end)
    if end - start == 1 or end - start > _MAX_CANDIDATES:
        return whole
    keys = {fold(title): title for title in titles}
    if (key := fold(whole)) in keys:
        if end - start == 2 and _is_overline(scan, start, next(iter(keys))):
            return scan.text[end - 1]
        # The title has the colon that stands, on the page, as a change of type.
        return keys[key] if ":" in keys[key] and ":" not in whole else _spaced(scan, start, end)
    spans = [(a, b) for a in range(start, end) for b in range(a + 1, end + 1)]
    for span in sorted(spans, key=lambda span: span[0] - span[1]):
        part = scan.text_between(*span)
        if 3 * len(part) > len(whole) and fold(part) in keys:
            return _spaced(scan, *span)
    if _is_apart(scan, end - 1) and _follows_kicker(scan, runs, list(keys)):
        return scan.text[end - 1]
    heading = scan.around[scan.enclosing(start, end)]
    while end - start > 1 and _is_extra(scan, start, heading, len(whole)):
        start += 1
    while end - start > 1 and _is_extra(scan, end - 1, heading, len(whole)):
        end -= 1
    return _spaced(scan, start, end)


def _is_overline(scan: Scan, run: int, first_title: str) -> bool:
    """Whether a heading opens with a short line of its own that the likeliest title lacks."""
    kicker, rest = scan.text[run : run + 2]
    return (
        scan.gap[run + 1] == "\n"
        and _is_apart(scan, run + 1)
        and len(kicker) < len(rest)
        and fold(kicker) not in first_title
    )


def _follows_kicker(scan: Scan, runs: Runs, keys: list[str]) -> bool:
    """Whether the last run of a heading closes a title, or alone has the class of one."""
    start, end = runs
    whole, last = fold(scan.text_between(start, end)), fold(scan.text[end - 1])
    closes = any(key.endswith(last) for key in keys) and not any(whole in key for key in keys)
    if closes and 5 * len(last) > 2 * len(whole):
        return True
    classed = scan.hints[scan.owner[end - 1]] & ~scan.hints[scan.owner[start]] & h.TITLE
    return bool(classed) and end - start == 2 and 2 * len(last) > len(whole)


def _is_apart(scan: Scan, run: int) -> bool:
    """Whether a run starts a phrase of its own, and is no mere emphasis within one."""
    styled = (scan.flags[scan.owner[run]] ^ scan.flags[scan.owner[run - 1]]) & f.ITALIC
    return not styled and not scan.text[run][0].islower() and scan.owner[run] != scan.owner[run - 1]


def _spaced(scan: Scan, start: int, end: int) -> str:
    """With a space between two parts that only a style sheet sets apart."""
    text = scan.text[start]
    for run in range(start + 1, end):
        piece = scan.text[run]
        parted = len(text) > 2 and (text[-1].islower() or text[-1] == ":") and piece[0].isupper()
        text += " " + piece if scan.gap[run] or (parted and " " in piece) else piece
    return text


def _is_extra(scan: Scan, run: int, heading_hints: int, length: int) -> bool:
    owner, text = scan.owner[run], scan.text[run]
    if 2 * len(text) > length:
        return False
    hidden = scan.flags[owner] & (f.HIDDEN | f.ARIA_HIDDEN | f.BUTTON | f.TIME)
    return bool(hidden or scan.around[owner] & ~heading_hints & _EXTRA or text in "¶#§🔗")


def _displayed_after(scan: Scan, runs: Runs, keys: list[frozenset[str]]) -> Runs | None:
    """Some sites end the breadcrumbs with an `h1` for search engines, and show an `h2`."""
    seconds = scan.by_tag.get("h2", [])
    owner = scan.owner[runs[0]]
    index = bisect_right(seconds, owner)
    if index == len(seconds) or not 0 <= scan.start[seconds[index]] - runs[1] <= 2:
        return None
    start, end = scan.start[seconds[index]], scan.end[seconds[index]]
    if not 0 < scan.offset[end] - scan.offset[start] <= MAX_LENGTH or scan.link[start]:
        return None
    if _has_prose(scan, runs[1], start, 1):
        return None
    text = " ".join(scan.text[start:end])
    if scan.flags[owner] & (f.LIST | f.NAV) or scan.around[owner] & h.BREADCRUMB:
        in_trail = not scan.flags[seconds[index]] & (f.LIST | f.NAV)
        if in_trail and text.count(" ") >= 3:
            return start, end
    # It must be another wording of the story, in a title, and not a repeated subheading.
    words, first = _words(text), _words(scan.text_between(*runs))
    declared = words != first and any(
        words <= key and 3 * len(words) >= 2 * len(key) and not first <= key for key in keys
    )
    return (start, end) if declared and len(words) >= 4 else None


def _level(scan: Scan, element: int) -> str:
    for _ in range(_MAX_CANDIDATES):
        if element < 0 or scan.tag[element] in _LEVELS:
            break
        element = scan.parent[element]
    return scan.tag[element] if scan.tag[element] in _LEVELS else "h7"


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


@lru_cache(maxsize=8)
def _words(text: str) -> frozenset[str]:
    """Cached, since the headline is usually one of the titles."""
    return frozenset(_WORD.findall(text.casefold()))


def _agreement(text: str, keys: list[frozenset[str]]) -> float:
    """The mean of two overlaps: a title often adds words to a headline, or cuts it short."""
    words, best = _words(text), 0.0
    for key in keys:
        if common := len(words & key):
            best = max(best, (common / len(words) + common / len(key)) / 2)
    return best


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
    if scan.around[scan.parent[element]] & scan.hints[element] & h.WIDGET:
        score -= 0.2
    if scan.hints[element] & h.LOGO:
        score -= 0.6
    target = scan.targets.get(scan.link[runs[0]])
    if target and page_key(target) != page_key(scan.url):
        score -= 0.6 if path_of(target) == "/" else 0.3
    return score
