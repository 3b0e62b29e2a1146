"""Rescues a battle. Each step is stored whole, so the steps after a damaged one are usable."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from sqlmodel import col, update

from app.locales.language import Message
from app.rules.events import RoundBegan
from app.store import battles, old_steps, snapshots
from app.store.archives.salvage import UNKNOWN_TIME, Row, Salvage, table_named
from app.store.archives.validation import check_command, check_references, state_of
from app.store.rows import LOST_TIME, BattleRow, SetupRow, StepRow
from app.table.events import Assigned
from app.table.state import GameState
from app.table.steps import FIRST_STEP

_LOST_COMMAND = '{"do":"lost"}'
_GAPS = Message("%(what)s has damaged steps, which are blank in its log: %(steps)s.")
_CUT_SHORT = Message("%(what)s: all after step %(step)s is damaged, so it goes back to that step.")
_TIMELESS = Message("%(what)s has steps whose time cannot be read: %(steps)s.")


def rescue_battle(salvage: Salvage, battle: Row) -> bool:
    """Returns whether any step was rescued. A damaged step repeats the state before it."""
    last: GameState | None = None
    blank, timeless, cut_short = [], [], False
    for step, state in _steps(salvage, battle["id"]):
        cut_short = state is None
        if state is None:
            continue
        salvage.seat(*state.table.owners.values())
        if last is None:
            salvage.keep("battle", battle)
        for number in range(last.step + 1 if last else FIRST_STEP, state.step):
            stand_in = replace(last or state, step=number)
            last = _keep(salvage, _blanked(step, stand_in, last), stand_in, last)
            blank.append(number)
        if not _log_is_intact(salvage, step, state):
            step = _blanked(step, state, last)
            blank.append(state.step)
        elif step.created_at == LOST_TIME:
            timeless.append(state.step)
        last = _keep(salvage, step, state, last)
    if last is None:
        return False
    listed = update(BattleRow).where(col(BattleRow.id) == battle["id"])
    salvage.copy.exec(listed.values(battles.summary_of(last.battle)))
    for loss, numbers in (_GAPS, blank), (_TIMELESS, timeless):
        if numbers:
            salvage.lose("battle", battle, loss.fill(steps=_spans(numbers)))
    if cut_short:
        salvage.lose("battle", battle, _CUT_SHORT.fill(step=last.step))
    return True


def _steps(salvage: Salvage, battle: str) -> Iterator[tuple[StepRow, GameState | None]]:
    setup, step = table_named("setup"), table_named("step")
    query = setup.select().where(setup.c.battle_id == battle).order_by(setup.c.since.desc())
    setups = [SetupRow(**row) for row in salvage.rows("setup", query)]
    setups = [each for each in setups if isinstance(each.since, int)]
    query = step.select().where(step.c.battle_id == battle).order_by(step.c.number)
    for row, falls in old_steps.with_falls(StepRow(**each) for each in salvage.rows("step", query)):
        state = None
        with suppress(snapshots.Unreadable), snapshots.unreadable_on_error():
            if in_force := next((each for each in setups if each.since <= row.number), None):
                state = state_of(in_force, row, falls)
        yield row, state


def _log_is_intact(salvage: Salvage, step: StepRow, state: GameState) -> bool:
    """Whether the step's command and events are undamaged too."""
    with suppress(snapshots.Unreadable), snapshots.unreadable_on_error():
        check_command(step)
        events = snapshots.unpack_events(step.version, step.events)
        salvage.seat(*(event.owner for event in events if isinstance(event, Assigned)))
        check_references(step, state, salvage.seats)
        return True
    return False


def _blanked(step: StepRow, state: GameState, last: GameState | None) -> StepRow:
    """A stand-in for a damaged step. It keeps a round's start, which reports and replays need."""
    began = last is None or last.battle.round < state.battle.round
    events = snapshots.pack_events((RoundBegan(state.battle.round),) if began else ())
    blank: Row = {"command": _LOST_COMMAND, "events": events, "member_id": None}
    intact = step.model_dump(include={"battle_id", "created_at"})
    return StepRow(**intact, **blank, version=snapshots.VERSION)


def _keep(salvage: Salvage, step: StepRow, state: GameState, last: GameState | None) -> GameState:
    stored = {"battle_id": step.battle_id, "version": snapshots.VERSION}
    if last is None or not snapshots.same_setup(last, state):
        salvage.keep("setup", stored | {"since": state.step, "data": snapshots.pack_setup(state)})
    row = step.model_dump(include={"command", "created_at"}) | stored
    owners = last.table.owners if last else {}
    events = snapshots.unpack_events(step.version, step.events, lambda: owners)
    row["events"] = snapshots.pack_events(events)
    row |= {"number": state.step, "snapshot": snapshots.pack_snapshot(state)}
    if step.created_at == LOST_TIME:
        row["created_at"] = UNKNOWN_TIME
    member = step.member_id if step.member_id in salvage.seats else None
    salvage.keep("step", row | {"member_id": member})
    return state


def _spans(numbers: Sequence[int]) -> str:
    runs = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{span[0]}–{span[-1]}" if span[1:] else str(span[0]) for span in spans)
