"""Cuts a page's text into the leaves of its tree: lines, links and fields."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sitemodel.page import flags as f
from sitemodel.page import hints
from sitemodel.page.scan import Scan
from sitemodel.page.structure.claims import Claims
from sitemodel.tree import Kind, Node

LARGE_LEVEL, BOLD_LEVEL = 7, 8
"""Headings made only by style rank below h6."""
_MAX_STYLED_HEADING = 90
_MAX_SEPARATOR = 2
_MAX_FIELDS = 4
_NOT_PLAIN = f.HEADING | f.PRE | f.QUOTE | f.BOLD | f.LARGE
_NO_HEADING_IN = f.LIST | f.BUTTON | f.CAPTION | f.QUOTE | f.LINK | f.NAV | f.TIME


@dataclass(slots=True)
class Leaves:
    nodes: list[Node]
    index: list[int]
    """For each run, the leaf that holds it; last of all, their number."""
    hidden: set[int]
    """The first run of each hidden leaf that has no role."""


def cut_leaves(scan: Scan, claims: Claims, roles: dict[int, str]) -> Leaves:
    run_flags = scan.array("flags")[scan.array("owner")]
    link = scan.array("link")
    cut, separators = _cuts(scan, claims, roles, run_flags)
    starts = np.flatnonzero(cut[:-1])
    shared_flags = np.bitwise_and.reduceat(run_flags, starts)
    has_link = np.maximum.reduceat(link, starts)
    bounds: list[int] = [*starts.tolist(), len(scan.text)]
    claimed = {node.start: node for node in claims.leaves}

    texts, owner, path, links, targets = scan.text, scan.owner, scan.path, scan.link, scan.targets
    all_hints, nodes, start = scan.hints, [], 0
    for end, flags, linked in zip(
        bounds[1:], shared_flags.tolist(), has_link.tolist(), strict=True
    ):
        if start in claimed:
            node = claimed[start]
            node.text = _visible_text(scan, start, end)
            node.shape = path[node.element]
        else:
            last = end - 1 if end - 1 in separators and end - 1 > start else end
            element = owner[start] if last - start == 1 else scan.enclosing(start, last)
            text = texts[start] if end - start == 1 else scan.text_between(start, end)
            node = Node(Kind.TEXT, start, end, element, text, shape=path[element])
            if last < end:
                node.name = scan.text_between(start, last)
            if flags & _NOT_PLAIN or all_hints[element] & (hints.TITLE | hints.BOLD):
                _classify(scan, node, flags)
        if start in roles:
            node.role = roles[start]
        if linked and node.kind is not Kind.NAVIGATION:
            if links[start] == linked and (links[end - 1] == linked or end - 1 in separators):
                node.target = targets[linked]
                if node.kind is Kind.TEXT and node.target:
                    node.kind = Kind.LINK
            else:
                node.children += _inline_links(scan, start, end)
        nodes.append(node)
        start = end
    in_footer = np.concatenate(([0], shared_flags & f.FOOTER, [0]))
    for alone in np.flatnonzero(in_footer[1:-1] & ~in_footer[:-2] & ~in_footer[2:]).tolist():
        nodes[alone].role = nodes[alone].role or "footer"
    hidden = set(starts[shared_flags & f.HIDDEN != 0].tolist())
    hidden -= {run for run in hidden if roles.get(run)}
    return Leaves(nodes, (np.cumsum(cut) - 1).tolist(), hidden)


def _cuts(
    scan: Scan, claims: Claims, roles: dict[int, str], run_flags: NDArray[np.int64]
) -> tuple[NDArray[np.bool_], set[int]]:
    """Whether a leaf begins at each run, and the runs that only separate links."""
    lines, link = scan.array("lines"), scan.array("link")
    length = np.diff(scan.array("offset"))
    cut = np.zeros(len(link) + 1, np.bool_)
    cut[list(roles)] = True

    in_links = np.add.reduceat(length * (link > 0), lines[:-1])
    # A line with no text between its elements is a row of fields, such as a name and a price.
    line_size = np.diff(lines)
    owner = scan.array("owner")
    bare = (scan.array("end") - scan.array("start"))[owner] >= np.repeat(line_size, line_size)
    fields = ~np.logical_or.reduceat(bare, lines[:-1]) & (line_size <= _MAX_FIELDS)
    link_lines = (fields | (2 * in_links >= np.add.reduceat(length, lines[:-1]))) & ~cut[lines[:-1]]
    link_lines &= run_flags[lines[:-1]] & (f.PRE | f.HEADING) == 0
    turns = np.repeat(link_lines, line_size)[1:] & (link[1:] != link[:-1])
    cut[lines] = True
    short = turns & (link[1:] == 0) & (length[1:] <= _MAX_SEPARATOR + 1) & ~cut[1:-1]
    separators = {
        run
        for run in (np.flatnonzero(short) + 1).tolist()
        if not any(map(str.isalnum, scan.text[run])) and (cut[run + 1] or scan.link[run + 1])
    }
    cut[1:-1] |= turns
    cut[list(separators)] = False
    cut[1:-1] |= (run_flags[1:] ^ run_flags[:-1]) & f.HIDDEN != 0

    for node in claims.leaves:
        if node.end - node.start > 1:
            cut[node.start : node.end] = False
    ranges = claims.leaves + claims.containers
    cut[[node.start for node in ranges] + [node.end for node in ranges]] = True
    return cut, separators


def _visible_text(scan: Scan, start: int, end: int) -> str:
    if end - start == 1:
        return scan.text[start].strip()
    flags, owner = scan.flags, scan.owner
    shown = [run for run in range(start, end) if not flags[owner[run]] & f.HIDDEN]
    if len(shown) in (0, end - start):
        return scan.text_between(start, end)
    return " ".join(scan.text[run] for run in shown)


def _inline_links(scan: Scan, start: int, end: int) -> list[Node]:
    return [
        Node(Kind.LINK, start, start, link, name=name, target=target)
        for link in dict.fromkeys(scan.link[start:end])
        if link and (target := scan.targets[link]) and target != scan.url
        if (name := scan.text_between(max(start, scan.start[link]), min(end, scan.end[link])))
    ]


def _classify(scan: Scan, node: Node, flags: int) -> None:
    if flags & f.PRE:
        node.kind = Kind.CODE
        node.text = "".join(scan.text[node.start : node.end]).strip("\n").rstrip()
    elif (
        level := _marked_level(scan, node)
        if flags & f.HEADING
        else _styled_level(scan, node, flags)
    ):
        node.kind = Kind.HEADING
        node.features = {"level": level}
    elif flags & f.QUOTE:
        node.kind = Kind.QUOTE


def _marked_level(scan: Scan, node: Node) -> int:
    """The level of a heading's first line; its later lines are plain text."""
    element = node.element
    while scan.flags[scan.parent[element]] & f.HEADING:
        element = scan.parent[element]
        if scan.start[element] < node.start:
            return 0
    if scan.start[element] < node.start:
        return 0
    stated = scan.attrs[element].get("aria-level") or scan.tag[element].removeprefix("h")
    return int(stated) if stated in ("1", "2", "3", "4", "5", "6") else 2


def _styled_level(scan: Scan, node: Node, flags: int) -> int:
    """A short line of its own that stands out from the line after it."""
    if (
        flags & _NO_HEADING_IN
        or node.end == len(scan.text)
        or len(node.text) > _MAX_STYLED_HEADING
        or scan.gap[node.start] != "\n"
        or scan.gap[node.end] != "\n"
        or node.text[-1] in ".,;。"
        or _next_line_is_alike(scan, node, flags)
        or not any(map(str.isalpha, node.text))
    ):
        return 0
    return LARGE_LEVEL if flags & f.LARGE or not flags & f.BOLD else BOLD_LEVEL


def _next_line_is_alike(scan: Scan, node: Node, flags: int) -> bool:
    following = scan.owner[node.end]
    return (
        scan.path[following] == scan.path[scan.owner[node.start]]
        and scan.flags[following] == flags
        and scan.hints[following] == scan.hints[node.element]
        and scan.end[following] == scan.lines[scan.line_of(node.end) + 1]
    )
