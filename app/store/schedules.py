"""The schedule of each battle that is under way by post. One indexed column says which is next."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cache

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import bindparam
from sqlmodel import Session, col, delete, insert, select

from app.store import snapshots
from app.store.commits import Statement
from app.store.rows import BattleRow, CampaignRow, ScheduleRow, StepRow
from app.table.schedule import Schedule
from app.table.table import Pace

_PUT = insert(ScheduleRow).prefix_with("OR REPLACE")
_DROP = delete(ScheduleRow).where(col(ScheduleRow.battle_id) == bindparam("battle"))


@cache
def _adapter() -> TypeAdapter[Schedule]:
    return TypeAdapter(Schedule)


def storing(campaign: str, battle: str, schedule: Schedule | None) -> Statement:
    """For `Database.commit`, together with the steps that it follows from."""
    if schedule is None:
        return Statement(_DROP, {"battle": battle})
    return Statement(_PUT, {"battle_id": battle, "campaign_id": campaign, **_columns(schedule)})


def of_battle(session: Session, battle: str) -> Schedule | None:
    row = session.get(ScheduleRow, battle)
    return _read(row) if row else None


def of_campaign(session: Session, campaign: str) -> dict[str, Schedule]:
    rows = session.exec(select(ScheduleRow).where(ScheduleRow.campaign_id == campaign))
    return {row.battle_id: schedule for row in rows if (schedule := _read(row))}


def soonest(
    session: Session, most: int, skipping: Collection[str]
) -> Sequence[tuple[str, datetime | None]]:
    """The battles that are to be woken first, and when. A deleted campaign's are never woken."""
    query = (
        select(ScheduleRow.battle_id, ScheduleRow.wake_at)
        .join(CampaignRow)
        .where(col(ScheduleRow.wake_at).is_not(None), col(CampaignRow.deleted_at).is_(None))
        .where(col(ScheduleRow.battle_id).not_in(skipping))
    )
    return session.exec(query.order_by(col(ScheduleRow.wake_at)).limit(most)).all()


def extend_overdue(session: Session, now: datetime, campaign: str | None = None) -> None:
    """Gives more time to what fell due while the server was off, or that campaign was deleted."""
    query = select(ScheduleRow).where(col(ScheduleRow.wake_at) <= now)
    for row in session.exec(query.filter_by(campaign_id=campaign) if campaign else query).all():
        if schedule := _read(row):
            row.sqlmodel_update(_columns(schedule.after_outage(now)))


def wake_unscheduled(session: Session, now: datetime, campaign: str | None = None) -> None:
    """Has the scheduler open each battle by post that has no schedule, as after an import.

    The row's data is blank, so the battle's clocks start when it is woken.
    """
    scheduled = select(ScheduleRow.battle_id)
    query = select(BattleRow).filter_by(winner=None, drawn=False, solo_member=None)
    query = query.where(col(BattleRow.id).not_in(scheduled))
    for row in session.exec(query.filter_by(campaign_id=campaign) if campaign else query).all():
        if _is_by_post(session, row.id):
            due = ScheduleRow(battle_id=row.id, campaign_id=row.campaign_id, wake_at=now, data="")
            session.add(due)


def _is_by_post(session: Session, battle: str) -> bool:
    """Reads the newest step as plain JSON, which is far quicker than opening the battle."""
    steps = select(StepRow.version, StepRow.snapshot).filter_by(battle_id=battle)
    newest = steps.order_by(col(StepRow.number).desc()).limit(1)
    with suppress(snapshots.Unreadable), snapshots.unreadable_on_error():
        pace: str = snapshots.unpack(*session.exec(newest).one())["table"].get("pace")
        return pace == Pace.POST
    return False


def _columns(schedule: Schedule) -> dict[str, object]:
    return {"wake_at": schedule.wake_at, "data": _adapter().dump_json(schedule).decode()}


def _read(row: ScheduleRow) -> Schedule | None:
    """A blank or damaged schedule counts as none, so the battle's clocks start afresh."""
    try:
        return _adapter().validate_json(row.data)
    except ValidationError:
        return None
