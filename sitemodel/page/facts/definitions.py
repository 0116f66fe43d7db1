"""Definition lists: each entry is a parent with its children (site-model paper, section 7)."""

from collections.abc import Iterator
from dataclasses import dataclass

from sitemodel.page import flags as f
from sitemodel.page.facts.pairs import MAX_VALUE_LENGTH, Pair, is_furniture, links_to_headline
from sitemodel.page.facts.terms import is_prompt
from sitemodel.page.scan import Scan
from sitemodel.page.tables.looks import holds
from sitemodel.page.tables.wording import (
    COLONS,
    MAX_LABEL_WORDS,
    opening_text,
    shown_text,
    without_colon,
    word_count,
)
from sitemodel.tree import Kind, Node

MAX_TERMS = 20
"""Each term of an entry repeats its values, so more than this make no facts."""
MAX_LEAF_LENGTH = 200
_STRUCTURES = frozenset(("ul", "ol", "dl", "table", "pre", "blockquote", "figure"))


@dataclass(slots=True)
class _Entry:
    terms: list[int]
    values: list[int]


def definition_claims(scan: Scan) -> Iterator[tuple[range, list[Node]]]:
    """For each entry, the runs in which no other fact should be sought, and its claims."""
    for element in scan.by_tag.get("dl", ()):
        if scan.flags[element] & (f.NAV | f.LINK):
            continue
        entries = [entry for entry in _entries(scan, element) if not _is_teaser(scan, entry)]
        if all(_is_menu(scan, entry) for entry in entries):
            continue
        for entry in entries:
            yield _claims(scan, entry, element)


def _entries(scan: Scan, dl: int) -> list[_Entry]:
    entries: list[_Entry] = []
    element, after_value = dl + 1, True
    hidden = f.HIDDEN & ~scan.flags[dl]
    while element < scan.after[dl]:
        tag = scan.tag[element]
        if tag not in ("dt", "dd", "dl"):
            element += 1
            continue
        shown = scan.start[element] < scan.end[element] and not scan.flags[element] & hidden
        if tag == "dt":
            if after_value:
                entries.append(_Entry([], []))
            entries[-1].terms += [element] * shown
        elif tag == "dd" and entries:
            entries[-1].values += [element] * shown
        after_value = tag != "dt"
        element = scan.after[element]
    return [entry for entry in entries if entry.terms and entry.values]


def _is_linked(scan: Scan, element: int) -> bool:
    return bool(scan.link[scan.start[element]] and scan.link[scan.end[element] - 1])


def _is_teaser(scan: Scan, entry: _Entry) -> bool:
    term = entry.terms[0]
    return _is_linked(scan, term) and scan.targets[scan.link[scan.start[term]]] != scan.url


def _is_menu(scan: Scan, entry: _Entry) -> bool:
    """A heading above links, as in a footer."""
    if scan.text[scan.end[entry.terms[-1]] - 1].endswith(COLONS):
        return False
    start, end = scan.start[entry.values[0]], scan.end[entry.values[-1]]
    return scan.link[start] != scan.link[end - 1] and all(_is_linked(scan, e) for e in entry.values)


def _claims(scan: Scan, entry: _Entry, dl: int) -> tuple[range, list[Node]]:
    first, last = entry.terms[0], entry.values[-1]
    start, end = scan.start[first], scan.end[last]
    names = [without_colon(opening_text(scan, term).removesuffix("¶")) for term in entry.terms]
    pairs = []
    if _is_fact(scan, entry, names) and not is_furniture(scan, dl):
        values = [shown_text(scan, scan.start[e], scan.end[e]) for e in entry.values]
        pairs = [Pair(name, values, start, end, leaf=False) for name in dict.fromkeys(names)]
    items = []
    if pairs and _is_plain(scan, first, last):
        pairs[0].leaf = True
    elif not scan.flags[dl] & f.HIDDEN:
        items = [Node(Kind.ITEM, start, end, first, name=", ".join(names))]
    taken = range(start, end if pairs else scan.start[entry.values[0]])
    return taken, items + [pair.claim(scan) for pair in pairs]


def _is_plain(scan: Scan, first: int, last: int) -> bool:
    short = scan.offset[scan.end[last]] - scan.offset[scan.start[first]] <= MAX_LEAF_LENGTH
    return short and _STRUCTURES.isdisjoint(scan.tag[first : scan.after[last]])


def _names_fact(name: str) -> bool:
    if not name or name.endswith(("?", "？")) or is_prompt(name):
        return False
    return word_count(name) <= MAX_LABEL_WORDS


def _is_fact(scan: Scan, entry: _Entry, names: list[str]) -> bool:
    """Questions with their answers, and functions with their manuals, are only entries."""
    start, end = scan.start[entry.values[0]], scan.end[entry.values[-1]]
    return (
        len(names) <= MAX_TERMS
        and all(_names_fact(name) for name in names)
        and scan.offset[end] - scan.offset[start] <= MAX_VALUE_LENGTH * len(entry.values)
        and not any(holds(scan, value, "dl") for value in entry.values)
        and not (len(entry.values) > 1 and links_to_headline(scan, start, end))
    )
