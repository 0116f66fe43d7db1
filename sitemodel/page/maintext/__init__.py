"""The running text that a page exists to show."""

from sitemodel.page.metadata import Metadata
from sitemodel.page.scan import Scan
from sitemodel.tree import Node


def find_main_text(scan: Scan, metadata: Metadata, roles: dict[int, str]) -> Node | None:
    """A claim for the main text, if the page is an article."""
    return None
