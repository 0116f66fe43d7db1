"""The history in its tables: each listing's present state, and the log of its revisions."""

from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import Connection, select, tuple_

from sitemodel.model import OK, Page, Run
from sitemodel.semantics.views import headlines, menu
from sitemodel.store.codec import pack, unpack
from sitemodel.store.database import Database
from sitemodel.store.history import Listing, Revision, note_failure, note_headlines, note_menu
from sitemodel.store.schema import listings, microseconds, revisions, short_key, sites
from sitemodel.urls import page_key

_BATCH = 200


def record_sighting(
    connection: Connection, site: int, run: Run, page: Page, outcome: str, is_front: bool
) -> str:
    """Note what a request for a page came to. Returns a fault that the run should own up to."""
    key = {"site": site, "key": short_key(page_key(page.url))}
    state = connection.execute(select(listings.c.state).filter_by(**key)).scalar()
    shown = [headline for headline in headlines(page) if headline.url] if outcome == OK else []
    now = run.started
    if state:
        listing = unpack(state, Listing)
        # A run that began later has been published first, and knows better.
        if listing.checked >= now:
            return ""
    elif shown or (is_front and outcome == OK):
        listing = Listing(page.url, opened=now, seen=now, checked=now)
    else:
        return ""

    known_alarm, listing.checked = listing.alarm, now
    revision = Revision(listing.url, listing.opened, run.iri, now)
    if outcome != OK:
        note_failure(listing, outcome, revision)
    else:
        note_headlines(listing, shown, revision)
        if is_front and not listing.alarm:
            note_menu(listing, menu(page), revision)

    write = listings.update().filter_by(**key) if state else listings.insert().values(key)
    connection.execute(write.values(state=pack(listing), checked=microseconds(now)))
    if revision.changes or revision.ranks:
        new = revisions.insert().values(site=site, time=microseconds(now), revision=pack(revision))
        connection.execute(new)
    return listing.alarm if is_front or listing.alarm != known_alarm else ""


def read_revisions(
    database: Database,
    site: int | None = None,
    since: datetime | None = None,
    until: datetime | None = None,
) -> Iterator[tuple[str, Revision]]:
    """Each revision with the start of its site, oldest first. Both bounds are inclusive."""
    order = (revisions.c.time, revisions.c.id)
    query = select(*order, revisions.c.revision, sites.c.start)
    query = query.join(sites, sites.c.id == revisions.c.site).order_by(*order).limit(_BATCH)
    if site is not None:
        query = query.where(revisions.c.site == site)
    if until:
        query = query.where(revisions.c.time <= microseconds(until))
    batch = database.read(query.where(revisions.c.time >= microseconds(since)) if since else query)
    while batch:
        for row in batch:
            yield row.start, unpack(row.revision, Revision)
        batch = database.read(query.where(tuple_(*order) > (batch[-1].time, batch[-1].id)))


def read_listings(database: Database, site: int) -> Iterator[Listing]:
    query = select(listings).filter_by(site=site).order_by(listings.c.key).limit(_BATCH)
    after = ""
    while batch := database.read(query.where(listings.c.key > after)):
        yield from (unpack(row.state, Listing) for row in batch)
        after = batch[-1].key
