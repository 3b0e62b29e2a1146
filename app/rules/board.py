"""Cells, terrain and distance (rules 2.1 to 2.3)."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from string import ascii_letters
from typing import NamedTuple

from app.rules.feats import Influence, Modifier
from app.rules.labels import Labels
from app.rules.refusals import Reason, require

Cell = tuple[int, int]


class Terrain(StrEnum):
    SPACE = "*"
    SKY = "^"
    GROUND = "."
    WATER = "~"
    BLOCKED = "#"


@dataclass(frozen=True, slots=True)
class CustomTerrain:
    """A terrain that the GM defines, such as a forest. Its base decides the environment."""

    name: str
    base: Terrain
    labels: Labels = ()
    look: str | None = None
    move_cost: int = 1
    modifiers: tuple[Modifier, ...] = ()


@dataclass(frozen=True, slots=True)
class ZoneInfluence:
    """The GM's modifiers on some cells. They count for any unit that covers one of them."""

    cells: tuple[Cell, ...]
    influence: Influence


class Direction(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"


STEPS = {
    Direction.NORTH: (0, -1),
    Direction.EAST: (1, 0),
    Direction.SOUTH: (0, 1),
    Direction.WEST: (-1, 0),
}


class Square(NamedTuple):
    """The cells that a machine covers: its top-left cell and the length of its side."""

    x: int
    y: int
    span: int = 1

    @property
    def cells(self) -> list[Cell]:
        """Row by row from the top left."""
        if self.span == 1:
            return [(self.x, self.y)]
        offsets = range(self.span)
        return [(self.x + dx, self.y + dy) for dy in offsets for dx in offsets]

    def distance(self, other: "Square") -> int:
        """From nearest cell to nearest cell; 0 when they overlap."""
        x, y, span = self
        other_x, other_y, other_span = other
        if span == other_span == 1:
            return abs(x - other_x) + abs(y - other_y)
        across = max(0, other_x - x - span + 1, x - other_x - other_span + 1)
        down = max(0, other_y - y - span + 1, y - other_y - other_span + 1)
        return across + down

    def distances(self, corners: Iterable[Cell], span: int) -> list[int]:
        """The distance to a square of that span at each corner."""
        if self.span == span == 1:
            x, y, _ = self
            return [abs(x - other_x) + abs(y - other_y) for other_x, other_y in corners]
        return [self.distance(Square(*corner, span)) for corner in corners]


@dataclass(frozen=True)
class Board:
    """Each sign in `rows` is a `Terrain`, or else a letter that `terrains` defines."""

    rows: tuple[str, ...]
    terrains: Mapping[str, CustomTerrain] = field(default_factory=dict, hash=False)
    influences: tuple[ZoneInfluence, ...] = field(default=(), hash=False)

    @cached_property
    def bases(self) -> dict[str, Terrain]:
        """The base terrain of every sign that the map may hold."""
        custom = {sign: terrain.base for sign, terrain in self.terrains.items()}
        return {terrain.value: terrain for terrain in Terrain} | custom

    @cached_property
    def signs(self) -> frozenset[str]:
        """The signs that are on the map."""
        return frozenset("".join(self.rows))

    @cached_property
    def has_modifiers(self) -> bool:
        return bool(self.influences) or any(each.modifiers for each in self.terrains.values())

    @cached_property
    def _influenced_cells(self) -> list[frozenset[Cell]]:
        return [frozenset(each.cells) for each in self.influences]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[1] < len(self.rows) and 0 <= cell[0] < len(self.rows[0])

    def terrain(self, cell: Cell) -> Terrain:
        """A cell off the board counts as blocked."""
        x, y = cell
        rows = self.rows
        inside = 0 <= y < len(rows) and 0 <= x < len(rows[0])
        return self.bases[rows[y][x]] if inside else Terrain.BLOCKED

    def custom_terrain(self, cell: Cell) -> CustomTerrain | None:
        return self.terrains.get(self.rows[cell[1]][cell[0]]) if cell in self else None

    def influences_over(self, cells: list[Cell]) -> list[Influence]:
        pairs = zip(self.influences, self._influenced_cells, strict=True)
        return [each.influence for each, area in pairs if not area.isdisjoint(cells)]

    def painted(self, cells: Iterable[Cell], terrain: Terrain | CustomTerrain) -> "Board":
        """Cells off the map are ignored. A terrain that is new to the map is given a letter."""
        terrains = self.terrains
        sign = terrain.value if isinstance(terrain, Terrain) else self._letter_for(terrain)
        if isinstance(terrain, CustomTerrain):
            terrains = {**terrains, sign: terrain}
        rows = [list(row) for row in self.rows]
        for x, y in filter(self.__contains__, cells):
            rows[y][x] = sign
        return replace(self, rows=tuple(map("".join, rows)), terrains=terrains)

    def _letter_for(self, terrain: CustomTerrain) -> str:
        own = [sign for sign, defined in self.terrains.items() if defined == terrain]
        unused = [sign for sign in ascii_letters if sign not in self.signs]
        require(own or unused, Reason.TOO_MANY_TERRAINS, most=len(ascii_letters))
        # A trigger may yet paint with a letter that is defined, so those are taken last.
        return (own or sorted(unused, key=self.terrains.__contains__))[0]

    def under(self, corner: Cell, span: int) -> str:
        """The terrain characters of the cells that a machine covers there, row by row."""
        x, y = corner
        if span == 1:
            return self.rows[y][x]
        return "".join(row[x : x + span] for row in self.rows[y : y + span])

    def fits(self, square: Square) -> bool:
        return all(self.terrain(cell) is not Terrain.BLOCKED for cell in square.cells)

    def around(self, square: Square, nearest: int, furthest: int) -> Iterator[Cell]:
        """The board's cells whose distance from `square` lies between the two, inclusive."""
        left, top, span = square
        right, bottom, width = left + span - 1, top + span - 1, self.width
        for y in range(max(0, top - furthest), min(self.height, bottom + furthest + 1)):
            down = max(0, top - y, y - bottom)
            least, most = nearest - down, furthest - down
            for x in range(max(0, left - most), min(width, right + most + 1)):
                if least <= 0 or x <= left - least or x >= right + least:
                    yield x, y
