"""What the rules leave for the GM to decide (rules 2.5, 3.5)."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from app.rules.battle import Battle
from app.rules.board import Board
from app.rules.footing import Footing, environment, footing_in, footing_of
from app.rules.machines import Environment
from app.rules.units import Unit


class Trouble(StrEnum):
    FALLING = auto()
    SINKING = auto()
    NO_AIR = auto()
    CONFUSED_AGAIN = auto()


@dataclass(frozen=True, slots=True)
class Reminder:
    unit: str
    trouble: Trouble


def reminders(battle: Battle) -> list[Reminder]:
    return [
        Reminder(unit.id, trouble)
        for unit in battle.units.values()
        if unit.active and _may_be_in_trouble(battle.board, unit)
        for trouble in _troubles(battle.board, unit)
    ]


def _may_be_in_trouble(board: Board, unit: Unit) -> bool:
    return unit.turns_lost_running > 0 or footing_of(board, unit) is Footing.HELPLESS


def _troubles(board: Board, unit: Unit) -> Iterator[Trouble]:
    around = {environment(board.terrain(cell), unit.mode) for cell in unit.square.cells}
    hostile = {where for where in around if footing_in(unit.machine, where) is Footing.HELPLESS}
    if Environment.AIR in hostile:
        yield Trouble.FALLING
    if hostile & {Environment.SURFACE, Environment.UNDERWATER}:
        yield Trouble.SINKING
    if hostile - {Environment.AIR} and not unit.machine.life_support:
        yield Trouble.NO_AIR
    if unit.turns_lost_running >= 2:
        yield Trouble.CONFUSED_AGAIN
