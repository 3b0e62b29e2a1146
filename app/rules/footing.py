"""How well a machine is suited to the terrain that it is on (rules 2.3, 2.4)."""

from enum import StrEnum

from app.rules.board import Board, Cell, CustomTerrain, Square, Terrain
from app.rules.machines import Environment, Machine
from app.rules.units import Mode, Unit

HALF_MOVE_PENALTY = 2
SWIMMING_MOVE = 1


class Footing(StrEnum):
    """From best to worst."""

    FULL = "full"
    HALF = "half"
    SWIMMING = "swimming"
    STRANDED = "stranded"
    HELPLESS = "helpless"

    @property
    def rank(self) -> int:
        return _RANKS[self]

    @property
    def may_move(self) -> bool:
        return self in (Footing.FULL, Footing.HALF, Footing.SWIMMING)

    @property
    def may_fight(self) -> bool:
        return self in (Footing.FULL, Footing.HALF, Footing.STRANDED)


_RANKS = {footing: rank for rank, footing in enumerate(Footing)}


def environment(terrain: Terrain, mode: Mode) -> Environment:
    if terrain is Terrain.SPACE:
        return Environment.SPACE
    if terrain is Terrain.SKY or mode is Mode.FLY:
        return Environment.AIR
    if terrain is Terrain.WATER:
        return Environment.SURFACE if mode is Mode.FLOAT else Environment.UNDERWATER
    return Environment.GROUND


def is_above(terrain: CustomTerrain, mode: Mode) -> bool:
    """Whether a unit in this mode feels neither the terrain's move cost nor its modifiers."""
    return mode is Mode.FLY and terrain.base in (Terrain.GROUND, Terrain.WATER)


def environment_of(board: Board, unit: Unit) -> Environment:
    return environment(board.terrain(unit.corner), unit.mode)


def dives(board: Board, unit: Unit, to: Cell, mode: Mode) -> bool:
    """Whether the move takes the unit under the water."""
    before, after = environment_of(board, unit), environment(board.terrain(to), mode)
    return after is Environment.UNDERWATER and before is not after


def footing_in(machine: Machine, where: Environment) -> Footing:
    if where in machine.suited:
        return Footing.FULL
    if where in machine.half_suited:
        return Footing.HALF
    dives = Environment.UNDERWATER in machine.suited + machine.half_suited
    if where is Environment.SURFACE and dives:
        return Footing.SWIMMING
    return Footing.STRANDED if where is Environment.GROUND else Footing.HELPLESS


def footing_at(board: Board, machine: Machine, at: Cell, mode: Mode) -> Footing:
    if machine.span == 1:
        return footing_in(machine, environment(board.terrain(at), mode))
    terrains = {board.terrain(cell) for cell in Square(*at, machine.span).cells}
    footings = (footing_in(machine, environment(terrain, mode)) for terrain in terrains)
    return max(footings, key=_RANKS.__getitem__)


def footing_of(board: Board, unit: Unit) -> Footing:
    return footing_at(board, unit.machine, unit.corner, unit.mode)


def best_mode(board: Board, machine: Machine, at: Cell, preferred: Mode = Mode.WALK) -> Mode:
    """The preferred mode, unless another gives the machine a better footing."""
    return min((preferred, *Mode), key=lambda mode: footing_at(board, machine, at, mode).rank)


def allowance(machine: Machine, footing: Footing) -> int:
    """The most that a path may cost if it crosses a cell with this footing."""
    match footing:
        case Footing.FULL:
            return machine.move
        case Footing.HALF:
            return min(machine.move, max(1, machine.move - HALF_MOVE_PENALTY))
        case Footing.SWIMMING:
            return min(machine.move, SWIMMING_MOVE)
        case _:
            return 0


def mobility(board: Board, unit: Unit) -> int:
    full = footing_of(board, unit) is Footing.FULL
    return unit.machine.mobility if full else unit.machine.mobility // 2
