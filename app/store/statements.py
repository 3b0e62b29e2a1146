"""Plain SQL for what every command does, where a `Session` would cost more than the rules."""

import asyncio
import sqlite3
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from threading import Lock
from typing import Any, NamedTuple

from sqlalchemy import Engine, PoolProxiedConnection
from sqlalchemy.exc import DatabaseError


class Statement(NamedTuple):
    sql: str
    values: tuple[object, ...]


class PlainConnection:
    """One connection of the engine's, kept from its first use, for one thread at a time."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._kept: PoolProxiedConnection | None = None
        self._turn = Lock()

    def rows(self, query: Statement) -> list[Any]:
        with self._connection() as connection:
            return list(connection.execute(*query))

    def commit(self, statements: Sequence[Statement]) -> None:
        """All of them or none."""
        with self._connection() as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            for statement in statements:
                connection.execute(*statement)

    def close(self) -> None:
        if self._kept:
            self._kept.close()

    @contextmanager
    def _connection(self) -> Iterator[Any]:
        with self._turn:
            try:
                self._kept = self._kept or self._engine.raw_connection()
                yield self._kept.dbapi_connection
            except sqlite3.Error as error:
                raise DatabaseError(None, None, error) from error  # as a session would


class SharedCommits:
    """Changes that come while the disk is busy are committed together, with one sync."""

    def __init__(self, connection: PlainConnection, writer: Executor) -> None:
        self._connection = connection
        self._writer = writer
        self._waiting: list[tuple[Sequence[Statement], asyncio.Future[Exception | None]]] = []
        self._working: asyncio.Task[None] | None = None

    async def commit(self, change: Sequence[Statement]) -> None:
        synced = asyncio.get_running_loop().create_future()
        self._waiting.append((change, synced))
        self._working = self._working or asyncio.create_task(self._work())
        if failure := await synced:
            raise failure

    async def _work(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                changes = [change for change, _ in batch]
                failures = await loop.run_in_executor(self._writer, self._store, changes)
                for (_, synced), failure in zip(batch, failures, strict=True):
                    if not synced.cancelled():
                        synced.set_result(failure)
        finally:
            self._working = None

    def _store(self, changes: Sequence[Sequence[Statement]]) -> Sequence[Exception | None]:
        """If they fail together each is tried alone, so that none fails for another's fault."""
        try:
            self._connection.commit([statement for change in changes for statement in change])
        except Exception as failure:
            # A lock that another program holds would only be waited for again, once for each.
            if len(changes) == 1 or _is_busy(failure):
                return len(changes) * [failure]
            return [self._store([change])[0] for change in changes]
        return len(changes) * [None]


def _is_busy(failure: Exception) -> bool:
    return getattr(failure.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
