"""The columns of a scan that follow from its tags, attributes and nesting."""

import zlib
from functools import lru_cache
from itertools import compress, count, pairwise, repeat
from operator import not_

import numpy as np
from numpy.typing import NDArray

from sitemodel.page import flags as f
from sitemodel.page.hints import hints_of
from sitemodel.page.limits import check_size
from sitemodel.page.scan import Attributes, Scan
from sitemodel.urls import clean_url

Column = NDArray[np.int64]

_ADDRESS = {"a": "href", "area": "href", "frame": "src"}
_FLAG_ATTRIBUTES = frozenset(("style", "role", "hidden", "aria-hidden", "size"))
_RARE = _FLAG_ATTRIBUTES | {"id"}
_FLAG_BITS = (1 << f.COUNT) - 1
_MIXER = 0x2545F4914F6CDD1D


def derive_columns(scan: Scan, closed: list[int], ends: list[int]) -> None:
    """`closed` holds the elements in the order in which they end, and `ends` their last runs."""
    size = len(scan.tag)
    jumps = _jumps(scan.array("parent"))
    depth = _inherit(np.add, np.minimum(np.arange(size), 1), jumps)
    check_size(size, int(depth.max()))
    order = np.fromiter(closed, np.int64, size)
    after, end = np.empty_like(order), np.empty_like(order)
    after[order] = np.arange(1, size + 1)
    end[order] = np.fromiter(ends, np.int64, size)

    codes = _read_tags(scan)
    flags, link = codes & _FLAG_BITS, np.zeros(size, np.int64)
    _read_links(scan, np.flatnonzero(flags & f.LINK).tolist())
    link[list(scan.targets)] = list(scan.targets)
    flags &= ~f.LINK | np.where(link, f.LINK, 0)
    ids, styles = _read_rare_attributes(scan)
    flags[list(styles)] |= np.fromiter(styles.values(), np.int64, len(styles))
    flags[depth < 2] = 0
    # The classes of `html` and `body` describe the page, such as "has-sidebar", and no part of it.
    hints = _read_hints(scan, ids)
    hints[depth < 2] = 0

    scan.set_arrays(
        after=after + depth,
        end=end,
        path=_paths(codes, depth, jumps),
        flags=_inherit(np.bitwise_or, flags, jumps),
        hints=hints,
        around=_inherit(np.bitwise_or, hints, jumps),
        link=_inherit(np.maximum, link, jumps)[scan.array("owner")],
    )


def _jumps(parent: Column) -> list[Column]:
    """For each element its ancestor 1, 2, 4... levels up, or the root."""
    jumps = [np.maximum(parent, 0)]
    while (further := jumps[-1][jumps[-1]]).any():
        jumps.append(further)
    return jumps


def _inherit(combine: np.ufunc, own: Column, jumps: list[Column]) -> Column:
    """Each element's value combined with those of its ancestors. The root's must be 0."""
    for jump in jumps:
        own = combine(own, own[jump])
    return own


def _paths(codes: Column, depth: Column, jumps: list[Column]) -> Column:
    """Numbers from 1 that are equal where the tags from the root are, by a 64-bit hash of them."""
    steps = (codes + depth) * _MIXER
    steps = (steps ^ (steps >> 29)) * _MIXER
    steps[0] = 0
    return np.unique(_inherit(np.add, steps, jumps), return_inverse=True)[1] + 1


def _read_tags(scan: Scan) -> Column:
    """Fill in `by_tag`, and return the code of each element's tag."""
    tags = list(dict.fromkeys(scan.tag))
    small = np.uint8 if len(tags) < 256 else np.int32  # bytes are sorted in linear time
    numbers: NDArray[np.integer] = np.fromiter(
        map(dict(zip(tags, count(), strict=False)).__getitem__, scan.tag), small, len(scan.tag)
    )
    order: list[int] = numbers.argsort(kind="stable").tolist()
    bounds = pairwise([0, *np.bincount(numbers).cumsum().tolist()])
    scan.by_tag = {tag: order[first:end] for tag, (first, end) in zip(tags, bounds, strict=True)}
    codes: Column = np.fromiter(map(_tag_code, tags), np.int64, len(tags)).take(numbers)
    return codes


@lru_cache(maxsize=1024)
def _tag_code(tag: str) -> int:
    """A tag's flags, below a hash of its name."""
    flags = f.LINK if tag in _ADDRESS else f.BY_TAG.get(tag, 0)
    return zlib.crc32(tag.encode()) << f.COUNT | flags


def _read_links(scan: Scan, elements: list[int]) -> None:
    attrs, tags = scan.attrs, scan.tag
    hrefs = {e: attrs[e][name] or "" for e in elements if (name := _ADDRESS[tags[e]]) in attrs[e]}
    cleaned = {href: clean_url(href, scan.base) for href in set(hrefs.values())}
    scan.targets = dict(zip(hrefs, map(cleaned.__getitem__, hrefs.values()), strict=True))


def _read_hints(scan: Scan, ids: dict[int, str]) -> Column:
    """Elements share their classes, so each distinct value is read once."""
    size = len(scan.tag)
    firsts: dict[str | None, int] = {}
    classes = map(dict.get, scan.attrs, repeat("class"))
    first_alike = np.fromiter(map(firsts.setdefault, classes, count()), np.int64, size)
    read = hints_of([*(value or "" for value in firsts), *ids.values()])
    hints = np.empty(size, np.int64)
    hints[list(firsts.values())] = read[: len(firsts)]
    hints = hints[first_alike]
    hints[list(ids)] |= read[len(firsts) :]
    return hints


def _read_rare_attributes(scan: Scan) -> tuple[dict[int, str], dict[int, int]]:
    """The ids of the elements that have one, and the flags that other attributes give."""
    ids, styles = {}, {}
    for element in compress(count(), map(not_, map(_RARE.isdisjoint, scan.attrs))):
        attrs = scan.attrs[element]
        if "id" in attrs:
            ids[element] = attrs["id"] or ""
            if _FLAG_ATTRIBUTES.isdisjoint(attrs):
                continue
        styles[element] = _flags_of(scan.tag[element], attrs)
    return ids, styles


def _flags_of(tag: str, attrs: Attributes) -> int:
    flags = 0
    if style := attrs.get("style"):
        flags = f.of_style(style)
    if role := attrs.get("role"):
        flags |= f.BY_ROLE.get(role.lower(), 0)
    if "hidden" in attrs and attrs["hidden"] != "until-found":
        flags |= f.HIDDEN
    if attrs.get("aria-hidden") == "true":
        flags |= f.ARIA_HIDDEN
    if tag == "font":
        flags |= f.of_font_size(attrs.get("size") or "")
    return flags
