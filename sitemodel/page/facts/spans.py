"""A label and a value in elements of their own, with no colon between them."""

from collections.abc import Iterator

import numpy as np

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.facts.pairs import (
    MAX_VALUE_LENGTH,
    NO_FACT_FLAGS,
    Pair,
    has_substance,
    is_datum,
    is_furniture,
    is_terse,
    links_to_headline,
)
from sitemodel.page.facts.terms import is_term, trimmed
from sitemodel.page.scan import Scan
from sitemodel.page.tables.wording import COLONS, is_number, shown_text, word_count

MAX_NAME_RUNS = 2
MAX_VALUE_RUNS = 5
MAX_NAME_LENGTH = 62
MAX_PLAIN_NAME_WORDS = 3

_NO_NAME_FLAGS = NO_FACT_FLAGS | f.HIDDEN | f.LINK | f.TIME | f.H1
_NO_NAME_HINTS = h.AUTHOR | h.DATE | h.KICKER | h.BUTTON | h.SOURCE | h.TOPIC
_NAMING = h.LABEL | h.NAME
_TABULAR = frozenset(("td", "th", "tr", "dt", "dd", "li", "tbody", "thead", "caption"))
_LEADS_TO_VALUE = ("– ", "— ", "- ", *COLONS)


def span_pairs(scan: Scan, taken: bytearray) -> Iterator[Pair]:
    """Pairs whose classes say so, and rows of two parts that repeat with different labels."""
    lists: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for name in _names(scan):
        if taken[scan.start[name]] or scan.tag[name] in _TABULAR:
            continue
        value = _next_part(scan, name)
        if value and _is_declared(scan, name, value):
            if pair := _pair(scan, name, scan.end[value], taken):
                yield pair
        elif end := _value_end(scan, name, value):
            lists.setdefault((_list_of(scan, name, end), scan.path[name]), []).append((name, end))
    for rows in lists.values():
        if len(rows) > 1:
            yield from _repeated(scan, rows, taken)


def _names(scan: Scan) -> list[int]:
    """Short unlinked elements with text after them: first in a short row, bold, or so called."""
    start, end, flags = scan.array("start"), scan.array("end"), scan.array("flags")
    runs = end - start
    names = np.flatnonzero((runs > 0) & (runs <= MAX_NAME_RUNS) & (flags & _NO_NAME_FLAGS == 0))
    above, first, after = scan.array("parent")[names], start[names], end[names]
    offset, hints = scan.array("offset"), scan.array("hints")[names]
    row_length = offset[end[above]] - offset[first]
    opens = (first == start[above]) & (row_length <= MAX_NAME_LENGTH + MAX_VALUE_LENGTH)
    bold = flags[names] & ~flags[above] & f.BOLD != 0
    likely = ((opens | bold) & (hints & _NO_NAME_HINTS == 0)) | (hints & _NAMING != 0)
    short = offset[after] - offset[first] <= MAX_NAME_LENGTH
    unlinked = scan.array("link")[first] == 0
    names = names[likely & short & unlinked & (after < end[above])]
    # A label with no other like it needs a value whose markup says that it is one.
    paths = scan.array("path")[names]
    repeats = (np.bincount(paths)[paths] > 1).tolist()
    return [
        name
        for name, repeated in zip(names.tolist(), repeats, strict=True)
        if repeated or _is_declared(scan, name, _next_part(scan, name))
    ]


def _next_part(scan: Scan, element: int) -> int:
    """The next sibling that holds text, if no text comes between them; else 0."""
    sibling, stop = scan.after[element], scan.after[scan.parent[element]]
    run = scan.end[element]
    while sibling < stop and scan.end[sibling] == run:
        sibling = scan.after[sibling]
    return sibling if sibling < stop and scan.start[sibling] == run else 0


def _is_declared(scan: Scan, name: int, value: int) -> bool:
    """Do class names or microdata make the second element the value of the first?"""
    if scan.hints[name] & h.VALUE:
        return False
    return bool(scan.hints[value] & h.VALUE) or scan.attrs[value].get("itemprop") == "value"


