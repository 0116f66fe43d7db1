"""From each line's odds to the body, with rules for what the labels teach unevenly."""

import re

import numpy as np
from numpy.typing import NDArray

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.dates import find_times
from sitemodel.page.forest import Matrix
from sitemodel.page.maintext.features import APART, FURNITURE
from sitemodel.page.maintext.guess import Guess
from sitemodel.page.maintext.lines import SMALL_PAGE, STOP, Floats, Ints, Lines
from sitemodel.page.metadata import Metadata
from sitemodel.page.metadata.names import LEAD_IN
from sitemodel.urls import site_of

_STRUCTURE = frozenset("blockquote dl h2 h3 h4 h5 h6 ol pre table ul".split())
_STRUCTURE_BONUS = 2.5
_PLAIN_BONUS = 3.5
_SIBLING_BONUS = 0.6
_STRUCTURE_DEPTH = 6
_UNLINKED_SHARE = 0.7
_MARGIN = 4
_AND = frozenset(("and", "und", "et", "y", "e", "en", "och", "og"))
_SHORT_HEADING = 45
_ABOVE_HEADLINE_SHARE = 0.6
_LONGEST_MESSAGE = 80
_POINTER_LINKED = 0.6
_LISTED = f.LIST | f.HEADING
_MOST_PULL_QUOTES = 20
_PULL_QUOTE_SIZE = 30
_QUOTATION_MARKS = "\"'“”„‘’«» .,"
_LONGEST_BYLINE = 90
_LONGEST_LABEL = 25
_NUMERIC_DATE = re.compile(r"\d\d?[./-]\d\d?[./-](?:19|20)?\d\d")


def choose_lines(guess: Guess, odds: Matrix, plain: list[int], metadata: Metadata) -> list[int]:
    """`odds` are those of `guess.window`, and `plain` lines are paragraphs beyond doubt."""
    lines = guess.lines
    scores = np.full(lines.count, -np.inf)
    # An article has a body, however unlike others it is.
    scores[guess.window] = odds - min(0.0, float(odds.max() - 1))
    for line in plain:
        scores[line] = _PLAIN_BONUS + (scores[line] if guess.start <= line < guess.stop else 0)
    scores += _SIBLING_BONUS * _chosen_siblings(lines, scores > 0)
    scores[_is_barred(guess)] = -np.inf
    if runs := metadata.headline_runs:
        # What lies above a headline is not its text, unless nearly all the text lies there.
        heads_text = guess.before[lines.headline] < _ABOVE_HEADLINE_SHARE * guess.total
        scores[0 if heads_text else lines.scan.line_of(runs[0]) : lines.headline + 1] = -np.inf
    if (scores > 0).any():
        _settle_structure(guess, scores)
    chosen = _without_intruders(lines, (scores > 0).nonzero()[0], metadata.headline)
    while (
        len(chosen) > 1 and lines.flags[chosen[-1]] & f.HEADING and lines.ending[chosen[-1]] < STOP
    ):
        chosen.pop()
    return _without_preamble(lines, chosen, metadata.language)


def _without_preamble(lines: Lines, chosen: list[int], language: str) -> list[int]:
    """Less a headline that no title named, and the bylines before and after the first line."""
    if lines.headline < 0 and len(chosen) > 1 and _is_like_headline(lines, *chosen[:2]):
        chosen = chosen[1:]
    kept: list[int] = []
    for at, line in enumerate(chosen):
        if not is_byline(lines, line, language):
            if kept:
                return kept + chosen[at:]
            kept.append(line)
    return kept or chosen[-1:]


def _is_like_headline(lines: Lines, line: int, following: int) -> bool:
    larger = lines.flags[line] & ~lines.flags[following] & f.LARGE
    return bool(larger and lines.ending[line] < STOP and lines.size[line] <= _LONGEST_BYLINE)


def _chosen_siblings(lines: Lines, chosen: NDArray[np.bool_]) -> Floats:
    """For each plain sentence, how many of the two lines beside it are chosen siblings."""
    parent = lines.parent[lines.block]
    siblings = parent[1:] == parent[:-1]
    count = np.zeros(lines.count)
    count[1:] = siblings & chosen[:-1]
    count[:-1] += siblings & chosen[1:]
    count *= (lines.linked == 0) & (lines.ending >= STOP) & (lines.flags & f.ITALIC == 0)
    return count


def _is_barred(guess: Guess) -> NDArray[np.bool_]:
    """Captions, menus and hidden messages, which some labelled bodies include."""
    lines, scan = guess.lines, guess.lines.scan
    flags = lines.flags & ~scan.flags[guess.core]
    barred: NDArray[np.bool_] = scan.array("hints")[lines.block] & h.CAPTION > 0
    barred &= ~guess.spine[lines.block]
    barred |= flags & (f.CAPTION | f.TABLE) == f.CAPTION
    barred |= flags & (f.NAV | f.DIALOG) > 0
    # More hidden text than a message is the rest of the article, waiting to be unfolded.
    beside_shown = scan.array("flags")[lines.wider[lines.block]] & f.HIDDEN == 0
    barred |= (flags & f.HIDDEN > 0) & beside_shown & (lines.size < _LONGEST_MESSAGE)
    return barred


