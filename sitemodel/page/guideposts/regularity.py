"""Regularity analysis: runs of links that repeat one pattern (site-model paper, section 4).

The paper asks for exact repetition, and finds that one highlighted word breaks it. Here the
pattern is the chain of block elements above a link, so inline markup, badges, optional fields
and an unlinked current entry change nothing.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass, field

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.guideposts.indents import indented
from sitemodel.page.guideposts.links import Link, Links
from sitemodel.page.parse import BLOCKS
from sitemodel.page.scan import Scan
from sitemodel.page.survey import HERE, TOP

TITLE_LENGTH = 25
"""Link text this long reads as a title rather than a label."""
LABEL_HINTS = h.TOPIC | h.AUTHOR | h.DATE | h.COMMENT | h.KICKER
_SEPARATOR_LENGTH = 5
_PREFIX_LENGTH = 24
"""Of a date, a number or a badge before an entry."""
_PATTERN_DEPTH = 14
_DECLARES = re.compile(r"[*&]|[A-Za-z0-9]*(?:_|::)\w")
"""What follows the name of a type in a declaration."""
_ITEMS = frozenset(("li", "dt", "dd"))
_LISTS = ("ul", "ol", "dl", "menu")


@dataclass(slots=True)
class Repeat:
    """Links of one pattern."""

    links: list[Link] = field(default_factory=list)
    above: list[int] = field(default_factory=list)
    """For the links of a list, the lead that each is nested under."""
    container: int = 0


@dataclass(slots=True)
class _Pattern:
    blocks: tuple[str, ...]
    steps: int
    """How far above the link its list item is, or 0."""


def find_repeats(links: Links, free: list[Link]) -> list[Repeat]:
    """Group the `free` links. Those that stand in running text are in no group."""
    scan = links.scan
    patterns: dict[int, _Pattern] = {}
    items: dict[int, list[Link]] = {}
    rest: list[Link] = []
    for link in free:
        element = link.element
        opens_line = not link.length or scan.gap[scan.start[element]] == "\n"
        if not opens_line and text_before(scan, element) > _PREFIX_LENGTH:
            continue
        if (pattern := patterns.get(scan.path[element])) is None:
            pattern = patterns[scan.path[element]] = _pattern(scan, element)
        if pattern.steps:
            for _ in range(pattern.steps):
                element = scan.parent[element]
            items.setdefault(element, []).append(link)
        elif link.lead != HERE or _is_own_entry(scan, element):
            rest.append(link)
    entries = {item: _entry(scan, held, rest) for item, held in sorted(items.items())}
    rest.sort(key=lambda link: link.element)
    repeats = _lists(links, entries) + _sequences(links, rest, patterns)
    repeats = [repeat for repeat in repeats if any(link.lead != HERE for link in repeat.links)]
    repeats.sort(key=lambda repeat: repeat.links[0].element)
    return repeats


def _is_own_entry(scan: Scan, element: int) -> bool:
    """Whether a link to the page itself is its entry in a menu, rather than its own title."""
    in_menu = scan.flags[element] & f.NAV or scan.hints[element] & h.ACTIVE
    return bool(in_menu) and "#" not in (scan.attrs[element].get("href") or "#")


def text_before(scan: Scan, element: int) -> int:
    """The length of the plain text before a link on its line, not counting separators."""
    run, length = scan.start[element], 0
    # A line of links may be very long, and its last few runs are enough to judge by.
    for _ in range(6):
        if scan.gap[run] == "\n" or length > _PREFIX_LENGTH:
            break
        run -= 1
        if not scan.link[run] and len(scan.text[run]) > 2:
            length += len(scan.text[run])
    return length


def in_sentence(scan: Scan, link: Link) -> bool:
    """Whether prose or code runs on before or after the link."""
    if not link.length:
        return False
    start = scan.start[link.element]
    if scan.gap[start] != "\n" and text_before(scan, link.element) > _SEPARATOR_LENGTH:
        return not any(map(str.isdigit, scan.text[start - 1]))
    run = scan.end[link.element]
    if run == len(scan.text) or scan.gap[run] == "\n" or scan.link[run]:
        return False
    text = scan.text[run]
    return text[0].islower() or text[0] in ",;)" or _DECLARES.match(text) is not None


def _pattern(scan: Scan, element: int) -> _Pattern:
    blocks: list[str] = []
    steps = 0
    # The nearest ancestors tell patterns apart, and a deep page must not cost its depth each time.
    parents, tags = scan.parent, scan.tag
    for step in range(1, _PATTERN_DEPTH):
        if (element := parents[element]) < 0:
            break
        if (tag := tags[element]) in BLOCKS:
            blocks.append(tag)
            if not steps and tag in _ITEMS:
                steps = step
    return _Pattern(tuple(blocks), steps)


def _entry(scan: Scan, held: list[Link], rest: list[Link]) -> Link:
    """The link that a list item stands for. Its other links go to `rest`."""
    entry = held[0]
    if len(held) > 1:
        for link in held:
            if not entry.length or _prominence(scan, link) > _prominence(scan, entry):
                entry = link
        rest += (link for link in held if link.lead not in (entry.lead, HERE))
    return entry


def is_heading(scan: Scan, link: Link) -> bool:
    return bool(link.length and scan.flags[scan.owner[scan.end[link.element] - 1]] & f.HEADING)


def _prominence(scan: Scan, link: Link) -> tuple[bool, bool]:
    opens_line = link.length >= TITLE_LENGTH and scan.gap[scan.start[link.element]] == "\n"
    return is_heading(scan, link), opens_line


def _lists(links: Links, entries: dict[int, Link]) -> list[Repeat]:
    """One repeat for each outermost list, with its nesting."""
    scan = links.scan
    repeats: list[Repeat] = []
    open_: list[tuple[int, int]] = []  # Each list that is open, and the lead that it is under.
    lists = [element for tag in _LISTS for element in scan.by_tag.get(tag, ())]
    last_item: dict[int, int] = {}
    repeat = Repeat()
    for element in sorted([*lists, *entries]):
        while open_ and scan.after[open_[-1][0]] <= element:
            open_.pop()
        if link := entries.get(element):
            if not open_ and repeat.container != scan.parent[element]:
                repeats.append(repeat := Repeat(container=scan.parent[element]))
            repeat.links.append(link)
            repeat.above.append(open_[-1][1] if open_ else TOP)
            last_item[open_[-1][0] if open_ else 0] = element
        elif open_:
            outer, inherited = open_[-1]
            owner = _owner(links, element, outer, last_item.get(outer, 0), entries)
            open_.append((element, inherited if owner is None else owner))
        else:
            repeats.append(repeat := Repeat(container=element))
            open_.append((element, TOP))
    return repeats


def _owner(links: Links, inner: int, outer: int, item: int, entries: dict[int, Link]) -> int | None:
    """The lead that heads a nested list: its item's, or that of the item just before."""
    scan = links.scan
    begins = scan.start[inner]
    if item and (inner < scan.after[item] or scan.end[item] == begins):
        entry = entries[item]
        # A toggle that links to "#" only heads a group.
        if entry.lead == HERE and (scan.attrs[entry.element].get("href") or "").startswith("#"):
            return HERE if _is_current(links, entry.element, item) else None
        return entry.lead
    holder = inner
    for _ in range(4):
        if scan.parent[holder] != outer:
            holder = scan.parent[holder]
    if scan.start[holder] < begins and _is_current(links, scan.owner[scan.start[holder]], holder):
        return HERE
    return None


