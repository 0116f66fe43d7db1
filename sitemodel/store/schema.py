"""The store's tables, and the steps from each format to the next.

Rows of pages are never changed. Each run writes its own, which nobody else reads until the run
gets a `sequence` number. So publishing is one update, and readers keep a steady view.
"""

import hashlib
from collections.abc import Callable
from datetime import datetime

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

FORMAT = 1
MIGRATIONS: dict[int, Callable[[Connection], None]] = {}
"""For each earlier format, what turns it into the next. All run in one transaction."""

_LONGEST_KEY = 1000
# Byte order, as in SQLite, whatever the locale of the database.
_Key = Text().with_variant(Text(collation="C"), "postgresql")
# SQLite numbers rows only in an INTEGER, which has 64 bits there anyway.
_Serial = BigInteger().with_variant(Integer(), "sqlite")

metadata = MetaData()

version = Table("sitemodel_format", metadata, Column("format", Integer, nullable=False))

sites = Table(
    "sitemodel_sites",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", _Key, nullable=False, unique=True),
    Column("start", Text, nullable=False),
    # How many runs have been published, and up to which of them replaced rows are gone.
    Column("sequence", Integer, nullable=False, default=0),
    Column("swept", Integer, nullable=False, default=0),
)

runs = Table(
    "sitemodel_runs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("site", Integer, nullable=False),
    # The site's sequence number when the run began, and the run's own once it is published.
    Column("base", Integer, nullable=False),
    Column("sequence", Integer),
    # Goes up when the run is resumed, which shuts out the process that held it before.
    Column("attempt", Integer, nullable=False),
    Column("ontology", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("started", BigInteger, nullable=False),
    Column("touched", BigInteger, nullable=False),
    Column("record", LargeBinary, nullable=False),
    Index("sitemodel_runs_by_site", "site", "sequence"),
    sqlite_autoincrement=True,
)

pages = Table(
    "sitemodel_pages",
    metadata,
    Column("site", Integer, primary_key=True),
    Column("address", _Key, primary_key=True),
    Column("run", Integer, primary_key=True),
    # The run that analysed the page. A page that is carried on shares that run's tree.
    Column("origin", Integer, nullable=False),
    Column("ontology", Text, nullable=False),
    # What this run's request came to, or "" if it made none.
    Column("outcome", Text, nullable=False),
    Column("is_article", Boolean, nullable=False),
    Column("head", LargeBinary, nullable=False),
    Index("sitemodel_pages_by_run", "run", "address"),
)

trees = Table(
    "sitemodel_trees",
    metadata,
    Column("site", Integer, primary_key=True),
    Column("address", _Key, primary_key=True),
    Column("run", Integer, primary_key=True),
    Column("tree", LargeBinary, nullable=False),
)

listings = Table(
    "sitemodel_listings",
    metadata,
    Column("site", Integer, primary_key=True),
    Column("key", _Key, primary_key=True),
    Column("checked", BigInteger, nullable=False),
    Column("state", LargeBinary, nullable=False),
)

revisions = Table(
    "sitemodel_revisions",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("site", Integer, nullable=False),
    Column("time", BigInteger, nullable=False),
    Column("revision", LargeBinary, nullable=False),
    Index("sitemodel_revisions_by_site", "site", "time", "id"),
    Index("sitemodel_revisions_by_time", "time", "id"),
)


def short_key(text: str) -> str:
    """An address as a key. PostgreSQL cannot index very long values."""
    if len(text) <= _LONGEST_KEY:
        return text
    return text[:_LONGEST_KEY] + hashlib.sha256(text.encode()).hexdigest()


def microseconds(time: datetime) -> int:
    """A time as the tables hold it."""
    return round(time.timestamp() * 1e6)