def _settle_structure(guess: Guess, scores: Floats) -> None:
    """Favour unadorned subheadings, lists, quotes, code and tables beside the body's paragraphs.

    Each is then taken whole or left whole.
    """
    lines, scan = guess.lines, guess.lines.scan
    chosen = scores > 0
    first, last = chosen.nonzero()[0][[0, -1]].tolist()
    while lines.count <= SMALL_PAGE and _is_opening_heading(lines, first - 1):
        first -= 1
        scores[first] = 1
    holders = set(lines.wider[lines.block[chosen & (lines.flags & f.PARAGRAPH > 0)]].tolist())
    doubtful = ~chosen & (lines.flags & (f.HEADING | f.LIST | f.QUOTE | f.PRE | f.TABLE) > 0)
    done = 0
    for line in (doubtful[first : last + _MARGIN].nonzero()[0] + first).tolist():
        if line < done or not (element := _structure_round(lines, line, holders)):
            continue
        members = slice(lines.first[element], done := int(lines.last[element]))
        sizes = lines.size[members]
        if scan.flags[element] & ~scan.flags[guess.core] & APART:
            continue
        if scan.around[element] & ~scan.around[lines.wider[element]] & FURNITURE:
            continue
        if lines.plain[members].sum() < _UNLINKED_SHARE * sizes.sum():
            continue
        between = members.start < last or lines.count <= SMALL_PAGE
        if scores[members].clip(-6, 6) @ sizes / sizes.sum() + _STRUCTURE_BONUS * between > 0:
            scores[members] = np.where(lines.flags[members] & APART, scores[members], 1)


def _is_opening_heading(lines: Lines, line: int) -> bool:
    """Whether it heads the first paragraph. A longer one would be a standfirst."""
    if not 0 <= lines.headline < line or lines.size[line] >= _SHORT_HEADING:
        return False
    if lines.scan.tag[lines.block[line]] == "dt":
        return lines.scan.tag[int(lines.block[line + 1])] == "dd"
    return bool(
        lines.flags[line] & (f.HEADING | f.LINK) == f.HEADING
        and not lines.scan.hints[lines.block[line]]
        and lines.wider[lines.block[line]] == lines.wider[lines.block[line + 1]]
    )


def _structure_round(lines: Lines, line: int, holders: set[int]) -> int:
    """The outermost list, table or the like that holds a line and stands among paragraphs."""
    scan, element, found = lines.scan, int(lines.block[line]), 0
    for _ in range(_STRUCTURE_DEPTH):
        if scan.tag[element] in _STRUCTURE and lines.wider.item(element) in holders:
            found = element
        element = scan.parent[element]
        if element <= 0 or (found and element in holders):
            break
    return found


def _without_intruders(lines: Lines, chosen: Ints, headline: str) -> list[int]:
    """Less copies of the headline, pointers to other stories, and pull quotes."""
    flags = lines.flags[chosen]
    alike = chosen[lines.edges[chosen + 1] - lines.edges[chosen] == len(headline) + 1]
    dropped = {line for line in alike.tolist() if lines.text(line) == headline}
    linked = chosen[(lines.linked[chosen] > _POINTER_LINKED) & (flags & _LISTED == 0)]
    dropped.update(line for line in linked.tolist() if _is_pointer(lines, line))
    if quotes := chosen[flags & f.QUOTE > 0][:_MOST_PULL_QUOTES].tolist():
        rest = "\n".join(map(lines.text, chosen[flags & f.QUOTE == 0].tolist()))
        for line in quotes:
            quote = lines.text(line).strip(_QUOTATION_MARKS)
            if len(quote) > _PULL_QUOTE_SIZE and quote in rest:
                dropped.add(line)
    return [line for line in chosen.tolist() if line not in dropped]


def _is_pointer(lines: Lines, line: int) -> bool:
    """Whether it is a short label, such as "Read more:", and a link within the site."""
    scan = lines.scan
    first, last = scan.lines[line], scan.lines[line + 1] - 1
    label, colon, rest = lines.text(line).replace("：", ":").partition(":")
    if scan.link[first] or not (colon and rest) or len(label) > _LONGEST_LABEL:
        return False
    return f"{site_of(scan.url)}/" in scan.targets.get(scan.link[last], "")


def is_byline(lines: Lines, line: int, language: str) -> bool:
    """Whether a line at the top says only who wrote the article, or when."""
    if lines.size[line] > _LONGEST_BYLINE or lines.flags[line] & f.HEADING:
        return False
    text = lines.text(line)
    if _NUMERIC_DATE.fullmatch(text):
        return True
    if lead_in := LEAD_IN.match(text):
        words = text[lead_in.end() :].split()
        if lines.ending[line] < STOP or all(not w.islower() or w in _AND for w in words):
            return True
    return lines.ending[line] < STOP and any(
        len(before) + len(after) <= _LONGEST_LABEL
        for _, before, after in find_times(text, language)
    )
