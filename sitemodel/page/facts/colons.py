""" "Term: value" in plain text: the open problem of the site-model paper's section 8.

A colon also introduces clauses, quotations and the second half of a headline. So a line is a
fact only if its value is a datum, its term has markup of its own, or its neighbours are facts.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.facts.pairs import (
    MAX_TERSE_LENGTH,
    MAX_VALUE_LENGTH,
    NO_FACT_FLAGS,
    Pair,
    is_datum,
    is_furniture,
    is_terse,
    links_to_headline,
)
from sitemodel.page.parse import BLOCKS
from sitemodel.page.scan import Scan
from sitemodel.page.tables.wording import COLONS, is_label, is_sentence, shown_text, word_count

MAX_TERM_WORDS = 5
MAX_LONE_TERM_WORDS = 3
MAX_VALUE_LINES = 5
MAX_LINE_LENGTH = 600
NEIGHBOUR_LINES = 2

# Not the colon of a time, a ratio, an address, a smiley or a name in code.
_COLON = re.compile(r"：|:(?<!::)(?:(?=\s|$)|(?<![\d\s]:)(?![/:\\)(=]))")
_NO_TERM = re.compile(r"""[!?;"“”„«»=<>{}|@。，！？:]|\w{5}\. |, |^[^(]*\)|\([^)]*$""")
_SEPARATOR = re.compile(r"\s[-–—/]\s|[|•·;,，；]|\.\s")
_OPENING_QUOTES = tuple("\"“„«‘'「『")
_BULLETS = "-–—•·*▪►»✓✔ "
_TRAILING = "-–—/|•·;,，； "
_NO_TERM_FLAGS = NO_FACT_FLAGS | f.LINK | f.HEADING


@dataclass(slots=True)
class _Candidate:
    pair: Pair
    first_line: int
    last_line: int
    marked: bool
    """The term is a text element of its own."""
    leaf: bool = True


def colon_pairs(scan: Scan, taken: bytearray) -> Iterator[tuple[Pair, bool]]:
    """Each fact outside the `taken` runs, and whether it may be a leaf."""
    flags, owner = scan.flags, scan.owner
    runs = [run for run, text in enumerate(scan.text) if ":" in text or "：" in text]
    runs = [run for run in runs if not (flags[owner[run]] & _NO_TERM_FLAGS or taken[run])]
    group: list[_Candidate] = []
    for line in dict.fromkeys(map(scan.line_of, runs)):
        if group and line <= group[-1].last_line:
            continue
        for candidate in _read_line(scan, line):
            if any(taken[candidate.pair.start : candidate.pair.end]):
                continue
            if group and line - group[-1].last_line > NEIGHBOUR_LINES:
                yield from _accepted(group)
                group = []
            group.append(candidate)
    yield from _accepted(group)


def _accepted(group: list[_Candidate]) -> Iterator[tuple[Pair, bool]]:
    values = [candidate.pair.values[0] for candidate in group]
    terse = sum(map(is_terse, values))
    sentences = sum(map(is_sentence, values))
    marked = all(candidate.marked for candidate in group)
    if len(group) < 2 or _is_dialogue(group):
        listed = False
    elif marked and 2 * sentences < len(group):
        listed = terse > 0 or max(map(len, values)) <= MAX_TERSE_LENGTH
    else:
        listed = 2 * terse >= len(group) and (terse > 1 or not sentences)
    for candidate in group:
        if listed or _stands_alone(candidate):
            yield candidate.pair, candidate.leaf


def _is_dialogue(group: list[_Candidate]) -> bool:
    """The same few names take turns, and what follows them ends as speech does."""
    spoken = sum(c.pair.values[0].endswith((".", "?", "!", "。", "？")) for c in group)
    return 2 * spoken > len(group) and len({c.pair.name for c in group}) < len(group)


def _stands_alone(candidate: _Candidate) -> bool:
    name, value = candidate.pair.name, candidate.pair.values[0]
    if value.endswith((".", "。")) and not any(map(str.isdigit, value)):
        return False
    if word_count(name) > MAX_LONE_TERM_WORDS:
        return False
    return is_terse(value) if candidate.marked else is_datum(value)


def _read_line(scan: Scan, line: int) -> list[_Candidate]:
    start, end = scan.lines[line], scan.lines[line + 1]
    base = scan.offset[start]
    if scan.offset[end] - base > MAX_LINE_LENGTH:
        return []
    text = scan.joined[base : scan.offset[end]]
    terms = _terms(scan, text, base)
    candidates = []
    for (begin, colon), (stop, _) in zip(terms, [*terms[1:], (len(text), 0)], strict=False):
        name = text[begin:colon].strip().lstrip(_BULLETS)
        first, at = _run_at(scan, base + begin), _run_at(scan, base + colon)
        if not _is_term(name) or _is_control(scan, at) or _is_title(scan, first, at):
            continue
        value = text[colon + 1 : stop].strip()
        if value:
            last = _run_at(scan, base + stop - 1) + 1
            marked = at > first or not text[colon + 1 : scan.offset[at + 1] - base].strip()
            if any(scan.flags[scan.owner[run]] & f.HIDDEN for run in range(at + 1, last)):
                value = _shown_after(scan, at, last, base + colon)
            value = value.rstrip(_TRAILING) if stop < len(text) else value
            if _is_value(scan, value, at + 1, last):
                pair = Pair(name, [value], first, last)
                candidates.append(_Candidate(pair, line, line, marked, len(terms) == 1))
        elif len(terms) == 1 and (stop := _value_below(scan, line)):
            value = shown_text(scan, end, stop)
            if _is_value(scan, value, end, stop):
                pair = Pair(name, [value], start, stop)
                candidates.append(_Candidate(pair, line, scan.line_of(stop - 1), True))
    return candidates


