"""Facts with neither a colon nor telling markup, believed because line after line is alike."""

import re
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from sitemodel.page import flags as f
from sitemodel.page.facts.contacts import contact_in, may_be_contact
from sitemodel.page.facts.pairs import (
    MAX_PHRASE_WORDS,
    MAX_TERSE_LENGTH,
    NO_FACT_FLAGS,
    Pair,
    has_substance,
    is_furniture,
    is_terse,
)
from sitemodel.page.facts.terms import is_term, trimmed
from sitemodel.page.scan import Scan
from sitemodel.page.tables.wording import has_digit, is_number, word_count

MIN_ROWS = 3
_NO_LINE_FLAGS = NO_FACT_FLAGS | f.HIDDEN | f.BUTTON | f.H1 | f.TIME
# A dash, a leader of dots, or the space before opening hours.
_DIVIDER = re.compile(
    r" [-–—] (?=\S)| ?(?:\.{3,}|…{2,}) ?"
    r"| (?=\d\d?(?:[:.h]\d\d)?\D{0,5}(?:[-–—]|to|tot|bis|à|a) ?\d\d?(?:[:.h]\d| ?[ap]m))"
    r"| (?=(?i:closed|gesloten|geschlossen|fermé|cerrado|chiuso|fechado)$)"
)

_FIGURES = re.compile(r"\d[^\n]*+\n(?:[^\n\d]*+\n){0,5}[^\n\d]*+\d")
"""In two lines that are near each other."""

_Row = tuple[tuple[int, ...], Pair]
"""The form that a pair is written in, and the pair."""


def sheet_pairs(scan: Scan, taken: bytearray) -> Iterator[Pair]:
    """Lines such as "Fax 0100 201", and lists whose rows have two parts or take two lines."""
    for lines in _stretches(scan, taken) if scan.text else ():
        labelled = [line for line in lines if may_be_contact(scan.text[scan.lines[line]])]
        contacts = [pair for line in labelled if (pair := _contact(scan, line))]
        yield from contacts
        if len(lines) >= MIN_ROWS and not contacts and _has_figures(scan, lines):
            rows = [_split(scan, line) for line in lines]
            yield from _sheets(scan, rows) or _stacked(scan, lines)


def _stretches(scan: Scan, taken: bytearray) -> Iterator[range]:
    """Neighbouring short lines that open with no link and hold no fact yet."""
    edges = np.array(scan.lines)
    firsts, offsets = edges[:-1], scan.array("offset")[edges]
    plain = scan.array("flags")[scan.array("owner")[firsts]] & _NO_LINE_FLAGS == 0
    free = np.maximum.reduceat(np.frombuffer(bytes(taken), np.uint8), firsts) == 0
    chosen = np.zeros(len(edges) + 1, np.bool_)
    chosen[1:-1] = plain & free & (scan.array("link")[firsts] == 0)
    chosen[1:-1] &= offsets[1:] - offsets[:-1] <= MAX_TERSE_LENGTH
    bounds = (chosen[1:] != chosen[:-1]).nonzero()[0].tolist()
    return map(range, bounds[::2], bounds[1::2], strict=True)


def _has_figures(scan: Scan, lines: range) -> bool:
    start, end = scan.offset[scan.lines[lines.start]], scan.offset[scan.lines[lines.stop]]
    return _FIGURES.search(scan.joined, start, end) is not None


def _contact(scan: Scan, line: int) -> Pair | None:
    start, end = scan.lines[line : line + 2]
    found = contact_in(scan.text_between(start, end))
    if not found or is_furniture(scan, scan.owner[start]):
        return None
    return Pair(found[0], [found[1]], start, end)


def _split(scan: Scan, line: int) -> _Row | None:
    """A line in two, where its first element ends or else at a divider."""
    start, end = scan.lines[line : line + 2]
    path, text = scan.path[scan.owner[start]], scan.text[start]
    if end - start > 1 and not _DIVIDER.search(text):
        if scan.link[start + 1] or scan.flags[scan.owner[start + 1]] & _NO_LINE_FLAGS:
            return None
        value = scan.text_between(start + 1, end).removeprefix("- ").removeprefix("– ")
        return _row((path, scan.path[scan.owner[start + 1]]), text, value, start, end)
    text = scan.text_between(start, end)
    if divider := _DIVIDER.search(text):
        return _row((path,), text[: divider.start()], text[divider.end() :], start, end)
    return None


def _stacked(scan: Scan, lines: range) -> list[Pair]:
    """Names above their values, from the first line that opens a box."""
    for first in lines[: -2 * MIN_ROWS + 1]:
        start, below = scan.lines[first : first + 2]
        if scan.start[scan.enclosing(start, below + 1)] == start and _differ(scan, start, below):
            rows = [_two_lines(scan, line) for line in range(first, lines.stop - 1, 2)]
            return _sheets(scan, rows)
    return []


def _two_lines(scan: Scan, line: int) -> _Row | None:
    start, below, end = scan.lines[line : line + 3]
    if below - start > 1 or not _differ(scan, start, below):
        return None
    form = scan.path[scan.owner[start]], scan.parent[scan.owner[start]]
    return _row(form, scan.text[start], scan.text_between(below, end), start, end)


def _differ(scan: Scan, name: int, value: int) -> bool:
    """Whether two runs are set differently, with the first not the lesser."""
    one, other = scan.owner[name], scan.owner[value]
    if scan.flags[other] & ~scan.flags[one] & (f.HEADING | f.BOLD):
        return False
    classes = [scan.attrs[element].get("class") for element in (one, other)]
    return scan.path[one] != scan.path[other] or classes[0] != classes[1]


def _row(form: tuple[int, ...], name: str, value: str, start: int, end: int) -> _Row | None:
    name = trimmed(name)
    if word_count(name) > MAX_PHRASE_WORDS or has_digit(name) or not is_term(name):
        return None
    # A figure in brackets counts what a filter would show.
    is_value = has_substance(value) and not value.startswith("(")
    return (form, Pair(name, [value], start, end)) if is_value else None


def _sheets(scan: Scan, rows: list[_Row | None]) -> list[Pair]:
    found: list[Pair] = []
    for form, group in groupby(rows, lambda row: row and row[0]):
        pairs = [row[1] for row in group if row]
        if form and _is_sheet(pairs) and not is_furniture(scan, scan.owner[pairs[0].start]):
            for pair in pairs:
                pair.leaf = not scan.flags[scan.owner[pair.start]] & f.HEADING
            found += pairs
    return found


def _is_sheet(pairs: list[Pair]) -> bool:
    """Different names with short values, at least half of them figures."""
    values = [pair.values[0] for pair in pairs]
    if not MIN_ROWS <= len(pairs) == len({pair.name for pair in pairs}):
        return False
    if not all(map(is_terse, values)):
        return False
    return 2 * sum(map(is_number, values)) >= len(pairs)
