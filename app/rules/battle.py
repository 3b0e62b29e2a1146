"""The state of a battle, including an attack that is waiting for answers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from app.rules.board import Board, Square
from app.rules.feats import Influence
from app.rules.house_rules import DEFAULT_RULES, HouseRules
from app.rules.machines import SPANS
from app.rules.read_only import read_only
from app.rules.refusals import Reason, require
from app.rules.units import Unit

_LARGEST_SPAN = max(SPANS.values())


class Reaction(StrEnum):
    COUNTER = "counter"
    SHIELD = "shield"
    EVADE = "evade"


@dataclass(frozen=True, slots=True)
class Strike:
    """One unit's part in an attack."""

    unit: str
    weapon: str
    mercy: bool = False


@dataclass(frozen=True, slots=True)
class Coverer:
    unit: str
    shield: bool = False


@dataclass(frozen=True, slots=True)
class OpenAttack:
    """An attack that is declared and not yet rolled. The mappings are keyed by target."""

    strikes: tuple[Strike, ...]
    targets: tuple[str, ...]
    reactions: Mapping[str, Reaction] = field(default_factory=dict)
    counters: Mapping[str, "OpenAttack"] = field(default_factory=dict)
    coverers: Mapping[str, Coverer] = field(default_factory=dict)
    declined: tuple[str, ...] = ()
    counter: bool = False

    @property
    def attackers(self) -> tuple[str, ...]:
        return tuple(strike.unit for strike in self.strikes)

    @property
    def joint(self) -> bool:
        """A joint attack that nobody joined counts as an ordinary attack."""
        return len(self.strikes) > 1


@dataclass(frozen=True, slots=True)
class FormerPlace:
    """Where a unit was in the order before a delay that lasts only for the round."""

    unit: str
    initiative: int
    before: str  # the unit that came next


@read_only
class Battle:
    board: Board
    units: Mapping[str, Unit]
    # Hidden units are kept apart, so that no rule can give them away by accident.
    hidden: Mapping[str, Unit] = field(default_factory=dict)
    order: tuple[str, ...] = ()
    round: int = 1
    joint: OpenAttack | None = None  # still gathering strikes
    attack: OpenAttack | None = None  # waiting for reactions and cover
    winner: str | None = None
    captured: tuple[str, ...] = ()
    side_influences: Mapping[str, tuple[Influence, ...]] = field(default_factory=dict)
    rules: HouseRules = DEFAULT_RULES
    former_places: tuple[FormerPlace, ...] = ()
    drawn: bool = False  # it has finished with no winner

    @property
    def over(self) -> bool:
        return self.drawn or self.winner is not None

    def unit(self, unit_id: str) -> Unit:
        require(unit_id in self.units, Reason.UNKNOWN_UNIT)
        return self.units[unit_id]

    def with_units(self, *changed: Unit) -> "Battle":
        return replace(self, units={**self.units, **{unit.id: unit for unit in changed}})

    def influences_on(self, side: str) -> tuple[Influence, ...]:
        """The influences that a unit gains by joining the side."""
        return self.side_influences.get(side, ())

    @property
    def everyone(self) -> Mapping[str, Unit]:
        """Every unit, including the hidden. Only for the GM: a rule must never read it."""
        return {**self.units, **self.hidden} if self.hidden else self.units

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(unit.side for unit in self.units.values()))

    @property
    def on_board(self) -> Iterator[Unit]:
        return (unit for unit in self.units.values() if unit.at is not None)

    def near(self, unit: Unit, distance: int) -> list[Unit]:
        """The other units on the board within `distance` of this one."""
        # Comparing corners is quick, and rules out most.
        (x, y), bound = unit.corner, distance + 2 * (_LARGEST_SPAN - 1)
        return [
            other
            for other in self.units.values()
            if (at := other.at) is not None
            and abs(at[0] - x) + abs(at[1] - y) <= bound
            and other.id != unit.id
            and unit.distance(other) <= distance
        ]

    def is_free(self, square: Square, apart_from: str | None = None) -> bool:
        return all(unit.id == apart_from or unit.square.distance(square) for unit in self.on_board)
