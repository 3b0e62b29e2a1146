"""Docking, launching and losing a ship (rules 8.1 to 8.4)."""

from dataclasses import replace

from app.rules.battle import Battle
from app.rules.board import Cell, Square
from app.rules.commands import Dock, Launch
from app.rules.events import Docked, Launched, Outcome, ThrownClear, outcome
from app.rules.footing import best_mode
from app.rules.machines import Size
from app.rules.morale import STARTING_MP
from app.rules.movement import check_place
from app.rules.refusals import Reason, Refusal, require
from app.rules.turns import with_turn_ended
from app.rules.units import DESTROYED_AT, Unit


def check_dock(battle: Battle, command: Dock) -> None:
    unit, ship = battle.units[command.unit], battle.unit(command.ship)
    require(unit.machine.size is not Size.SHIP, Reason.SHIPS_DO_NOT_DOCK)
    ours = ship.machine.size is Size.SHIP and ship.side == unit.side
    require(ours and ship.active, Reason.NOT_ITS_SHIP)
    require(unit.distance(ship) == 1, Reason.NOT_BESIDE_SHIP)


def dock(battle: Battle, command: Dock) -> Outcome:
    unit = battle.units[command.unit]
    unit = replace(
        with_turn_ended(unit),
        at=None,
        aboard=command.ship,
        hp=unit.machine.hp,
        en=unit.machine.en,
        ammo_spent=(),
        mp=None if unit.mp is None else STARTING_MP,
    )
    return outcome(battle.with_units(unit), Docked(unit.id, command.ship))


def may_be_aboard(unit: Unit, ship: Unit) -> bool:
    """Whether the unit can stay aboard the ship. Only an override can make this false."""
    afloat = ship.at is not None and ship.machine.size is Size.SHIP
    return (
        afloat and unit.in_action and unit.side == ship.side and unit.machine.size is not Size.SHIP
    )


def ship_of(battle: Battle, unit: Unit) -> Unit:
    if unit.aboard is None:
        raise Refusal(Reason.NOT_DOCKED)
    return battle.units[unit.aboard]


def check_launch(battle: Battle, command: Launch) -> None:
    unit = battle.units[command.unit]
    hull = ship_of(battle, unit).square
    require(unit.square_at(command.to).distance(hull) == 1, Reason.NOT_BESIDE_SHIP)
    check_place(battle, unit, command.to, command.mode or unit.mode)


def launch(battle: Battle, command: Launch) -> Outcome:
    unit = battle.units[command.unit]
    event = Launched(unit.id, ship_of(battle, unit).id, command.to)
    turn = replace(unit.turn, launched=True)
    unit = replace(unit, at=command.to, mode=command.mode or unit.mode, aboard=None, turn=turn)
    return outcome(battle.with_units(unit), event)


def throw_passengers_clear(before: Battle, battle: Battle) -> Outcome:
    """Puts out the passengers of each ship destroyed since `before`, which has its position."""
    result = Outcome(battle)
    for unit in battle.units.values():
        if unit.aboard is not None and battle.units[unit.aboard].at is None:
            result = result.then(_throw_clear(result.battle, unit, before.units[unit.aboard]))
    return result


def _throw_clear(battle: Battle, unit: Unit, ship: Unit) -> Outcome:
    at = _first_free_place(battle, unit, ship.square)
    if at is None:
        unit = replace(unit, aboard=None, hp=DESTROYED_AT, last_at=ship.at)
    else:
        mode = best_mode(battle.board, unit.machine, at, unit.mode)
        unit = replace(unit, aboard=None, at=at, mode=mode)
    return outcome(battle.with_units(unit), ThrownClear(unit.id, ship.id, at))


def _first_free_place(battle: Battle, unit: Unit, hull: Square) -> Cell | None:
    corners = Square(hull.x, hull.y, hull.span - unit.machine.span + 1).cells
    return next((cell for cell in corners if battle.is_free(unit.square_at(cell))), None)
