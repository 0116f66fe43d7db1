"""Which pages of earlier runs to ask for again."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from sitemodel.crawl.frontier import Visit
from sitemodel.model import OK, Page, is_passing
from sitemodel.page.survey import ARCHIVE_TIER, SECTION_TIER
from sitemodel.semantics.views import Headline, headlines
from sitemodel.store.history import same_headline, wording

SETTLED_FOR = timedelta(days=1)
"""How long an archive, a dead link, a redirect, a wall or a file is taken to stay as it is."""


def is_due(previous: Page, visit: Visit, recheck: float) -> bool:
    """Whether a known page may have changed, going by what it is and when it was fetched."""
    if previous.fetch is None:
        return True
    age = datetime.now(UTC) - previous.fetch.time
    if recheck and age.total_seconds() >= recheck:
        return True
    if previous.status != OK:
        # A story is often listed a little before it is published.
        early = visit.listed and previous.status.startswith("HTTP")
        main_section = not visit.listed and visit.depth == 1
        pressing = visit.tier == SECTION_TIER and (early or main_section)
        return pressing or is_passing(previous.status) or age >= SETTLED_FOR
    if previous.reason:  # The last request for it failed.
        return not previous.is_article or age < SETTLED_FOR
    if not is_listing(previous, visit):
        return False
    # An archive changes when something new points to it, which `Visitor` watches for.
    return visit.tier < ARCHIVE_TIER or visit.depth == 1 or age >= SETTLED_FOR


def is_listing(page: Page, visit: Visit) -> bool:
    """A section may be empty for now, or open with so much text that it seems an article."""
    lists = bool(page.survey and any(lead.listed for lead in page.survey.leads))
    is_section = visit.significant and not visit.listed
    return (lists and is_section) if page.is_article else (lists or is_section)


def reworded(before: Page, after: Page) -> Iterator[str]:
    """The stories that a listing still shows, but under another headline or summary."""
    old, new = _placements(before), _placements(after)
    for url, cards in new.items():
        if url in old and not any(_same(a, b) for a in old[url] for b in cards):
            yield url


def _placements(page: Page) -> dict[str, list[Headline]]:
    found = defaultdict(list)
    for card in headlines(page):
        found[card.url].append(card)
    return found


def _same(one: Headline, other: Headline) -> bool:
    """A story that is promoted or demoted gains or loses its summary, and is not edited."""
    summaries_agree = not (one.summary and other.summary) or one.summary == other.summary
    return summaries_agree and same_headline(wording(one), wording(other))
