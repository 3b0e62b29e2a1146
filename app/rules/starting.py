"""Where a unit may start a battle. A battle file and the scenario editor both ask here."""

from enum import StrEnum, auto

from app.rules.battle import Battle
from app.rules.board import Board
from app.rules.machines import Size
from app.rules.units import Unit


class Misplaced(StrEnum):
    OFF_THE_MAP = auto()
    BLOCKED = auto()
    NO_SHIP = auto()
    ENEMY_SHIP = auto()
    SHIP_ABOARD = auto()
    WRECK_ABOARD = auto()
    SHIP_HIDDEN = auto()


def misplaced_on(board: Board, unit: Unit) -> Misplaced | None:
    if not all(cell in board for cell in unit.square.cells):
        return Misplaced.OFF_THE_MAP
    return None if board.fits(unit.square) else Misplaced.BLOCKED


def misplaced_aboard(battle: Battle, unit: Unit) -> Misplaced | None:
    ship = battle.units.get(unit.aboard or "") or battle.hidden.get(unit.aboard or "")
    if unit.machine.size is Size.SHIP:
        return Misplaced.SHIP_ABOARD
    if ship is None or ship.machine.size is not Size.SHIP:
        return Misplaced.NO_SHIP
    if ship.side != unit.side:
        return Misplaced.ENEMY_SHIP
    if not (ship.in_action and unit.in_action):
        return Misplaced.WRECK_ABOARD
    return Misplaced.SHIP_HIDDEN if ship.id in battle.hidden and unit.id in battle.units else None
