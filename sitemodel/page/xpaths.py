"""Where an element is, as an XPath into the document that a browser would build."""

import numpy as np

from sitemodel.page.scan import Scan

_MAX_LENGTH = 1000
"""A longer path gives way to `(//tag)[n]`, so that deep nesting cannot multiply the output."""


class XPaths:
    def __init__(self, scan: Scan) -> None:
        self._scan = scan
        self._known = {-1: "", 0: "/html"}
        # Siblings of one tag share a primitive type, so sorting by type brings them together.
        order = np.argsort(scan.array("path"), kind="stable")
        family = scan.array("path")[order] * len(order) + scan.array("parent")[order]
        places = np.arange(len(order))
        firsts = np.where(np.diff(family, prepend=-1) != 0, places, 0)
        nth = np.empty_like(order)
        nth[order] = places - np.maximum.accumulate(firsts) + 1
        self._nth: list[int] = nth.tolist()
        self._nth_of_tag: dict[int, int] = {}

    def of(self, element: int) -> str:
        known, scan, unknown = self._known, self._scan, []
        while element not in known:
            unknown.append(element)
            element = scan.parent[element]
        path = known[element]
        for element in reversed(unknown):
            tag = scan.tag[element]
            step = tag if tag.isalnum() or tag.replace("-", "").isalnum() else _by_name(tag)
            if len(path) < _MAX_LENGTH:
                path = f"{path}/{step}[{self._nth[element]}]"
            else:
                if element not in self._nth_of_tag:
                    self._nth_of_tag.update({e: n for n, e in enumerate(scan.by_tag[tag], 1)})
                path = f"(//{step})[{self._nth_of_tag[element]}]"
            known[element] = path
        return path


def _by_name(tag: str) -> str:
    return "*[name()='{}']".format(tag.replace("'", ""))
