"""The events of overrides. They are stored, so a field may only be added."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from app.rules.battle import Battle
from app.rules.board import Cell, CustomTerrain, Direction, Terrain
from app.rules.events import Event, Outcome
from app.rules.feats import Influence
from app.rules.labels import Labels
from app.rules.units import Departure, Mode, Status

Figure = Literal["hp", "en", "mp"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Ruling:
    """The base of the events whose lines say who caused them."""

    triggered: bool = False  # by a mission's trigger, and not by the GM


@dataclass(frozen=True, slots=True)
class Adjusted(Ruling):
    unit: str
    figure: Figure
    before: int
    after: int
    new_status: Status | None = None
    kind: Literal["adjusted"] = "adjusted"


@dataclass(frozen=True, slots=True)
class Placed(Ruling):
    unit: str
    at: Cell
    kind: Literal["placed"] = "placed"


@dataclass(frozen=True, slots=True)
class ModeSet(Ruling):
    unit: str
    mode: Mode
    kind: Literal["mode_set"] = "mode_set"


@dataclass(frozen=True, slots=True)
class SideSet(Ruling):
    unit: str
    side: str
    kind: Literal["side_set"] = "side_set"


@dataclass(frozen=True, slots=True)
class TurnSet(Ruling):
    unit: str
    finished: bool
    kind: Literal["turn_set"] = "turn_set"


@dataclass(frozen=True, slots=True)
class Reordered(Ruling):
    unit: str
    place: int  # from 1
    kind: Literal["reordered"] = "reordered"


@dataclass(frozen=True, slots=True)
class Added(Ruling):
    unit: str
    kind: Literal["added"] = "added"


@dataclass(frozen=True, slots=True)
class Discarded(Ruling):
    unit: str
    kind: Literal["discarded"] = "discarded"


@dataclass(frozen=True, slots=True)
class Departed(Ruling):
    unit: str
    how: Departure
    kind: Literal["departed"] = "departed"


@dataclass(frozen=True, slots=True)
class Refitted(Ruling):
    unit: str
    kind: Literal["refitted"] = "refitted"
    fresh: bool = False  # it has another machine


@dataclass(frozen=True, slots=True)
class Painted(Ruling):
    cells: tuple[Cell, ...]
    terrain: Terrain
    kind: Literal["painted"] = "painted"
    custom: CustomTerrain | None = None  # of which `terrain` is the base


@dataclass(frozen=True, slots=True)
class Turned(Ruling):
    unit: str
    facing: Direction
    kind: Literal["turned"] = "turned"


@dataclass(frozen=True, slots=True)
class ExtraTurnGiven(Ruling):
    unit: str
    kind: Literal["extra_turn"] = "extra_turn"


@dataclass(frozen=True, slots=True)
class Said:
    unit: str | None
    text: str
    name: str | None = None
    texts: Labels = ()
    labels: Labels = ()
    kind: Literal["said"] = "said"


@dataclass(frozen=True, slots=True)
class ZoneChanged(Ruling):
    """A modifier was put on some cells, or lifted from them."""

    cells: tuple[Cell, ...]
    influence: Influence
    imposed: bool
    kind: Literal["zone_modifier"] = "zone_modifier"


@dataclass(frozen=True, slots=True)
class Imposed(Ruling):
    units: tuple[str, ...]
    influence: Influence
    kind: Literal["imposed"] = "imposed"


@dataclass(frozen=True, slots=True)
class Lifted(Ruling):
    units: tuple[str, ...]
    influence: Influence
    kind: Literal["lifted"] = "lifted"


@dataclass(frozen=True, slots=True)
class LiftedFromSide(Ruling):
    """Lifted from a side none of whose units had it. GM only: the side may still be secret."""

    side: str
    influence: Influence
    kind: Literal["lifted_from_side"] = "lifted_from_side"


@dataclass(frozen=True, slots=True)
class AttackCancelled:
    units: tuple[str, ...]  # the attackers, who keep their turns
    kind: Literal["attack_cancelled"] = "attack_cancelled"


@dataclass(frozen=True, slots=True)
class AnswerVoided:
    unit: str
    kind: Literal["answer_voided"] = "answer_voided"


@dataclass(frozen=True, slots=True)
class AttackSettled:
    kind: Literal["attack_settled"] = "attack_settled"


OverrideEvent = (
    Adjusted
    | Placed
    | ModeSet
    | SideSet
    | TurnSet
    | Reordered
    | Added
    | Discarded
    | Departed
    | Refitted
    | Painted
    | Turned
    | ExtraTurnGiven
    | Said
    | ZoneChanged
    | Imposed
    | Lifted
    | LiftedFromSide
    | AttackCancelled
    | AnswerVoided
    | AttackSettled
)


class OverrideOutcome(NamedTuple):
    """An `Outcome` that may hold an override's events too."""

    battle: Battle
    events: tuple[Event | OverrideEvent, ...] = ()

    def then(self, later: "OverrideOutcome | Outcome") -> "OverrideOutcome":
        return OverrideOutcome(later.battle, (*self.events, *later.events))


def override_outcome(battle: Battle, *events: Event | OverrideEvent) -> OverrideOutcome:
    return OverrideOutcome(battle, events)
