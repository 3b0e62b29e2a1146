"""Repainting the map."""

from dataclasses import replace

from app.rules.battle import Battle
from app.rules.board import Board, Terrain
from app.rules.refusals import Reason, require
from app.table.overrides.commands import Paint
from app.table.overrides.events import Painted, Ruling, ruling


def paint(battle: Battle, command: Paint) -> Ruling:
    """A wall goes up around whoever stands in its way."""
    board = battle.board
    require(all(cell in board for cell in command.cells), Reason.BLOCKED)
    cells = {cell for cell in command.cells if board.terrain(cell) is not command.terrain}
    if cells and command.terrain is Terrain.BLOCKED:
        cells -= {cell for unit in battle.on_board for cell in unit.square.cells}
        require(cells, Reason.OCCUPIED)
    if not cells:
        return Ruling(battle)
    rows = tuple(
        "".join(command.terrain if (x, y) in cells else sign for x, sign in enumerate(row))
        for y, row in enumerate(board.rows)
    )
    painted = Painted(tuple(sorted(cells)), command.terrain)
    return ruling(replace(battle, board=Board(rows)), painted)
