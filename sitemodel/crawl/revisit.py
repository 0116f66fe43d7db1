"""Which pages of earlier runs to ask for again."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from sitemodel.crawl.frontier import Visit
from sitemodel.crawl.statuses import is_passing
from sitemodel.model import OK, Page
from sitemodel.tree import Kind

RETRY_AFTER = timedelta(days=1)
"""How long a dead link, a redirect, a wall or a file that is not HTML is taken to stay so."""


def is_due(previous: Page, visit: Visit, recheck: float) -> bool:
    """Whether a known page may have changed, going by what it is and when it was fetched."""
    if previous.fetch is None:
        return True
    age = datetime.now(UTC) - previous.fetch.time
    if recheck and age.total_seconds() >= recheck:
        return True
    is_section = visit.significant and not visit.listed
    if previous.status != OK:
        # A story is often listed a moment before it is published.
        early = visit.listed and previous.status.startswith("HTTP")
        return is_section or early or is_passing(previous.status) or age >= RETRY_AFTER
    if previous.reason:  # The last request for it failed.
        return not previous.is_article or is_section or age < RETRY_AFTER
    lists = bool(previous.survey and any(lead.listed for lead in previous.survey.leads))
    return (lists and not visit.listed) if previous.is_article else (lists or is_section)


def reworded(before: Page, after: Page) -> Iterator[str]:
    """The stories that a listing still shows, but under another headline or summary."""
    old, new = _teasers(before), _teasers(after)
    return (url for url, wording in new.items() if url in old and wording.isdisjoint(old[url]))


def _teasers(page: Page) -> dict[str, set[tuple[str, ...]]]:
    found: dict[str, set[tuple[str, ...]]] = {}
    for node in page.tree.walk() if page.tree else ():
        if node.kind is Kind.RECORD and node.target:
            fields = [leaf.text for leaf in node.walk() if leaf.role in ("title", "summary")]
            found.setdefault(node.target, set()).add(tuple(fields) or (node.text,))
    return found
