"""Sets apart the links of a menu that only their neighbours show to be no sections."""

import re
from bisect import bisect_left
from collections import Counter
from operator import attrgetter

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.menus.items import CONTENT, ELSEWHERE, SECTION, Item
from sitemodel.page.menus.regions import Region
from sitemodel.page.menus.utility import is_numbered_path, is_sentence_path
from sitemodel.page.scan import Scan

_OTHER_PURPOSE = re.compile(r"breadcrumb|pagination|social|share|related|language")
_HEADLINE = 1.5
_LONGEST = 3
"""In times the usual longest name: where headlines begin, and where all names end."""
_LOGO_WITHIN = 4
_START = attrgetter("start")


def sift(scan: Scan, region: Region, items: list[Item], longest: int) -> None:
    _teasers(scan, region, items, longest)
    _other_navigation(scan, region, items)
    _logo(scan, items)


def _teasers(scan: Scan, region: Region, items: list[Item], longest: int) -> None:
    """A long name is a headline, unless it is one of a row of short ones, like a chapter's."""
    paths, short = scan.path, longest // 2
    card = f.ARTICLE & ~scan.flags[region.element]
    doubtful = []
    for item in [i for i in items if (len(i.name) > short or i.end - i.start > 1) and i.target]:
        length = len(item.name)
        is_wordy = length > longest or item.name.count(" ") > 2 or item.end - item.start > 1
        if (
            scan.flags[item.element] & card
            or length > _LONGEST * longest
            or (is_wordy and is_numbered_path(item.target))
        ):
            item.use = CONTENT
        elif is_wordy and (length > _HEADLINE * longest or is_sentence_path(item.target)):
            doubtful.append(item)
    if doubtful:
        rows = Counter([paths[item.element] for item in items])
        doubts = Counter([paths[item.element] for item in doubtful])
        for item in doubtful:
            if 2 * doubts[paths[item.element]] > rows[paths[item.element]]:
                item.use = CONTENT


def _other_navigation(scan: Scan, region: Region, items: list[Item]) -> None:
    """Heed what a `nav` says of itself to screen readers and search engines."""
    navs = scan.by_tag.get("nav", [])
    elements, done = [region.element], 0
    if region.start == scan.start[region.element]:
        elements += navs[
            bisect_left(navs, region.element + 1) : bisect_left(navs, region.links[-1])
        ]
    for element in elements:
        attrs = scan.attrs[element]
        purpose = attrs.get("aria-label") or attrs.get("itemtype")
        if purpose and element >= done and _OTHER_PURPOSE.search(purpose.lower()):
            done = scan.after[element]
            first = bisect_left(items, scan.start[element], key=_START)
            for item in items[first : bisect_left(items, scan.end[element], key=_START)]:
                item.use = max(item.use, ELSEWHERE)


def _logo(scan: Scan, items: list[Item]) -> None:
    """A link to the front page is an entry only if it is set like the entries after it."""
    for at, item in enumerate(items[:_LOGO_WITHIN]):
        if item.key[-1:] == "/" and item.use == SECTION and item.target in scan.url:
            alike = scan.path[item.element] in [scan.path[i.element] for i in items[at + 1 :]]
            is_entry = alike or scan.flags[item.element] & f.LIST or len(items) == 2
            if not is_entry or scan.around[item.element] & h.LOGO:
                item.use = ELSEWHERE
