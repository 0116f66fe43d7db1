"""Trees that are drawn rather than marked up: rows of links, each indented under its parent."""

import re

from sitemodel.page.guideposts.links import Link
from sitemodel.page.parse import BLOCKS
from sitemodel.page.scan import Scan
from sitemodel.page.survey import TOP

_MIN_ROWS = 4
_SAMPLE = 4
_MAX_LEAD_IN = 12
"""The most elements between the start of a row and its link."""
_EM = 16
_LENGTH = r"\s*:\s*(\d{1,4}(?:\.\d+)?)(px|r?em)"
_MARGIN = re.compile(r"(?:padding-left|margin-left|text-indent)" + _LENGTH)
_WIDTH = re.compile(r"(?<![\w-])width" + _LENGTH)


def indented(scan: Scan, links: list[Link]) -> tuple[list[Link], list[int]] | None:
    """The links that open the rows and the lead that each is under, if the rows form a tree."""
    if len(links) < _MIN_ROWS or not any(_indent(scan, link) for link in links[:_SAMPLE]):
        return None
    rows: list[Link] = []
    above: list[int] = []
    open_: list[tuple[float, int]] = []
    for link in links:
        if (indent := _indent(scan, link)) is None:
            continue
        while open_ and open_[-1][0] >= indent:
            open_.pop()
        rows.append(link)
        above.append(open_[-1][1] if open_ else TOP)
        open_.append((indent, link.lead))
    return (rows, above) if above.count(TOP) < len(above) else None


def _indent(scan: Scan, link: Link) -> float | None:
    """In pixels. None for a link that does not open its row, such as one in a description."""
    row = link.element
    while row and scan.tag[row] not in BLOCKS and link.element - row < _MAX_LEAD_IN:
        row = scan.parent[row]
    if scan.tag[row] == "td":
        row = scan.parent[row]
    start = scan.start[link.element]
    if not link.length or link.element - row > _MAX_LEAD_IN or start - scan.start[row] > 2:
        return None
    # A toggle or an icon takes the room of one step of indentation.
    marks = scan.text[scan.start[row] : start]
    if any(len(mark) > 1 for mark in marks):
        return None
    indent = 0.0
    styled = False
    for element in range(row, link.element + 1):
        style = scan.attrs[element].get("style")
        is_spacer = scan.start[element] == scan.end[element] and scan.tag[element] != "img"
        if style and (found := (_WIDTH if is_spacer else _MARGIN).search(style)):
            indent += float(found[1]) * (1 if found[2] == "px" else _EM)
            styled = True
    return indent + _EM * len(marks) * styled
