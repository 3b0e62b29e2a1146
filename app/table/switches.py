"""Switching the autopilot on and off, and choosing its stances."""

from collections.abc import Sequence
from dataclasses import replace

from app.autopilot.tactics import Stance, Tactic
from app.rules.battle import Battle
from app.rules.refusals import Reason, require
from app.table.commands import SetAutopilot, SetSideAutopilot
from app.table.events import AutopilotSwitched, StanceTaken, TableEvent
from app.table.overrides.reach import any_unit, apart
from app.table.table import Table


def set_autopilot(
    battle: Battle, table: Table, units: Sequence[str], given: SetAutopilot | SetSideAutopilot
) -> tuple[Table, tuple[TableEvent, ...]]:
    events: list[TableEvent] = []
    if given.stance is not None:
        tactic = Tactic(given.stance, given.ward if given.stance is Stance.GUARD else None)
        told = _guards(battle, units, given.ward) if given.stance is Stance.GUARD else units
        told = [unit for unit in told if table.tactic_of(unit) != tactic]
        table = replace(table, tactics={**table.tactics, **dict.fromkeys(told, tactic)})
        events += (StanceTaken(each, tactic.stance, tactic.ward) for each in apart(battle, told))
    if given.on is not None:
        switched = [unit for unit in units if (unit in table.flown) != given.on]
        table = with_switch(table, switched, on=given.on)
        events += (AutopilotSwitched(each, given.on) for each in apart(battle, switched))
    return table, tuple(events)


def with_switch(table: Table, units: Sequence[str], *, on: bool) -> Table:
    others = tuple(unit for unit in table.flown if unit not in units)
    flown = (*others, *units) if on else others
    return replace(table, flown=flown, halt=table.halt if flown else None)


def _guards(battle: Battle, units: Sequence[str], ward: str | None) -> list[str]:
    """The ward may be named among them, as it is when a whole side is told to guard it."""
    guards = [unit for unit in units if unit != ward]
    require(ward is not None and guards, Reason.NEEDS_WARD)
    side = battle.unit(ward or "").side
    require(all(any_unit(battle, unit).side == side for unit in guards), Reason.NEEDS_WARD)
    return guards
