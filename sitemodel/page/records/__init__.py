"""Cards, their fields, and the headed blocks that hold them."""

from sitemodel.page.scan import Scan
from sitemodel.tree import Node


def find_records(scan: Scan, main: Node | None, roles: dict[int, str]) -> list[Node]:
    """A claim for each record and each block of records."""
    return []
