"""The terms and values that colons suggest in one line, before their company is considered."""

import re
from bisect import bisect_right
from dataclasses import dataclass

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.facts.contacts import contact_in
from sitemodel.page.facts.pairs import (
    MAX_TERSE_LENGTH,
    MAX_VALUE_LENGTH,
    NO_FACT_FLAGS,
    Pair,
    has_substance,
    is_datum,
    is_figure_or_address,
    is_furniture,
    links_to_headline,
)
from sitemodel.page.facts.terms import is_term, trimmed
from sitemodel.page.parse import BLOCKS
from sitemodel.page.scan import Scan
from sitemodel.page.tables.wording import (
    COLONS,
    MAX_LABEL_LENGTH,
    has_letter,
    is_sentence,
    shown_text,
    word_count,
)

MAX_TERM_WORDS = 5
"""A longer term is believed only before a figure."""
MAX_VALUE_LINES = 6
MAX_LINE_LENGTH = 600

# Not the colon of a time or its format, a ratio, an address, a smiley or a name in code.
COLON = re.compile(r"[:：](?<!::)(?:(?<=：)|(?=\s|$)|(?<![\d\s]:)(?![/:\\)(=]|(?i:mm|ss)\b))")
_SEPARATOR = re.compile(r"\s[-–—/]\s|[|•·;,，；]|\.\s")
_STRONG_SEPARATORS = "|•·"
_STRONG_SEPARATOR = re.compile(f"[{_STRONG_SEPARATORS}]")
_BETWEEN_FACTS = "-–—/,;，； " + _STRONG_SEPARATORS


@dataclass(slots=True)
class Candidate:
    pair: Pair
    first_line: int
    last_line: int
    marked: bool
    """The term is a text element of its own."""


def read_line(scan: Scan, line: int) -> list[Candidate]:
    start, end = scan.offset[scan.lines[line]], scan.offset[scan.lines[line + 1]]
    if end - start > MAX_LINE_LENGTH:
        return []
    if not (terms := _terms(scan, start, end)):
        return []
    stops = [*(begin for begin, _ in terms[1:]), end]
    candidates = []
    for (begin, colon), stop in zip(terms, stops, strict=False):
        at = _run_at(scan, colon)
        if is_furniture(scan, scan.owner[at]) or _is_control(scan, at):
            continue
        if colon + 1 < end:
            candidate = _beside(scan, line, begin, colon, stop)
            if candidate and candidate.marked and len(terms) == 1:
                _continue_below(scan, candidate)
        else:
            candidate = _below(scan, line, colon) if begin == start else None
        if candidate and _may_be_fact(scan, candidate, at):
            candidate.pair.leaf &= len(terms) == 1
            candidates.append(candidate)
    return candidates


def _run_at(scan: Scan, position: int) -> int:
    return bisect_right(scan.offset, position) - 1


def _terms(scan: Scan, start: int, end: int) -> list[tuple[int, int]]:
    """Where each term of a line begins in `scan.joined`, and where its colon is."""
    terms: list[tuple[int, int]] = []
    for match in COLON.finditer(scan.joined, start, end):
        colon = match.start()
        if terms:
            begin = _later_term(scan, terms[-1][1] + 1, colon)
        elif (begin := _first_term(scan, start, colon)) < 0:
            break
        if begin >= 0:
            terms.append((begin, colon))
    return terms


def _first_term(scan: Scan, start: int, colon: int) -> int:
    """Where it begins, or -1. It opens the line, or follows a short field such as a date."""
    text, run = scan.joined, _run_at(scan, colon - 1)
    begin = max(scan.offset[run], start)
    if colon - begin > MAX_LABEL_LENGTH and not _STRONG_SEPARATOR.search(text, begin, colon):
        return -1
    before = text[start:begin].strip()
    apart = before and (not scan.gap[run] or not has_letter(before) or scan.link[run - 1])
    if not (apart and _is_later_term(text[begin:colon])) and is_term(trimmed(text[start:colon])):
        return start
    bar = max(text.rfind(separator, begin, colon) for separator in _STRONG_SEPARATORS)
    if bar >= 0:
        begin = bar + 1
    elif not _opens_element(scan, run):
        return -1
    before = text[start:begin].strip()
    if len(before) > MAX_TERSE_LENGTH or is_sentence(before):
        return -1
    return begin if _is_later_term(text[begin:colon]) else -1


def _later_term(scan: Scan, after: int, colon: int) -> int:
    """Where a term begins after another's value, or -1: at a separator, a tag or a figure."""
    text, run = scan.joined, _run_at(scan, colon - 1)
    begin = scan.offset[run]
    if separators := list(_SEPARATOR.finditer(text, max(after, begin), colon)):
        begin = separators[-1].end()
    elif begin <= after or not (_opens_element(scan, run) or scan.text[run].endswith(COLONS)):
        begin = text.rfind(" ", after, colon - 1) + 1
        if not (begin > after and (value := text[after:begin].strip()) and is_datum(value)):
            return -1
    return begin if text[after:begin].strip() and _is_later_term(text[begin:colon]) else -1


def _is_later_term(text: str) -> bool:
    name = trimmed(text)
    return is_term(name) and not name[0].islower()


def _opens_element(scan: Scan, run: int) -> bool:
    return scan.start[scan.owner[run]] == run


