"""What is too much for one page. The parser is superlinear in nesting, so this is checked first."""

import re
from collections import Counter

import numpy as np

from sitemodel.errors import PageTooLarge

MAX_BYTES = 32 * 2**20
MAX_ELEMENTS = 500_000
MAX_DEPTH = 5_000
MAX_TABLE_SLOTS = 1_000_000
"""Rows times columns of one table, once its spans are laid out."""

_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1|\Z)|<(/?)([a-z][^\s/<>]*)([^<>]*)",
    re.IGNORECASE | re.DOTALL,
)
_UNNESTED = frozenset(
    "area base br col embed hr img input link meta param source track wbr frame "
    "li dt dd td th tr option html head body".split()
)
_FORMATTING = frozenset("b big code em font i nobr s small strike strong tt u".split())


_LETTERS = np.array(
    [max(0, (code | 32) - 96) * chr(code).isalpha() * (code < 128) for code in range(256)]
)
_FIRST_THREE = np.arange(3)[:, None]
_STARTS_FORMATTING = np.zeros((27, 27, 27), np.bool_)
"""By the first three letters of a tag's name."""
for _name in _FORMATTING:
    _STARTS_FORMATTING[tuple(_LETTERS[list(f"{_name} "[:3].encode())])] = True


def check_markup(html: bytes) -> None:
    """Refuse a page whose parse would take too long or too much memory.

    Counting brackets clears nearly all pages; only the rest are looked at tag by tag.
    """
    octets = np.frombuffer(html, np.uint8)
    names = np.flatnonzero(octets[:-4] == ord("<")) + 1
    closing = octets[names] == ord("/")
    names += closing
    formatting = _STARTS_FORMATTING[tuple(_LETTERS.take(octets.take(names + _FIRST_THREE)))]
    tags = len(names)
    unclosed = tags - 2 * np.count_nonzero(closing)
    unclosed_formatting = np.count_nonzero(formatting) - 2 * np.count_nonzero(formatting & closing)
    if tags > 30_000 or unclosed > 2 * MAX_DEPTH or tags * unclosed_formatting > 2 * MAX_ELEMENTS:
        _rehearse_parse(html.decode())


def _rehearse_parse(html: str) -> None:
    stack: list[tuple[str, str]] = []
    open_: Counter[str] = Counter()
    # A parser opens each unclosed formatting element again in every later block.
    reopened: set[tuple[str, str]] = set()
    elements = 0
    for match in _TAG.finditer(html):
        _, closing, name, attributes = match.groups()
        if not name:
            continue
        name = name.lower()
        if open_[name] and (closing or name in ("p", "a")):
            while (top := stack.pop())[0] != name:
                open_[top[0]] -= 1
                if top[0] in _FORMATTING:
                    reopened.add(top)
            open_[name] -= 1
        if name in ("td", "th", "table"):
            reopened.clear()
        if not closing:
            elements += 1 + len(reopened)
            if name not in _UNNESTED and (name == "div" or not attributes.endswith("/")):
                stack.append((name, attributes))
                open_[name] += 1
            check_size(elements, len(stack))


def check_size(elements: int, depth: int) -> None:
    if elements > MAX_ELEMENTS:
        raise PageTooLarge(f"the page has more than {MAX_ELEMENTS:,} elements")
    if depth > MAX_DEPTH:
        raise PageTooLarge(f"the page is nested more than {MAX_DEPTH:,} deep")
