"""The SQLite database: reads run on the caller's thread, and writes on one writer thread."""

import asyncio
import errno
import json
import sqlite3
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from threading import Lock
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import (
    URL,
    ClauseElement,
    Connection,
    Engine,
    Executable,
    StaticPool,
    create_engine,
    delete,
    event,
    false,
)
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DatabaseError
from sqlmodel import Session

from app.store.commits import Change, SharedCommits, Statement
from app.store.rows import CampaignRow

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def _json_or_empty(stored: str) -> object:
    """Damaged JSON loads as `{}`, so that one bad row does not fail every query that lists it."""
    try:
        return json.loads(stored)
    except (ValueError, TypeError):
        return {}


def connect(file: Path, *, foreign_keys: bool = True) -> Engine:
    return _engine(URL.create("sqlite", database=str(file)), foreign_keys, max_overflow=-1)


def connect_temporary() -> Engine:
    """An empty database on disk, which SQLite and the system delete however the process ends."""
    unnamed = partial(sqlite3.connect, "", check_same_thread=False)
    return _engine(URL.create("sqlite"), True, creator=unnamed, poolclass=StaticPool)


def _engine(address: URL, foreign_keys: bool, **pooling: object) -> Engine:
    # A failed statement's values would reach the log, and one of them may be an invite.
    engine = create_engine(
        address, hide_parameters=True, json_deserializer=_json_or_empty, **pooling
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.isolation_level = None
        # A bad byte in one row must not fail a query that lists the others.
        connection.text_factory = partial(str, encoding="utf-8", errors="replace")
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # A plain sync on macOS is not durable.
        connection.execute(f"PRAGMA foreign_keys = {int(foreign_keys)}")

    # Left to itself the driver runs DDL outside any transaction, and a migration could half fail.
    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql(connection.get_execution_options().get("begin", "BEGIN"))

    return engine


def try_writing(file: Path) -> None:
    """Fails at the start, not at the first command, if the file is read-only. Changes nothing."""
    engine = connect(file)
    try:
        with engine.connect() as connection:
            connection.execute(delete(CampaignRow).where(false()))
    finally:
        engine.dispose()


def vacuum(file: Path) -> None:
    """Rewrite the file and empty its log, so that neither holds anything that was deleted."""
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("VACUUM")
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def is_disk_failure(error: BaseException) -> bool:
    """Whether a write failed because the disk is full, read-only or failing."""
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)
    code = getattr(getattr(error, "orig", None), "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)


@cache
def _compiled(query: Executable) -> tuple[str, dict[str, Any]]:
    assert isinstance(query, ClauseElement)
    compiled = query.compile(dialect=sqlite.dialect(paramstyle="named"))
    return str(compiled), dict(compiled.params or {})


class Database:
    def __init__(self, file: Path) -> None:
        self.file = file
        self._engine = connect(file)
        # By locking first, a change waits for one from the command line instead of failing.
        self._locking = self._engine.execution_options(begin="BEGIN IMMEDIATE")
        self._writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="writer")
        self._committing = connect(file).execution_options(begin="BEGIN IMMEDIATE")
        self._commits = SharedCommits(self._committing, self._writer)
        self._reader = self._engine.raw_connection()  # stays open for `rows`
        self._cursor = self._reader.cursor()
        self._reader_lock = Lock()

    def read(
        self,
        query: Callable[Concatenate[Session, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """Run a query on this thread. Under WAL a reader never waits for the writer."""
        with Session(self._engine) as session:
            return query(session, *args, **kwargs)

    async def write(
        self,
        change: Callable[Concatenate[Session, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """Make a change in one transaction, and return once it is synced to disk."""
        return await asyncio.wrap_future(self._submit(change, *args, **kwargs))

    def write_and_wait(
        self,
        change: Callable[Concatenate[Session, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """Like `write`, for a caller that is not on the event loop."""
        return self._submit(change, *args, **kwargs).result()

    def rows(self, query: Statement) -> list[Any]:
        """Like `read`, for a short query that is made for every frame. Values come as stored.

        The driver runs it, since with `Connection.execute` a command costs a quarter more CPU.
        """
        sql, constants = _compiled(query.sql)
        try:
            with self._reader_lock:
                self._cursor.execute(sql, {**constants, **query.parameters})
                return list(self._cursor.fetchall())
        except sqlite3.Error as error:
            raise DatabaseError(sql, None, error) from error

    async def commit(self, change: Change) -> None:
        """Like `write`, but it may share its transaction and its sync with other changes."""
        await self._commits.commit(change)

    def between_writes(self, task: Callable[..., Result], *args: object) -> Result:
        """Like `write_and_wait`, for a short task that has a connection of its own."""
        return self._writer.submit(task, *args).result()

    @property
    def other_writes(self) -> int:
        """Changes at a `commit` if any other kind of write, by any process, came before it."""
        return self._commits.data_version

    def close(self) -> None:
        self._writer.shutdown()
        self._reader.close()
        self._committing.dispose()
        self._engine.dispose()

    def _submit(
        self,
        change: Callable[Concatenate[Session, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Future[Result]:
        def commit() -> Result:
            with Session(self._locking, expire_on_commit=False) as session, session.begin():
                return change(session, *args, **kwargs)

        return self._writer.submit(commit)
