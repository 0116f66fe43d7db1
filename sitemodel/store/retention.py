"""What leaves the store: rows that nobody can read any more, and what its user lets expire."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, exists, func, select

from sitemodel.store.database import Database
from sitemodel.store.schema import listings, microseconds, pages, revisions, runs, sites, trees
from sitemodel.store.snapshot import published, replaced

ABANDONED_AFTER = timedelta(hours=6)
"""An unfinished run that is silent for so long, and that a later one has overtaken, is dead."""
BUSY_FOR = timedelta(minutes=30)
"""A site's pages are not pruned for so long after an unfinished run last wrote."""


class Pruned(NamedTuple):
    pages: int
    revisions: int
    busy: bool
    """A run was under way, so the pages were left for the next time."""


def sweep(connection: Connection, site: int, run: int, base: int) -> None:
    """Clear up as `run` is published. What it began from stays for those still reading it."""
    unfinished = (runs.c.site == site) & runs.c.sequence.is_(None)
    silent = runs.c.touched < _ago(ABANDONED_AFTER)
    dead = runs.delete().where(unfinished, silent, runs.c.id < run).returning(runs.c.id)
    for abandoned in connection.execute(dead).scalars().all():
        connection.execute(pages.delete().where(pages.c.run == abandoned))
    oldest = connection.execute(select(func.min(runs.c.base)).where(unfinished)).scalar()
    horizon = base if oldest is None else min(base, oldest)
    unread = pages.delete().where(pages.c.site == site, published(pages), replaced())
    connection.execute(unread, {"base": horizon, "own": 0})
    _drop_unused_trees(connection, site)
    behind = sites.update().where(sites.c.id == site, sites.c.swept < horizon)
    connection.execute(behind.values(swept=horizon))


def prune(
    database: Database, site: int, keep_pages: timedelta | None, keep_history: timedelta | None
) -> Pruned:
    """What the last good run met is never pruned, however long ago that was."""
    of_site = runs.c.site == site
    finished = of_site & runs.c.sequence.is_not(None)
    under_way = exists().where(of_site, runs.c.sequence.is_(None), runs.c.touched > _ago(BUSY_FOR))
    lost_pages = lost_revisions = 0
    with database.write() as connection:
        connection.execute(select(sites.c.id).where(sites.c.id == site).with_for_update())
        last_good = last_good_run(connection, site)
        earlier = finished & (runs.c.id < last_good)
        busy = keep_pages is not None and connection.execute(select(under_way)).scalar_one()
        if keep_pages is not None and not busy:
            expired = select(runs.c.id).where(earlier, runs.c.started < _ago(keep_pages))
            count = select(func.count(pages.c.address.distinct())).where(pages.c.site == site)
            before = connection.execute(count).scalar_one()
            connection.execute(pages.delete().where(pages.c.run.in_(expired)))
            lost_pages = before - connection.execute(count).scalar_one()
            _drop_unused_trees(connection, site)
        if keep_history is not None:
            cutoff = _ago(keep_history)
            old = revisions.delete().where(revisions.c.site == site, revisions.c.time < cutoff)
            lost_revisions = connection.execute(old).rowcount
            last = select(runs.c.started).where(runs.c.id == last_good)
            unvisited = listings.c.checked < min(cutoff, connection.execute(last).scalar() or 0)
            connection.execute(listings.delete().where(listings.c.site == site, unvisited))
            bare = ~exists().where(pages.c.run == runs.c.id)
            connection.execute(runs.delete().where(earlier, runs.c.started < cutoff, bare))
    return Pruned(lost_pages, lost_revisions, bool(busy))


def last_good_run(connection: Connection, site: int) -> int:
    """The newest run that was finished and did not fail, or 0."""
    good = runs.c.site == site, runs.c.sequence.is_not(None), runs.c.status != "failed"
    return connection.execute(select(func.max(runs.c.id)).where(*good)).scalar() or 0


def _ago(age: timedelta) -> int:
    return microseconds(datetime.now(UTC)) - age // timedelta(microseconds=1)


def _drop_unused_trees(connection: Connection, site: int) -> None:
    used = exists().where(
        pages.c.site == trees.c.site,
        pages.c.address == trees.c.address,
        pages.c.origin == trees.c.run,
    )
    connection.execute(trees.delete().where(trees.c.site == site, ~used))
