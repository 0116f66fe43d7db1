"""The section menus."""

from sitemodel.page.scan import Scan
from sitemodel.tree import Node


def find_menus(scan: Scan) -> list[Node]:
    """The merged menu, and a claim for the text of each menu that went into it."""
    return []
