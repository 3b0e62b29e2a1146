"""Checks and contests in a battle: commands, events and effects. A call's id is its step."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from app.formats.documents import Name
from app.formats.overrides import Units
from app.rules.battle import Battle
from app.rules.checks import HIGHEST_DC, Call, check_of, contest_of, rolled, withdrawn
from app.rules.dice import Dice, Roll
from app.rules.pilots import Attribute
from app.rules.refusals import Reason, require
from app.table.table import Table

MOST_OPEN_CALLS = 50


@dataclass(frozen=True, slots=True)
class CallCheck:
    units: Units
    attribute: Attribute
    dc: Annotated[int, Field(ge=1, le=HIGHEST_DC)]
    secret: bool = False
    reason: Name | None = None
    do: Literal["call_check"] = "call_check"


@dataclass(frozen=True, slots=True)
class CallContest:
    units: tuple[str, str]
    attributes: tuple[Attribute, Attribute]
    reason: Name | None = None
    do: Literal["call_contest"] = "call_contest"


@dataclass(frozen=True, slots=True)
class RollCheck:
    call: int
    unit: str
    do: Literal["roll_check"] = "roll_check"


@dataclass(frozen=True, slots=True)
class WithdrawCall:
    call: int
    do: Literal["withdraw_call"] = "withdraw_call"


CheckCommand = CallCheck | CallContest | RollCheck | WithdrawCall


@dataclass(frozen=True, slots=True)
class Called:
    call: int
    units: tuple[str, ...]
    attributes: tuple[Attribute, ...]
    contest: bool
    dc: int | None
    secret: bool
    reason: str
    kind: Literal["called"] = "called"


@dataclass(frozen=True, slots=True)
class Checked:
    call: int
    unit: str
    attribute: Attribute
    roll: Roll
    score: int | None
    total: int | None
    success: bool | None  # none in a contest
    again: bool = False  # after a tie
    kind: Literal["checked"] = "checked"


@dataclass(frozen=True, slots=True)
class ContestWon:
    call: int
    unit: str
    target: str
    kind: Literal["contest_won"] = "contest_won"


@dataclass(frozen=True, slots=True)
class CallWithdrawn:
    call: int
    units: tuple[str, ...]  # those that had not rolled
    kind: Literal["call_withdrawn"] = "call_withdrawn"


CheckEvent = Called | Checked | ContestWon | CallWithdrawn


def calls_in(battle: Battle, table: Table) -> dict[int, Call]:
    """The calls whose units are in the battle. An undo keeps a call, but may remove its unit."""
    if battle.over:
        return {}
    return {
        key: call for key, call in table.calls.items() if battle.units.keys() >= {*call.parties}
    }


def play_check_command(
    battle: Battle, table: Table, command: CheckCommand, step: int, dice: Dice
) -> tuple[Table, tuple[CheckEvent, ...]]:
    """A finished call is kept until the next check command, so that pages can show its result."""
    require(not battle.over, Reason.BATTLE_OVER)
    events: tuple[CheckEvent, ...]
    still_open = _open(table.calls)
    if isinstance(command, CallCheck | CallContest):
        if len(still_open) >= MOST_OPEN_CALLS:
            # Nobody can withdraw a call whose unit an undo removed, so drop those to make room.
            still_open = _open(calls_in(battle, table))
        require(len(still_open) < MOST_OPEN_CALLS, Reason.TOO_MANY_CALLS, most=MOST_OPEN_CALLS)
        key, call = step, _new_call(battle, command)
        attributes = tuple(attribute for _, attribute in call.asked)
        contest = call.dc is None
        events = (
            Called(key, call.parties, attributes, contest, call.dc, call.secret, call.reason),
        )
    else:
        calls, key = calls_in(battle, table), command.call
        require(key in calls, Reason.NOT_CALLED)
        if isinstance(command, RollCheck):
            require(command.unit in calls[key].parties, Reason.NOT_CALLED)
            call = rolled(calls[key], command.unit, battle.units[command.unit].pilot, dice)
            events = tuple(_rolls_since(key, calls[key], call))
        else:
            require(calls[key].awaited, Reason.NOT_CALLED)
            call, events = withdrawn(calls[key]), (CallWithdrawn(key, tuple(calls[key].awaited)),)
    return replace(table, calls={**still_open, key: call}), events


def _open(calls: Mapping[int, Call]) -> dict[int, Call]:
    return {key: call for key, call in calls.items() if call.awaited}


def _new_call(battle: Battle, command: CallCheck | CallContest) -> Call:
    for unit in command.units:
        require(unit not in battle.hidden, Reason.STILL_HIDDEN)
        require(unit in battle.units, Reason.UNKNOWN_UNIT)
    reason = command.reason or ""
    if isinstance(command, CallCheck):
        units, secret = command.units, command.secret
        return check_of(units, command.attribute, command.dc, secret=secret, reason=reason)
    first, second = zip(command.units, command.attributes, strict=True)
    return contest_of(first, second, reason)


def _rolls_since(key: int, before: Call, call: Call) -> Iterator[CheckEvent]:
    for number, made in enumerate(call.checks[len(before.checks) :]):
        unit = made.roll.unit
        success = None if call.dc is None else call.succeeded(unit)
        attribute, again = call.attribute_of(unit), number > 0
        yield Checked(key, unit, attribute, made.roll, made.score, made.total, success, again)
    if call.dc is None and not call.awaited:
        loser, winner = sorted(call.parties, key=lambda unit: bool(call.succeeded(unit)))
        yield ContestWon(key, winner, loser)
