"""Stores a campaign's values of one type as JSON, with revisions and reversible deletion."""

import json
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar, cast

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json
from sqlalchemy import ColumnElement, bindparam
from sqlalchemy.orm import class_mapper
from sqlmodel import Session, case, col, func, insert, literal_column, or_, select
from sqlmodel.sql.expression import Select

from app.campaign.records import Record
from app.locales.language import Message
from app.store.limits import MOST_OF_A_KIND, MOST_OF_ONE_MEMBER, require_room
from app.store.rows import RecordRow
from app.store.snapshots import Unreadable
from app.store.upgrades import Json

Value = TypeVar("Value")

_log = logging.getLogger(__name__)


class NoSuchRecord(Exception):
    """The campaign has no record with that id."""


class EditConflict(Exception):
    """Somebody else saved it after this form was filled in."""


class UnreadableRecord(Unreadable):
    """The record is damaged or too new. Lists leave it out, and its row is never changed."""


class Repository(Generic[Value]):
    def __init__(
        self,
        table: type[RecordRow],
        value_type: type[Value],
        owner_field: str = "",
        upgrades: Sequence[Callable[[Json], Json]] = (),
        remembered: int = 0,
    ) -> None:
        """`owner_field` names the member whose limit a value counts against, if players add them.

        `upgrades` has a function for each old version of the JSON: the first turns version 1 into
        version 2, and so on. `remembered` is how many parsed values to keep, for a frozen type
        whose rows are mostly the same in every campaign.
        """
        self.table = table
        self.version = len(upgrades) + 1
        self._value_type = value_type
        self._owner_field = owner_field
        self._upgrades = upgrades
        self._loaded = lru_cache(remembered)(self.load)
        self.unreadable: dict[str, set[str]] = {}  # the ids found so far, by campaign

    @cached_property
    def _adapter(self) -> TypeAdapter[Value]:
        return TypeAdapter(self._value_type)

    @cached_property
    def _listing(self) -> Select[Any]:
        """Most pages run it, so it is built once, and gives plain rows in place of models."""
        table = self.table
        query: Select[Any] = Select(*class_mapper(table).columns)
        query = query.where(col(table.campaign_id) == bindparam("campaign"))
        query = query.where(col(table.deleted_at).is_not(None) == bindparam("deleted"))
        # Rows that are added together can share a tick of the clock.
        return query.order_by(col(table.created_at), literal_column("rowid"))

    def load(self, version: int, data: str) -> Value:
        """Raises `UnreadableRecord` for an unknown version, and `ValidationError` for bad data."""
        if version not in range(1, self.version + 1):
            raise UnreadableRecord(
                f"it has version {version}, and this Sortie reads {self.version}"
            )
        for upgrade in self._upgrades[version - 1 :]:
            # Malformed data is left for validation, which says where the fault is.
            with suppress(LookupError, TypeError, ValueError, AttributeError):
                data = to_json(upgrade(from_json(data))).decode()
        return self._adapter.validate_json(data)

    def dump(self, value: Value) -> dict[str, Any]:
        """The columns that store the value."""
        return {"version": self.version, "data": self._adapter.dump_json(value).decode()}

    def all(self, session: Session, campaign: str, *, deleted: bool = False) -> list[Record[Value]]:
        """Oldest first; with `deleted`, those that can be restored instead."""
        rows = session.exec(self._listing, params={"campaign": campaign, "deleted": deleted})
        return self.records(cast(Iterable[RecordRow], rows))

    def naming(self, session: Session, campaign: str, name: str) -> list[Record[Value]]:
        """Like `all`, but faster: it may skip values in which no string is `name`."""
        query = self._listing.where(self._may_name(name))
        rows = session.exec(query, params={"campaign": campaign, "deleted": False})
        return self.records(cast(Iterable[RecordRow], rows))

    def records(self, rows: Iterable[RecordRow]) -> list[Record[Value]]:
        """Those of the rows that can be read."""
        return [record for _, record in self._readable(rows)]

    def find(self, session: Session, campaign: str, key: str) -> Record[Value] | None:
        row = session.get(self.table, key)
        exists = row is not None and row.campaign_id == campaign and row.deleted_at is None
        return self._record(row) if row and exists else None

    def get(
        self, session: Session, campaign: str, key: str, *, even_deleted: bool = False
    ) -> Record[Value]:
        return self._record(self._row(session, campaign, key, even_deleted=even_deleted))

    def add(self, session: Session, campaign: str, key: str, value: Value) -> Record[Value]:
        """Does nothing if the key exists already, as it does when a form is sent twice."""
        if session.get(self.table, key) is None:
            self._require_room(session, campaign, value)
            session.add(self.table(id=key, campaign_id=campaign, **self.dump(value)))
            session.flush()
        return self._record(self._row(session, campaign, key, even_deleted=True))

    def add_many(self, session: Session, campaign: str, values: Mapping[str, Value]) -> None:
        """Like `add` for each key, in one batch. Only for values that no member owns."""
        existing = set(session.exec(select(self.table.id).where(col(self.table.id).in_(values))))
        if new := [key for key in values if key not in existing]:
            self.require_room_for(session, campaign, len(new))
            rows = [{"id": key, "campaign_id": campaign, **self.dump(values[key])} for key in new]
            session.exec(insert(self.table), params=rows)

    def change(
        self,
        session: Session,
        campaign: str,
        key: str,
        change: Callable[[Value], Value],
        revision: int | None = None,
    ) -> Record[Value]:
        """Pass the `revision` that a form showed, or none if the change suits any current value."""
        row = self._row(session, campaign, key)
        columns = self.dump(change(self._record(row).value))
        if columns["data"] != row.data:
            if revision not in (None, row.revision):
                raise EditConflict
            row.sqlmodel_update(columns | {"revision": row.revision + 1})
        return self._record(row)

    def change_naming(
        self, session: Session, campaign: str, name: str, change: Callable[[Value], Value]
    ) -> None:
        """Like `change_each`, but faster: it skips values in which no string is `name`."""
        self.change_each(session, campaign, lambda _, value: change(value), self._may_name(name))

    def change_each(
        self,
        session: Session,
        campaign: str,
        change: Callable[[str, Value], Value],
        *which: ColumnElement[bool],
    ) -> None:
        """`change` gets each id and value. Deleted records change too, as they may be restored."""
        rows = session.exec(select(self.table).where(self.table.campaign_id == campaign, *which))
        for row, record in self._readable(rows):
            if (changed := change(record.id, record.value)) != record.value:
                row.sqlmodel_update(self.dump(changed) | {"revision": row.revision + 1})

    def delete(self, session: Session, campaign: str, key: str) -> None:
        row = self._row(session, campaign, key, even_deleted=True)
        row.deleted_at = row.deleted_at or datetime.now(UTC)

    def restore(self, session: Session, campaign: str, key: str) -> None:
        self._row(session, campaign, key, even_deleted=True).deleted_at = None

    def erase(self, session: Session, campaign: str, key: str) -> None:
        """Removes the row permanently, so that its key can be used again."""
        session.delete(self._row(session, campaign, key, even_deleted=True))

    def require_room_for(self, session: Session, campaign: str, count: int) -> None:
        ours = col(self.table.campaign_id) == campaign
        full = Message("A campaign can keep %(most)s of these, counting the deleted ones.")
        require_room(session, MOST_OF_A_KIND, full, ours, more=count)

    def _require_room(self, session: Session, campaign: str, value: Value) -> None:
        self.require_room_for(session, campaign, 1)
        if member := getattr(value, self._owner_field, None):
            ours = col(self.table.campaign_id) == campaign
            valid_json = case((func.json_valid(self.table.data) == 1, self.table.data))
            theirs = func.json_extract(valid_json, f"$.{self._owner_field}") == member
            full = Message("One member can keep %(most)s of these, counting the deleted ones.")
            require_room(session, MOST_OF_ONE_MEMBER, full, ours, theirs)

    def _may_name(self, name: str) -> ColumnElement[bool]:
        """An old version's JSON may gain the name as it is upgraded."""
        spellings = {json.dumps(name), json.dumps(name, ensure_ascii=False)}
        named = (func.instr(self.table.data, each) > 0 for each in spellings)
        return or_(col(self.table.version) != self.version, *named)

    def _row(
        self, session: Session, campaign: str, key: str, *, even_deleted: bool = False
    ) -> RecordRow:
        row = session.get(self.table, key)
        if row is None or row.campaign_id != campaign or (row.deleted_at and not even_deleted):
            raise NoSuchRecord
        return row

    def _readable(self, rows: Iterable[RecordRow]) -> Iterator[tuple[RecordRow, Record[Value]]]:
        for row in rows:
            with suppress(UnreadableRecord):
                yield row, self._record(row)

    def _record(self, row: RecordRow) -> Record[Value]:
        try:
            value = self._loaded(row.version, row.data)
        except (ValidationError, UnreadableRecord) as error:
            what = f"{self.table.__tablename__} {row.id} of campaign {row.campaign_id}"
            if row.id not in (known := self.unreadable.setdefault(row.campaign_id, set())):
                known.add(row.id)
                cause = error.errors()[0]["msg"] if isinstance(error, ValidationError) else error
                _log.error("The %s cannot be read: %s", what, cause)
            raise UnreadableRecord(what) from error
        return Record(row.id, row.revision, row.created_at, row.deleted_at is not None, value)
