"""Reads a region as a row of items: its links, and the words between them."""

import re
from bisect import bisect_left
from collections import Counter
from operator import attrgetter
from typing import Final

from msgspec import Struct

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.menus import utility
from sitemodel.page.menus.names import TRIMMED, name_of, picture_name
from sitemodel.page.menus.regions import Region
from sitemodel.page.scan import Scan
from sitemodel.urls import page_key, site_of

# What an item is. Plain numbers, since an enum's members are slow to look up.
SECTION: Final = 0
LABEL: Final = 1
"""Words that lead nowhere: a group's heading, the current entry, or a toggle."""
UTILITY: Final = 2
ELSEWHERE: Final = 3
"""A link to another site, a logo, a breadcrumb or a pager."""
CONTENT: Final = 4
"""A teaser, a sentence or the page's title."""

_OTHER_NAVIGATION = h.BREADCRUMB | h.PAGER | h.CONSENT
_OTHER_RELATIONS = frozenset(("next", "prev", "previous", "up", "author", "sponsored"))
_OTHER_PURPOSE = re.compile(r"breadcrumb|pagination|social|share|related|language")
_NEARBY = 2
"""Hints from further above a region are about the page, like `class="has-breadcrumbs"`."""
_LETTER = re.compile(r"[^\W\d_]")
_LONGEST = 3
"""No name is more than this many times the usual longest."""
_SAMPLE = 16
_START = attrgetter("start")


class Item(Struct, gc=False):
    use: int
    element: int
    start: int
    end: int
    name: str
    target: str = ""
    key: str = ""
    """What all spellings of a section's address share."""
    parent: "Item | None" = None
    heads: bool = False


