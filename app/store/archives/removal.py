"""Removes a hidden campaign's rows in short transactions, so that play goes on between them."""

import time
from collections.abc import Iterator

from sqlalchemy import ColumnElement, Engine, Integer, Table, delete, func, literal_column, select
from sqlmodel import SQLModel, col

from app.store.archives.tables import belonging_to
from app.store.database import Database, connect
from app.store.rows import ErasedRow, MemberRow, TokenRow

MOST_ROWS = 200  # in one transaction
MOST_BYTES = 256 * 1024  # likewise, but it has at least one row
PAUSE_SECONDS = 0.004  # so that another process, such as the server, can take the write lock

_ROWID = literal_column("rowid", Integer)


def every_part(campaign: str) -> Iterator[tuple[Table, ColumnElement[bool]]]:
    """Each table and the campaign's rows in it, before those that they refer to."""
    members = select(col(MemberRow.id)).where(col(MemberRow.campaign_id) == campaign)
    for table in reversed(SQLModel.metadata.sorted_tables):
        if table.name == TokenRow.__tablename__:
            yield table, table.c.member_id.in_(members)
        elif table.name != ErasedRow.__tablename__:
            yield table, belonging_to(table, campaign)


def remove_in_pieces(database: Database, campaign: str) -> None:
    """The campaign's own row goes last, so that what a kill leaves can be found again."""
    for table, its_rows in every_part(campaign):
        # No index leads from a member to their steps, so to check that none is left SQLite would
        # read every step and message on the server, for each member.
        engine = connect(database.file, foreign_keys=table.name != MemberRow.__tablename__)
        try:
            while piece := _next_piece(engine, table, its_rows):
                database.between_writes(_delete, engine, table, its_rows & _ROWID.in_(piece))
                time.sleep(PAUSE_SECONDS)
        finally:
            engine.dispose()


def _next_piece(engine: Engine, table: Table, its_rows: ColumnElement[bool]) -> list[int]:
    lengths = (func.coalesce(func.length(column), 0) for column in table.columns)
    query = select(_ROWID, *lengths).where(its_rows).limit(MOST_ROWS)
    piece, size = [], 0
    with engine.connect() as connection, connection.execute(query) as rows:
        for rowid, *sizes in rows:
            piece.append(rowid)
            if (size := size + sum(sizes)) >= MOST_BYTES:
                break
    return piece


def _delete(engine: Engine, table: Table, rows: ColumnElement[bool]) -> None:
    with engine.execution_options(begin="BEGIN IMMEDIATE").begin() as connection:
        connection.exec_driver_sql("PRAGMA secure_delete = ON")  # It overwrites them with zeros.
        connection.execute(delete(table).where(rows))
