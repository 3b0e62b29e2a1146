"""Battles and their steps, and what a replay reads of them. A step is only ever appended."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from typing import Any

from sqlalchemy import bindparam
from sqlmodel import Session, case, col, func, insert, select, update

from app.campaign.chat.messages import ChatMessage
from app.locales.language import Message
from app.rules.battle import Battle
from app.store import old_steps, snapshots
from app.store.chat import unless_damaged
from app.store.commits import Statement
from app.store.limits import MOST_BATTLES, MOST_OF_ONE_MEMBER, require_room
from app.store.rows import BattleRow, MessageRow, ResultRow, SetupRow, StepRow
from app.table.events import AnyEvent
from app.table.state import GameState, LoggedStep, Presence, Step
from app.table.steps import FIRST_STEP
from app.table.undo import UNDO_AND_REDO, UNDOABLE, PastCommand, mark_undone

_VERB = func.json_extract(StepRow.command, "$.do")
_UNDONE_FROM = case((_VERB == "undo", func.json_extract(StepRow.command, "$.to")))
_SENDER = case((col(StepRow.key).is_not(None), StepRow.member_id))

_ADD_SETUP = insert(SetupRow)
_ADD_STEP = insert(StepRow)
_UPDATE_BATTLE = update(BattleRow).where(col(BattleRow.id) == bindparam("battle"))
_STEP_WITH_KEY = select(StepRow.number).filter_by(
    battle_id=bindparam("battle"), member_id=bindparam("member"), key=bindparam("key")
)
_NEWEST = (
    select(BattleRow.id, BattleRow.winner, BattleRow.drawn)
    .where(BattleRow.campaign_id == bindparam("campaign"), col(BattleRow.solo_member).is_(None))
    .order_by(col(BattleRow.created_at).desc())
    .limit(1)
    .subquery()
)
_UNDERWAY = select(_NEWEST.c.id).where(_NEWEST.c.winner.is_(None), ~_NEWEST.c.drawn)

_ROOM = MOST_BATTLES, Message("A campaign can keep %(most)s battles. Go on in a new campaign.")
_ROOM_ALONE = MOST_OF_ONE_MEMBER, Message("A member can play alone %(most)s times in a campaign.")


def create(session: Session, battle: BattleRow, first: Step) -> None:
    """Store a new battle, unless its id is there already."""
    if by_id(session, battle.id) is None:
        most, full = _ROOM_ALONE if battle.solo_member else _ROOM
        same_member = col(BattleRow.solo_member) == battle.solo_member
        require_room(
            session, most, full, col(BattleRow.campaign_id) == battle.campaign_id, same_member
        )
        session.add(battle)
        session.flush()
        session.connection().execute(*_add_setup(battle.id, first.after))
        session.connection().execute(*_add_step(battle.id, first, datetime.now(UTC)))


def appending(
    battle_id: str, before: GameState, steps: Sequence[Step], time: datetime
) -> list[Statement]:
    """The statements that store these steps, for `Database.commit`."""
    statements, previous = [], before
    for step in steps:
        if not snapshots.same_setup(previous, step.after):
            statements.append(_add_setup(battle_id, step.after))
        statements.append(_add_step(battle_id, step, time))
        previous = step.after
    if summary_of(previous.battle) != summary_of(before.battle):
        values = {"battle": battle_id, **summary_of(previous.battle)}
        statements.append(Statement(_UPDATE_BATTLE, values))
    return statements


def summary_of(battle: Battle) -> dict[str, Any]:
    """The columns that a battle's row copies from its newest step."""
    return {"round": battle.round, "winner": battle.winner, "drawn": battle.drawn}


def by_id(session: Session, battle_id: str) -> BattleRow | None:
    return session.get(BattleRow, battle_id)


def of_campaign(session: Session, campaign_id: str) -> Sequence[BattleRow]:
    query = select(BattleRow).filter_by(campaign_id=campaign_id, solo_member=None)
    return session.exec(query.order_by(col(BattleRow.created_at).desc())).all()


def underway_in(campaign_id: str) -> Statement:
    """Selects the id of the campaign's newest battle, unless that is over."""
    return Statement(_UNDERWAY, {"campaign": campaign_id})


def newest_step(session: Session, battle_id: str) -> int:
    newest = select(func.max(StepRow.number)).where(StepRow.battle_id == battle_id)
    return session.exec(newest).one()


def newest_state(session: Session, battle_id: str) -> GameState:
    return state_at(session, battle_id, newest_step(session, battle_id))


@snapshots.unreadable_on_error()
def state_at(session: Session, battle_id: str, number: int) -> GameState:
    step = session.get_one(StepRow, (battle_id, number))
    setups = select(SetupRow).where(SetupRow.battle_id == battle_id, SetupRow.since <= number)
    setup = session.exec(setups.order_by(col(SetupRow.since).desc()).limit(1)).one()
    falls = partial(old_steps.falls_after, session, battle_id, number)
    return snapshots.unpack_state((setup.version, setup.data), (step.version, step.snapshot), falls)


@snapshots.unreadable_on_error()
def past_commands(session: Session, battle_id: str, before: int, count: int) -> list[PastCommand]:
    """Newest first."""
    query = select(StepRow.number, _VERB, _UNDONE_FROM, _SENDER).where(
        StepRow.battle_id == battle_id, StepRow.number < before
    )
    rows = session.exec(query.order_by(col(StepRow.number).desc()).limit(count))
    return [PastCommand(*row) for row in rows]


