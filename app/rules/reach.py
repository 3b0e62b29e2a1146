"""Where a unit could ever get to, given any number of turns and nobody in its way."""

from functools import lru_cache
from itertools import product

from app.rules.battle import Battle
from app.rules.board import STEPS, Board, Cell, Square
from app.rules.feats import Stat
from app.rules.footing import footing_at
from app.rules.machines import Environment, Machine, Size
from app.rules.modifiers import possible_modifiers
from app.rules.units import Mode, Unit

Region = frozenset[Cell]


def region_of(battle: Battle, unit: Unit) -> Region:
    """The cells that a unit in action could cover. With a ship to carry it, that is any cell."""
    board, machine = battle.board, unit.machine
    ships = (each for each in battle.on_board if each.machine.size is Size.SHIP and each.active)
    carried = machine.size is not Size.SHIP and any(ship.side == unit.side for ship in ships)
    if unit.at is None or carried:
        return _every_cell(board.width, board.height)
    faster = (each.changes is Stat.MOVE and each.by > 0 for each in possible_modifiers(board, unit))
    regions = (
        _regions(board, machine.size, machine.suited, machine.half_suited)
        if machine.move or any(faster)
        else {}
    )
    return regions.get(unit.at) or frozenset(unit.cells)


def could_come_within(battle: Battle, unit: Unit, other: Unit, distance: int) -> bool:
    own, others = region_of(battle, unit), region_of(battle, other)
    if not own.isdisjoint(others):
        return True
    smaller, larger = sorted((own, others), key=len)
    return not larger.isdisjoint(
        _widened(smaller, distance, battle.board.width, battle.board.height)
    )


@lru_cache(maxsize=4)
def _every_cell(width: int, height: int) -> Region:
    return frozenset(product(range(width), range(height)))


@lru_cache(maxsize=16)
def _regions(
    board: Board, size: Size, suited: tuple[Environment, ...], half_suited: tuple[Environment, ...]
) -> dict[Cell, Region]:
    """For each position from which such a machine can move, the cells that it could cover."""
    mover = Machine("", 1, 0, 0, 1, 0, 1, suited, (), half_suited, size)
    by_signs: dict[str, bool] = {}

    def is_open(corner: Cell) -> bool:
        if (signs := board.under(corner, mover.span)) not in by_signs:
            footings = (footing_at(board, mover, corner, mode) for mode in Mode)
            fits = board.fits(Square(*corner, mover.span))
            by_signs[signs] = fits and any(footing.may_move for footing in footings)
        return by_signs[signs]

    corners = product(range(board.width - mover.span + 1), range(board.height - mover.span + 1))
    left, regions = set(filter(is_open, corners)), dict[Cell, Region]()
    while left:
        joined = [left.pop()]
        for x, y in joined:
            for cell in left.intersection([(x + dx, y + dy) for dx, dy in STEPS.values()]):
                left.remove(cell)
                joined.append(cell)
        cells = frozenset(cell for at in joined for cell in Square(*at, mover.span).cells)
        regions |= dict.fromkeys(joined, cells)
    return regions


@lru_cache(maxsize=16)
def _widened(region: Region, distance: int, width: int, height: int) -> Region:
    board, found, edge = _every_cell(width, height), set(region), set(region)
    for _ in range(min(distance, width + height)):
        edge = ({(x + dx, y + dy) for x, y in edge for dx, dy in STEPS.values()} & board) - found
        found |= edge
    return frozenset(found)
