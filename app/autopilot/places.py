"""The places where a unit could stand when it acts, and their distances from other units."""

from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import replace
from functools import lru_cache
from heapq import nsmallest
from typing import NamedTuple

from app.autopilot.fighters import Fighter
from app.autopilot.situation import Situation
from app.formats.stances import Stance
from app.rules.board import Board, Cell, Square, Terrain
from app.rules.commands import Move
from app.rules.footing import Footing, environment, footing_in
from app.rules.machines import Machine
from app.rules.movement import routes
from app.rules.units import Mode, Unit

MOST_PLACES = 1000  # in one mode. On open ground, a move of 21 has fewer.
_SHELTER_PER_WORTH = 20  # A place that saves a twentieth of its worth makes up for one threat.


def steps_to_reach(board: Board, span: int, goals: Iterable[tuple[Square, int]]) -> list[list[int]]:
    """By row and column, the steps until a machine is within reach of one of the goals.

    Within reach they are 0 or fewer. Two sweeps cost the same however many squares there are.
    """
    width, height = board.width, board.height
    steps = [width * [width + height] for _ in range(height)]
    for square, reach in goals:
        overlapping = Square(square.x - span + 1, square.y - span + 1, square.span + span - 1)
        for x, y in overlapping.cells:
            if x >= 0 and y >= 0:
                steps[y][x] = min(steps[y][x], -reach)
    for rows, columns in (steps, range(width)), (steps[::-1], range(width)[::-1]):
        last_row = rows[0]
        for row in rows:
            least = width + height
            for x in columns:
                least = row[x] = min(row[x], least + 1, last_row[x] + 1)
            last_row = row
    return steps


class CellGroup(NamedTuple):
    """Cells with the same terrain and zones, and the unit as it would be on any of them."""

    me: Fighter
    cells: list[Cell]

    def square(self, cell: Cell) -> Square:
        return Square(*cell, self.me.square.span)


class Position(NamedTuple):
    cell: Cell
    mode: Mode

    def moves(self, unit: Unit) -> tuple[Move, ...]:
        """The move that takes the unit there, or none if it is there already."""
        if self == (unit.at, unit.mode):
            return ()
        return (Move(unit.id, self.cell, None if self.mode is unit.mode else self.mode),)


def current_cell(me: Fighter) -> list[CellGroup]:
    return [CellGroup(me, [me.unit.corner])]


def reachable_cells(situation: Situation) -> list[CellGroup]:
    """The cells where the unit could act this turn, grouped by terrain. Its own comes first."""
    battle, me = situation.battle, situation.me
    unit, board, span = me.unit, battle.board, me.square.span
    found = current_cell(me)
    if unit.turn.moved or situation.stance is Stance.HOLD or not me.capabilities.footing.may_move:
        return found

    def with_zones(cell: Cell, span: int) -> Hashable:
        return board.under(cell, span), *board.influences_over(Square(*cell, span).cells)

    kind_of = with_zones if board.influences else board.under
    for mode in useful_modes(board, unit.machine, unit.mode):
        alike = {kind_of(unit.corner, span): found[0].cells} if mode is unit.mode else {}
        for cell in _cells_to_consider(situation, routes(battle, unit, mode)):
            terrain = kind_of(cell, span)
            if terrain not in alike:
                there = situation.cache.hypothetical(replace(unit, at=cell, mode=mode))
                alike[terrain] = []
                found.append(CellGroup(there, alike[terrain]))
            alike[terrain].append(cell)
    return found


def _cells_to_consider(situation: Situation, stops: Collection[Cell]) -> Collection[Cell]:
    """If there are too many cells, keeps those nearest to a unit and an even sample of all."""
    if len(stops) <= MOST_PLACES:
        return stops
    units = [(each.square, 0) for each in (situation.me, *situation.others)]
    steps = steps_to_reach(situation.battle.board, situation.me.square.span, units)
    half = MOST_PLACES // 2
    nearest = nsmallest(half, stops, key=lambda stop: steps[stop[1]][stop[0]])
    furthest_first = list(stops)[::-1]
    return dict.fromkeys([*nearest, *furthest_first[:: len(stops) // half + 1]])


def only(groups: list[CellGroup], wanted: Callable[[Square], bool]) -> list[CellGroup]:
    """Only the cells on which the unit would cover a wanted square."""
    return [
        CellGroup(group.me, cells)
        for group in groups
        if (cells := [cell for cell in group.cells if wanted(group.square(cell))])
    ]


def beside(others: list[Fighter], reachable: list[CellGroup]) -> list[CellGroup]:
    """Only the cells that touch one of these units."""
    return only(reachable, lambda at: any(at.distance(each.square) == 1 for each in others))


def safest(situation: Situation, reachable: list[CellGroup]) -> Position:
    """The most sheltered place. On a tie the unit stays where it is."""
    here = situation.me.unit.at, situation.me.unit.mode
    modified = situation.battle.board.has_modifiers and len(reachable) > 1

    def rank(cell_group: CellGroup, cell: Cell) -> tuple[float, bool]:
        shelter = situation.shelter(cell_group.square(cell), cell_group.me.capabilities.footing)
        if modified:
            shelter += (
                _SHELTER_PER_WORTH * situation.place_value(cell_group.me) / situation.me.worth
            )
        return shelter, (cell, cell_group.me.unit.mode) == here

    cell_group, cell = max(
        ((cell_group, cell) for cell_group in reachable for cell in cell_group.cells),
        key=lambda at: rank(*at),
    )
    return Position(cell, cell_group.me.unit.mode)


def useful_modes(board: Board, machine: Machine, mode: Mode) -> list[Mode]:
    """Its own mode, and any other that lets it fight in a different environment on this board."""

    def helps(other: Mode, terrain: Terrain) -> bool:
        there = environment(terrain, other)
        fit = footing_in(machine, there) in (Footing.FULL, Footing.HALF)
        return fit and there is not environment(terrain, mode)

    others = (other for other in Mode if other is not mode)
    return [mode, *(other for other in others if any(helps(other, on) for on in _terrains(board)))]


@lru_cache(maxsize=16)
def _terrains(board: Board) -> list[Terrain]:
    present = {board.bases[sign] for sign in board.signs} - {Terrain.BLOCKED}
    return [terrain for terrain in Terrain if terrain in present]
