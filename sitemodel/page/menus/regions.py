"""Where menus may be: the parts of a page that are marked as navigation or full of short links."""

import re
from bisect import bisect_left
from typing import Final

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.scan import Scan, totals

Numbers = NDArray[np.int64]

_MENU_HINTS = h.NAV | h.MENU
_NAME_LENGTH = 30
"""In Latin letters. A longer link, or a run of text twice as long, is content."""
_IDEOGRAPH_WIDTH = 2.5
_SAMPLE = 100
_DENSE = 0.7
"""The share of an unmarked menu's text that is in short links."""
_WRAPPER = 0.5
"""A marked element with this share of the content wraps the page, as in `class="has-menu"`."""
_WHOLE = 0.8
"""So may one with this share of all the text."""
_ROW = 3
"""This many short links in a row may be a menu, even with no element of their own."""
_HEAD_RUNS = 2
_DEPTH = 12
_DRAWER = re.compile(
    r"drawer|off-?canvas|burger|slide-?(?:in|out)|(?:side|mobile)[-_]*(?:menu|nav)", re.IGNORECASE
)
_TOP_SHARE = 0.04
_TOP_LENGTH = 150
"""How much content may come before the top of a page ends."""
_BANNER = 5
"""It lasts this many times longer in a header, or before the main landmark."""

# Where a region lies, from the likeliest place for a menu to the least.
TOP: Final = 0
BELOW: Final = 1
FOOTER: Final = 2


class Region(Struct, gc=False):
    element: int
    start: int
    end: int
    links: list[int]
    marked: bool
    """Whether its markup calls it a menu."""
    place: int = BELOW


