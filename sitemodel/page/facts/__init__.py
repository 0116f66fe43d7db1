"""Name-value facts, whatever their markup."""

from sitemodel.page.scan import Scan
from sitemodel.tree import Node


def find_facts(scan: Scan, tables: list[Node]) -> list[Node]:
    """A claim for each fact."""
    return []