def _value_end(scan: Scan, name: int, value: int) -> int:
    """Where the value after a label would end, or 0. `value` is the next sibling, or 0."""
    row, start, end = scan.parent[name], scan.start[name], scan.end[name]
    opens = start == scan.start[row]
    if value and opens and scan.end[value] == scan.end[row]:
        return scan.end[row]
    if not _is_set_apart(scan, name):
        return 0
    if scan.gap[start] == "\n" and scan.gap[end] == " ":
        return min(scan.lines[scan.line_of(start) + 1], scan.end[row])
    if not value and scan.gap[start] == scan.gap[end] == "\n" and scan.flags[name] & f.BOLD:
        return _end_of_plain_lines(scan, end, scan.end[row])
    if value and scan.hints[name] & _NAMING and not scan.hints[value] & _NAMING:
        return scan.end[value]
    return 0


def _end_of_plain_lines(scan: Scan, start: int, stop: int) -> int:
    """The next bold run before `stop`, else `stop`; 0 if that is far."""
    for run in range(start, min(stop, start + MAX_VALUE_RUNS)):
        if scan.flags[scan.owner[run]] & f.BOLD:
            return run if run > start else 0
    return stop if stop <= start + MAX_VALUE_RUNS else 0


def _is_set_apart(scan: Scan, name: int) -> bool:
    bold = scan.flags[scan.owner[scan.start[name]]] & ~scan.flags[scan.owner[scan.end[name]]]
    return bool(bold & f.BOLD or scan.hints[name] & (_NAMING | h.BOLD))


def _list_of(scan: Scan, name: int, end: int) -> int:
    """The nearest ancestor with more text than the label and its value."""
    element, runs = scan.parent[name], end - scan.start[name]
    while element and scan.end[element] - scan.start[element] == runs:
        element = scan.parent[element]
    return element


def _pair(scan: Scan, name: int, end: int, taken: bytearray) -> Pair | None:
    start, middle = scan.start[name], scan.end[name]
    if scan.offset[end] - scan.offset[middle] > MAX_VALUE_LENGTH or any(taken[start:end]):
        return None
    if scan.flags[scan.owner[middle]] & (f.BUTTON | f.HIDDEN | NO_FACT_FLAGS):
        return None
    label = trimmed(shown_text(scan, start, middle))
    if not is_term(label) or is_number(label):
        return None
    if is_furniture(scan, scan.owner[start]) or links_to_headline(scan, middle, end):
        return None
    value = shown_text(scan, middle, end)
    if value.startswith(_LEADS_TO_VALUE):
        value = value[1:].lstrip()
    if not has_substance(value) or value == label:
        return None
    return Pair(label, [value], start, end, leaf=not scan.flags[name] & f.HEADING)


def _repeated(scan: Scan, rows: list[tuple[int, int]], taken: bytearray) -> list[Pair]:
    """Rows with nothing but their likeness to show for them must read like a data sheet."""
    if all(_is_teaser_field(scan, scan.owner[end - 1]) for _, end in rows):
        return []
    pairs = [
        pair
        for name, end in rows
        if not (scan.hints[name] | scan.hints[scan.parent[name]]) & _NO_NAME_HINTS
        and not (scan.hints[name] & h.VALUE and scan.hints[scan.owner[end - 1]] & _NAMING)
        and (pair := _pair(scan, name, end, taken))
    ]
    values = [pair.values[0] for pair in pairs]
    distinct = len({pair.name for pair in pairs})
    if distinct < max(len(pairs), len(rows) / 2) or len(set(values)) < 2:
        return []
    terse = sum(map(is_terse, values))
    data = any(map(is_datum, values))
    if 2 * terse < len(values) + (not data):
        return []
    if _is_set_apart(scan, rows[0][0]):
        return pairs
    short = sum(word_count(pair.name) <= MAX_PLAIN_NAME_WORDS for pair in pairs)
    return pairs if 2 * short > len(pairs) and (data or terse == len(pairs)) else []


def _is_teaser_field(scan: Scan, element: int) -> bool:
    return bool(scan.flags[element] & (f.TIME | f.LINK) or scan.hints[element] & h.DATE)
