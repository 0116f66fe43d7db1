"""What a short text looks like, in any language: a name, a number, a sentence."""

import re

from sitemodel.page.flags import HIDDEN
from sitemodel.page.scan import Scan

COLONS = (":", "：")
MAX_LABEL_LENGTH = 60
MAX_LABEL_WORDS = 8
MIN_SENTENCE_WORDS = 5

_OPENING_LENGTH = 600
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")
_CHARACTERS_PER_WORD = 2
_LETTER = re.compile(r"[^\W\d_]")
_DIGIT = re.compile(r"\d")
_NUMBER_FIRST = re.compile(r"\W{0,3}(?:[A-Z]{1,3}\W{1,2})?\d")
_SENTENCE_ENDS = (".", "!", "?", "…", "。", "！", "？", "؟", "।")
_MAX_UNIT_LETTERS = 8


def shown_text(scan: Scan, start: int, end: int) -> str:
    """The text of some runs without the hidden ones, such as sort keys, unless all are hidden."""
    if end - start > 1:
        flags, owner = scan.flags, scan.owner
        shown = [run for run in range(start, end) if not flags[owner[run]] & HIDDEN]
        if 0 < len(shown) < end - start:
            return " ".join("".join(scan.gap[run] + scan.text[run] for run in shown).split())
    return scan.text_between(start, end)


def opening_text(scan: Scan, element: int) -> str:
    """An element's text, cut if it is long: nested ones would read it again at each depth."""
    start, end = scan.start[element], scan.end[element]
    if end - start == 1 and len(text := scan.text[start]) < _OPENING_LENGTH and "\n" not in text:
        return text.strip()
    begin = scan.offset[start]
    if scan.offset[end] - begin <= _OPENING_LENGTH:
        return shown_text(scan, start, end)
    return scan.joined[begin : begin + _OPENING_LENGTH].strip().replace("\n", " ")


def word_count(text: str) -> int:
    """Words, estimated from characters in scripts that are written without spaces."""
    words = text.count(" ") + 1
    if text.isascii():
        return words
    return words + max(0, len(_UNSPACED.findall(text)) // _CHARACTERS_PER_WORD - 1)


def has_letter(text: str) -> bool:
    return _LETTER.search(text) is not None


def has_digit(text: str) -> bool:
    return _DIGIT.search(text) is not None


def is_number(text: str) -> bool:
    """A quantity, price, time or telephone number, perhaps with its unit."""
    if not _NUMBER_FIRST.match(text):
        return False
    return len(_LETTER.findall(text)) <= max(_MAX_UNIT_LETTERS, len(_DIGIT.findall(text)))


def is_sentence(text: str) -> bool:
    return text.rstrip("\"'”’»)」").endswith(_SENTENCE_ENDS) and (
        word_count(text) >= MIN_SENTENCE_WORDS
    )


def is_label(text: str) -> bool:
    """Could it name a row, a column or a value?"""
    return (
        len(text) <= MAX_LABEL_LENGTH
        and has_letter(text)
        and word_count(text) <= MAX_LABEL_WORDS
        and not is_sentence(text)
    )


def without_colon(name: str) -> str:
    return name.rstrip(":： ")
