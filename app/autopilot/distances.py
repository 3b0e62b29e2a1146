"""How far each position is from the nearest of many squares, whatever lies between."""

from collections.abc import Iterable

from app.rules.board import Board, Square


def steps_to_reach(board: Board, span: int, goals: Iterable[tuple[Square, int]]) -> list[list[int]]:
    """By row and column, the steps until a machine has some square within that square's reach.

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
