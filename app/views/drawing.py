"""SVG for the pages: outlines, a ship's facing and QR codes."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache

from markupsafe import Markup

from app.rules.board import Cell, Direction
from app.rules.machines import Machine, Size

CELL = 54  # SVG units

Corner = tuple[int, int]
_DEGREES = {Direction.EAST: 0, Direction.SOUTH: 90, Direction.WEST: 180, Direction.NORTH: 270}

# The silhouettes that are seen from above, and which way each is drawn. The rest stay upright.
_DRAWN_FACING = {
    "ship": Direction.WEST,
    "cruiser": Direction.WEST,
    "bomber": Direction.NORTH,
    "flyer": Direction.NORTH,
    "remote": Direction.SOUTH,
}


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
        (x, y), (to_x, to_y) = corner, other
        dx, dy = (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)
        return f"{x * CELL + dx * radius},{y * CELL + dy * radius}"

    turns = zip([loop[-1], *loop[:-1]], loop, [*loop[1:], loop[0]], strict=True)
    curves = (
        f"{towards(corner, before)}Q{towards(corner, corner)} {towards(corner, after)}"
        for before, corner, after in turns
    )
    return f"M{'L'.join(curves)}Z"


@lru_cache(maxsize=256)
def qr_code(link: str) -> Markup:
    """Dark on light, with a margin: WeChat's scanner reads nothing else reliably."""
    import segno

    try:
        code = segno.make_qr(link, error="m")
    except segno.DataOverflowError:
        return Markup()
    return Markup(code.svg_inline(omitsize=True, border=3, dark="#0a0f16", light="#fff"))


def rotation(machine: Machine, silhouette: str, facing: Direction = Direction.EAST) -> int:
    """Of a drawing, in degrees, clockwise."""
    if not _turns(machine, silhouette):
        return 0
    return (_DEGREES[facing] - _DEGREES[_DRAWN_FACING[silhouette]]) % 360


def turning(machine: Machine, silhouette: str, facing: Direction) -> str:
    """The SVG transform of a ship's token. An uploaded picture is taken to face east."""
    middle = machine.span * CELL // 2
    if not machine.picture or not _turns(machine, silhouette):
        degrees = rotation(machine, silhouette, facing)
    elif facing is Direction.WEST:
        # Half a turn would put a picture that was taken from the side upside down.
        return f"matrix(-1 0 0 1 {2 * middle} 0)"
    else:
        degrees = _DEGREES[facing]
    return f"rotate({degrees} {middle} {middle})"


def _turns(machine: Machine, silhouette: str) -> bool:
    return machine.size is Size.SHIP and silhouette in _DRAWN_FACING
