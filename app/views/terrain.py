"""The shapes that draw a map's terrain. `templates/parts/terrain-art.html` has the drawings."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

from app.rules.board import Board, Cell, CustomTerrain, Terrain
from app.views.drawing import CELL, outline

LOOKS = (
    "forest",
    "city",
    "hills",
    "road",
    "fort",
    "repair_base",
    "building",
    "cloud",
    "asteroids",
    "debris",
    "colony_floor",
)

_RADII = {Terrain.SPACE: 8, Terrain.SKY: 12, Terrain.WATER: 12, Terrain.BLOCKED: 7}
_PATCH_RADIUS = 9
_TINTS = ("#d9a441", "#c9705f", "#a586d9", "#5fb8a5", "#b5c25a", "#d983b4")


@dataclass(frozen=True, slots=True)
class Patch:
    """All the cells of one custom terrain."""

    sign: str
    terrain: CustomTerrain
    shape: str
    lettered: bool  # another has the same drawing, so it shows its initial too
    centre_lines: str  # of a road


@dataclass(frozen=True, slots=True)
class TerrainShapes:
    bases: dict[Terrain, str]  # except the ground, on which the others lie
    patches: list[Patch]


@lru_cache(maxsize=32)
def terrain_shapes(board: Board) -> TerrainShapes:
    # The map is extended one cell past its edge, so that no shore is drawn along the frame.
    rows = [f"{row[0]}{row}{row[-1]}" for row in (board.rows[0], *board.rows, board.rows[-1])]
    cells: defaultdict[str, list[Cell]] = defaultdict(list)
    for y, row in enumerate(rows, -1):
        for x, sign in enumerate(row, -1):
            cells[sign].append((x, y))
    on_base: defaultdict[Terrain, list[Cell]] = defaultdict(list)
    for sign, own in cells.items():
        if not _is_drawn_obstacle(board.terrains.get(sign)):
            on_base[board.bases[sign]] += own
    bases = {base: outline(on_base[base], _RADII[base]) for base in _RADII if base in on_base}
    return TerrainShapes(bases, list(_patches(board, cells)))


def tint_of(terrain: CustomTerrain) -> str:
    """A colour for a terrain with no drawing, the same on every map."""
    return _TINTS[crc32(terrain.name.encode()) % len(_TINTS)]


def _is_drawn_obstacle(terrain: CustomTerrain | None) -> bool:
    """Its drawing takes the place of a blocked cell's peak."""
    return terrain is not None and terrain.base is Terrain.BLOCKED and terrain.look in LOOKS


def _patches(board: Board, cells: dict[str, list[Cell]]) -> Iterator[Patch]:
    drawn = set()
    for sign, terrain in board.terrains.items():
        if own := cells.get(sign):
            on_map = [cell for cell in own if cell in board]
            lines = _centre_lines(on_map) if terrain.look == "road" else ""
            lettered = (terrain.base, terrain.look) in drawn
            yield Patch(sign, terrain, outline(own, _PATCH_RADIUS), lettered, lines)
            drawn.add((terrain.base, terrain.look))


def _centre_lines(cells: Collection[Cell]) -> str:
    """Lines from cell to cell. Where a road is wider than a cell, it has none."""
    road = set(cells)

    def joins(x: int, y: int, dx: int, dy: int) -> bool:
        beside = ({(x + i * dy, y + i * dx), (x + dx + i * dy, y + dy + i * dx)} for i in (1, -1))
        return (x + dx, y + dy) in road and not any(pair <= road for pair in beside)

    return "".join(
        f"M{x * CELL + CELL // 2},{y * CELL + CELL // 2}l{dx * CELL},{dy * CELL}"
        for x, y in cells
        for dx, dy in ((1, 0), (0, 1))
        if joins(x, y, dx, dy)
    )
