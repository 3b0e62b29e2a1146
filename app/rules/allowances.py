"""How long a path may be that passes through each position (rules 2.4, 4.2)."""

from dataclasses import replace
from functools import lru_cache

from app.rules.board import Board, Cell, Square, Terrain
from app.rules.footing import allowance, environment, footing_in
from app.rules.machines import Environment, Machine, Size
from app.rules.modifiers import move_of
from app.rules.units import Mode, Unit

_BARE = Machine("", hp=1, en=0, attack=0, defense=1, mobility=0, move=0, suited=(), weapons=())
_MOST_KEPT = 2048  # positions of one map, for one kind of machine


class Allowances(dict[Cell, int]):
    """By a machine's top-left cell, each worked out when it is first asked for."""

    def __init__(self, board: Board, machine: Machine, mode: Mode) -> None:
        self._board, self._span = board, machine.span
        self._onward: dict[tuple[Cell, int], list[Cell]] = {}
        self._grids: dict[int, list[bytes]] = {}
        self._on = {
            terrain: allowance(machine, footing_in(machine, environment(terrain, mode)))
            for terrain in Terrain
        } | {Terrain.BLOCKED: 0}

    def __missing__(self, corner: Cell) -> int:
        cells = Square(*corner, self._span).cells
        least = min(self._on[self._board.terrain(cell)] for cell in cells)
        if len(self) < _MOST_KEPT:
            self[corner] = least
        return least

    def limits_from(self, start: Cell) -> list[int]:
        """Each allowance that a path from there could meet, longest first."""
        (x, y), most = start, self[start]
        across = slice(max(0, x - most), x + most + self._span)
        down = slice(max(0, y - most), y + most + self._span)
        signs = "".join([row[across] for row in self._board.rows[down]])
        met = {
            limit for terrain, limit in self._on.items() if 0 < limit < most and terrain in signs
        }
        return [most, *sorted(met, reverse=True)]

    def onward(self, corner: Cell, limit: int) -> list[Cell]:
        """The positions one step away that a path of this length may pass through."""
        cells = self._onward.get((corner, limit))
        if cells is None:
            (x, y), passable = corner, self._passable(limit)
            around = (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)
            cells = [cell for cell in around if passable[cell[1]][cell[0]]]
            if len(self._onward) < _MOST_KEPT:
                self._onward[corner, limit] = cells
        return cells

    def _passable(self, limit: int) -> list[bytes]:
        """By row and column, whether a path of this length may pass through a position.

        One more row and column, which -1 finds too, are closed: a search needs no other edge.
        """
        if limit not in self._grids:
            span, board = self._span, self._board
            signs = {terrain.value for terrain, most in self._on.items() if most >= limit}
            rows = [bytes(sign in signs for sign in row) + bytes(span) for row in board.rows]
            rows += span * [bytes(board.width + span)]
            offsets = Square(0, 0, span).cells
            self._grids[limit] = [
                bytes(map(all, zip(*(rows[y + dy][dx:] for dx, dy in offsets), strict=False)))
                for y in range(board.height + 1)
            ]
        return self._grids[limit]


def allowances(board: Board, unit: Unit, mode: Mode) -> Allowances:
    machine = unit.machine
    return _shared(board, machine.size, move_of(unit), machine.suited, machine.half_suited, mode)


@lru_cache(maxsize=64)
def _shared(
    board: Board,
    size: Size,
    move: int,
    suited: tuple[Environment, ...],
    half_suited: tuple[Environment, ...],
    mode: Mode,
) -> Allowances:
    """Machines that move alike share one, which spares every search but the first the terrain."""
    mover = replace(_BARE, size=size, move=move, suited=suited, half_suited=half_suited)
    return Allowances(board, mover, mode)
