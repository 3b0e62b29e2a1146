"""The commands that change only the table, their effects, and the union of all commands."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from app.formats.commands import CommandReader
from app.formats.overrides import Mask, Override, Units
from app.formats.stances import (
    AutopilotCommand,
    HoldAutopilot,
    SetAutopilot,
    SetSideAutopilot,
    Stance,
    tactic_from,
)
from app.rules.battle import Battle
from app.rules.commands import Command
from app.rules.refusals import Reason, require
from app.rules.reminders import Reminder, Trouble
from app.rules.weapons import Weapon
from app.table.checks import CheckCommand
from app.table.events import (
    Assigned,
    AutopilotHeld,
    AutopilotSwitched,
    Masked,
    PaceSet,
    Paused,
    StanceTaken,
    TableEvent,
    TimeLimitSet,
)
from app.table.missions.commands import MissionCommand
from app.table.overrides.lookup import any_unit, split_by_hidden
from app.table.queueing import Queue, queued_turn
from app.table.table import (
    USUAL_DEADLINE,
    CoverOrder,
    Halt,
    Pace,
    ReactionOrder,
    StandingOrders,
    Table,
)

SAME_WEAPON = ""  # means that `weapon` was left out, since null means the best weapon

Change = tuple[Table, tuple[TableEvent, ...]]


@dataclass(frozen=True, slots=True)
class Assign:
    unit: str
    owner: str | None
    do: Literal["assign"] = "assign"


@dataclass(frozen=True, slots=True)
class SetOrders:
    unit: str
    reaction: ReactionOrder | None = None
    cover: CoverOrder | None = None
    mercy: bool | None = None
    weapon: str | None = SAME_WEAPON
    do: Literal["orders"] = "orders"


@dataclass(frozen=True, slots=True)
class SetSideOrders:
    side: str
    reaction: ReactionOrder | None = None
    cover: CoverOrder | None = None
    mercy: bool | None = None
    weapon: str | None = SAME_WEAPON
    do: Literal["side_orders"] = "side_orders"


@dataclass(frozen=True, slots=True)
class SetTimeLimit:
    seconds: Annotated[int, Field(ge=1, le=86_400)] | None
    do: Literal["time_limit"] = "time_limit"


@dataclass(frozen=True, slots=True)
class SetPace:
    pace: Pace
    deadline: Annotated[int, Field(ge=1, le=604_800)] | None = USUAL_DEADLINE  # only by post
    do: Literal["pace"] = "pace"


@dataclass(frozen=True, slots=True)
class HandOver:
    units: Units
    owner: str | None
    lend: bool = False  # whether to remember the previous owner
    do: Literal["hand_over"] = "hand_over"


@dataclass(frozen=True, slots=True)
class Pause:
    paused: bool = True
    do: Literal["pause"] = "pause"


@dataclass(frozen=True, slots=True)
class Dismiss:
    unit: str
    trouble: Trouble
    do: Literal["dismiss"] = "dismiss"


@dataclass(frozen=True, slots=True)
class Undo:
    to: Annotated[int, Field(ge=1)] | None = None  # a step to take back with all that followed
    do: Literal["undo"] = "undo"
    seen: int | None = None  # the newest step that its sender knew of


@dataclass(frozen=True, slots=True)
class Redo:
    do: Literal["redo"] = "redo"
    seen: int | None = None  # the newest step that its sender knew of


TableCommand = (
    Assign
    | HandOver
    | SetOrders
    | SetSideOrders
    | SetTimeLimit
    | SetPace
    | Queue
    | Mask
    | Pause
    | Dismiss
    | AutopilotCommand
)
# All but undo and redo.
ForwardCommand = Command | Override | MissionCommand | TableCommand | CheckCommand
AnyCommand = ForwardCommand | Undo | Redo

COMMANDS = CommandReader[AnyCommand](AnyCommand)


def change_table(
    battle: Battle, table: Table, command: TableCommand, zones: Container[str]
) -> Change:
    if isinstance(command, SetAutopilot | SetSideAutopilot) and command.stance is Stance.GO:
        require(command.zone in zones, Reason.UNKNOWN_ZONE)
    match command:
        case Assign(unit=unit, owner=owner):
            return _hand_over(battle, table, HandOver((unit,), owner))
        case HandOver():
            return _hand_over(battle, table, command)
        case SetOrders(unit=unit):
            return _give_orders(battle, table, _known(battle, [unit]), command), ()
        case SetSideOrders(side=side):
            return _give_orders(battle, table, _of_side(battle, side), command), ()
        case SetAutopilot(units=units):
            return _set_autopilot(battle, table, _known(battle, units), command)
        case SetSideAutopilot(side=side):
            return _set_autopilot(battle, table, _of_side(battle, side), command)
        case HoldAutopilot(held=held):
            events = (AutopilotHeld(held),) * (held != bool(table.halt))
            return replace(table, halt=Halt.GM if held else None), events
        case SetTimeLimit(seconds=seconds):
            return replace(table, time_limit=seconds), (TimeLimitSet(seconds),)
        case SetPace(pace=pace):
            deadline = command.deadline if pace is Pace.POST else None
            changed = (pace, deadline) != (table.pace, table.deadline)
            return replace(table, pace=pace, deadline=deadline), (
                PaceSet(pace, deadline),
            ) * changed
        case Queue(unit=unit):
            turn = queued_turn(battle, command, by_post=table.by_post)
            return table.with_queued(unit, turn if turn.commands else None), ()
        case Mask():
            return _mask(battle, table, command)
        case Pause(paused=paused):
            return replace(table, paused=paused), (Paused(paused),) * (paused != table.paused)
        case Dismiss(unit=unit, trouble=trouble):
            return replace(table, dismissed=(*table.dismissed, Reminder(unit, trouble))), ()


def _set_autopilot(
    battle: Battle, table: Table, units: Sequence[str], given: SetAutopilot | SetSideAutopilot
) -> Change:
    events: list[TableEvent] = []
    if given.stance is not None:
        tactic = tactic_from(given.stance, given)
        if given.stance is Stance.HUNT:
            _check_hunters(battle, units, given.target)
        told = _guards(battle, units, given.ward) if given.stance is Stance.GUARD else units
        told = [unit for unit in told if table.tactics.get(unit) != tactic]
        table = replace(table, tactics={**table.tactics, **dict.fromkeys(told, tactic)})
        events += (
            StanceTaken(each, tactic.stance, tactic.ward, zone=tactic.zone, target=tactic.target)
            for each in split_by_hidden(battle, told)
        )
    if given.on is not None:
        switched = [unit for unit in units if (unit in table.flown) != given.on]
        table = _with_autopilot(table, switched, on=given.on)
        events += (AutopilotSwitched(each, given.on) for each in split_by_hidden(battle, switched))
    return table, tuple(events)


def _with_autopilot(table: Table, units: Sequence[str], *, on: bool) -> Table:
    others = tuple(unit for unit in table.flown if unit not in units)
    on_autopilot = (*others, *units) if on else others
    return replace(table, flown=on_autopilot, halt=table.halt if on_autopilot else None)


def _guards(battle: Battle, units: Sequence[str], ward: str | None) -> list[str]:
    """The units without the ward, which is among them when a whole side is told to guard it."""
    guards = [unit for unit in units if unit != ward]
    require(ward is not None and guards, Reason.NEEDS_WARD)
    side = battle.unit(ward or "").side
    require(all(any_unit(battle, unit).side == side for unit in guards), Reason.NEEDS_WARD)
    return guards


def _check_hunters(battle: Battle, units: Sequence[str], target: str | None) -> None:
    require(target is not None, Reason.NEEDS_TARGET)
    side = battle.unit(target or "").side
    require(all(any_unit(battle, unit).side != side for unit in units), Reason.NEEDS_TARGET)


def _known(battle: Battle, units: Iterable[str]) -> list[str]:
    return [any_unit(battle, unit).id for unit in dict.fromkeys(units)]


def _of_side(battle: Battle, side: str) -> list[str]:
    units = [unit.id for unit in battle.everyone.values() if unit.side == side]
    require(units, Reason.UNKNOWN_SIDE)
    return units


def _hand_over(battle: Battle, table: Table, command: HandOver) -> Change:
    """Orders, queued turns and the autopilot were the old owner's choices, so they are reset."""
    owner = command.owner
    units = [unit for unit in _known(battle, command.units) if table.owners.get(unit) != owner]
    owners = {**table.owners, **dict.fromkeys(units, owner)}
    lenders = dict(table.lenders)
    for unit in units:
        lender = lenders.pop(unit, table.owners.get(unit))
        if command.lend and lender and lender != owner:
            lenders[unit] = lender
    events = tuple(Assigned(unit, owner, previous=table.owners.get(unit)) for unit in units)
    table = replace(
        _with_autopilot(table, units, on=False),
        tactics={unit: given for unit, given in table.tactics.items() if unit not in units},
        owners={unit: member for unit, member in owners.items() if member},
        orders={unit: given for unit, given in table.orders.items() if unit not in units},
        queued={unit: turn for unit, turn in table.queued.items() if unit not in units},
        refused={unit: why for unit, why in table.refused.items() if unit not in units},
        lenders=lenders,
    )
    return table, events


