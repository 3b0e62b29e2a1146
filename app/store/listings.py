"""Reads one page of a long list, newest first, so that no page loads the whole of it."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement
from sqlmodel import Session, case, col, func, literal_column, not_, or_, select

from app.campaign.journal import Note
from app.campaign.records import Record
from app.store.repositories import JOURNAL
from app.store.rows import BattleRow, NoteRow
from app.table.viewer import Viewer

_OVER = or_(col(BattleRow.winner).is_not(None), col(BattleRow.drawn))
_NOTE = case((func.json_valid(NoteRow.data) == 1, NoteRow.data))


def count_battles(session: Session, campaign: str, over: bool | None) -> int:
    return session.exec(select(func.count()).where(*_battles(campaign, over))).one()


def battles_at(
    session: Session, campaign: str, over: bool | None, places: range
) -> Sequence[BattleRow]:
    """`over` picks the finished battles, the unfinished, or with None all."""
    query = select(BattleRow).where(*_battles(campaign, over))
    query = query.order_by(col(BattleRow.created_at).desc())
    return session.exec(query.offset(places.start).limit(len(places))).all()


def battle_summaries(session: Session, campaign: str) -> list[dict[str, object]]:
    """All of them, for the API. They are at most `MOST_BATTLES`, and no model is built for any."""
    columns = BattleRow.id, BattleRow.title, BattleRow.round, col(BattleRow.winner)
    query = select(*columns).add_columns(_OVER.label("over")).where(*_battles(campaign, None))
    rows = session.connection().execute(query.order_by(col(BattleRow.created_at).desc()))
    return [dict(row) for row in rows.mappings()]


def _battles(campaign: str, over: bool | None) -> list[ColumnElement[bool]]:
    listed = [col(BattleRow.campaign_id) == campaign, col(BattleRow.solo_member).is_(None)]
    return listed if over is None else [*listed, _OVER if over else not_(_OVER)]


def count_notes(session: Session, viewer: Viewer, deleted: bool) -> int:
    return session.exec(select(func.count()).where(*_notes(viewer, deleted))).one()


def notes_at(session: Session, viewer: Viewer, deleted: bool, places: range) -> list[Record[Note]]:
    """By rowid, which the campaign's index is in order of. Sorting would read every note."""
    query = select(NoteRow).where(*_notes(viewer, deleted)).order_by(literal_column("rowid").desc())
    return JOURNAL.records(session.exec(query.offset(places.start).limit(len(places))))


def _notes(viewer: Viewer, deleted: bool) -> list[ColumnElement[bool]]:
    """Those that `may_read` allows, and of the deleted ones those that `may_change` does."""
    wanted = [
        col(NoteRow.campaign_id) == viewer.campaign,
        col(NoteRow.deleted_at).is_not(None) == deleted,
    ]
    if not viewer.is_gm:
        wanted.append(func.json_extract(_NOTE, "$.gm_only").is_not(True))
        if deleted:
            wanted.append(func.json_extract(_NOTE, "$.author") == viewer.member)
    return wanted
