"""The units and cells that a recipe most likely means. A list is empty if none fits."""

from collections.abc import Sequence
from heapq import nsmallest
from itertools import product

from app.formats.scenario import Scenario, UnitEntry
from app.rules.board import Cell, Terrain
from app.rules.reach import region_of

_EXIT_CELLS = 3


def leader(scenario: Scenario) -> list[str]:
    """The strongest enemy. A named pilot outranks any grunt."""

    def rank(piece: UnitEntry) -> tuple[bool, bool, int]:
        return scenario.pilots[piece.pilot].named, piece.masked, scenario.machines[piece.machine].hp

    ours = scenario.players_side
    enemies = [piece for piece in scenario.pieces if piece.side != ours]
    return [max(enemies, key=rank).id] if enemies else []


def hero(scenario: Scenario) -> list[str]:
    ours = _ours(scenario)
    return [max(ours, key=lambda piece: scenario.pilots[piece.pilot].named).id] if ours else []


def convoy(scenario: Scenario) -> list[str]:
    """The units on the players' side that no player flies."""
    return [piece.id for piece in _ours(scenario) if not (piece.seat or piece.owner)]


def next_wave(scenario: Scenario) -> list[str]:
    """The first wave of hidden units that no trigger brings in."""
    waiting = never_brought_in(scenario)
    return [piece.id for piece in waiting if piece.wave == waiting[0].wave]


def never_brought_in(scenario: Scenario) -> list[UnitEntry]:
    brought = scenario.mission.brought_in
    hidden = (piece for piece in scenario.pieces if piece.hidden)
    return [piece for piece in hidden if brought.isdisjoint((piece.id, piece.aboard))]


def far_edge(scenario: Scenario, pieces: Sequence[UnitEntry]) -> list[Cell]:
    """A few cells that the first of the units can reach, towards the edge furthest from it."""
    first = next((piece for piece in pieces if piece.at), None)
    x, y = first.at if first and first.at else (0, 0)
    right, bottom = scenario.board.width - 1, scenario.board.height - 1
    edges = [(x, 0, 0), (right - x, 0, right), (y, 1, 0), (bottom - y, 1, bottom)]
    _, axis, edge = max(edges, key=lambda each: each[0])
    halfway = (bottom, right)[axis] // 2
    cells = region_of(scenario.battle, scenario.unit(first)) if first else _open_cells(scenario)
    return nsmallest(
        _EXIT_CELLS, cells, key=lambda at: (abs(at[axis] - edge), abs(at[1 - axis] - halfway), at)
    )


def middle(scenario: Scenario) -> list[Cell]:
    x, y = scenario.board.width // 2, scenario.board.height // 2
    cells = _open_cells(scenario)
    return nsmallest(9, cells, key=lambda at: max(abs(at[0] - x), abs(at[1] - y)))


def _ours(scenario: Scenario) -> list[UnitEntry]:
    side = scenario.players_side
    return [piece for piece in scenario.pieces if piece.side == side]


def _open_cells(scenario: Scenario) -> list[Cell]:
    board = scenario.board
    cells = product(range(board.width), range(board.height))
    return [cell for cell in cells if board.terrain(cell) is not Terrain.BLOCKED]
