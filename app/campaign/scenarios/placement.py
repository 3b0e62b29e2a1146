"""Finds free places on the map for a machine, preferring terrain that suits it."""

from collections.abc import Iterator
from itertools import chain

from app.rules.board import Board, Cell, Square, Terrain
from app.rules.footing import Footing, environment, footing_at, footing_in
from app.rules.machines import Machine
from app.rules.units import Mode

_SUITED = (Footing.FULL, Footing.HALF)


def suits(board: Board, machine: Machine, at: Cell, mode: Mode) -> bool:
    return footing_at(board, machine, at, mode) in _SUITED


def free_places(
    board: Board, machine: Machine, near: Cell, taken: set[Cell], *, prefer_full: bool = False
) -> Iterator[Cell]:
    """Yields suitable places, nearest first, and then the rest. Each is added to `taken`.

    With `prefer_full`, fully suitable places come before half-suitable ones.
    """
    best = _places_with((Footing.FULL,), board, machine, near) if prefer_full else ()
    for at in chain(best, _places_with(_SUITED, board, machine, near), _outwards(board, near)):
        square = Square(*at, machine.span)
        if taken.isdisjoint(square.cells) and board.fits(square):
            taken.update(square.cells)
            yield at


def _places_with(
    footings: tuple[Footing, ...], board: Board, machine: Machine, near: Cell
) -> Iterator[Cell]:
    terrains = {board.bases[sign] for sign in board.signs} - {Terrain.BLOCKED}
    environments = {environment(terrain, mode) for terrain in terrains for mode in Mode}
    if any(footing_in(machine, where) in footings for where in environments):
        for at in _outwards(board, near):
            if any(footing_at(board, machine, at, mode) in footings for mode in Mode):
                yield at


def _outwards(board: Board, centre: Cell) -> Iterator[Cell]:
    x, y = centre
    for distance in range(board.width + board.height):
        for across in sorted(range(-distance, distance + 1), key=abs):
            down = distance - abs(across)
            ends = dict.fromkeys([(x + across, y - down), (x + across, y + down)])
            yield from (cell for cell in ends if cell in board)
