"""Analysed pages on disk, and the history of a site's listings."""

from os import PathLike
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sitemodel.store.archive import Store

STORE_VARIABLE = "SITEMODEL_STORE"
"""Names the store where no argument does, and keeps its password off command lines."""


def open_store(
    location: str | PathLike[str], *, create: bool = True, temporary: bool = False
) -> "Store":
    """The store at a path or a database URL. Raises `StoreError`.

    A `temporary` store serves one crawl: it keeps no history and compresses nothing.
    """
    # Analysis workers import only the codec, and should not wait for SQLAlchemy.
    from sitemodel.store.archive import Store
    from sitemodel.store.database import Database

    return Store(Database(location, create), temporary)
