"""The connection to a store: all that differs between SQLite and PostgreSQL."""

import hashlib
import os
import re
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import (
    URL,
    Connection,
    Executable,
    create_engine,
    event,
    func,
    inspect,
    make_url,
    select,
)
from sqlalchemy.exc import ArgumentError, DBAPIError
lazy from filelock import FileLock, Timeout

from sitemodel.errors import SitemodelError
from sitemodel.store import schema

LOCK_WAIT = 300
"""Seconds to wait for another writer of the same SQLite file."""
CONNECT_WAIT = 20
_SCHEMA_LOCK = int.from_bytes(b"sitemodl")
_URL = re.compile(r"[a-z][a-z0-9+]+://", re.IGNORECASE)


class StoreError(SitemodelError):
    """A store cannot be opened, read or written."""


def store_url(location: str | os.PathLike[str], folder: Path = Path()) -> URL:
    """The database that a path or a URL means. A relative path starts from `folder`."""
    text = os.fspath(location).strip()
    if not _URL.match(text):
        if re.match(r"postgres(ql)?:|.*\bpassword\s*=|[^/]*:[^/]+@", text, re.IGNORECASE):
            raise StoreError("write the store's URL as postgresql://USER:PASSWORD@HOST/DATABASE")
        return _file_url(text, folder)
    try:
        url = make_url(text)
    except ArgumentError, ValueError:
        url = None
    # With an unescaped @, part of the password would be taken for the host, and be shown.
    if url is None or (url.password and "@" in f"{url.host}{url.database}"):
        raise StoreError("the store's URL is malformed; in a password, write @ as %40")
    backend = url.get_backend_name().lower()
    if backend in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if backend in ("sqlite", "file"):
        return _file_url(("/" if backend == "file" else "") + (url.database or ""), folder)
    raise StoreError(f"a store is a file or a postgresql:// URL, not {backend}://")


def _file_url(path: str, folder: Path) -> URL:
    if not path:
        raise StoreError("the store's location is empty")
    return URL.create("sqlite", database=str((folder / Path(path).expanduser()).absolute()))


class Database:
    def __init__(self, location: str | os.PathLike[str], create: bool) -> None:
        url = store_url(location)
        self.is_file = url.drivername == "sqlite"
        self._secrets = [str(s) for s in (url.password, url.query.get("password")) if s]
        if self.is_file:
            self.name = str(url.database)
            self._check_path(Path(self.name), create)
            arguments: dict[str, object] = {"timeout": LOCK_WAIT, "isolation_level": None}
        else:
            self.name = str(URL.create("postgresql", None, None, url.host, url.port, url.database))
            wait = url.query.get("connect_timeout", CONNECT_WAIT)
            arguments = {"connect_timeout": wait, "autocommit": True}
        try:
            self._engine = create_engine(
                url,
                connect_args=arguments,
                hide_parameters=True,
                max_overflow=-1,
                pool_pre_ping=not self.is_file,
            )
        except ImportError:
            raise StoreError("a PostgreSQL store needs the extra sitemodel[postgres]") from None
        event.listen(self._engine, "connect", _tune_sqlite if self.is_file else _tune_postgres)
        try:
            self._prepare(create)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._engine.dispose()

    def read(self, query: Executable, values: Mapping[str, Any] | None = None) -> Sequence[Any]:
        with self._connect() as connection:
            return connection.execute(query, values).all()

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction, which takes effect whole or not at all."""
        with self._connect() as connection:
            # In SQLite, a transaction that begins by reading cannot wait for the lock later.
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_file else "BEGIN")
            yield connection
            connection.commit()

    @contextmanager
    def write_alone(self) -> Iterator[Connection]:
        """A transaction that waits for all others of its kind, for work with no row to lock."""
        with self.write() as connection:
            if not self.is_file:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_SCHEMA_LOCK})")
            yield connection

    @contextmanager
    def try_lock(self, name: str) -> Iterator[bool]:
        """Whether the lock was free. It ends with the process, however that ends."""
        digest = hashlib.sha256(name.encode()).digest()[:7]
        if self.is_file:
            lock = FileLock(f"{os.path.realpath(self.name)}-locks/{digest.hex()}", blocking=False)
            with ExitStack() as stack:
                with suppress(Timeout):
                    stack.enter_context(lock)
                yield lock.is_locked
            return
        with self._connect() as connection:
            number = int.from_bytes(digest)
            taken = connection.execute(select(func.pg_try_advisory_lock(number))).scalar_one()
            try:
                yield taken
            finally:
                # A connection that broke has given up its locks already.
                with suppress(DBAPIError):
                    connection.execute(select(func.pg_advisory_unlock_all()))

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            if getattr(error.orig, "sqlite_errorname", "") == "SQLITE_NOTADB":
                raise self._no_store() from None
            cause = str(error.orig).strip().partition("\n")[0]
            for secret in self._secrets:
                cause = cause.replace(secret, "***")
            raise StoreError(f"the store {self.name} failed: {cause}") from None

    def _no_store(self) -> StoreError:
        return StoreError(f"{self.name} is not a sitemodel store")

    def _check_path(self, path: Path, create: bool) -> None:
        if path.is_dir():
            raise StoreError(f"{path} is a folder; a store is one file, such as {path}/store.db")
        if path.exists():
            # SQLite would take a file of one byte for an empty database, and overwrite it.
            if path.stat().st_size == 1:
                raise self._no_store()
        elif not create:
            raise StoreError(f"there is no store at {path}")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"cannot make the store {path}: {error.strerror}") from None

    def _prepare(self, create: bool) -> None:
        with self._connect() as connection:
            found = self._format(connection)
            if found == schema.FORMAT:
                return
            if not found and not create:
                raise self._no_store()
            if self.is_file:
                _use_log(connection)
        with self.write_alone() as connection:
            # Another process may have got here first.
            if found := self._format(connection):
                for step in range(found, schema.FORMAT):
                    schema.MIGRATIONS[step](connection)
                connection.execute(schema.version.update().values(format=schema.FORMAT))
            else:
                schema.metadata.create_all(connection, checkfirst=False)
                connection.execute(schema.version.insert().values(format=schema.FORMAT))

    def _format(self, connection: Connection) -> int:
        """The format of the store, or 0 where one can be made."""
        tables = inspect(connection).get_table_names()
        if schema.version.name not in tables:
            # A PostgreSQL database may be shared, but a file is somebody else's.
            if tables and self.is_file:
                raise self._no_store()
            return 0
        found: int = connection.execute(select(schema.version.c.format)).scalar_one()
        if found > schema.FORMAT:
            raise StoreError(
                f"the store {self.name} has format {found}, and this sitemodel reads up to "
                f"{schema.FORMAT}: upgrade sitemodel"
            )
        return found


def _tune_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # With a write-ahead log, a power cut can then lose the last commits but corrupts nothing.
    connection.execute("PRAGMA synchronous = NORMAL")


def _tune_postgres(connection: Any, _: object) -> None:
    # Every query here follows an index. Until the planner has statistics of a run's new rows, it
    # would rather sort all of a site's pages for each batch of them.
    for choice in "enable_sort", "enable_seqscan", "jit":
        connection.execute(f"SET {choice} = off")


def _use_log(connection: Connection) -> None:
    """Let readers work beside a writer. SQLite does not wait for the lock that this needs."""
    deadline = time.monotonic() + LOCK_WAIT
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        except DBAPIError as error:
            busy = getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_BUSY")
            if not busy or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
        else:
            return
