"""A site's pages as they stood at one moment, whatever is published afterwards."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from sqlalchemy import (
    ColumnElement,
    FromClause,
    Select,
    and_,
    bindparam,
    exists,
    null,
    select,
    tuple_,
)

from sitemodel.model import Page, Run
from sitemodel.store.codec import decode_page
from sitemodel.store.database import Database, StoreError
from sitemodel.store.schema import pages, runs, short_key, sites, trees

_BATCH = 32


class Snapshot:
    """A `PageSource`: the newest row of each page in the runs up to `base` and the run `own`."""

    def __init__(self, database: Database, site: int, base: int, run: Run, own: int = 0) -> None:
        self.run = run
        self._database = database
        self._site, self._base, self._own = site, base, own
        self._whole_until = base

    def pages(self, trees: bool = True) -> Iterator[Page]:
        for row in self._rows(_current(trees)):
            yield decode_page(row.head, row.tree)
        swept = self._database.read(select(sites.c.swept).where(sites.c.id == self._site))
        if swept[0].swept > self._whole_until:
            raise StoreError(f"later runs of {self.run.start} replaced pages while they were read")

    def page(self, url: str, tree: bool = True) -> Page | None:
        row = self._row(url, tree, self._own)
        return decode_page(row.head, row.tree) if row else None

    def front_page(self) -> str:
        """The address to which the start leads."""
        url, passed = self.run.start, set()
        while url not in passed and (page := self.page(url, tree=False)) and page.redirect:
            passed.add(url)
            url = page.redirect
        return url

    def _row(self, url: str, tree: bool, own: int) -> Any:
        values = {"site": self._site, "base": self._base, "own": own, "address": short_key(url)}
        found = self._database.read(_one(tree), values)
        return found[0] if found else None

    def _rows(self, query: Select[Any]) -> Iterator[Any]:
        """Rows in order of address. No cursor stays open, so a slow reader holds nobody up."""
        query = query.where(pages.c.address > bindparam("after"))
        query = query.order_by(pages.c.address).limit(_BATCH)
        values = {"site": self._site, "base": self._base, "own": self._own, "after": ""}
        while batch := self._database.read(query, values):
            yield from batch
            values["after"] = batch[-1].address


def page_rows(with_trees: bool) -> Select[Any]:
    """Every row of pages, with a column `tree`."""
    if not with_trees:
        return select(pages, null().label("tree"))
    its_tree = and_(
        trees.c.site == pages.c.site,
        trees.c.address == pages.c.address,
        trees.c.run == pages.c.origin,
    )
    return select(pages, trees.c.tree).select_from(pages.outerjoin(trees, its_tree))


def published(rows: FromClause) -> ColumnElement[bool]:
    """Whether a row of pages was published up to the sequence number `base`."""
    return exists().where(runs.c.id == rows.c.run, runs.c.sequence <= bindparam("base"))


def replaced() -> ColumnElement[bool]:
    """Whether the run `own` has a row for the same page, or a run up to `base` a newer one.

    Where runs overlap, an old copy that the later one carried on must not hide a new one.
    """
    later = pages.alias("later")
    newer = tuple_(later.c.origin, later.c.run) > tuple_(pages.c.origin, pages.c.run)
    return exists().where(
        later.c.site == pages.c.site,
        later.c.address == pages.c.address,
        pages.c.run != bindparam("own"),
        (later.c.run == bindparam("own")) | (newer & published(later)),
    )


@cache
def _current(with_trees: bool) -> Select[Any]:
    of_site = pages.c.site == bindparam("site")
    visible = (pages.c.run == bindparam("own")) | published(pages)
    return page_rows(with_trees).where(of_site, visible, ~replaced())


@cache
def _one(with_tree: bool) -> Select[Any]:
    return _current(with_tree).where(pages.c.address == bindparam("address"))
