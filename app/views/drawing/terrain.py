"""The map as shapes to paint."""

from functools import lru_cache

from app.rules.board import Board, Terrain
from app.views.drawing.outlines import outline

_RADII = {Terrain.SPACE: 8, Terrain.SKY: 12, Terrain.WATER: 12, Terrain.BLOCKED: 7}


@lru_cache(maxsize=32)
def terrain_shapes(board: Board) -> dict[str, str]:
    """An outline for each terrain that lies on the ground, by its name."""
    # The map is carried one cell past its edge, so that no shore is drawn along the frame.
    rows = [f"{row[0]}{row}{row[-1]}" for row in (board.rows[0], *board.rows, board.rows[-1])]
    cells = [((x - 1, y - 1), sign) for y, row in enumerate(rows) for x, sign in enumerate(row)]
    shapes = {
        terrain.name.lower(): outline([cell for cell, sign in cells if sign == terrain], radius)
        for terrain, radius in _RADII.items()
    }
    return {name: shape for name, shape in shapes.items() if shape}
