"""What can become of an address, beyond the statuses in `sitemodel.model`."""

from sitemodel.model import EMPTY, EXTERNAL, NOT_HTML, OK, REDIRECTED, SCRIPT_SHELL, TIME_OUT, Page

DISALLOWED = "disallowed"
"""By robots.txt."""
UNREACHABLE = "unreachable"
BAD_CERTIFICATE = "bad certificate"
REDIRECT_LOOP = "redirect loop"
DROPPED = "dropped"
"""By an item pipeline."""
ERROR = "error"
"""The analysis or a pipeline failed."""


def is_failure(status: str) -> bool:
    return status not in (OK, REDIRECTED, EXTERNAL, NOT_HTML, DISALLOWED, DROPPED)


def is_passing(status: str) -> bool:
    """Whether the fault may be gone a moment later."""
    passing = (TIME_OUT, UNREACHABLE, BAD_CERTIFICATE, EMPTY, SCRIPT_SHELL, ERROR)
    return status in passing or status.startswith(("HTTP 5", "HTTP 408", "HTTP 429"))


def describe(page: Page) -> str:
    return f"{page.status} ({page.reason})" if page.reason else page.status
