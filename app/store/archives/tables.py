"""Which rows an export holds, their JSON, and a scratch database to check them in."""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from pydantic import BaseModel, ValidationError, create_model
from pydantic_core import from_json, to_json
from sqlalchemy import ColumnElement, Engine, Table, func, select
from sqlalchemy.exc import DatabaseError
from sqlmodel import Session, SQLModel

from app.formats.documents import Document
from app.formats.problems import Problem
from app.locales.language import Message
from app.store import rows, snapshots
from app.store.database import connect_temporary
from app.store.repository import UnreadableRecord

PRIVATE_TABLES = {"token", "claim", "share", "erased", "schedule", "visit"}
PRIVATE_TABLES |= {"chat_group", "qq_link", "announced"}
PRIVATE_COLUMNS = {
    "campaign": {"invite", "deleted_at", "access_revision", "importing"},
    "battle": {"solo_member"},
}

_MODELS: dict[str, type[SQLModel]] = {
    model.__table__.name: model for model in vars(rows).values() if hasattr(model, "__table__")
}
# Columns that hold JSON, as text or compressed. In a file it is plain, so anyone can read it.
_AS_TEXT = {("step", "command")} | {
    (name, "data") for name, model in _MODELS.items() if issubclass(model, rows.RecordRow)
}
_COMPRESSED = {("setup", "data"), ("step", "events"), ("step", "snapshot")}


@cache
def columns_model(table: str) -> type[BaseModel]:
    """A plain model of the table's columns. It validates far faster than the table's class."""
    fields: dict[str, Any] = {
        name: (field.rebuild_annotation(), ...)
        for name, field in _MODELS[table].model_fields.items()
    }
    return create_model(table, **fields)


def exported() -> list[Table]:
    """The tables in an export, each after those that it refers to."""
    return [table for table in SQLModel.metadata.sorted_tables if table.name not in PRIVATE_TABLES]


def belonging_to(table: Table, campaign: str) -> ColumnElement[bool]:
    if table.name == "campaign":
        return table.c.id == campaign
    if "campaign_id" in table.c:
        return table.c.campaign_id == campaign
    battles = SQLModel.metadata.tables["battle"]
    return table.c.battle_id.in_(select(battles.c.id).where(belonging_to(battles, campaign)))


def exported_from(table: Table, campaign: str) -> ColumnElement[bool]:
    """Like `belonging_to`, but without the battles that members played alone."""
    if table.name == "battle":
        return belonging_to(table, campaign) & table.c.solo_member.is_(None)
    if table.name == "campaign" or "campaign_id" in table.c:
        return belonging_to(table, campaign)
    battles = SQLModel.metadata.tables["battle"]
    return table.c.battle_id.in_(select(battles.c.id).where(exported_from(battles, campaign)))


def count_rows(session: Session, campaign: str) -> int:
    """For showing progress, so a table that cannot be read counts as empty."""
    count = 0
    for table in exported():
        with suppress(DatabaseError):
            query = select(func.count()).where(belonging_to(table, campaign))
            count += session.connection().execute(query).scalar_one()
    return count


def to_line(table: Table, row: Mapping[str, Any]) -> bytes:
    document = {}
    for column in _public(table):
        value = row[column]
        if (table.name, column) in _COMPRESSED:
            value = snapshots.unpack(row["version"], value)
        elif (table.name, column) in _AS_TEXT and value is not None:
            try:
                value = from_json(value)
            except ValueError as error:
                raise UnreadableRecord(f"a {table.name} is damaged ({error})") from error
        document[column] = value
    return to_json(document) + b"\n"


def to_row(table: Table, document: Document, supplied: Mapping[str, object]) -> dict[str, Any]:
    """`supplied` has the columns that are not in the line."""
    row, known = dict(supplied), set(_public(table))
    for column, value in document.items():
        if column not in known:
            raise Problem(Message("unknown key"), [column])
        if (table.name, column) in _COMPRESSED:
            value = zlib.compress(to_json(value))
        elif (table.name, column) in _AS_TEXT and value is not None:
            value = to_json(value).decode()
        row[column] = value
    try:
        return _MODELS[table.name].model_validate(row).model_dump()
    except ValidationError as invalid:
        cause = Message("this is missing or cannot be read")
        raise Problem(cause, invalid.errors()[0]["loc"]) from None


def _public(table: Table) -> Iterator[str]:
    omitted = {"data"} if table.name == "picture" else PRIVATE_COLUMNS.get(table.name, set())
    return (column.name for column in table.columns if column.name not in omitted)


@contextmanager
def scratch_database() -> Iterator[Engine]:
    """A temporary database for one campaign. Its foreign keys refuse references to any other."""
    engine = connect_temporary()
    try:
        SQLModel.metadata.create_all(engine)
        yield engine
    finally:
        engine.dispose()
