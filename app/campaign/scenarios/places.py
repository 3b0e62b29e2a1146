"""Finding a machine somewhere to stand, and a mode that suits it there."""

from collections.abc import Iterator
from itertools import chain

from app.rules.board import Board, Cell, Square, Terrain
from app.rules.footing import Footing, environment, footing_at, footing_in
from app.rules.machines import Machine
from app.rules.units import Mode

_SUITED = (Footing.FULL, Footing.HALF)


def suits(board: Board, machine: Machine, at: Cell, mode: Mode) -> bool:
    return footing_at(board, machine, at, mode) in _SUITED


def free_places(board: Board, machine: Machine, near: Cell, taken: set[Cell]) -> Iterator[Cell]:
    """Nearest first, and those that suit it before any other. Each is added to `taken`."""
    suitable = (
        at
        for at in (_outwards(board, near) if _suited_anywhere(board, machine) else ())
        if any(suits(board, machine, at, mode) for mode in Mode)
    )
    for at in chain(suitable, _outwards(board, near)):
        square = Square(*at, machine.span)
        if taken.isdisjoint(square.cells) and board.fits(square):
            taken.update(square.cells)
            yield at


def _suited_anywhere(board: Board, machine: Machine) -> bool:
    terrains = {Terrain(sign) for sign in set("".join(board.rows))} - {Terrain.BLOCKED}
    environments = {environment(terrain, mode) for terrain in terrains for mode in Mode}
    return any(footing_in(machine, where) in _SUITED for where in environments)


def _outwards(board: Board, centre: Cell) -> Iterator[Cell]:
    x, y = centre
    for distance in range(board.width + board.height):
        for across in sorted(range(-distance, distance + 1), key=abs):
            down = distance - abs(across)
            ends = dict.fromkeys([(x + across, y - down), (x + across, y + down)])
            yield from (cell for cell in ends if cell in board)