@snapshots.unreadable_on_error()
def scenario_of(session: Session, battle_id: str) -> str | None:
    """The scenario that the battle was started from, if recorded. No snapshot is opened."""
    setup = session.get_one(SetupRow, (battle_id, FIRST_STEP))
    scenario: str | None = (
        snapshots.unpack(setup.version, setup.data).get("table", {}).get("scenario")
    )
    return scenario


def is_concluded(session: Session, battle_id: str) -> bool:
    """Whether its result has been confirmed."""
    row = session.get(ResultRow, battle_id)
    return row is not None and row.deleted_at is None


def step_with_key(battle_id: str, member_id: str, key: str) -> Statement:
    return Statement(_STEP_WITH_KEY, {"battle": battle_id, "member": member_id, "key": key})


@snapshots.unreadable_on_error()
def logged(session: Session, battle_id: str, after: int, until: int) -> list[LoggedStep]:
    later = col(StepRow.battle_id) == battle_id, col(StepRow.number) > after
    undos = select(StepRow.number, _VERB, _UNDONE_FROM).where(*later, _VERB.in_(UNDO_AND_REDO))
    columns = StepRow.number, StepRow.created_at, StepRow.version, StepRow.events
    query = select(*columns).add_columns(col(StepRow.member_id), _VERB)
    query = query.where(*later, col(StepRow.number) <= until)
    rows = session.connection().execute(query.order_by(col(StepRow.number))).all()
    commands = {number: PastCommand(number, verb, None) for number, *_, verb in rows}
    commands |= {row[0]: PastCommand(*row) for row in session.exec(undos)}
    newest_first = (commands[number] for number in sorted(commands, reverse=True))
    undone = {past.step: is_undone for past, is_undone in mark_undone(newest_first)}
    return [
        LoggedStep(
            number,
            time,
            _events(session, battle_id, number, version, events),
            undone=undone[number],
            undoable=verb in UNDOABLE,
            automatic=member is None,
        )
        for number, time, version, events, member, verb in rows
    ]


@snapshots.unreadable_on_error()
def presences(session: Session, battle_id: str, after: int, until: int) -> list[Presence]:
    """Oldest first. A unit that comes or goes changes the setup, so no snapshot is opened."""
    query = select(SetupRow).where(
        SetupRow.battle_id == battle_id, SetupRow.since > after, SetupRow.since <= until
    )
    found = [_presence(row) for row in session.exec(query.order_by(col(SetupRow.since)))]
    if after < FIRST_STEP <= until and not found:
        raise LookupError("a battle begins with a setup")
    return found


@snapshots.unreadable_on_error()
def steps_by_number(session: Session, battle_id: str, numbers: Collection[int]) -> list[LoggedStep]:
    """The steps with these numbers. None is marked as undone, since later steps are not read."""
    query = select(StepRow.number, StepRow.created_at, StepRow.version, StepRow.events).where(
        StepRow.battle_id == battle_id, col(StepRow.number).in_(numbers)
    )
    return [
        LoggedStep(number, time, _events(session, battle_id, number, version, events))
        for number, time, version, events in session.exec(query.order_by(col(StepRow.number)))
    ]


def public_messages(session: Session, battle_id: str, steps: range, most: int) -> list[ChatMessage]:
    """The last few public messages of those steps, oldest first."""
    step, number = col(MessageRow.step), col(MessageRow.number)
    query = select(MessageRow).where(
        MessageRow.battle == battle_id, step >= steps.start, step < steps.stop
    )
    newest_first = query.order_by(step.desc(), number.desc()).execution_options(yield_per=32)
    with session.exec(newest_first) as rows:
        public = (message for message in map(unless_damaged, rows) if message and message.public)
        return list(islice(public, most))[::-1]


def _add_setup(battle_id: str, state: GameState) -> Statement:
    row = {
        "battle_id": battle_id,
        "since": state.step,
        "version": snapshots.VERSION,
        "data": snapshots.pack_setup(state),
    }
    return Statement(_ADD_SETUP, row)


def _add_step(battle_id: str, step: Step, time: datetime) -> Statement:
    row = {
        "battle_id": battle_id,
        "number": step.after.step,
        "member_id": step.member,
        "key": step.key,
        "version": snapshots.VERSION,
        "command": None if step.command is None else snapshots.pack_command(step.command),
        "events": snapshots.pack_events(step.events),
        "snapshot": snapshots.pack_snapshot(step.after),
        "created_at": time,
    }
    return Statement(_ADD_STEP, row)


def _events(
    session: Session, battle_id: str, number: int, version: int, blob: bytes
) -> tuple[AnyEvent, ...]:
    owners = partial(old_steps.owners_before, session, battle_id, number)
    return snapshots.unpack_events(version, blob, owners)


def _presence(row: SetupRow) -> Presence:
    units = snapshots.unpack(row.version, row.data)["battle"]["units"]
    pictures = [unit["machine"].get("picture") for unit in units.values()]
    pictures += [unit["pilot"].get("portrait") for unit in units.values()]
    return Presence(row.since, frozenset(units), frozenset(filter(None, pictures)))
