"""What is too much for one page. The parser is superlinear in nesting, so this is checked first."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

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


_ALWAYS_REHEARSED = 200_000
_LETTERS = np.array([ord(chr(c).lower()) - 96 if chr(c).isalpha() else 0 for c in range(128)])
_FIRST_THREE = np.arange(3)[:, None]


def _codes(octets: NDArray[np.uint8], names: NDArray[np.intp]) -> NDArray[np.intp]:
    """A number for each tag's name, from its first three letters."""
    first, second, third = _LETTERS.take(octets.take(names + _FIRST_THREE), mode="clip")
    codes: NDArray[np.intp] = (first > 0) * (first * 729 + (second > 0) * (second * 27 + third))
    return codes


def _table(names: Iterable[str]) -> NDArray[np.bool_]:
    octets = np.frombuffer("".join(f"{name:3.3}" for name in names).encode(), np.uint8)
    table = np.zeros(27**3, np.bool_)
    table[_codes(octets, np.arange(0, len(octets), 3))] = True
    return table


_IS_FORMATTING = _table(_FORMATTING)
_IS_UNNESTED = _table(_UNNESTED - {"head"} | {"p", ""})


def check_markup(html: bytes) -> None:
    """Refuse a page whose parse would take too long or too much memory.

    Counting tags clears nearly all pages; only the rest are looked at tag by tag.
    """
    octets = np.frombuffer(html, np.uint8)
    names = np.flatnonzero(octets[:-4] == ord("<")) + 1
    closing = octets[names] == ord("/")
    codes, steps = _codes(octets, names + closing), 1 - 2 * closing
    if (
        len(names) > _ALWAYS_REHEARSED
        or len(names) * steps[_IS_FORMATTING[codes]].sum() > 2 * MAX_ELEMENTS
        or (len(names) > 2 * MAX_DEPTH and _depth_at_most(codes, steps) > MAX_DEPTH)
    ):
        _rehearse_parse(html.decode())


def _depth_at_most(codes: NDArray[np.intp], steps: NDArray[np.intp]) -> int:
    """The sum, over the names of tags, of the most that are open at once."""
    order = codes.astype(np.uint16).argsort(kind="stable")
    codes = codes[order]
    firsts = np.diff(codes, prepend=-1) != 0
    # Each name starts far below the last, so that its running minimum is its own.
    level = (steps[order] * ~_IS_UNNESTED[codes] - firsts * len(codes)).cumsum()
    open_ = level - np.minimum.accumulate(level)
    return int(np.maximum.reduceat(open_, np.flatnonzero(firsts)).sum())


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
