"""Turning a ship's picture to the way that it faces."""

from app.rules.board import Direction
from app.rules.machines import Machine, Size

_DEGREES = {Direction.EAST: 0, Direction.SOUTH: 90, Direction.WEST: 180, Direction.NORTH: 270}

# The silhouettes that are seen from above, and which way each is drawn. The rest stay upright.
_DRAWN_FACING = {
    "ship": Direction.WEST,
    "cruiser": Direction.WEST,
    "bomber": Direction.NORTH,
    "flyer": Direction.NORTH,
    "remote": Direction.SOUTH,
}


def rotation(machine: Machine, silhouette: str | None, facing: Direction = Direction.EAST) -> int:
    """In degrees, clockwise. With no silhouette it is for an uploaded picture, which faces east."""
    drawn = Direction.EAST if silhouette is None else _DRAWN_FACING.get(silhouette)
    if machine.size is not Size.SHIP or drawn is None:
        return 0
    return (_DEGREES[facing] - _DEGREES[drawn]) % 360
