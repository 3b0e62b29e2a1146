"""Battles and their steps. A step is only ever appended."""

from collections.abc import Sequence

from sqlmodel import Session, case, col, func, select

from app.locales.language import Message
from app.store import snapshots
from app.store.ceilings import MOST_BATTLES, require_room
from app.store.rows import BattleRow, ResultRow, SetupRow, StepRow
from app.table.moment import LoggedStep, Moment, Step
from app.table.undo import UNDOABLE, PastCommand

_VERB = func.json_extract(StepRow.command, "$.do")
_UNDONE_FROM = case((_VERB == "undo", func.json_extract(StepRow.command, "$.to")))


def create(session: Session, battle: BattleRow, first: Step) -> None:
    """Store a new battle, unless its id is there already."""
    if by_id(session, battle.id) is None:
        full = Message("A campaign can keep %(most)s battles. Go on in a new campaign.")
        require_room(session, MOST_BATTLES, full, col(BattleRow.campaign_id) == battle.campaign_id)
        session.add(battle)
        session.flush()
        session.add_all([_setup_row(battle.id, first.after), _step_row(battle.id, first)])


def append(session: Session, battle_id: str, before: Moment, steps: Sequence[Step]) -> None:
    previous = before.battle
    for step in steps:
        if not snapshots.same_setup(previous, step.after.battle):
            session.add(_setup_row(battle_id, step.after))
        session.add(_step_row(battle_id, step))
        previous = step.after.battle
    if (previous.round, previous.winner) != (before.battle.round, before.battle.winner):
        row = session.get_one(BattleRow, battle_id)
        row.round, row.winner = previous.round, previous.winner


def by_id(session: Session, battle_id: str) -> BattleRow | None:
    return session.get(BattleRow, battle_id)


def of_campaign(session: Session, campaign_id: str) -> Sequence[BattleRow]:
    query = select(BattleRow).where(BattleRow.campaign_id == campaign_id)
    return session.exec(query.order_by(col(BattleRow.created_at).desc())).all()


def newest_moment(session: Session, battle_id: str) -> Moment:
    newest = select(func.max(StepRow.number)).where(StepRow.battle_id == battle_id)
    return moment_at(session, battle_id, session.exec(newest).one())


def moment_at(session: Session, battle_id: str, number: int) -> Moment:
    step = session.get_one(StepRow, (battle_id, number))
    setups = select(SetupRow).where(SetupRow.battle_id == battle_id, SetupRow.since <= number)
    setup = session.exec(setups.order_by(col(SetupRow.since).desc()).limit(1)).one()
    return snapshots.unpack_moment((setup.version, setup.data), (step.version, step.snapshot))


def past_commands(session: Session, battle_id: str, before: int, count: int) -> list[PastCommand]:
    """Newest first."""
    query = select(StepRow.number, _VERB, _UNDONE_FROM).where(
        StepRow.battle_id == battle_id, StepRow.number < before
    )
    rows = session.exec(query.order_by(col(StepRow.number).desc()).limit(count))
    return [PastCommand(*row) for row in rows]


def is_concluded(session: Session, battle_id: str) -> bool:
    """Whether its result has been confirmed."""
    return session.get(ResultRow, battle_id) is not None


def has_key(session: Session, battle_id: str, member_id: str, key: str) -> bool:
    query = select(StepRow.number).where(
        StepRow.battle_id == battle_id, StepRow.member_id == member_id, StepRow.key == key
    )
    return session.exec(query).first() is not None


def logged(session: Session, battle_id: str, after: int, until: int) -> list[LoggedStep]:
    later = col(StepRow.battle_id) == battle_id, col(StepRow.number) > after
    undos = session.exec(select(_UNDONE_FROM, StepRow.number).where(*later, _VERB == "undo"))
    undone = [range(since, number) for since, number in undos if since <= until]
    columns = StepRow.number, StepRow.created_at, StepRow.version, StepRow.events
    query = select(*columns).add_columns(_VERB).where(*later, col(StepRow.number) <= until)
    in_order = query.order_by(col(StepRow.number))
    return [
        LoggedStep(
            number,
            time,
            snapshots.unpack_events(version, events),
            undone=verb in UNDOABLE and any(number in steps for steps in undone),
            undoable=verb in UNDOABLE,
        )
        for number, time, version, events, verb in session.connection().execute(in_order)
    ]


def _setup_row(battle_id: str, moment: Moment) -> SetupRow:
    data = snapshots.pack_setup(moment)
    return SetupRow(battle_id=battle_id, since=moment.step, version=snapshots.VERSION, data=data)


def _step_row(battle_id: str, step: Step) -> StepRow:
    return StepRow(
        battle_id=battle_id,
        number=step.after.step,
        member_id=step.member,
        key=step.key,
        version=snapshots.VERSION,
        command=None if step.command is None else snapshots.pack_command(step.command),
        events=snapshots.pack_events(step.events),
        snapshot=snapshots.pack_snapshot(step.after),
    )
