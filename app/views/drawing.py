"""SVG for the pages: outlines, terrain and QR codes."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache

from markupsafe import Markup

from app.rules.board import Board, Cell, Terrain

CELL = 54  # SVG units

Corner = tuple[int, int]

_RADII = {Terrain.SPACE: 8, Terrain.SKY: 12, Terrain.WATER: 12, Terrain.BLOCKED: 7}


def outline(cells: Collection[Cell], radius: int) -> str:
    return "".join(_rounded(loop, radius) for loop in _loops(set(cells)))


def _loops(cells: set[Cell]) -> Iterator[list[Corner]]:
    """Each closed run of edges, clockwise round the cells, as the corners where it turns."""
    exits: defaultdict[Corner, list[Corner]] = defaultdict(list)
    for x, y in sorted(cells):
        sides = (
            ((x, y - 1), (x, y), (1, 0)),
            ((x + 1, y), (x + 1, y), (0, 1)),
            ((x, y + 1), (x + 1, y + 1), (-1, 0)),
            ((x - 1, y), (x, y + 1), (0, -1)),
        )
        for neighbour, corner, heading in sides:
            if neighbour not in cells:
                exits[corner].append(heading)
    for start in sorted(exits):
        if exits[start]:
            yield list(_follow(start, exits))


def _follow(start: Corner, exits: dict[Corner, list[Corner]]) -> Iterator[Corner]:
    (x, y), heading = start, (0, 0)
    while exits[x, y]:
        # Turning right first keeps apart two cells that touch only at a corner.
        right = -heading[1], heading[0]
        onward = right if right in exits[x, y] else exits[x, y][0]
        exits[x, y].remove(onward)
        if onward != heading:
            yield x, y
        x, y, heading = x + onward[0], y + onward[1], onward


def _rounded(loop: list[Corner], radius: int) -> str:
    def towards(corner: Corner, other: Corner) -> str:
        x, y = (a * CELL + radius * ((b > a) - (b < a)) for a, b in zip(corner, other, strict=True))
        return f"{x},{y}"

    turns = zip([loop[-1], *loop[:-1]], loop, [*loop[1:], loop[0]], strict=True)
    curves = (
        f"{towards(corner, before)}Q{towards(corner, corner)} {towards(corner, after)}"
        for before, corner, after in turns
    )
    return f"M{'L'.join(curves)}Z"


@lru_cache(maxsize=32)
def terrain_shapes(board: Board) -> dict[str, str]:
    """An outline for each terrain that lies on the ground, by its name."""
    # The map is extended one cell past its edge, so that no shore is drawn along the frame.
    rows = [f"{row[0]}{row}{row[-1]}" for row in (board.rows[0], *board.rows, board.rows[-1])]
    cells = [((x - 1, y - 1), sign) for y, row in enumerate(rows) for x, sign in enumerate(row)]
    shapes = {
        terrain.name.lower(): outline(
            [cell for cell, sign in cells if board.bases[sign] is terrain], radius
        )
        for terrain, radius in _RADII.items()
    }
    return {name: shape for name, shape in shapes.items() if shape}


@lru_cache(maxsize=256)
def qr_code(link: str) -> Markup:
    """Dark on light, with a margin: WeChat's scanner reads nothing else reliably."""
    import segno

    try:
        code = segno.make_qr(link, error="m")
    except segno.DataOverflowError:
        return Markup()
    return Markup(code.svg_inline(omitsize=True, border=3, dark="#0a0f16", light="#fff"))
