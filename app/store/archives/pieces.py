"""Stores an imported campaign in many short transactions, so that play goes on between them.

Until the last one it is marked as deleted and as `importing`, so nobody can see or restore it.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain

from filelock import FileLock, Timeout
from sqlalchemy import Engine, Table, select, text, update
from sqlalchemy.exc import DatabaseError
from sqlmodel import Session, SQLModel, col

from app.store import campaigns, schedules
from app.store.archives import tables
from app.store.archives.removal import MOST_BYTES, MOST_ROWS, PAUSE_SECONDS, remove_in_pieces
from app.store.database import Database
from app.store.rows import CampaignRow
from app.workers import counted


@dataclass(frozen=True, slots=True)
class Piece:
    campaign: str
    is_copy: bool
    table: str
    rows: list[tuple[object, ...]]  # as SQLite stores them


@dataclass(frozen=True, slots=True)
class ImportedCampaign:
    campaign: str
    token: str  # its GM's
    is_copy: bool


def pieces_of(scratch: Engine, campaign: str, *, is_copy: bool) -> Iterator[Piece]:
    with scratch.connect() as source:
        source.execute(update(CampaignRow).values(importing=True, deleted_at=datetime.now(UTC)))
        for table in tables.exported():
            query = text(f"SELECT {_columns(table)} FROM {table.name} ORDER BY rowid")
            rows, size = [], 0
            for row in counted(source.execute(query)):
                rows.append(tuple(row))
                size += sum(len(value) for value in row if isinstance(value, str | bytes))
                if len(rows) == MOST_ROWS or size >= MOST_BYTES:
                    yield Piece(campaign, is_copy, table.name, rows)
                    rows, size = [], 0
            if rows:
                yield Piece(campaign, is_copy, table.name, rows)


def store_pieces(database: Database, pieces: Iterable[Piece]) -> ImportedCampaign:
    """All or nothing. `pieces` must be lazy, so that it picks its ids under the lock."""
    with _lock(database), _leaving_nothing_unfinished(database):
        for piece in pieces:
            database.write_and_wait(_insert, piece)
            time.sleep(PAUSE_SECONDS)
        token = database.write_and_wait(_publish, piece.campaign)
    return ImportedCampaign(piece.campaign, token, piece.is_copy)


def discard_killed_imports(database: Database) -> None:
    """Deletes unfinished imports when the server starts. If that fails, the next import does."""
    with suppress(Timeout, DatabaseError, OSError):
        if database.read(_unfinished):
            with _lock(database).acquire(blocking=False):
                _discard_unfinished(database)


def _lock(database: Database) -> FileLock:
    """Held during an import, by the server or by `sortie import`. The system frees it on a kill."""
    return FileLock(database.file.with_name("import.lock"))


@contextmanager
def _leaving_nothing_unfinished(database: Database) -> Iterator[None]:
    _discard_unfinished(database)
    try:
        yield
    finally:
        with suppress(DatabaseError):  # It stays hidden, and the first failure says more.
            _discard_unfinished(database)


def _columns(table: Table) -> str:
    return ", ".join(f'"{column.name}"' for column in table.columns)


def _insert(session: Session, piece: Piece) -> None:
    """One statement of plain values. Converting or sending each row would hold up the writer."""
    table = SQLModel.metadata.tables[piece.table]
    row = f"({', '.join('?' * len(table.columns))})"
    sql = (
        f"INSERT INTO {table.name} ({_columns(table)}) VALUES {', '.join([row] * len(piece.rows))}"
    )
    session.connection().exec_driver_sql(sql, tuple(chain(*piece.rows)))


def _publish(session: Session, campaign: str) -> str:
    row = campaigns.by_id(session, campaign)
    row.importing, row.deleted_at = False, None
    schedules.wake_unscheduled(session, datetime.now(UTC), campaign)
    token = campaigns.gm_token(session, campaign)
    assert token
    return token


def _unfinished(session: Session) -> list[str]:
    # Both marks, so that one damaged column cannot cost a campaign.
    marked = col(CampaignRow.importing).is_(True), col(CampaignRow.deleted_at).is_not(None)
    return list(session.scalars(select(col(CampaignRow.id)).where(*marked)))


def _discard_unfinished(database: Database) -> None:
    for campaign in database.read(_unfinished):
        remove_in_pieces(database, campaign)
