"""Where an element is, as an XPath into the document that a browser would build."""

from bisect import bisect_right

from sitemodel.page.scan import Scan

_MAX_LENGTH = 1000
"""A longer path gives way to `(//tag)[n]`, so that deep nesting cannot multiply the output."""


class XPaths:
    def __init__(self, scan: Scan) -> None:
        self._scan = scan
        self._known = {-1: "", 0: "/html"}
        self._places: dict[int, int] = {}

    def of(self, element: int) -> str:
        known, scan, unknown = self._known, self._scan, []
        while element not in known:
            unknown.append(element)
            element = scan.parent[element]
        path = known[element]
        for child in reversed(unknown):
            tag = scan.tag[child]
            step = tag if tag.isalnum() or tag.replace("-", "").isalnum() else _by_name(tag)
            if len(path) >= _MAX_LENGTH:
                path = f"(//{step})[{bisect_right(scan.by_tag[tag], child)}]"
            elif child == element + 1:
                path = f"{path}/{step}[1]"
            else:
                path = f"{path}/{step}[{self._places.get(child) or self._place(child)}]"
            known[child] = path
            element = child
        return path

    def _place(self, element: int) -> int:
        """Its place among the siblings of its tag. Theirs are noted on the way."""
        tags, after, places = self._scan.tag, self._scan.after, self._places
        parent, tag, count = self._scan.parent[element], tags[element], 0
        sibling, stop = parent + 1, after[parent]
        while sibling < stop:
            if tags[sibling] == tag:
                places[sibling] = count = count + 1
            sibling = after[sibling]
        return places[element]


def _by_name(tag: str) -> str:
    return "*[name()='{}']".format(tag.replace("'", ""))
