"""Group commit: changes that arrive while the disk is busy share one transaction and one sync."""

import asyncio
import sqlite3
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from itertools import chain, groupby
from typing import NamedTuple

from sqlalchemy import Engine, Executable


class Statement(NamedTuple):
    """A Core statement and its parameters. Build `sql` once: that costs more than running it."""

    sql: Executable
    parameters: Mapping[str, object]


Change = Sequence[Statement]


class SharedCommits:
    def __init__(self, engine: Engine, writer: Executor) -> None:
        """Nothing else may use `engine`, so that it has one connection."""
        self.data_version = 0  # SQLite changes it whenever another connection has written.
        self._engine = engine
        self._writer = writer
        self._waiting: list[tuple[Change, asyncio.Future[Exception | None]]] = []
        self._task: asyncio.Task[None] | None = None

    async def commit(self, change: Change) -> None:
        synced = asyncio.get_running_loop().create_future()
        self._waiting.append((change, synced))
        self._task = self._task or asyncio.create_task(self._commit_waiting())
        if failure := await synced:
            raise failure

    async def _commit_waiting(self) -> None:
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
            self._task = None

    def _store(self, changes: Sequence[Change]) -> Sequence[Exception | None]:
        """If the batch fails, each change is retried alone, so that only the faulty one fails."""
        try:
            with self._engine.begin() as connection:
                self.data_version = connection.exec_driver_sql("PRAGMA data_version").scalar_one()
                for sql, alike in groupby(chain(*changes), key=lambda statement: statement.sql):
                    connection.execute(sql, [statement.parameters for statement in alike])
        except Exception as failure:
            # If another program holds the lock, each retry would only wait for it again.
            if len(changes) == 1 or _is_busy(failure):
                return len(changes) * [failure]
            return [self._store([change])[0] for change in changes]
        return len(changes) * [None]


def _is_busy(failure: Exception) -> bool:
    return getattr(failure.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
