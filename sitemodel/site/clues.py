"""What stitching needs from a page's tree, noted once so that it need not read every tree."""

from sitemodel.model import Page


def note_clues(page: Page) -> None:
    """Add to the survey of a labelled page."""