def _is_current(links: Links, label: int, item: int) -> bool:
    """Whether an entry that links nowhere stands for the page itself."""
    scan = links.scan
    if "aria-current" in scan.attrs[label] or "aria-current" in scan.attrs[item]:
        return True
    if scan.start[label] == scan.end[label]:
        return False
    name = scan.text[scan.start[label]]
    # "Options" is not the page "Options with help", though it may head the group that holds it.
    if scan.title.startswith(name):
        return not scan.title.removeprefix(name).lstrip()[:1].isalnum()
    return links.headline is not None and scan.text[links.headline] == name


def _sequences(links: Links, rest: list[Link], patterns: dict[int, _Pattern]) -> list[Repeat]:
    """Links of one pattern outside lists, parted where they lie in separate boxes."""
    scan = links.scan
    groups: dict[tuple[tuple[str, ...], bool, bool], list[Link]] = {}
    for link in rest:
        element = link.element
        label = (scan.hints[element] | scan.hints[scan.parent[element]]) & LABEL_HINTS
        key = (patterns[scan.path[element]].blocks, bool(label), bool(link.length))
        group = groups.setdefault(key, [])
        if not group or group[-1].lead != link.lead:
            group.append(link)
    titles = plain_headings(scan) if groups else []
    repeats = [repeat for group in groups.values() for repeat in _boxes(scan, group, titles)]
    for repeat in repeats:
        if nesting := indented(scan, repeat.links):
            repeat.links, repeat.above = nesting
    return repeats


def plain_headings(scan: Scan) -> list[int]:
    return sorted(
        element
        for level in "123456"
        for element in scan.by_tag.get("h" + level, ())
        if scan.start[element] < scan.end[element] and not scan.link[scan.end[element] - 1]
    )


def _boxes(scan: Scan, group: list[Link], titles: list[int]) -> list[Repeat]:
    repeat = Repeat([group[0]], container=group[0].element)
    repeats = [repeat]
    for link in group[1:]:
        last, container = repeat.links[-1].element, repeat.container
        if link.element >= scan.after[container]:
            while link.element >= scan.after[container]:
                container = scan.parent[container]
            titled = bisect_right(titles, last) < bisect_right(titles, link.element)
            moved = (scan.around[last] ^ scan.around[link.element]) & (h.SIDEBAR | h.FOOTER)
            if moved or (titled and len(repeat.links) > 1):
                repeats.append(repeat := Repeat([link], container=link.element))
                continue
        repeat.links.append(link)
        repeat.container = container
    return repeats
