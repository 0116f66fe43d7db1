"""The body as plain text, from the page's lines or from its JSON-LD."""

from html import unescape
from typing import Any

from sitemodel.errors import PageTooLarge
from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.maintext.declared import is_article_type
from sitemodel.page.maintext.lines import CELL, Lines
from sitemodel.page.metadata import Metadata
from sitemodel.page.parse import scan_page
from sitemodel.page.scan import Scan
from sitemodel.urls import clean_url, page_key

_CELL_SEPARATOR = " | "
_LONGEST_CELL = 400
"""Longer text in a cell is a column of a layout, not part of a row."""


def write_lines(lines: Lines, chosen: list[int]) -> str:
    """A line of text for each of these lines, with the cells of a table row on one."""
    scan, joined = lines.scan, lines.scan.joined
    edges, blocks = lines.edges.tolist(), lines.block.tolist()
    cluttered = _lines_with_unseen_runs(lines)
    pieces: list[str] = []
    last_row = last_cell = 0
    for line in chosen:
        if line in cluttered:
            text = _seen_text(scan, line)
        else:
            text = joined[edges[line] + 1 : edges[line + 1]]
        cell = _cell_of(lines, blocks[line]) if scan.flags[blocks[line]] & f.TABLE else 0
        row = scan.parent[cell] if cell else 0
        if row and row == last_row:
            pieces.append(" " if cell == last_cell else _CELL_SEPARATOR)
        else:
            pieces.append("\n")
        pieces.append(text.rstrip().lstrip("\n"))
        last_row, last_cell = row, cell
    return "".join(pieces[1:])


def _cell_of(lines: Lines, element: int) -> int:
    """The short cell, one of several in its row, that closely holds this element, or 0."""
    scan = lines.scan
    for _ in range(4):
        if lines.kinds[element] == CELL:
            start, end, row = scan.start[element], scan.end[element], scan.parent[element]
            alone = scan.end[row] - scan.start[row] == end - start
            return 0 if alone or scan.offset[end] - scan.offset[start] > _LONGEST_CELL else element
        element = max(scan.parent[element], 0)
    return 0


def _lines_with_unseen_runs(lines: Lines) -> set[int]:
    """Lines that hold something like "opens in a new tab", which no reader sees."""
    scan = lines.scan
    unseen = scan.array("flags") & f.HIDDEN | scan.array("around") & h.SCREEN_READER
    runs = unseen[scan.array("owner")].nonzero()[0]
    return set((lines.bounds.searchsorted(runs, "right") - 1).tolist())


def _seen_text(scan: Scan, line: int) -> str:
    runs = range(scan.lines[line], scan.lines[line + 1])
    seen = {
        run
        for run in runs
        if not scan.flags[scan.owner[run]] & f.HIDDEN
        and not scan.around[scan.owner[run]] & h.SCREEN_READER
    }
    kept = (scan.gap[run] + (scan.text[run] if run in seen or not seen else "") for run in runs)
    return "".join(kept).strip().replace("  ", " ")


def embedded_body(scan: Scan, metadata: Metadata) -> str:
    """The `articleBody` in the page's JSON-LD, unless it has several, as a listing may."""
    bodies = {
        body
        for item in metadata.items
        if isinstance(body := item.get("articleBody"), str)
        and is_article_type(item["@type"])
        and _is_this_page(item, scan, metadata)
    }
    return bodies.pop() if len(bodies) == 1 else ""


def _is_this_page(item: dict[str, Any], scan: Scan, metadata: Metadata) -> bool:
    if not metadata.headline_runs or item.get("headline") == metadata.headline:
        return True
    if isinstance(address := item.get("url"), str) and (address := clean_url(address, scan.base)):
        return page_key(address) in (page_key(scan.url), page_key(metadata.canonical or scan.url))
    return True


def plain_text(markup: str, url: str) -> str:
    """Embedded text, which may hold tags or entities, with a line for each paragraph."""
    if "&lt;" in markup and "</" not in markup:
        markup = unescape(markup)
    try:
        text = (
            scan_page(markup, url).joined if "</" in markup or "<br" in markup else unescape(markup)
        )
    except PageTooLarge:
        return ""
    return "\n".join(" ".join(words) for line in text.splitlines() if (words := line.split()))
