"""What leaves the store: rows that nobody can read any more, and what its user lets expire."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection, exists, func, select

from sitemodel.store.schema import microseconds, pages, runs, sites, trees
from sitemodel.store.snapshot import published, replaced

ABANDONED_AFTER = timedelta(hours=6)
"""An unfinished run that is silent for so long, and that a later one has overtaken, is dead."""


def sweep(connection: Connection, site: int, run: int, base: int) -> None:
    """Clear up as `run` is published. What it began from stays for those still reading it."""
    unfinished = (runs.c.site == site) & runs.c.sequence.is_(None)
    silent = runs.c.touched < microseconds(datetime.now(UTC) - ABANDONED_AFTER)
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


def _drop_unused_trees(connection: Connection, site: int) -> None:
    used = exists().where(
        pages.c.site == trees.c.site,
        pages.c.address == trees.c.address,
        pages.c.origin == trees.c.run,
    )
    connection.execute(trees.delete().where(trees.c.site == site, ~used))