def name_length(scan: Scan) -> int:
    """The usual longest name of a menu entry, in characters of the page's script."""
    sample = scan.joined[:: len(scan.joined) // _SAMPLE + 1]
    if max(sample, default="") < "\u3040":
        return _NAME_LENGTH
    wide = sum("\u3040" <= character <= "\ud7a3" for character in sample) / len(sample)
    return round(_NAME_LENGTH / (1 + (_IDEOGRAPH_WIDTH - 1) * wide))


def find_regions(scan: Scan, longest: int) -> list[Region]:
    """The outermost candidates, in page order."""
    offset, link = scan.array("offset"), scan.array("link")
    links = list(scan.targets)
    anchors = np.fromiter(links, np.int64, len(links))
    size = offset[scan.array("end")] - offset[scan.array("start")]
    lengths = offset[1:] - offset[:-1]
    linked = link > 0
    in_name = linked & (size[link] <= longest)
    names = totals(lengths * in_name)
    prose = totals(lengths * (~in_name & (linked | (lengths > 2 * longest))))

    main = int((scan.array("flags") & f.MAIN).argmax())
    regions: list[Region] = []
    free = size[anchors] <= longest
    for element, marked in _containers(scan, anchors, size, names, prose, main):
        first, past = bisect_left(links, element), bisect_left(links, scan.after[element])
        start, end = scan.start[element], scan.end[element]
        regions.append(Region(element, start, end, links[first:past], marked))
        free[first:past] = False
    regions += _rows(scan, anchors, free, longest)
    regions.sort(key=lambda region: region.links[0])
    _place(scan, regions, prose, main)
    return regions


def _containers(
    scan: Scan, anchors: Numbers, size: Numbers, names: Numbers, prose: Numbers, main: int
) -> list[tuple[int, bool]]:
    """Elements, and whether each is marked. `names` and `prose` are running totals of text."""
    before = totals(np.bincount(anchors, minlength=len(size)))
    holders = (before[scan.array("after")] > before[:-1] + 1).nonzero()[0][1:]
    start, end, flags = (
        scan.array("start")[holders],
        scan.array("end")[holders],
        scan.array("flags"),
    )
    named, content = names[end] - names[start], prose[end] - prose[start]
    marked = flags[holders] & ~flags[scan.array("parent")[holders]] & f.NAV > 0
    marked |= (scan.array("hints")[holders] & _MENU_HINTS > 0) & (
        content <= np.maximum(named, _WRAPPER * prose[-1])
    )
    chosen = marked | (named >= _DENSE * size[holders])
    elements, marks = holders[chosen].tolist(), marked[chosen].tolist()
    found = []
    at = 0
    while at < len(elements):
        element = elements[at]
        if _holds_more(scan, element, marks[at], main):
            at += 1
            continue
        past = bisect_left(elements, scan.after[element], at)
        found.append((element, True in marks[at:past]))
        at = past
    lone = [nav for nav in scan.by_tag.get("nav", ()) if _is_lone_link(scan, nav, before, found)]
    return found + [(nav, True) for nav in lone[:1]]


def _is_lone_link(scan: Scan, nav: int, before: Numbers, found: list[tuple[int, bool]]) -> bool:
    """A `nav` with one link is a menu too, if its other entry is the present page."""
    if before[scan.after[nav]] != before[nav] + 1:
        return False
    at = bisect_left(found, (nav, False))
    return not at or scan.after[found[at - 1][0]] <= nav


def _holds_more(scan: Scan, element: int, marked: bool, main: int) -> bool:
    """Whether an element is just what lies around menus, and perhaps around the whole page."""
    tag = scan.tag[element]
    if tag == "body" or element < main < scan.after[element]:
        return True
    if tag in ("nav", "ul", "li"):
        return False
    if marked and scan.end[element] - scan.start[element] < _WHOLE * len(scan.text):
        return False
    for inner in ("nav", "h1", "footer"):
        found = scan.by_tag.get(inner, [])
        first, past = bisect_left(found, element + 1), bisect_left(found, scan.after[element])
        if first < past and not (
            inner == "nav" and _are_groups(scan, found[first : min(past, first + _SAMPLE)])
        ):
            return True
    return False


def _are_groups(scan: Scan, navs: list[int]) -> bool:
    """Whether these are like sub-menus, each in a wrapper that opens with its head."""
    return len(navs) > 1 and all(
        scan.path[nav] == scan.path[navs[0]]
        and 0 < scan.start[nav] - scan.start[scan.parent[nav]] <= _HEAD_RUNS
        for nav in navs
    )


def _rows(scan: Scan, anchors: Numbers, free: NDArray[np.bool_], longest: int) -> list[Region]:
    """Like links with next to nothing between them, as in the side column of a layout table."""
    offset, path = scan.array("offset"), scan.array("path")[anchors]
    between = offset[scan.array("start")[anchors[1:]]] - offset[scan.array("end")[anchors[:-1]]]
    joined = np.zeros(len(anchors) + 1, np.bool_)
    joined[1:-1] = free[1:] & free[:-1] & (between <= longest) & (path[1:] == path[:-1])
    edges = (joined[1:] != joined[:-1]).nonzero()[0].tolist()
    rows = []
    for first, last in zip(edges[::2], edges[1::2], strict=True):
        if last - first + 1 >= _ROW or (last > first and len(anchors) <= _ROW**2):
            links = anchors[first : last + 1].tolist()
            start, end = scan.start[links[0]], scan.end[links[-1]]
            holder = links[0]
            while scan.after[holder] <= links[-1]:
                holder = scan.parent[holder]
            marked = scan.around[links[0]] & ~scan.around[holder] & _MENU_HINTS > 0
            if start < end:
                start, end = _whole_lines(scan, start, end)
            rows.append(Region(holder, start, end, links, marked))
    return rows


def _whole_lines(scan: Scan, start: int, end: int) -> tuple[int, int]:
    """Widen a row to the unlinked words on its lines, and to a bold heading above it."""
    while scan.gap[start] != "\n" and not scan.link[start - 1]:
        start -= 1
    while end < len(scan.gap) and scan.gap[end] != "\n" and not scan.link[end]:
        end += 1
    if start and not scan.link[start - 1] and scan.gap[start - 1] == "\n":
        flags = scan.flags[scan.owner[start - 1]]
        start -= flags & (f.BOLD | f.HEADING) == f.BOLD
    return start, end


def _is_drawer(scan: Scan, region: Region) -> bool:
    """Whether a menu in the footer's markup slides in from the side, and so is none of its own."""
    element = region.links[len(region.links) // 2]
    for _ in range(_DEPTH):
        attrs = scan.attrs[element := scan.parent[element]]
        names = f"{attrs.get('class')} {attrs.get('id')}"
        if element <= 0 or scan.tag[element] == "footer" or scan.hints[element] & h.FOOTER:
            break
        if scan.tag[element] == "dialog" or _DRAWER.search(names):
            return True
    return False


def _place(scan: Scan, regions: list[Region], prose: Numbers, main: int) -> None:
    """Say where each lies in the content, which teasers inside drop-downs are no part of."""
    edges = prose[[run for region in regions for run in (region.start, region.end)]].tolist()
    content = int(prose[-1]) - sum(edges[1::2]) + sum(edges[::2])
    top = min(max(_TOP_SHARE * content, _TOP_LENGTH), content / 2)
    inside = 0
    for region, first, last in zip(regions, edges[::2], edges[1::2], strict=True):
        before = first - inside
        inside += last - first
        flags = scan.flags[region.element]
        if flags & f.FOOTER or (scan.around[region.element] & h.FOOTER and 2 * before >= content):
            region.place = BELOW if region.marked and _is_drawer(scan, region) else FOOTER
        elif before <= _BANNER * top:
            in_banner = region.marked and flags & (f.HEADER | f.MAIN | f.ARTICLE) == f.HEADER
            if before <= top or in_banner or region.element < main:
                region.place = TOP
