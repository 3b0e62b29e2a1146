"""The state of a rescue: its source, the repaired copy, and the losses so far."""

import re
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, TypeGuard

from sqlalchemy import Select, Table
from sqlalchemy.exc import DatabaseError
from sqlmodel import Session, SQLModel

from app.formats.problems import quoted
from app.locales.language import Message
from app.store.codes import ID_PATTERN
from app.store.rows import MemberRow
from app.table.viewer import Role
from app.workers import counted

Row = dict[str, Any]

UNKNOWN_TIME = datetime(2000, 1, 1, tzinfo=UTC)  # replaces `LOST_TIME`, which counts as damage

_KINDS = {
    "campaign": Message("The campaign %(name)s"),
    "member": Message("The member %(name)s"),
    "battle": Message("The battle %(name)s"),
    "message": Message("The chat message %(name)s"),
    "picture": Message("The picture %(name)s"),
    "feat": Message("The feat %(name)s"),
    "pilot": Message("The pilot %(name)s"),
    "machine": Message("The machine %(name)s"),
    "note": Message("The note %(name)s"),
    "scenario": Message("The scenario %(name)s"),
    "terrain": Message("The terrain %(name)s"),
    "story": Message("The story %(name)s"),
    "intermission": Message("The intermission %(name)s"),
    "ledger": Message("The ledger entry %(name)s"),
    "result": Message("The result %(name)s"),
    "call": Message("The call for a check %(name)s"),
    "house_rules": Message("The set of house rules %(name)s"),
}
_NAME_IN_JSON = re.compile(r'"(?:name|title|text|line)":"([^"]+)')


@dataclass(frozen=True, slots=True)
class Salvage:
    source: Session
    copy: Session
    campaign: str
    losses: list[Message] = field(default_factory=list)
    copied: set[str] = field(default_factory=set)  # the ids that are in the copy
    seats: set[str] = field(default_factory=set)

    def rows(self, table: str, query: Select[Any]) -> Iterator[Row]:
        try:
            yield from map(dict, counted(self.source.connection().execute(query).mappings()))
        except DatabaseError as error:
            if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_CORRUPT:
                raise
            cause = Message("Part of the table %(table)s cannot be read, and is left out.")
            self.losses.append(cause.fill(table=table))

    def keep(self, table: str, row: Row) -> None:
        self.copy.connection().execute(table_named(table).insert(), row)
        if "id" in row:
            self.copied.add(row["id"])
        if table == "member":
            self.seats.add(row["id"])

    def seat(self, *members: object) -> None:
        """A member whose row is lost becomes a former one, so references to them stay valid."""
        for member in members:
            if is_id(member) and member not in self.copied:
                row = MemberRow(id=member, campaign_id=self.campaign, name="?", role=Role.SPECTATOR)
                self.keep("member", row.model_dump() | {"removed_at": UNKNOWN_TIME})
                self.lose("member", {"id": member}, Message("%(what)s is lost, and is called “?”."))

    def lose(self, table: str, row: Row, loss: Message) -> None:
        self.losses.append(loss.fill(what=_KINDS[table].fill(name=_name_in(row))))


def table_named(name: str) -> Table:
    return SQLModel.metadata.tables[name]


def is_id(key: object) -> TypeGuard[str]:
    return isinstance(key, str) and re.fullmatch(ID_PATTERN, key) is not None


def _name_in(row: Row) -> str:
    """Even a damaged value often still shows its name."""
    inside = _NAME_IN_JSON.search(row["data"]) if isinstance(row.get("data"), str) else None
    names = (row.get("name"), row.get("title"), inside and inside[1])
    return quoted(str(next(filter(None, names), row["id"])))
