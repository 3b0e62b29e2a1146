"""What a plan draws on the board."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from app.rules.area import aims, area_of
from app.rules.battle import Battle
from app.rules.board import STEPS, Board, Cell
from app.rules.modifiers import wielded
from app.rules.movement import routes
from app.rules.refusals import refusal_of
from app.rules.targeting import check_usable
from app.rules.units import Mode, Unit
from app.rules.weapons import AreaWeapon, Shape, Weapon


@dataclass(frozen=True, slots=True)
class Marks:
    selected: str | None = None
    tiles: Collection[Cell] = ()  # cells that the machine could cover after moving
    stops: Collection[Cell] = ()  # where its top-left cell could be
    vantages: Collection[Cell] = ()  # stops from which a target could be attacked
    path: Sequence[Cell] = ()
    in_range: Collection[Cell] = ()
    area: Collection[Cell] = ()
    targetable: Sequence[str] = ()
    targets: Sequence[str] = ()
    # For each target, the lowest and highest chance to hit it, over the reactions that it has.
    chances: Mapping[str, tuple[float, float]] = field(default_factory=dict)


def tiles_under(unit: Unit, stops: Iterable[Cell]) -> list[Cell]:
    return sorted({cell for stop in stops for cell in unit.square_at(stop).cells})


def reach_of(battle: Battle, unit: Unit) -> Marks:
    """How far a unit could move and strike on a fresh turn."""
    if unit.at is None or not unit.active or unit.id in battle.hidden:
        return Marks(selected=unit.id)
    board = battle.board
    stops = {stop for mode in Mode for stop in routes(battle, unit, mode)} - {unit.at}
    weapons = (wielded(unit, weapon) for weapon in unit.machine.weapons)
    usable = [weapon for weapon in weapons if not refusal_of(check_usable, board, unit, weapon)]
    threat: set[Cell] = set()
    aimed = [weapon for weapon in usable if isinstance(weapon, Weapon)]
    if aimed and stops:
        furthest = max(weapon.range[1] for weapon in aimed)
        threat |= _within(board, tiles_under(unit, {*stops, unit.at}), furthest)
    for weapon in aimed:
        threat.update(board.around(unit.square, *weapon.range))
    for area in (weapon for weapon in usable if isinstance(weapon, AreaWeapon)):
        if area.shape is Shape.BLAST:
            threat |= _within(board, board.around(unit.square, *area.range), area.reach)
        else:
            threat.update(cell for aim in aims(board, unit, area) for cell in area_of(battle, aim))
    return Marks(selected=unit.id, tiles=tiles_under(unit, stops), in_range=threat)


def _within(board: Board, cells: Iterable[Cell], distance: int) -> set[Cell]:
    reached = set(cells)
    edge = set(reached)
    for _ in range(distance):
        beside = {(x + dx, y + dy) for x, y in edge for dx, dy in STEPS.values()}
        edge = {cell for cell in beside - reached if cell in board}
        reached |= edge
    return reached
