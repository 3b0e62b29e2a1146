"""Turning a ship's picture to the way that it faces."""

from app.rules.board import Direction
from app.rules.machines import Machine, Size
from app.views.drawing import CELL

_DEGREES = {Direction.EAST: 0, Direction.SOUTH: 90, Direction.WEST: 180, Direction.NORTH: 270}

# The silhouettes that are seen from above, and which way each is drawn. The rest stay upright.
_DRAWN_FACING = {
    "ship": Direction.WEST,
    "cruiser": Direction.WEST,
    "bomber": Direction.NORTH,
    "flyer": Direction.NORTH,
    "remote": Direction.SOUTH,
}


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
