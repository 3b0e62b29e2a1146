"""Where a unit could be when it acts."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from heapq import nsmallest
from typing import NamedTuple

from app.autopilot.distances import steps_to_reach
from app.autopilot.fighters import Fighter
from app.autopilot.situation import Situation
from app.autopilot.tactics import Stance
from app.rules.board import Board, Cell, Square, Terrain
from app.rules.commands import Move
from app.rules.footing import Footing, environment, footing_in
from app.rules.machines import Machine
from app.rules.movement import routes
from app.rules.units import Mode, Unit

MOST_PLACES = 1000  # in one mode. On open ground, a move of 21 has fewer.


class Ground(NamedTuple):
    """Cells that are alike to stand on, with the unit as it would be on any one of them."""

    me: Fighter
    cells: list[Cell]

    def square(self, cell: Cell) -> Square:
        return Square(*cell, self.me.square.span)


class Position(NamedTuple):
    cell: Cell
    mode: Mode

    def moves(self, unit: Unit) -> tuple[Move, ...]:
        """What takes the unit there, which is nothing if it is there already."""
        if self == (unit.at, unit.mode):
            return ()
        return (Move(unit.id, self.cell, None if self.mode is unit.mode else self.mode),)


def on_the_spot(me: Fighter) -> list[Ground]:
    return [Ground(me, [me.unit.corner])]


def grounds(situation: Situation) -> list[Ground]:
    """Its own cell comes first."""
    battle, me = situation.battle, situation.me
    unit, board, span = me.unit, battle.board, me.square.span
    found = on_the_spot(me)
    if unit.turn.moved or situation.stance is Stance.HOLD or not me.form.footing.may_move:
        return found

    for mode in useful_modes(board, unit.machine, unit.mode):
        alike = {board.under(unit.corner, span): found[0].cells} if mode is unit.mode else {}
        for cell in _worth_weighing(situation, routes(battle, unit, mode)):
            terrain = board.under(cell, span)
            if terrain not in alike:
                there = situation.reckoner.imagine(replace(unit, at=cell, mode=mode))
                alike[terrain] = []
                found.append(Ground(there, alike[terrain]))
            alike[terrain].append(cell)
    return found


def _worth_weighing(situation: Situation, stops: Collection[Cell]) -> Collection[Cell]:
    """Of too many, those that are nearest to a unit, and as many again from all over."""
    if len(stops) <= MOST_PLACES:
        return stops
    units = [(each.square, 0) for each in (situation.me, *situation.others)]
    steps = steps_to_reach(situation.battle.board, situation.me.square.span, units)
    half = MOST_PLACES // 2
    nearest = nsmallest(half, stops, key=lambda stop: steps[stop[1]][stop[0]])
    furthest_first = list(stops)[::-1]
    return dict.fromkeys([*nearest, *furthest_first[:: len(stops) // half + 1]])


def beside(others: list[Fighter], within: list[Ground]) -> list[Ground]:
    """Only the cells that touch one of these units."""

    def touching(ground: Ground) -> list[Cell]:
        squares = map(ground.square, ground.cells)
        return [at[:2] for at in squares if any(at.distance(each.square) == 1 for each in others)]

    return [Ground(ground.me, cells) for ground in within if (cells := touching(ground))]


def safest(situation: Situation, within: list[Ground]) -> Position:
    """It stays where it is unless another place is better."""
    here = situation.me.unit.at, situation.me.unit.mode

    def merit(ground: Ground, cell: Cell) -> tuple[float, bool]:
        shelter = situation.shelter(ground.square(cell), ground.me.form.footing)
        return shelter, (cell, ground.me.unit.mode) == here

    ground, cell = max(
        ((ground, cell) for ground in within for cell in ground.cells), key=lambda at: merit(*at)
    )
    return Position(cell, ground.me.unit.mode)


def useful_modes(board: Board, machine: Machine, mode: Mode) -> list[Mode]:
    """Its own, and any other that would let it fight in a different environment on this board."""

    def helps(other: Mode, terrain: Terrain) -> bool:
        there = environment(terrain, other)
        fit = footing_in(machine, there) in (Footing.FULL, Footing.HALF)
        return fit and there is not environment(terrain, mode)

    others = (other for other in Mode if other is not mode)
    return [mode, *(other for other in others if any(helps(other, on) for on in _terrains(board)))]


@lru_cache(maxsize=16)
def _terrains(board: Board) -> list[Terrain]:
    signs = set("".join(board.rows)) - {Terrain.BLOCKED.value}
    return [terrain for terrain in Terrain if terrain in signs]
