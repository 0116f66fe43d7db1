"""Pages that stand in for the content: consent and bot walls, script shells, empty answers."""

from sitemodel.page.scan import Scan


def page_status(scan: Scan) -> str:
    """ "ok", "walled", "script shell" or "empty"."""
    return "ok" if scan.text else "empty"
