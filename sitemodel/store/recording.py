"""One run on its way into the store."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select

from sitemodel.model import EXTERNAL, OK, REDIRECTED, Fetch, Page, Run
from sitemodel.store import schema
from sitemodel.store.codec import EncodedPage, compress, decode_page, encode_page, pack
from sitemodel.store.database import Database, StoreError
from sitemodel.store.journal import record_sighting
from sitemodel.store.retention import sweep
from sitemodel.store.schema import microseconds, runs, short_key, sites
from sitemodel.store.snapshot import Snapshot, page_rows

BATCH_PAGES = 64
BATCH_BYTES = 4 << 20
BATCH_SECONDS = 5


class _Pending(NamedTuple):
    page: EncodedPage
    origin: int
    ontology: str
    outcome: str


class Recording(Snapshot):
    """A run's own pages, over those that earlier runs left: the whole current model.

    Nobody else sees any of it until `finish`.
    """

    def __init__(self, database: Database, row: Any, run: Run, temporary: bool) -> None:
        super().__init__(database, row.site, row.base, run, row.id)
        self.resumed: bool = row.attempt > 1
        self._attempt, self._ontology = row.attempt, row.ontology
        self._temporary = temporary
        self._finished = False
        self._pending: dict[str, _Pending] = {}
        self._pending_bytes = 0
        self._flushed = time.monotonic()

    def add(self, page: Page | EncodedPage) -> None:
        """Record what a request came to. A failure leaves the last good copy in the model."""
        encoded = encode_page(page) if isinstance(page, Page) else page
        fresh = _Pending(encoded, self._own, self._ontology, encoded.status)
        self._queue(fresh if encoded.status == OK else self._after_failure(fresh))

    def previous(self, url: str) -> Page | None:
        """The page as earlier runs left it, without its tree, unless its labels are stale."""
        row = self._earlier(url)
        return decode_page(row.head) if row and row.ontology == self._ontology else None

    def keep(self, url: str, fetch: Fetch | None = None) -> None:
        """Carry a page of earlier runs into this one.

        Give `fetch` when the server has just confirmed the page, so that it counts as seen.
        """
        row = self._earlier(url)
        if row is None:
            raise KeyError(url)
        page = decode_page(row.head)
        if fetch:
            page.fetch = fetch
            page.reason = "" if page.status == OK else page.reason
        outcome = page.status if fetch else ""
        self._queue(_Pending(encode_page(page), row.origin, row.ontology, outcome))

    def visited(self) -> Iterator[Page]:
        """The pages added or kept in this run, without trees: where a resumed crawl stands."""
        self.flush()
        for row in self._rows(page_rows(False).where(schema.pages.c.run == self._own)):
            yield decode_page(row.head)

    def pages(self, trees: bool = True) -> Iterator[Page]:
        self.flush()
        return super().pages(trees)

    def page(self, url: str, tree: bool = True) -> Page | None:
        if url in self._pending:
            self.flush()
        return super().page(url, tree)

    def flush(self) -> None:
        """Write what is waiting, so that it survives the process."""
        if not self._pending:
            return
        heads, trees = [], []
        shrink = bytes if self._temporary else compress
        for page, origin, ontology, outcome in self._pending.values():
            key = {"site": self._site, "address": short_key(page.url), "run": self._own}
            facts = {"origin": origin, "ontology": ontology, "outcome": outcome}
            heads.append(key | facts | {"is_article": page.is_article, "head": shrink(page.head)})
            if page.tree:
                trees.append(key | {"tree": shrink(page.tree)})
        addresses = [{"old": head["address"]} for head in heads]
        with self._database.write() as connection:
            self._update_run(connection)
            for table, rows in (schema.pages, heads), (schema.trees, trees):
                mine = table.delete().filter_by(site=self._site, run=self._own)
                connection.execute(mine.where(table.c.address == bindparam("old")), addresses)
                if rows:
                    connection.execute(table.insert(), rows)
        self._pending.clear()
        self._pending_bytes = 0
        self._flushed = time.monotonic()

    def finish(self) -> None:
        """Publish `run`, its pages and its history, all at once. The pages stay readable.

        A complete run becomes partial if a listing has failed, or lost most of its headlines.
        """
        if self._finished:
            return
        self.flush()
        run = self.run
        run.ended = run.ended or datetime.now(UTC)
        if run.status == "running":
            run.status = "complete"
        front = self.front_page()
        with self._database.write() as connection:
            # The site's row is the lock under which its runs are published one by one.
            this_site = sites.c.id == self._site
            connection.execute(
                sites.update().where(this_site).values(sequence=sites.c.sequence + 1)
            )
            sequence = connection.execute(select(sites.c.sequence).where(this_site)).scalar_one()
            if not self._temporary:
                self._write_history(connection, front)
            self._update_run(connection, sequence=sequence, status=run.status)
            if not self._temporary:
                sweep(connection, self._site, self._own, self._base)
        self._finished = True
        if sequence == self._base + 1:
            self._whole_until = sequence

    def _write_history(self, connection: Connection, front: str) -> None:
        # The boxes of further reading on an article are not listings.
        column = schema.pages.c
        requested = page_rows(True).where(
            column.run == self._own,
            column.outcome.not_in(("", REDIRECTED)),
            ~column.is_article | (column.address == short_key(front)),
        )
        faults = []
        for row in self._rows(requested):
            page = decode_page(row.head, row.tree)
            is_front = page.url == front
            if fault := record_sighting(
                connection, self._site, self.run, page, row.outcome, is_front
            ):
                faults.append(f"{page.url}: {fault}")
        if faults and self.run.status != "failed":
            more = f", and {len(faults) - 1} more" if len(faults) > 1 else ""
            reasons = filter(None, (self.run.reason, f"flagged {faults[0]}{more}"))
            self.run.status, self.run.reason = "partial", "; ".join(reasons)

    def _after_failure(self, failure: _Pending) -> _Pending:
        row = self._earlier(failure.page.url)
        earlier = decode_page(row.head) if row else None
        # A listing follows its redirect, but an expired story often leads to the front page.
        if failure.outcome in (REDIRECTED, EXTERNAL) and not (earlier and earlier.is_article):
            return failure
        if earlier and earlier.status == OK:
            earlier.reason = f"an earlier copy; the last request ended in: {failure.outcome}"
            return _Pending(encode_page(earlier), row.origin, row.ontology, failure.outcome)
        # Nothing was analysed, so a copy that an overlapping run gets comes first.
        return failure._replace(origin=row.origin if row else 0)

    def _earlier(self, url: str) -> Any:
        return self._row(url, tree=False, own=0) if self._base else None

    def _queue(self, pending: _Pending) -> None:
        page = pending.page
        self._pending[page.url] = pending
        self._pending_bytes += len(page.head) + len(page.tree or b"")
        if (
            len(self._pending) >= BATCH_PAGES
            or self._pending_bytes >= BATCH_BYTES
            or time.monotonic() - self._flushed >= BATCH_SECONDS
        ):
            self.flush()

    def _update_run(self, connection: Connection, **values: object) -> None:
        """Save the run's record, if this process still has the right to write the run."""
        held = runs.update().filter_by(id=self._own, attempt=self._attempt, sequence=None)
        values |= {"started": microseconds(self.run.started), "record": pack(self.run)}
        values["touched"] = microseconds(datetime.now(UTC))
        if not connection.execute(held.values(values)).rowcount:
            raise StoreError(
                f"the run of {self.run.start} has been finished, taken over or given up for dead"
            )
