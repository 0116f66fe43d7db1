"""Reads a region as a row of items: its links, and the words between them."""

import re

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.menus import utility
from sitemodel.page.menus.items import CONTENT, ELSEWHERE, LABEL, SECTION, UTILITY, Item, entry_key
from sitemodel.page.menus.names import TRIMMED, is_appendage, name_of, picture_name
from sitemodel.page.menus.regions import Region
from sitemodel.page.menus.sifting import sift
from sitemodel.page.scan import Attributes, Scan
from sitemodel.urls import is_date, site_of

_OTHER_NAVIGATION = h.BREADCRUMB | h.PAGER | h.CONSENT
_OTHER_RELATIONS = frozenset(("next", "prev", "previous", "up", "author", "sponsored"))
_STEPS = 3
"""Previous, up and next. In a longer menu, "next" in a class name means something else."""
_NEARBY = 2
"""Hints from further above a region are about the page, like `class="has-breadcrumbs"`."""
_LETTER = re.compile(r"[^\W\d_]")
_INDEX_PAGE = re.compile(r"(?:index|default)\.", re.IGNORECASE)
_SAMPLE = 12


class Reader:
    """Reads the regions of one page."""

    def __init__(self, scan: Scan, longest: int) -> None:
        self._scan = scan
        self._longest = longest
        self._owners = _owners(scan)
        self._hosts: dict[str, tuple[int, str]] = {}
        self._targets: dict[str, tuple[int, str]] = {"": (LABEL, "")}

    def read(self, region: Region) -> list[Item]:
        scan, known = self._scan, self._targets
        starts, ends, texts, targets = scan.start, scan.end, scan.text, scan.targets
        around, attrs, base = scan.around, scan.attrs, scan.base
        unwanted = self._unwanted_hints(region)
        items: list[Item] = []
        run, pictures = region.start, 0
        for link in region.links:
            start, end = starts[link], ends[link]
            if start < run:
                continue
            if run < start:
                self._add_words(items, run, start, region)
            run = end
            if end - start == 1:
                name = texts[start].strip(TRIMMED)
            elif end > start:
                name = name_of(scan, start, end, link)
            elif name := picture_name(scan, link):
                pictures += 1
            if not name:
                continue
            target = targets[link]
            use, key = known.get(target) or self._classify(target)
            if utility.is_utility_name(name):
                use = UTILITY
            elif (
                around[link] & unwanted
                or name.isdigit()
                or attrs[link].get("rel") in _OTHER_RELATIONS
            ):
                use = ELSEWHERE
            elif target in base and _is_toggle(attrs[link], target == base, key):
                use = LABEL
            if use == LABEL:
                self._add_label(items, Item(use, link, start, end, name))
            else:
                items.append(Item(use, link, start, end, name, target, key))
        self._add_words(items, run, region.end, region)
        if 0 < 2 * pictures < len(region.links):
            # Among worded entries, a picture is a logo, an icon or a teaser's.
            items = [item for item in items if item.start < item.end]
        sift(scan, region, items, self._longest)
        return items

    def _unwanted_hints(self, region: Region) -> int:
        scan, element = self._scan, region.element
        trending = scan.hints[element] & h.POPULAR
        steps = h.STEP & ~scan.around[scan.parent[element]] if len(region.links) <= _STEPS else 0
        for _ in range(_NEARBY + 1):
            element = max(scan.parent[element], 0)
        return _OTHER_NAVIGATION & ~scan.around[element] | steps | trending

    def _classify(self, target: str) -> tuple[int, str]:
        """What an address is for, and its key."""
        _, _, host, path = target.split("/", 3)
        use, site = self._hosts.get(host) or self._classify_host(host)
        path = path.rstrip("/")
        if utility.is_utility_path(path):
            use = UTILITY
        elif "20" in path and is_date(target):
            use = ELSEWHERE
        plain = "?" not in path and ("." not in path or not _INDEX_PAGE.search(path))
        key = f"{site}/{path}" if plain else entry_key(target)
        self._targets[target] = found = (use, key)
        return found

    def _classify_host(self, host: str) -> tuple[int, str]:
        if utility.owner_of(host) not in self._owners:
            use = UTILITY if utility.is_network(host) else ELSEWHERE
        else:
            use = UTILITY if utility.is_utility_host(host) else SECTION
        self._hosts[host] = found = (use, host.removeprefix("www."))
        return found

    def _add_words(self, items: list[Item], start: int, end: int, region: Region) -> None:
        """An item for each line of unlinked text, but for separators, badges and toggles."""
        scan = self._scan
        while start < end:
            first, start = start, start + 1
            if not _LETTER.search(scan.text[first]):
                continue
            while start < end and scan.gap[start] != "\n":
                start += 1
            owner = scan.owner[first]
            flags = scan.flags[owner] & ~scan.flags[region.element]
            if scan.offset[start] - scan.offset[first] > 2 * self._longest or flags & f.H1:
                items.append(Item(CONTENT, owner, first, start, ""))
            elif not flags & f.FORM and (
                start - first > 1 or not scan.hints[owner] & h.SCREEN_READER
            ):
                name = name_of(scan, first, start, scan.parent[owner])
                is_utility = (
                    utility.is_utility_name(name) or name.lower() in utility.TRENDING_TITLES
                )
                use = UTILITY if is_utility else LABEL
                self._add_label(items, Item(use, owner, first, start, name))

    def _add_label(self, items: list[Item], label: Item) -> None:
        if label.start == label.end or not label.name or utility.is_control(label.name):
            return
        if items and (
            items[-1].name == label.name
            or is_appendage(self._scan, items[-1].element, label.element, label.start)
        ):
            return
        items.append(label)


def _owners(scan: Scan) -> set[str]:
    """Whose site this is. A mirror's or a saved page's links lead mostly to the original."""
    owners = {utility.owner_of(site_of(scan.url))}
    targets = list(scan.targets.values())
    if len(targets) >= _SAMPLE:
        hosts = [url.split("/", 3)[2] for url in targets[:: len(targets) // _SAMPLE] if url]
        if hosts and 2 * hosts.count(usual := max(hosts, key=hosts.count)) > len(hosts):
            owners.add(utility.owner_of(usual))
    return owners


def _is_toggle(attrs: Attributes, is_here: bool, key: str) -> bool:
    """A link within the page, or one that opens a sub-menu and falls back on the front page."""
    href = (attrs.get("href") or "").strip()
    if is_here and (not href or "#" in href):
        return True
    return key.endswith("/") and attrs.get("aria-haspopup", "false") != "false"