def _shown_after(scan: Scan, at: int, end: int, colon: int) -> str:
    runs = (run for run in range(at + 1, end) if not scan.flags[scan.owner[run]] & f.HIDDEN)
    rest = "".join(scan.gap[run] + scan.text[run] for run in runs)
    return (scan.joined[colon + 1 : scan.offset[at + 1]] + rest).strip()


def _run_at(scan: Scan, position: int) -> int:
    return bisect_right(scan.offset, position) - 1


def _terms(scan: Scan, text: str, base: int) -> list[tuple[int, int]]:
    """Where each term of a line begins, and where its colon is."""
    terms: list[tuple[int, int]] = []
    for match in _COLON.finditer(text):
        colon = match.start()
        after = terms[-1][1] + 1 if terms else 0
        if not terms and _is_term(text[:colon].strip().lstrip(_BULLETS)):
            terms.append((0, colon))
        elif begin := _later_term(scan, text, base, after, colon):
            terms.append((begin, colon))
        elif not terms:
            break
    return terms


def _later_term(scan: Scan, text: str, base: int, after: int, colon: int) -> int:
    """Where a term begins in the middle of a line, or 0: at a tag, a separator or a figure."""
    begin = scan.offset[_run_at(scan, base + colon - 1)] - base
    ends_run = scan.offset[bisect_left(scan.offset, base + colon)] - base <= colon + 1
    separators = [match.end() for match in _SEPARATOR.finditer(text, max(after, begin), colon)]
    if separators:
        begin = separators[-1]
        if not after and text[begin - 1] not in "|•·":
            return 0
    elif not (ends_run and begin > after):
        if not after:
            return 0
        begin = text.rfind(" ", after, colon - 1) + 1
        if not (
            begin > after and text[after:begin].strip() and is_datum(text[after:begin].strip())
        ):
            return 0
    before = text[after:begin].strip()
    if not before or is_sentence(before) or (not after and len(before) > MAX_TERSE_LENGTH):
        return 0
    name = text[begin:colon].strip()
    return begin if _is_term(name) and not name[0].islower() else 0


def _is_term(name: str) -> bool:
    return is_label(name) and word_count(name) <= MAX_TERM_WORDS and not _NO_TERM.search(name)


def _is_title(scan: Scan, first: int, at: int) -> bool:
    """A colon in the midst of a title or a summary is part of its wording."""
    element = scan.owner[at]
    if scan.flags[scan.owner[first]] & _NO_TERM_FLAGS or is_furniture(scan, element):
        return True
    return bool(scan.hints[element] & (h.TITLE | h.KICKER)) and not scan.text[at].endswith(COLONS)


def _is_control(scan: Scan, run: int) -> bool:
    """The label of a form's field."""
    element = scan.owner[run]
    if scan.flags[element] & f.BUTTON and (
        scan.tag[element] != "label" or "for" in scan.attrs[element]
    ):
        return True
    if run + 1 == len(scan.owner) or not scan.text[run].endswith(COLONS):
        return False
    return any(
        scan.tag[e] == "input"
        and scan.start[e] == run + 1
        and scan.attrs[e].get("type") != "hidden"
        for e in range(element, scan.owner[run + 1])
    )


def _is_value(scan: Scan, value: str, start: int, end: int) -> bool:
    if not value or len(value) > MAX_VALUE_LENGTH or value.endswith(COLONS):
        return False
    if value.startswith(_OPENING_QUOTES) and word_count(value) > 2:
        return False
    if start < end and scan.flags[scan.owner[start]] & (f.BUTTON | NO_FACT_FLAGS & ~f.HIDDEN):
        return False
    return any(map(str.isalnum, value)) and not links_to_headline(scan, start, end)


def _value_below(scan: Scan, line: int) -> int:
    """Where the value ends for a term that is a line of its own, or 0."""
    start, below = scan.lines[line], scan.lines[line + 1]
    if below == len(scan.text) or scan.flags[scan.owner[below]] & f.HIDDEN:
        return 0
    box = scan.enclosing(start, below + 1)
    if scan.tag[box] in ("table", "tbody") and scan.line_of(scan.end[box] - 1) > line + 1:
        return 0
    block = _block_within(scan, box, below)
    if block:
        end = scan.end[block]
    elif scan.start[box] == start:
        end = scan.end[box]
    else:
        end = scan.lines[line + 2]
    stop = line + 1
    while scan.lines[stop] < end and stop - line <= MAX_VALUE_LINES:
        if _COLON.search(
            scan.joined, scan.offset[scan.lines[stop]], scan.offset[scan.lines[stop + 1]]
        ):
            return scan.lines[stop] if stop > line + 1 and not block else 0
        stop += 1
    return scan.lines[stop] if scan.lines[stop] >= end else 0


def _block_within(scan: Scan, box: int, run: int) -> int:
    """The outermost block inside `box` that holds a run, or 0."""
    block, element = 0, scan.owner[run]
    while element != box:
        if scan.tag[element] in BLOCKS:
            block = element
        element = scan.parent[element]
    return block
