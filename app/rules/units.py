"""A pilot in a machine, and the state that it is in (rules 5.12)."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from app.rules.board import Cell, Direction, Square
from app.rules.feats import Feat, Influence
from app.rules.machines import Machine, Size
from app.rules.pilots import Pilot
from app.rules.read_only import read_only
from app.rules.weapons import AreaWeapon, Weapon

DESTROYED_AT = -100

Tally = tuple[tuple[str, int], ...]  # counts by name. Unlike a dict, it can be hashed


_QUARTER_TURNS = {Direction.EAST: 0, Direction.SOUTH: 1, Direction.WEST: 2, Direction.NORTH: 3}


class Mode(StrEnum):
    WALK = "walk"
    FLOAT = "float"
    FLY = "fly"


class Status(StrEnum):
    ACTIVE = "active"
    DOCKED = "docked"
    DISABLED = "disabled"
    DESTROYED = "destroyed"
    RETREATED = "retreated"
    SURRENDERED = "surrendered"


class Departure(StrEnum):
    """How the GM has let a unit leave the battle."""

    RETREATED = "retreated"
    SURRENDERED = "surrendered"


@dataclass(frozen=True, slots=True)
class Turn:
    """What a unit has done so far this round."""

    moved: bool = False
    launched: bool = False
    delayed: bool = False
    finished: bool = False
    used: tuple[str, ...] = ()  # special actions
    extra: int = 0  # further turns that the GM has given it, which follow this one


FRESH_TURN = Turn()


@read_only
class Unit:
    id: str
    side: str
    machine: Machine
    pilot: Pilot
    at: Cell | None
    hp: int
    en: int
    mp: int | None
    mode: Mode = Mode.WALK
    aboard: str | None = None
    initiative: int = 0
    turn: Turn = FRESH_TURN
    turns_lost_running: int = 0
    feats: tuple[Feat, ...] = ()  # the pilot's feats and machine's abilities that are defined
    influences: tuple[Influence, ...] = ()
    gone: Departure | None = None
    last_at: Cell | None = None  # where it was destroyed or left the battle, until it is back
    facing: Direction = Direction.EAST
    counters_made: int = 0  # in this round
    ammo_spent: Tally = ()  # by weapon, since it last docked
    uses_spent: Tally = ()  # by special action

    @property
    def status(self) -> Status:
        if self.gone:
            return Status(self.gone)
        if self.hp <= DESTROYED_AT:
            return Status.DESTROYED
        if self.hp <= 0:
            return Status.DISABLED
        return Status.ACTIVE if self.aboard is None else Status.DOCKED

    @property
    def active(self) -> bool:
        return self.status is Status.ACTIVE

    @property
    def wreck(self) -> bool:
        return self.status is Status.DISABLED

    @property
    def in_action(self) -> bool:
        return self.hp > 0 and not self.gone

    @property
    def corner(self) -> Cell:
        """`at`, for a unit that must be on the board."""
        if self.at is None:
            raise ValueError(f"{self.id} is not on the board")
        return self.at

    @property
    def square(self) -> Square:
        return self.square_at(self.corner)

    def square_at(self, cell: Cell) -> Square:
        return Square(*cell, self.machine.span)

    @property
    def cells(self) -> list[Cell]:
        return [self.corner] if self.machine.size is Size.NORMAL else self.square.cells

    @property
    def weak_points(self) -> tuple[Cell, ...]:
        """Their offsets within the hull. A sheet is written facing east, and turns clockwise."""
        points, last = self.machine.weak_points, self.machine.span - 1
        for _ in range(_QUARTER_TURNS[self.facing]):
            points = tuple((last - y, x) for x, y in points)
        return points

    def ammo_left(self, weapon: Weapon | AreaWeapon) -> int | None:
        return _left(weapon.ammo, self.ammo_spent, weapon.name)

    def uses_left(self, feat: Feat) -> int | None:
        return _left(feat.action.uses if feat.action else None, self.uses_spent, feat.name)

    @property
    def ammo_by_weapon(self) -> dict[str, int]:
        """What is left, for each weapon that has ammo."""
        limited = (weapon for weapon in self.machine.weapons if weapon.ammo)
        return {weapon.name: self.ammo_left(weapon) or 0 for weapon in limited}

    @property
    def uses_by_action(self) -> dict[str, int]:
        """What is left, for each special action that has a number of uses."""
        limited = (feat for feat in self.feats if feat.action and feat.action.uses)
        return {feat.name: self.uses_left(feat) or 0 for feat in limited}

    def distance(self, other: "Unit") -> int:
        if self.machine.size is other.machine.size is Size.NORMAL:
            (x, y), (other_x, other_y) = self.corner, other.corner
            return abs(x - other_x) + abs(y - other_y)
        return self.square.distance(other.square)


def _left(limit: int | None, spent: Tally, name: str) -> int | None:
    return None if limit is None else max(0, limit - dict(spent).get(name, 0))


def one_more(tally: Tally, name: str) -> Tally:
    counts = dict(tally)
    return tuple((counts | {name: counts.get(name, 0) + 1}).items())


def feats_of(machine: Machine, pilot: Pilot, defined: Mapping[str, Feat]) -> tuple[Feat, ...]:
    names = dict.fromkeys((*pilot.feats, *machine.abilities))
    return tuple(defined[name] for name in names if name in defined)