def _give_orders(
    battle: Battle, table: Table, units: list[str], given: SetOrders | SetSideOrders
) -> Table:
    if given.weapon:
        _check_counter_weapon(battle, units, given.weapon)
    orders = dict(table.orders)
    for unit in units:
        old = table.orders.get(unit, StandingOrders())
        orders[unit] = StandingOrders(
            reaction=given.reaction or old.reaction,
            cover=given.cover or old.cover,
            mercy=old.mercy if given.mercy is None else given.mercy,
            weapon=old.weapon if given.weapon == SAME_WEAPON else given.weapon,
        )
    return replace(table, orders=orders)


def _check_counter_weapon(battle: Battle, units: Iterable[str], name: str) -> None:
    """At least one of the units must be able to counter with the weapon."""
    carried = (weapon for unit in units for weapon in any_unit(battle, unit).machine.weapons)
    named = [weapon for weapon in carried if weapon.name == name]
    require(named, Reason.UNKNOWN_WEAPON)
    require(any(isinstance(weapon, Weapon) for weapon in named), Reason.AREA_WEAPON)


def _mask(battle: Battle, table: Table, command: Mask) -> Change:
    named = _known(battle, command.units)
    changed = [unit for unit in named if (unit in table.masked) != command.masked]
    others = [unit for unit in table.masked if unit not in changed]
    masked = (*others, *changed) if command.masked else tuple(others)
    return replace(table, masked=masked), tuple(Masked(unit, command.masked) for unit in changed)
