"""Where a caption can stand beside a unit without seeming to be about another."""

from collections.abc import Iterable

from app.rules.board import STEPS, Board, Cell, Direction, Square
from app.views.units import UnitView

_PREFERRED = (Direction.NORTH, Direction.SOUTH, Direction.WEST, Direction.EAST)


def clear_side(unit: UnitView, board: Board, units: Iterable[UnitView]) -> Direction:
    """The first that is on the map and has nobody on it, or else any that is on the map."""
    taken = {cell for other in units for cell in _cells(other)}
    own = _cells(unit)
    beside = {
        side: {(x + STEPS[side][0], y + STEPS[side][1]) for x, y in own} - own
        for side in _PREFERRED
    }
    return min(
        _PREFERRED,
        key=lambda side: (
            not all(cell in board for cell in beside[side]),
            not taken.isdisjoint(beside[side]),
        ),
    )


def _cells(unit: UnitView) -> set[Cell]:
    return set(Square(*unit.at, unit.machine.span).cells) if unit.at else set()
