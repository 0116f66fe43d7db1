"""Analysed pages on disk, and the history of a site's listings."""

from os import PathLike

lazy from sitemodel.store.archive import Store
lazy from sitemodel.store.database import Database

STORE_VARIABLE = "SITEMODEL_STORE"
"""Names the store where no argument does, and keeps its password off command lines."""


def open_store(
    location: str | PathLike[str], *, create: bool = True, temporary: bool = False
) -> Store:
    """The store at a path or a database URL. Raises `StoreError`.

    A `temporary` store serves one crawl: it keeps no history and compresses nothing.
    """
    return Store(Database(location, create), temporary)
