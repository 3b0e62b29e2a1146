"""What a replay reads. None of it costs more late in a battle than early."""

from collections.abc import Collection
from itertools import islice

from sqlmodel import Session, col, select

from app.campaign.chat.messages import ChatMessage
from app.store import snapshots
from app.store.chat import unless_damaged
from app.store.rows import MessageRow, SetupRow, StepRow
from app.table.moment import LoggedStep, Presence
from app.table.steps import FIRST_STEP


@snapshots.as_stored()
def presences(session: Session, battle_id: str, after: int, until: int) -> list[Presence]:
    """Oldest first. A unit that comes or goes changes the setup, so no snapshot is opened."""
    query = select(SetupRow).where(
        SetupRow.battle_id == battle_id, SetupRow.since > after, SetupRow.since <= until
    )
    found = [_presence(row) for row in session.exec(query.order_by(col(SetupRow.since)))]
    if after < FIRST_STEP <= until and not found:
        raise LookupError("a battle begins with a setup")
    return found


@snapshots.as_stored()
def numbered(session: Session, battle_id: str, numbers: Collection[int]) -> list[LoggedStep]:
    """Without looking for the undos that came after them."""
    query = select(StepRow.number, StepRow.created_at, StepRow.version, StepRow.events).where(
        StepRow.battle_id == battle_id, col(StepRow.number).in_(numbers)
    )
    return [
        LoggedStep(number, time, snapshots.unpack_events(version, events))
        for number, time, version, events in session.exec(query.order_by(col(StepRow.number)))
    ]


def said_in(session: Session, battle_id: str, steps: range, most: int) -> list[ChatMessage]:
    """The last few public messages of those steps, oldest first."""
    step, number = col(MessageRow.step), col(MessageRow.number)
    query = select(MessageRow).where(
        MessageRow.battle == battle_id, step >= steps.start, step < steps.stop
    )
    newest_first = query.order_by(step.desc(), number.desc()).execution_options(yield_per=32)
    with session.exec(newest_first) as rows:
        public = (message for message in map(unless_damaged, rows) if message and message.public)
        return list(islice(public, most))[::-1]


def _presence(row: SetupRow) -> Presence:
    units = snapshots.unpack(row.version, row.data)["battle"]["units"]
    pictures = (unit["machine"].get("picture") for unit in units.values())
    return Presence(row.since, frozenset(units), frozenset(filter(None, pictures)))