class Reader:
    """Reads the regions of one page."""

    def __init__(self, scan: Scan, longest: int) -> None:
        self._scan = scan
        self._longest = longest
        self._owners = _owners(scan)
        self._hosts: dict[str, int] = {}
        self._targets: dict[str, tuple[int, str]] = {"": (LABEL, "")}

    def read(self, region: Region) -> list[Item]:
        scan, known = self._scan, self._targets
        starts, ends, texts, targets = scan.start, scan.end, scan.text, scan.targets
        around, hints, attrs = scan.around, scan.hints, scan.attrs
        unwanted = self._unwanted_hints(region.element)
        items: list[Item] = []
        run = region.start
        for link in region.links:
            start, end = starts[link], ends[link]
            if start < run:
                continue
            if run < start:
                self._add_words(items, run, start)
            run = end
            if end - start == 1:
                name = texts[start].strip(TRIMMED)
            else:
                name = name_of(scan, start, end, link) if end > start else picture_name(scan, link)
            if not name:
                continue
            target = targets[link]
            use, key = known.get(target) or self._classify(target)
            if name.lower() in utility.UTILITY_NAMES:
                use = UTILITY
            elif (
                around[link] & unwanted
                or hints[link] & h.STEP
                or name.isdigit()
                or attrs[link].get("rel") in _OTHER_RELATIONS
            ):
                use = ELSEWHERE
            elif target == scan.base and _is_anchor(attrs[link]):
                use, target = LABEL, ""
            elif not key or key[-1] == "/":
                use = ELSEWHERE if target and around[link] & h.LOGO else use
            items.append(Item(use, link, start, end, name, target, key))
        self._add_words(items, run, region.end)
        self._set_teasers_apart(items, region)
        self._set_other_navigation_apart(items, region)
        return items

    def _unwanted_hints(self, element: int) -> int:
        scan = self._scan
        for _ in range(_NEARBY + 1):
            element = max(scan.parent[element], 0)
        return _OTHER_NAVIGATION & ~scan.around[element]

    def _classify(self, target: str) -> tuple[int, str]:
        """What an address is for, and its key."""
        _, _, host, path = target.split("/", 3)
        if (use := self._hosts.get(host)) is None:
            if utility.owner_of(host) in self._owners:
                use = UTILITY if utility.is_utility_host(host) else SECTION
            else:
                use = UTILITY if utility.is_network(host) else ELSEWHERE
            self._hosts[host] = use
        path = path.rstrip("/")
        if utility.is_utility_path(path):
            use = UTILITY
        plain = "." not in path and "?" not in path
        key = f"{host.removeprefix('www.')}/{path}" if plain else entry_key(target)
        self._targets[target] = found = (use, key)
        return found

    def _add_words(self, items: list[Item], start: int, end: int) -> None:
        """An item for each line of unlinked text, but for separators, badges and toggles."""
        scan = self._scan
        while start < end:
            first, start = start, start + 1
            if not _LETTER.search(scan.text[first]):
                continue
            while start < end and scan.gap[start] != "\n":
                start += 1
            owner = scan.owner[first]
            if (
                scan.offset[start] - scan.offset[first] > 2 * self._longest
                or scan.flags[owner] & f.H1
            ):
                items.append(Item(CONTENT, owner, first, start, ""))
            elif start - first > 1 or not scan.hints[owner] & h.SCREEN_READER:
                name = name_of(scan, first, start, scan.parent[owner])
                if name and not (items and self._trails(items[-1], first, name)):
                    use = UTILITY if name.lower() in utility.UTILITY_NAMES else LABEL
                    items.append(Item(use, owner, first, start, name))

    def _trails(self, last: Item, run: int, name: str) -> bool:
        """Whether some words are a badge or toggle of the item before them."""
        if last.name == name:
            return True
        scan = self._scan
        owner, holder = scan.owner[run], scan.parent[last.element]
        if run >= scan.end[holder] or scan.flags[owner] & f.HEADING:
            return False
        if scan.start[holder] == last.start and scan.flags[owner] & f.BUTTON:
            return holder in (scan.parent[owner], scan.parent[scan.parent[owner]])
        if scan.gap[run] == "\n":
            return False
        return (
            scan.tag[holder] == "li" or scan.tag[owner] == "sup" or scan.hints[owner] & h.LABEL > 0
        )

    def _set_other_navigation_apart(self, items: list[Item], region: Region) -> None:
        """Heed what a `nav` says of itself to screen readers and search engines."""
        scan, navs = self._scan, self._scan.by_tag.get("nav", [])
        inner = navs[bisect_left(navs, region.element + 1) : bisect_left(navs, region.links[-1])]
        done = 0
        for element in (region.element, *inner):
            attrs = scan.attrs[element]
            purpose = attrs.get("aria-label") or attrs.get("itemtype") or ""
            if element >= done and _OTHER_PURPOSE.search(purpose.lower()):
                done = scan.after[element]
                first = bisect_left(items, scan.start[element], key=_START)
                for item in items[first : bisect_left(items, scan.end[element], key=_START)]:
                    item.use = max(item.use, ELSEWHERE)

    def _set_teasers_apart(self, items: list[Item], region: Region) -> None:
        """A long name is a headline, unless it is one of a row of short ones."""
        scan, longest = self._scan, self._longest
        paths, offset = scan.path, scan.offset
        long = []
        for item in [i for i in items if offset[i.end] - offset[i.start] > longest // 2]:
            if not item.target:
                continue
            in_card = scan.flags[item.element] & ~scan.flags[region.element] & f.ARTICLE
            wordy = (
                len(item.name) > longest or item.name.count(" ") > 2 or item.end - item.start > 1
            )
            if in_card or (wordy and utility.is_story_path(item.target)):
                item.use = CONTENT
            elif len(item.name) > longest:
                long.append(item)
        if long:
            rows = Counter([paths[item.element] for item in items])
            long_rows = Counter([paths[item.element] for item in long])
            for item in long:
                path = paths[item.element]
                if 2 * long_rows[path] > rows[path] or len(item.name) > _LONGEST * longest:
                    item.use = CONTENT


def entry_key(target: str) -> str:
    """A `page_key` that ends in a slash for the root of a host."""
    key = page_key(target)
    return key if "/" in key else key + "/"


def _owners(scan: Scan) -> set[str]:
    """Whose site this is. A mirror's or a saved page's links lead mostly to the original."""
    owners = {utility.owner_of(site_of(scan.url))}
    targets = list(scan.targets.values())
    if len(targets) > 2 * _SAMPLE:
        hosts = [url.split("/", 3)[2] for url in targets[:: len(targets) // _SAMPLE] if url]
        if hosts and 2 * hosts.count(usual := max(hosts, key=hosts.count)) > len(hosts):
            owners.add(utility.owner_of(usual))
    return owners


def _is_anchor(attrs: dict[str, str | None]) -> bool:
    href = (attrs.get("href") or "").strip()
    return not href or "#" in href
