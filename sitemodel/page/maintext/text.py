"""The body as plain text, from the page's lines or from its JSON-LD."""

from html import unescape
from typing import Any

from sitemodel.errors import PageTooLarge
from sitemodel.page import flags as f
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
    pieces: list[str] = []
    last_row = last_cell = 0
    for line in chosen:
        start, end = scan.lines[line], scan.lines[line + 1]
        if end - start > 1 and 0 < lines.unseen.count(1, start, end) < end - start:
            text = _seen_text(lines, start, end)
        else:
            text = joined[scan.offset[start] + 1 : scan.offset[end]]
        in_table = scan.flags[scan.owner[start]] & f.TABLE
        cell = _cell_of(lines, int(lines.block[line])) if in_table else 0
        if cell and lines.first[cell] <= chosen[0] and chosen[-1] < lines.last[cell]:
            cell = 0  # A cell that holds the whole text only lays out the page.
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


def _seen_text(lines: Lines, start: int, end: int) -> str:
    scan = lines.scan
    kept = (scan.gap[run] + scan.text[run] * (not lines.unseen[run]) for run in range(start, end))
    return "".join(kept).strip().replace("  ", " ")


def embedded_body(scan: Scan, metadata: Metadata) -> str:
    """The `articleBody` in the page's JSON-LD, unless it has several, as a listing may."""
    bodies = {
        body
        for item in metadata.articles
        if isinstance(body := item.get("articleBody"), str) and _is_this_page(item, scan, metadata)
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
