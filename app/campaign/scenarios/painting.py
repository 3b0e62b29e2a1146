"""Edits to a draft's map."""

from collections.abc import Iterable
from dataclasses import replace

from app.campaign.scenarios.draft import Draft
from app.campaign.scenarios.pieces import moved
from app.rules.board import STEPS, Board, Cell, Terrain


def blank(width: int, height: int, terrain: Terrain) -> Board:
    return Board((terrain * width,) * height)


def painted(draft: Draft, cells: Iterable[Cell], terrain: Terrain) -> Draft:
    rows = [list(row) for row in draft.board.rows]
    for x, y in cells:
        if (x, y) in draft.board:
            rows[y][x] = terrain
    return replace(draft, board=Board(tuple(map("".join, rows))))


def rectangle(corner: Cell, opposite: Cell) -> list[Cell]:
    (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


def region(board: Board, start: Cell) -> set[Cell]:
    """The cells of one terrain that are joined to `start` by their sides."""
    terrain = board.terrain(start)
    found, edge = {start}, [start]
    while edge:
        x, y = edge.pop()
        for dx, dy in STEPS.values():
            cell = x + dx, y + dy
            if cell not in found and cell in board and board.terrain(cell) is terrain:
                found.add(cell)
                edge.append(cell)
    return found


def resized(draft: Draft, width: int, height: int, terrain: Terrain) -> Draft:
    """From the top left corner. A unit that would be cut off is brought back to the edge."""
    rows = [row[:width].ljust(width, terrain) for row in draft.board.rows[:height]]
    rows += [terrain * width] * (height - len(rows))
    draft = replace(draft, board=Board(tuple(rows)))
    for piece in draft.pieces:
        if not all(cell in draft.board for cell in draft.cells_of(piece)):
            draft = moved(draft, [piece], (0, 0))
    return draft
