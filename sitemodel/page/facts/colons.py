"""Facts written as "Term: value": the open problem of the site-model paper's section 8.

A colon also introduces clauses, quotations and the second half of a headline. So a line is a
fact only if its value is a datum, its term has markup of its own, or its neighbours are facts.
"""

from bisect import bisect_right
from collections.abc import Iterator

from sitemodel.page import flags as f
from sitemodel.page.facts.lines import COLON, Candidate, read_line
from sitemodel.page.facts.pairs import MAX_TERSE_LENGTH, NO_FACT_FLAGS, Pair, is_datum, is_terse
from sitemodel.page.facts.terms import is_field
from sitemodel.page.scan import Scan
from sitemodel.page.tables.wording import has_digit, is_number, is_sentence, word_count

MAX_LONE_TERM_WORDS = 3
NEIGHBOUR_LINES = 2
MIN_GLOSSARY_TERMS = 3
MIN_HIDDEN_FACTS = 3
"""A folded tab of specifications counts; a stray hidden line does not."""

_NO_COLON_FLAGS = NO_FACT_FLAGS | f.H1
_STOPS = (".", "?", "!", "。", "？", "！")


def colon_pairs(scan: Scan, taken: bytearray) -> list[Pair]:
    """The facts outside the `taken` runs."""
    pairs: list[Pair] = []
    for group in _groups(scan, taken):
        listed = _is_list_of_facts(group)
        for candidate in group:
            pair = candidate.pair
            if scan.flags[scan.owner[pair.start]] & f.HIDDEN:
                pairs += [pair] if listed and len(group) >= MIN_HIDDEN_FACTS else []
            elif listed or _stands_alone(candidate):
                pairs.append(pair)
    return pairs


def _groups(scan: Scan, taken: bytearray) -> Iterator[list[Candidate]]:
    """Candidates that follow one another closely."""
    group: list[Candidate] = []
    for line in _lines_with_colons(scan, taken):
        if group and line <= group[-1].last_line:
            continue
        for candidate in read_line(scan, line):
            if any(taken[candidate.pair.start : candidate.pair.end]):
                continue
            if group and line - group[-1].last_line > NEIGHBOUR_LINES:
                yield group
                group = []
            group.append(candidate)
    if group:
        yield group


def _lines_with_colons(scan: Scan, taken: bytearray) -> dict[int, None]:
    """A colon in a link to a page is a headline's; "Tel: 123" may link to its number."""
    flags, owner, link = scan.flags, scan.owner, scan.link
    text, offset = scan.joined.replace("：", ":"), scan.offset
    lines: dict[int, None] = {}
    run = -1
    while (colon := text.find(":", offset[run + 1])) >= 0:
        run = bisect_right(offset, colon) - 1
        if (link[run] and scan.targets[link[run]]) or flags[owner[run]] & _NO_COLON_FLAGS:
            continue
        if not taken[run] and COLON.search(scan.text[run]):
            lines[scan.line_of(run)] = None
    return lines


def _is_terse(candidate: Candidate) -> bool:
    return is_terse(candidate.pair.values[0], max(1, candidate.last_line - candidate.first_line))


def _is_list_of_facts(group: list[Candidate]) -> bool:
    if len(group) < 2 or _is_dialogue(group):
        return False
    if _is_glossary(group):
        return True
    values = [candidate.pair.values[0] for candidate in group]
    terse = sum(map(_is_terse, group))
    if 2 * terse >= len(group) and (terse > 1 or any(map(is_datum, values))):
        return True
    if 2 * sum(map(is_sentence, values)) >= len(group):
        return False
    if all(candidate.marked for candidate in group):
        return terse > 0 or max(map(len, values)) <= MAX_TERSE_LENGTH
    return terse > 1 and 3 * terse >= len(group)


def _is_glossary(group: list[Candidate]) -> bool:
    """Line after line has a short term of its own, and a phrase that goes on in lower case."""
    terms = len({candidate.pair.name for candidate in group})
    return MIN_GLOSSARY_TERMS <= terms == len(group) and all(
        candidate.pair.values[0][0].islower()
        and ". " not in candidate.pair.values[0]
        and word_count(candidate.pair.name) <= MAX_LONE_TERM_WORDS
        for candidate in group
    )


def _is_dialogue(group: list[Candidate]) -> bool:
    """The same few names take turns, and what follows them ends as speech does."""
    spoken = sum(candidate.pair.values[0].endswith(_STOPS) for candidate in group)
    return 2 * spoken > len(group) and len({c.pair.name for c in group}) < len(group)


def _stands_alone(candidate: Candidate) -> bool:
    name, value = candidate.pair.name, candidate.pair.values[0]
    if word_count(name) > MAX_LONE_TERM_WORDS:
        return candidate.marked and is_number(value)
    if value.endswith(_STOPS) and not has_digit(value):
        return False
    return _is_terse(candidate) if candidate.marked or is_field(name) else is_datum(value)
