"""Data tables, told from layout tables."""

from sitemodel.page.scan import Scan
from sitemodel.tree import Node


def find_tables(scan: Scan) -> list[Node]:
    """Claims for each data table, its rows and its cells."""
    return []
