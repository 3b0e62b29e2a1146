"""What a plan draws on the board."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, product

from app.rules.area import aims, area_of
from app.rules.battle import Battle
from app.rules.board import STEPS, Board, Cell, Square
from app.rules.modifiers import modified_weapon
from app.rules.movement import Path, routes
from app.rules.refusals import refusal_of
from app.rules.targeting import check_usable
from app.rules.units import Mode, Unit
from app.rules.weapons import AreaWeapon, Shape, Weapon

MOST_TILES = 2000  # Past that, their outline is drawn instead.
MOST_PATHS_SENT = 400  # With more stops than that, a page waits for the server to draw a move.


@dataclass(frozen=True, slots=True)
class Marks:
    selected: str | None = None
    tiles: Collection[Cell] = ()  # cells that the machine could cover after moving
    stops: Collection[Cell] = ()  # where its top-left cell could be
    vantages: Collection[Cell] = ()  # stops from which a target could be attacked
    path: Sequence[Cell] = ()
    moves: Mapping[Cell, Path] = field(default_factory=dict)  # what a tap on each cell would plan
    in_range: Collection[Cell] = ()
    area: Collection[Cell] = ()
    targetable: Sequence[str] = ()
    targets: Sequence[str] = ()
    # For each target, the lowest and highest chance to hit it, over the reactions that it has.
    chances: Mapping[str, tuple[float, float]] = field(default_factory=dict)

    @property
    def vast(self) -> bool:
        return len(self.tiles) > MOST_TILES


def tiles_under(unit: Unit, stops: Iterable[Cell]) -> list[Cell]:
    offsets = unit.square_at((0, 0)).cells
    return sorted({(x + dx, y + dy) for x, y in stops for dx, dy in offsets})


def stops_by_tap(unit: Unit, stops: Collection[Cell]) -> dict[Cell, Cell]:
    """Where a tap on each cell goes. A big machine takes the nearest stop that covers the cell."""
    offsets = sorted(unit.square_at((0, 0)).cells, key=_from_corner)
    found: dict[Cell, Cell] = {}
    for _, equally_near in groupby(offsets, _from_corner):
        for (x, y), (dx, dy) in product(stops, equally_near):
            found.setdefault((x + dx, y + dy), (x, y))
    return found


def _from_corner(offset: Cell) -> int:
    return Square(0, 0).distance(Square(*offset))


def moves_by_tap(unit: Unit, paths: Mapping[Cell, Path]) -> dict[Cell, Path]:
    """Sent ahead, so that a page can draw a move before the server has heard of the tap."""
    if len(paths) > MOST_PATHS_SENT:
        return {}
    stops = stops_by_tap(unit, paths)
    return {cell: paths[stop] for cell, stop in stops.items() if cell != unit.at}


def reach_of(battle: Battle, unit: Unit) -> Marks:
    """How far a unit could move and strike on a fresh turn."""
    if unit.at is None or not unit.active or unit.id in battle.hidden:
        return Marks(selected=unit.id)
    board = battle.board
    stops = {stop for mode in Mode for stop in routes(battle, unit, mode)} - {unit.at}
    weapons = (modified_weapon(board, unit, weapon) for weapon in unit.machine.weapons)
    usable = [weapon for weapon in weapons if not refusal_of(check_usable, board, unit, weapon)]
    tiles = tiles_under(unit, stops)
    spreading: defaultdict[int, list[Iterable[Cell]]] = defaultdict(list)
    aimed = [weapon for weapon in usable if isinstance(weapon, Weapon)]
    if aimed and stops:
        spreading[max(weapon.range[1] for weapon in aimed)] += tiles, unit.square.cells
    spreading[0] += (board.around(unit.square, *weapon.range) for weapon in aimed)
    for area in (weapon for weapon in usable if isinstance(weapon, AreaWeapon)):
        if area.shape is Shape.BLAST:
            spreading[area.reach].append(board.around(unit.square, *area.range))
        else:
            spreading[0].append(_swept(battle, unit, area))
    return Marks(selected=unit.id, tiles=tiles, in_range=_spread(board, spreading))


def _swept(battle: Battle, unit: Unit, weapon: AreaWeapon) -> Iterator[Cell]:
    for aim in aims(battle.board, unit, weapon):
        yield from area_of(battle, aim)


def _spread(board: Board, by_distance: Mapping[int, list[Iterable[Cell]]]) -> set[Cell]:
    """Grows each group of cells by its distance, largest first, so no cell is visited twice."""
    reached: set[Cell] = set()
    edge: set[Cell] = set()
    for distance in range(max(by_distance), -1, -1):
        if len(reached) == board.width * board.height:
            break
        beside = {(x + dx, y + dy) for x, y in edge for dx, dy in STEPS.values()}
        edge = {cell for cell in beside - reached if cell in board}
        edge |= set().union(*by_distance.get(distance, ())) - reached
        reached |= edge
    return reached
