"""A campaign's values of one kind. No change overwrites another, and a deletion can be undone."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Generic, TypeVar

from pydantic import TypeAdapter
from sqlmodel import Session, col, func, literal_column, select

from app.campaign.kept import Kept
from app.locales.language import Message
from app.store.ceilings import MOST_OF_A_KIND, MOST_OF_ONE_MEMBER, require_room
from app.store.rows import RecordRow

Value = TypeVar("Value")


class NotOnShelf(Exception):
    """The campaign has no such thing."""


class ChangedMeanwhile(Exception):
    """Somebody else saved it after this form was filled in."""


class Shelf(Generic[Value]):
    def __init__(self, table: type[RecordRow], shape: type[Value], holder: str = "") -> None:
        """`holder` is the field that says whose a value is, if players can add them."""
        self._holder = holder
        self.table = table
        self.shape = TypeAdapter(shape)

    def all(self, session: Session, campaign: str, *, deleted: bool = False) -> list[Kept[Value]]:
        """Oldest first; with `deleted`, those that can be restored instead."""
        table = self.table
        query = select(table).where(table.campaign_id == campaign)
        query = query.where(col(table.deleted_at).is_not(None) == deleted)
        # Rows that are added together can share a tick of the clock.
        query = query.order_by(col(table.created_at), literal_column("rowid"))
        return [self._kept(row) for row in session.exec(query)]

    def find(self, session: Session, campaign: str, key: str) -> Kept[Value] | None:
        row = session.get(self.table, key)
        there = row is not None and row.campaign_id == campaign and row.deleted_at is None
        return self._kept(row) if row and there else None

    def get(
        self, session: Session, campaign: str, key: str, *, even_deleted: bool = False
    ) -> Kept[Value]:
        return self._kept(self._row(session, campaign, key, even_deleted=even_deleted))

    def add(self, session: Session, campaign: str, key: str, value: Value) -> Kept[Value]:
        """Unless the key is there already, as it is when a form is sent twice."""
        if session.get(self.table, key) is None:
            self._require_room(session, campaign, value)
            session.add(self.table(id=key, campaign_id=campaign, data=self._data(value)))
            session.flush()
        return self._kept(self._row(session, campaign, key, even_deleted=True))

    def change(
        self,
        session: Session,
        campaign: str,
        key: str,
        change: Callable[[Value], Value],
        revision: int | None = None,
    ) -> Kept[Value]:
        """A form gives the revision that it showed. A change that adds to any value needs none."""
        row = self._row(session, campaign, key)
        data = self._data(change(self._kept(row).value))
        if data != row.data:
            if revision not in (None, row.revision):
                raise ChangedMeanwhile
            row.data, row.revision = data, row.revision + 1
        return self._kept(row)

    def change_all(self, session: Session, campaign: str, change: Callable[[Value], Value]) -> None:
        """The deleted too, since they may come back."""
        for row in session.exec(select(self.table).where(self.table.campaign_id == campaign)):
            value = self._kept(row).value
            if (changed := change(value)) != value:
                row.data, row.revision = self._data(changed), row.revision + 1

    def delete(self, session: Session, campaign: str, key: str) -> None:
        row = self._row(session, campaign, key, even_deleted=True)
        row.deleted_at = row.deleted_at or datetime.now(UTC)

    def restore(self, session: Session, campaign: str, key: str) -> None:
        self._row(session, campaign, key, even_deleted=True).deleted_at = None

    def _require_room(self, session: Session, campaign: str, value: Value) -> None:
        ours = col(self.table.campaign_id) == campaign
        full = Message("A campaign can keep %(most)s of these, counting the deleted ones.")
        require_room(session, MOST_OF_A_KIND, full, ours)
        if member := getattr(value, self._holder, None):
            theirs = func.json_extract(self.table.data, f"$.{self._holder}") == member
            full = Message("One member can keep %(most)s of these, counting the deleted ones.")
            require_room(session, MOST_OF_ONE_MEMBER, full, ours, theirs)

    def _row(
        self, session: Session, campaign: str, key: str, *, even_deleted: bool = False
    ) -> RecordRow:
        row = session.get(self.table, key)
        if row is None or row.campaign_id != campaign or (row.deleted_at and not even_deleted):
            raise NotOnShelf
        return row

    def _kept(self, row: RecordRow) -> Kept[Value]:
        value = self.shape.validate_json(row.data)
        return Kept(row.id, row.revision, row.created_at, row.deleted_at is not None, value)

    def _data(self, value: Value) -> str:
        return self.shape.dump_json(value).decode()
