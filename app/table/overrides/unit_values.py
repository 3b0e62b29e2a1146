"""Setting a unit's HP, EN, MP, place, mode, facing or side."""

from dataclasses import replace
from functools import partial

from app.formats.amounts import apply_amount
from app.formats.overrides import Adjust
from app.rules.battle import Battle
from app.rules.board import Cell
from app.rules.damage import with_hp
from app.rules.morale import MOST_MP
from app.rules.placing import fallback_place, last_place, nearest_free_place
from app.rules.refusals import Reason, require
from app.rules.ships import may_be_aboard, throw_passengers_clear
from app.rules.units import DESTROYED_AT, Status, Unit
from app.table.overrides.events import (
    Adjusted,
    ModeSet,
    OverrideOutcome,
    Placed,
    SideSet,
    Turned,
    override_outcome,
)
from app.table.overrides.influences import exchange_side_influences
from app.table.overrides.lookup import any_unit, for_each, obstacles_for, with_unit


def adjust(battle: Battle, command: Adjust) -> OverrideOutcome:
    """Applies one field at a time, so that a ship and its passengers may be named in any order."""
    result = OverrideOutcome(battle)
    for given, change in (
        (command.side, _set_side),
        (command.mode, _set_mode),
        (command.facing, _set_facing),
        (command.hp, _set_hp),
        (command.en, _set_en),
        (command.mp, _set_mp),
    ):
        if given is not None:
            result = result.then(
                for_each(result.battle, command.units, partial(change, command=command))
            )
    if command.at is not None:
        result = result.then(_set_places(result.battle, command))
    # Units whose old place is free go first, so that no other is put there.
    battle = result.battle
    in_turn = sorted(battle.units, key=lambda unit: not _own_place_is_free(battle, unit))
    return result.then(for_each(battle, in_turn, ensure_placed))


def ensure_placed(battle: Battle, unit: Unit) -> OverrideOutcome:
    """Places a unit that an override left with no place, or aboard a ship that cannot hold it."""
    if unit.at is not None or unit.gone or unit.status is Status.DESTROYED:
        return OverrideOutcome(battle)
    if unit.aboard is not None and may_be_aboard(unit, battle.units[unit.aboard]):
        return OverrideOutcome(battle)
    return _put(battle, unit, nearest_free_place(battle, unit, fallback_place(battle, unit)))


def _own_place_is_free(battle: Battle, unit_id: str) -> bool:
    unit = battle.units[unit_id]
    return unit.last_at is not None and battle.is_free(unit.square_at(unit.last_at))


def _set_hp(battle: Battle, unit: Unit, command: Adjust) -> OverrideOutcome:
    least = DESTROYED_AT + 1 if unit.id in battle.hidden else min(DESTROYED_AT, unit.hp)
    changed = with_hp(unit, apply_amount(command.hp, unit.hp, least, unit.machine.hp))
    if changed.hp == unit.hp:
        return OverrideOutcome(battle)
    if changed.hp <= DESTROYED_AT:
        changed = replace(changed, aboard=None, gone=None, last_at=last_place(battle, unit))
    status = None if changed.status is unit.status else changed.status
    result = override_outcome(
        with_unit(battle, changed), Adjusted(unit.id, "hp", unit.hp, changed.hp, status)
    )
    return result.then(throw_passengers_clear(battle, result.battle))


def _set_en(battle: Battle, unit: Unit, command: Adjust) -> OverrideOutcome:
    en = apply_amount(command.en, unit.en, 0, unit.machine.en)
    if en == unit.en:
        return OverrideOutcome(battle)
    return override_outcome(
        with_unit(battle, replace(unit, en=en)), Adjusted(unit.id, "en", unit.en, en)
    )


def _set_mp(battle: Battle, unit: Unit, command: Adjust) -> OverrideOutcome:
    if unit.mp is None or (mp := apply_amount(command.mp, unit.mp, 0, MOST_MP)) == unit.mp:
        return OverrideOutcome(battle)
    return override_outcome(
        with_unit(battle, replace(unit, mp=mp)), Adjusted(unit.id, "mp", unit.mp, mp)
    )


def _set_mode(battle: Battle, unit: Unit, command: Adjust) -> OverrideOutcome:
    if command.mode in (None, unit.mode):
        return OverrideOutcome(battle)
    unit = replace(unit, mode=command.mode or unit.mode)
    return override_outcome(with_unit(battle, unit), ModeSet(unit.id, unit.mode))


def _set_facing(battle: Battle, unit: Unit, command: Adjust) -> OverrideOutcome:
    if command.facing in (None, unit.facing):
        return OverrideOutcome(battle)
    unit = replace(unit, facing=command.facing or unit.facing)
    return override_outcome(with_unit(battle, unit), Turned(unit.id, unit.facing))


def _set_side(battle: Battle, unit: Unit, command: Adjust) -> OverrideOutcome:
    """A ship's passengers change sides with it."""
    side, result = command.side or unit.side, OverrideOutcome(battle)
    aboard = [other for other in battle.everyone.values() if other.aboard == unit.id]
    for each in (unit, *aboard):
        if each.side != side:
            result = result.then(override_outcome(result.battle, SideSet(each.id, side)))
            result = result.then(exchange_side_influences(result.battle, replace(each, side=side)))
    return result


def _set_places(battle: Battle, command: Adjust) -> OverrideOutcome:
    """Destroyed units are skipped, so that a whole selection can be placed."""
    units = [unit for unit in command.units if any_unit(battle, unit).hp > DESTROYED_AT]
    require(units, Reason.DESTROYED)
    return for_each(battle, units, partial(_set_place, command=command))


def _set_place(battle: Battle, unit: Unit, command: Adjust) -> OverrideOutcome:
    """A single unit goes exactly there, even if unsuited; several take the nearest free places."""
    assert command.at
    square = unit.square_at(command.at)
    if len(set(command.units)) > 1:
        require(command.at in battle.board, Reason.BLOCKED)
        obstacles = obstacles_for(battle, hidden=unit.id in battle.hidden)
        return _put(battle, unit, nearest_free_place(obstacles, unit, command.at))
    require(battle.board.fits(square), Reason.BLOCKED)
    require(unit.id in battle.hidden or battle.is_free(square, apart_from=unit.id), Reason.OCCUPIED)
    return _put(battle, unit, command.at)


def _put(battle: Battle, unit: Unit, at: Cell) -> OverrideOutcome:
    if at == unit.at:
        return OverrideOutcome(battle)
    placed = replace(unit, at=at, aboard=None, gone=None, last_at=None)
    return override_outcome(with_unit(battle, placed), Placed(unit.id, at))
