"""A label and a value in elements of their own, with no colon between them."""

from collections.abc import Iterator

import numpy as np

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.facts.pairs import (
    MAX_VALUE_LENGTH,
    NO_FACT_FLAGS,
    Pair,
    is_datum,
    is_furniture,
    is_terse,
    links_to_headline,
)
from sitemodel.page.scan import Scan
from sitemodel.page.tables.wording import (
    COLONS,
    is_label,
    is_number,
    shown_text,
    without_colon,
    word_count,
)

MAX_NAME_WORDS = 5
MAX_NAME_RUNS = 2
MAX_ROW_RUNS = 12
MIN_PLAIN_ROWS = 2

_NO_NAME_FLAGS = NO_FACT_FLAGS | f.LINK | f.TIME | f.H1
_NO_NAME_HINTS = h.AUTHOR | h.DATE | h.KICKER | h.BUTTON | h.SOURCE | h.TOPIC
_NAMING = h.LABEL | h.NAME
_TABULAR = frozenset(("td", "th", "tr", "dt", "dd", "li", "tbody", "thead", "caption"))


def span_pairs(scan: Scan, taken: bytearray) -> Iterator[Pair]:
    """Pairs whose classes say so, and rows of two parts that repeat with different labels."""
    rows: dict[tuple[int, int], list[int]] = {}
    for name in _names(scan):
        if taken[scan.start[name]] or scan.tag[name] in _TABULAR:
            continue
        row = scan.parent[name]
        if value := _declared_value(scan, name):
            if pair := _pair(scan, name, scan.start[value], scan.end[value], taken):
                yield pair
        elif scan.start[name] == scan.start[row] and _is_two_parts(scan, name):
            rows.setdefault((_list_of(scan, row), scan.path[name]), []).append(name)
    for names in rows.values():
        if len(names) >= MIN_PLAIN_ROWS:
            yield from _repeated(scan, names, taken)


def _names(scan: Scan) -> list[int]:
    """Short unlinked elements that are called labels, or that open a short parent."""
    start, end, parent = scan.array("start"), scan.array("end"), scan.array("parent")
    runs = end - start
    short = np.flatnonzero(
        (runs > 0) & (runs <= MAX_NAME_RUNS) & (scan.array("flags") & _NO_NAME_FLAGS == 0)
    )
    above = parent[short]
    opens = (start[short] == start[above]) & (end[short] < end[above])
    called = scan.array("hints")[short] & _NAMING != 0
    names: list[int] = short[(opens & (runs[above] <= MAX_ROW_RUNS)) | called].tolist()
    return names


def _next_part(scan: Scan, element: int) -> int:
    """The next sibling that holds text, if no text comes between them; else 0."""
    sibling, stop = scan.after[element], scan.after[scan.parent[element]]
    while sibling < stop and scan.start[sibling] == scan.end[sibling]:
        sibling = scan.after[sibling]
    return sibling if sibling < stop and scan.start[sibling] == scan.end[element] else 0


def _declared_value(scan: Scan, name: int) -> int:
    """The sibling that class names or microdata make the value of this label, or 0."""
    if scan.hints[name] & h.VALUE or not (value := _next_part(scan, name)):
        return 0
    if scan.hints[value] & h.VALUE or scan.attrs[value].get("itemprop") == "value":
        return value
    return 0


def _is_two_parts(scan: Scan, name: int) -> bool:
    row = scan.parent[name]
    if value := _next_part(scan, name):
        return scan.end[value] == scan.end[row] or bool(scan.flags[name] & f.BOLD)
    return scan.end[name] < scan.end[row] and _is_set_apart(scan, name)


def _is_set_apart(scan: Scan, name: int) -> bool:
    bold = scan.flags[scan.owner[scan.start[name]]] & ~scan.flags[scan.owner[scan.end[name]]]
    return bool(bold & f.BOLD or scan.hints[name] & (_NAMING | h.BOLD))


def _list_of(scan: Scan, row: int) -> int:
    """The nearest ancestor with more text than the row."""
    size = scan.end[row] - scan.start[row]
    while row and scan.end[row] - scan.start[row] == size:
        row = scan.parent[row]
    return row


def _pair(scan: Scan, name: int, start: int, end: int, taken: bytearray) -> Pair | None:
    first = scan.start[name]
    if scan.offset[end] - scan.offset[start] > MAX_VALUE_LENGTH or any(taken[first:end]):
        return None
    if scan.link[first] or scan.flags[scan.owner[start]] & (f.BUTTON | NO_FACT_FLAGS):
        return None
    label = shown_text(scan, first, scan.end[name])
    if not is_label(label) or is_number(label) or word_count(label) > MAX_NAME_WORDS:
        return None
    if is_furniture(scan, scan.owner[first]) or links_to_headline(scan, start, end):
        return None
    value = (
        shown_text(scan, start, end)
        .removeprefix("– ")
        .removeprefix("— ")
        .removeprefix("- ")
        .lstrip(":： ")
    )
    if not any(map(str.isalnum, value)) or value.endswith(COLONS):
        return None
    return Pair(without_colon(label), [value], first, end)


def _repeated(scan: Scan, names: list[int], taken: bytearray) -> list[Pair]:
    """Rows with nothing but their likeness to show for them must read like a data sheet."""
    pairs = []
    for name in names:
        if (scan.hints[name] | scan.hints[scan.parent[name]]) & _NO_NAME_HINTS:
            continue
        if pair := _pair(scan, name, scan.end[name], scan.end[scan.parent[name]], taken):
            pairs.append(pair)
    if len(pairs) < max(MIN_PLAIN_ROWS, len(names) / 2) or len({p.name for p in pairs}) < len(
        pairs
    ):
        return []
    values = [pair.values[0] for pair in pairs]
    if 2 * sum(map(is_terse, values)) <= len(values) or len(set(values)) == 1:
        return []
    if all(
        scan.flags[scan.owner[pair.end - 1]] & (f.TIME | f.LINK)
        or scan.hints[scan.owner[pair.end - 1]] & h.DATE
        for pair in pairs
    ):
        return []
    if _is_set_apart(scan, names[0]) or any(map(is_datum, values)):
        return pairs
    return []
