"""A name with its value, as each form of markup yields it, and what a value may look like."""

import re
import unicodedata
from dataclasses import dataclass

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.scan import Scan
from sitemodel.page.tables.wording import COLONS, has_digit, is_number, is_sentence, word_count
from sitemodel.tree import Kind, Node, Value

MAX_VALUE_LENGTH = 300
MAX_TERSE_LENGTH = 120
MAX_PHRASE_WORDS = 3
MIN_HEADLINE_WORDS = 4

NO_FACT_FLAGS = f.NAV | f.PRE | f.CAPTION | f.DIALOG
_NO_FACT_HINTS = (
    h.BREADCRUMB | h.PAGER | h.CAPTION | h.SOCIAL | h.CONSENT | h.COMMENT | h.SCREEN_READER
)
_HINT_REACH = 3
_ADDRESS = re.compile(r"(?:https?://|www\.|[^\s@]+@)\S+")
_OPENING_QUOTES = tuple("\"“„«‘'「『")
_LIST_MARK = re.compile("[,，、/|;]")


@dataclass(slots=True)
class Pair:
    name: str
    values: list[str]
    start: int
    end: int
    """The runs that hold the name and the value."""
    leaf: bool = True
    """It has those runs to itself."""

    def claim(self, scan: Scan) -> Node:
        """A leaf if it is whole lines; otherwise a reading of the text where it starts."""
        start, end = self.start, self.end
        whole = scan.gap[start] == "\n" and (end == len(scan.gap) or scan.gap[end] == "\n")
        values: list[Value] = [*self.values]
        return Node(
            Kind.FACT,
            start,
            end if self.leaf and whole else start,
            scan.enclosing(start, end),
            name=self.name,
            features={"value": values if len(values) > 1 else values[0]},
        )


def is_furniture(scan: Scan, element: int) -> bool:
    """In a menu, a caption, a comment or the like, where labels do not state facts."""
    if scan.flags[element] & NO_FACT_FLAGS:
        return True
    if scan.around[element] & _NO_FACT_HINTS:
        # A class such as "has-share-bar" on a wrapper says nothing of what lies deep inside.
        for _ in range(_HINT_REACH):
            if scan.hints[element] & _NO_FACT_HINTS:
                return True
            element = max(scan.parent[element], 0)
    return False


def has_substance(value: str) -> bool:
    """More than punctuation, and no label itself. A tick or a row of stars is a value."""
    worded = any(map(str.isalnum, value)) or "So" in map(unicodedata.category, value)
    return worded and not value.endswith(COLONS) and not value.startswith("©")


def is_figure_or_address(value: str) -> bool:
    return is_number(value) or _ADDRESS.fullmatch(value) is not None


def is_datum(value: str) -> bool:
    """A number, a date, an address or one word: a value that cannot be a clause."""
    if value.startswith(_OPENING_QUOTES) or len(value) > MAX_TERSE_LENGTH:
        return False
    if is_figure_or_address(value):
        return True
    if has_digit(value):
        return word_count(value) <= 2 * sum(map(has_digit, value.split())) + 1
    return word_count(value) == 1 and value[-1] not in "?!？！"


def is_terse(value: str, lines: int = 1) -> bool:
    """A datum, a short phrase, or a list of such phrases."""
    if len(value) > MAX_TERSE_LENGTH or value.startswith(_OPENING_QUOTES):
        return False
    if is_datum(value):
        return True
    if is_sentence(value) or value[-1] in "?!？！":
        return False
    items = len(_LIST_MARK.findall(value)) + lines
    return word_count(value) <= MAX_PHRASE_WORDS * items + 2 * has_digit(value)


def links_to_headline(scan: Scan, start: int, end: int) -> bool:
    """Is one of these runs a heading, or a link that is long enough to be a story's title?"""
    for run in range(start, end):
        if scan.flags[scan.owner[run]] & f.HEADING:
            return True
        text = scan.text[run]
        if scan.link[run] and word_count(text) > MIN_HEADLINE_WORDS and not is_datum(text):
            return True
    return False
