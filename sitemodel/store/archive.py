"""A store: the sites in it, their runs, current pages and history."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from datetime import UTC, datetime, timedelta
from typing import Any, Self

from sqlalchemy import Connection, select

from sitemodel.model import Run
from sitemodel.site.stitch import describe_run
from sitemodel.store.codec import pack, unpack
from sitemodel.store.database import Database, StoreError
from sitemodel.store.describe import open_placements, revision_parts
from sitemodel.store.history import Revision
from sitemodel.store.journal import read_listings, read_revisions
from sitemodel.store.recording import Recording
from sitemodel.store.retention import Pruned, last_good_run, prune
from sitemodel.store.schema import microseconds, runs, short_key, sites
from sitemodel.store.snapshot import Snapshot
from sitemodel.tree import Iri, Resource
from sitemodel.urls import page_key, typed_url


class Store:
    """Made by `open_store`. A site is named by its start address, in any spelling."""

    def __init__(self, database: Database, temporary: bool) -> None:
        self.name = database.name
        """Its location, without credentials."""
        self._database, self._temporary = database, temporary

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def begin(self, start: str, ontology_digest: str, resume: bool = False) -> Recording:
        """Start a run or, with `resume`, take over the site's last unfinished one if any."""
        start = typed_url(start)
        with self._database.write_alone() as connection:
            this_site = select(sites).filter_by(key=site_key(start)).with_for_update()
            if not (site := connection.execute(this_site).first()):
                new = sites.insert().values(key=site_key(start), start=start)
                site = connection.execute(new.returning(sites)).one()
            row = _take_over(connection, site.id, ontology_digest) if resume else None
            row = row or _new_run(connection, site, start, ontology_digest)
        run = unpack(row.record, Run)
        run.status, run.reason, run.ended = "running", "", None
        return Recording(self._database, row, run, self._temporary)

    def sites(self) -> list[str]:
        """The start address of each site that has a finished run."""
        query = select(sites.c.start).where(sites.c.sequence > 0).order_by(sites.c.key)
        return [row.start for row in self._database.read(query)]

    def runs(self, site: str, limit: int | None = None) -> list[Run]:
        """A site's finished runs, the last one published first."""
        query = select(runs.c.record).join(sites, sites.c.id == runs.c.site)
        query = query.where(sites.c.key == site_key(site), runs.c.sequence.is_not(None))
        query = query.order_by(runs.c.sequence.desc()).limit(limit)
        return [unpack(row.record, Run) for row in self._database.read(query)]

    def latest(self, site: str) -> Snapshot:
        """A site's current pages. Their `run` is the last that did not fail, if there is one."""
        found = self._site(site)
        query = select(runs.c.record).where(
            runs.c.site == found.id, runs.c.sequence <= found.sequence
        )
        query = query.order_by(runs.c.status == "failed", runs.c.id.desc()).limit(1)
        run = unpack(self._database.read(query)[0].record, Run)
        return Snapshot(self._database, found.id, found.sequence, run)

    def history_parts(self, site: str) -> Iterator[Resource]:
        """A site's changes and the ranks they led to, oldest first, and all its placements."""
        if self._temporary:
            return
        for _, revision in self.revisions(site):
            yield from revision_parts(revision)
        yield from self.placement_parts(site)

    def run_parts(self, site: str, run: Run) -> Iterator[Resource]:
        """A run, and what it added to the history."""
        yield describe_run(run, Iri(self.latest(site).front_page() + "#site"))
        for revision in self._revisions_of(site, run):
            yield from revision_parts(revision)

    def count_changes(self, site: str, run: Run) -> int:
        return sum(len(revision.changes) for revision in self._revisions_of(site, run))

    def placement_parts(self, site: str) -> Iterator[Resource]:
        """The placements that have not ended, which belong to no one run."""
        for listing in read_listings(self._database, self._site(site).id):
            yield from open_placements(listing)

    def revisions(
        self, site: str | None = None, since: datetime | None = None
    ) -> Iterator[tuple[str, Revision]]:
        """The history of one site or all, oldest first, each revision with its site's start."""
        return read_revisions(self._database, self._site(site).id if site else None, since)

    def prune(
        self, site: str, pages: timedelta | None = None, history: timedelta | None = None
    ) -> Pruned:
        """Delete pages that no run has met for so long, and history that is so old."""
        return prune(self._database, self._site(site).id, pages, history)

    def start_of(self, site: str) -> str:
        """The spelling under which a site is filed."""
        return str(self._site(site).start)

    def model_graph(self, site: str) -> str:
        """The name of the graph that holds a site's current model."""
        return f"{self.start_of(site)}#model"

    def turn(self, site: str) -> AbstractContextManager[bool]:
        """Whether no other process that asks is crawling the site. This spares the site only:
        the store is safe without it."""
        return self._database.try_lock(site_key(site))

    def _revisions_of(self, site: str, run: Run) -> Iterator[Revision]:
        found = read_revisions(self._database, self._site(site).id, run.started, run.started)
        return (revision for _, revision in found)

    def _site(self, site: str) -> Any:
        query = select(sites).where(sites.c.key == site_key(site), sites.c.sequence > 0)
        if found := self._database.read(query):
            return found[0]
        known = self.sites()
        some = ", ".join(known[:3]) + (", ..." if len(known) > 3 else "")
        raise StoreError(f"{self.name} has no run of {typed_url(site)}; it has {some or 'none'}")


def site_key(start: str) -> str:
    """What all spellings of one start address share."""
    return short_key(page_key(typed_url(start)))


def _new_run(connection: Connection, site: Any, start: str, ontology: str) -> Any:
    run = Run(start, datetime.now(UTC))
    now = microseconds(run.started)
    new = runs.insert().values(
        site=site.id,
        base=site.sequence,
        attempt=1,
        ontology=ontology,
        status=run.status,
        started=now,
        touched=now,
        record=pack(run),
    )
    return connection.execute(new.returning(runs)).one()


def _take_over(connection: Connection, site: int, ontology: str) -> Any:
    """A run that a later one has overtaken could add nothing to the history."""
    good = last_good_run(connection, site)
    unfinished = select(runs.c.id).filter_by(site=site, sequence=None, ontology=ontology)
    unfinished = unfinished.where(runs.c.id > good)
    last = connection.execute(unfinished.order_by(runs.c.id.desc()).limit(1)).scalar()
    if last is None:
        return None
    now = microseconds(datetime.now(UTC))
    taken = runs.update().filter_by(id=last).values(attempt=runs.c.attempt + 1, touched=now)
    return connection.execute(taken.returning(runs)).one()