def _beside(scan: Scan, line: int, begin: int, colon: int, stop: int) -> Candidate | None:
    """A term with its value on the same line."""
    first, at, end = _run_at(scan, begin), _run_at(scan, colon), _run_at(scan, stop - 1) + 1
    rest = scan.joined[colon + 1 : min(stop, scan.offset[at + 1])]
    if (
        rest
        and at + 1 < end
        and scan.end[scan.owner[at]] == at + 1
        and _opens_element(scan, at + 1)
    ):
        # An element that holds both term and value ends the fact.
        end = at + 1
    hidden = f.HIDDEN & ~scan.flags[scan.owner[at]]
    value = rest
    for run in range(at + 1, end):
        if not scan.flags[scan.owner[run]] & hidden:
            value += scan.joined[scan.offset[run] : min(stop, scan.offset[run + 1])]
    followed = stop < scan.offset[scan.lines[line + 1]]
    value = value.strip().rstrip(_BETWEEN_FACTS if followed else _STRONG_SEPARATORS + " ")
    pair = Pair(trimmed(scan.joined[begin:colon]), [value], first, end)
    pair.leaf = begin == scan.offset[first]
    return Candidate(pair, line, line, marked=at > first or not rest) if value else None


def _continue_below(scan: Scan, candidate: Candidate) -> None:
    """A value such as an address goes on after line breaks, to the end of its term's box."""
    pair, line = candidate.pair, candidate.first_line
    if pair.end == len(scan.text) or pair.end != scan.lines[line + 1]:
        return
    box = scan.enclosing(pair.start, pair.end + 1)
    if scan.start[box] != pair.start or _block_within(scan, box, pair.end):
        return
    end = scan.end[box]
    rest, last = (scan.offset[pair.end], scan.offset[end]), scan.line_of(end - 1)
    if rest[1] - rest[0] <= MAX_TERSE_LENGTH and not COLON.search(scan.joined, *rest):
        for number in range(line + 1, last + 1):
            if contact_in(scan.text_between(*scan.lines[number : number + 2])):
                end, last = scan.lines[number], number - 1
                break
        if not (more := shown_text(scan, pair.end, end)):
            return
        if not is_sentence(more) and not scan.flags[scan.owner[pair.end]] & (f.BOLD | f.LINK):
            pair.values[0] += f" {more}"
            pair.end, candidate.last_line = end, last


def _below(scan: Scan, line: int, colon: int) -> Candidate | None:
    """A term that is a line of its own, with its value in the lines after it."""
    start, below = scan.lines[line], scan.lines[line + 1]
    if below == len(scan.text) or (last := _last_value_line(scan, line)) == line:
        return None
    end = scan.lines[last + 1]
    if scan.offset[end] - scan.offset[below] > MAX_VALUE_LENGTH:
        return None
    if scan.flags[scan.owner[below]] & f.HIDDEN & ~scan.flags[scan.owner[start]]:
        return None
    name = trimmed(scan.joined[scan.offset[start] : colon])
    return Candidate(Pair(name, [shown_text(scan, below, end)], start, end), line, last, True)


def _last_value_line(scan: Scan, line: int) -> int:
    """The value fills the next block, or its term's box up to the next term; else one line."""
    start, below = scan.lines[line], scan.lines[line + 1]
    box = scan.enclosing(start, below + 1)
    block = _block_within(scan, box, below)
    if block or scan.start[box] == start:
        last = scan.line_of(scan.end[block or box] - 1)
    elif _is_link_line(scan, line + 1) and _is_link_line(scan, line + 2):
        return line
    else:
        last = line + 1
    if _is_link_line(scan, line + 1) and scan.flags[scan.owner[below]] & f.LIST & ~scan.flags[box]:
        return line
    for number in range(line + 1, min(last, line + MAX_VALUE_LINES) + 1):
        span = scan.offset[scan.lines[number]], scan.offset[scan.lines[number + 1]]
        if COLON.search(scan.joined, *span):
            return line if block else number - 1
    return last if last <= line + MAX_VALUE_LINES else line


def _is_link_line(scan: Scan, line: int) -> bool:
    return line + 1 < len(scan.lines) and scan.link[scan.lines[line]] > 0


def _block_within(scan: Scan, box: int, run: int) -> int:
    """The outermost block inside `box` that holds a run, or 0."""
    block, element = 0, scan.owner[run]
    while element != box:
        if scan.tag[element] in BLOCKS:
            block = element
        element = scan.parent[element]
    return block


def _is_control(scan: Scan, run: int) -> bool:
    """A button, or the label of a form's field."""
    element = scan.owner[run]
    if scan.flags[element] & f.BUTTON:
        label = element if scan.tag[element] == "label" else scan.parent[element]
        if scan.tag[label] != "label" or scan.attrs[label].get("for"):
            return True
    if run + 1 == len(scan.owner) or not scan.text[run].endswith(COLONS):
        return False
    inputs = scan.by_tag.get("input", [])
    index = bisect_right(inputs, run, key=scan.start.__getitem__)
    return (
        index < len(inputs)
        and scan.start[inputs[index]] == run + 1
        and scan.attrs[inputs[index]].get("type") != "hidden"
    )


def _may_be_fact(scan: Scan, candidate: Candidate, at: int) -> bool:
    """`at` is the run that holds the colon."""
    pair, element = candidate.pair, scan.owner[at]
    value = pair.values[0]
    if len(value) > MAX_VALUE_LENGTH or not has_substance(value):
        return False
    if word_count(pair.name) > MAX_TERM_WORDS and not is_figure_or_address(value):
        return False
    if at + 1 < pair.end and scan.flags[scan.owner[at + 1]] & (f.BUTTON | NO_FACT_FLAGS):
        return False
    heading = scan.flags[element] & f.HEADING
    pair.leaf &= not heading
    if candidate.first_line == candidate.last_line and (
        heading or (scan.hints[element] & (h.TITLE | h.KICKER) and not candidate.marked)
    ):
        # A colon in the midst of a title is part of its wording.
        return is_figure_or_address(value)
    return not links_to_headline(scan, at + 1, pair.end)
