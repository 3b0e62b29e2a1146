"""What happened, as codes with figures.

Events are stored, and each holds every figure that its line in the log shows, so that a change to
the rules cannot alter an old line.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from app.rules.accuracy import Verdict
from app.rules.battle import Battle, Reaction, Strike
from app.rules.blows import Blow
from app.rules.board import Cell
from app.rules.dice import Pool, Roll
from app.rules.feats import Feat
from app.rules.labels import Labels
from app.rules.terms import Terms
from app.rules.units import Mode, Status


@dataclass(frozen=True, slots=True)
class Shot:
    d20: Roll
    verdict: Verdict
    dice: Roll | None = None  # none on a miss, in a super strike, or if another shot holds them
    dice_total: int = 0
    pool: Pool | None = None  # the damage dice after any steps, if this shot has any


@dataclass(frozen=True, slots=True)
class RolledBlow:
    blow: Blow
    shots: tuple[Shot, ...]
    hits: int
    dice_total: int
    damage: int
    inflicted: int  # the HP that it took: less than `damage` where mercy stopped it


@dataclass(frozen=True, slots=True)
class Harm:
    unit: str
    before: int
    after: int
    status: Status
    was_wreck: bool = False


@dataclass(frozen=True, slots=True)
class MpChange:
    unit: str
    before: int
    after: int
    terms: Terms


@dataclass(frozen=True, slots=True)
class EnPaid:
    unit: str
    before: int
    after: int
    terms: Terms = ()  # the modifiers of the cost
    ammo_left: int | None = None  # of a weapon that has ammo


@dataclass(frozen=True, slots=True)
class RoundChange:
    unit: str
    figure: Literal["hp", "en"]
    before: int
    after: int
    terms: Terms

    @property
    def gained(self) -> bool:
        return self.after > self.before


@dataclass(frozen=True, slots=True)
class InitiativeRolled:
    rolls: tuple[Roll, ...]
    order: tuple[str, ...]
    kind: Literal["initiative"] = "initiative"


@dataclass(frozen=True, slots=True)
class RoundBegan:
    round: int
    kind: Literal["round"] = "round"


@dataclass(frozen=True, slots=True)
class RoundChanges:
    """The HP and EN that units gained or lost as a round began."""

    changes: tuple[RoundChange, ...]
    kind: Literal["per_round"] = "per_round"


@dataclass(frozen=True, slots=True)
class Moved:
    unit: str
    path: tuple[Cell, ...]
    new_mode: Mode | None
    terms: Terms = ()  # the modifiers of its move
    dived: bool = False
    kind: Literal["moved"] = "moved"


@dataclass(frozen=True, slots=True)
class ActionUsed:
    unit: str
    feat: Feat
    en: EnPaid
    kind: Literal["action_used"] = "action_used"
    uses_left: int | None = None


@dataclass(frozen=True, slots=True)
class InfluenceEnded:
    name: str
    labels: Labels
    units: tuple[str, ...]
    kind: Literal["influence_ended"] = "influence_ended"


@dataclass(frozen=True, slots=True)
class Delayed:
    unit: str
    after: str
    kind: Literal["delayed"] = "delayed"


@dataclass(frozen=True, slots=True)
class TurnEnded:
    unit: str
    kind: Literal["turn_ended"] = "turn_ended"


@dataclass(frozen=True, slots=True)
class TurnLost:
    unit: str
    mp: int
    kind: Literal["turn_lost"] = "turn_lost"


@dataclass(frozen=True, slots=True)
class Joined:
    strike: Strike
    target: str
    kind: Literal["joined"] = "joined"


@dataclass(frozen=True, slots=True)
class JointCancelled:
    unit: str
    kind: Literal["joint_cancelled"] = "joint_cancelled"


@dataclass(frozen=True, slots=True)
class Declared:
    strikes: tuple[Strike, ...]
    targets: tuple[str, ...]
    kind: Literal["declared"] = "declared"


@dataclass(frozen=True, slots=True)
class Reacted:
    unit: str
    reaction: Reaction
    kind: Literal["reacted"] = "reacted"


@dataclass(frozen=True, slots=True)
class Covered:
    unit: str
    target: str
    shield: bool
    kind: Literal["covered"] = "covered"


@dataclass(frozen=True, slots=True)
class Declined:
    unit: str
    kind: Literal["declined"] = "declined"


@dataclass(frozen=True, slots=True)
class AttackRolled:
    blows: tuple[RolledBlow, ...]
    en: tuple[EnPaid, ...]
    harm: tuple[Harm, ...]
    mp: tuple[MpChange, ...]
    counter: bool
    kind: Literal["attack"] = "attack"


@dataclass(frozen=True, slots=True)
class CounterDropped:
    unit: str
    kind: Literal["counter_dropped"] = "counter_dropped"


@dataclass(frozen=True, slots=True)
class AreaFired:
    unit: str
    weapon: str
    cells: tuple[Cell, ...]
    damage: int
    en: EnPaid
    harm: tuple[Harm, ...]
    kind: Literal["area_attack"] = "area_attack"
    mp: tuple[MpChange, ...] = ()


@dataclass(frozen=True, slots=True)
class Docked:
    unit: str
    ship: str
    kind: Literal["docked"] = "docked"


@dataclass(frozen=True, slots=True)
class Launched:
    unit: str
    ship: str
    at: Cell
    kind: Literal["launched"] = "launched"


@dataclass(frozen=True, slots=True)
class ThrownClear:
    unit: str
    ship: str
    at: Cell | None  # none when it fits nowhere and is lost with the ship
    kind: Literal["thrown_clear"] = "thrown_clear"


@dataclass(frozen=True, slots=True)
class Arrived:
    unit: str
    at: Cell
    kind: Literal["arrived"] = "arrived"


@dataclass(frozen=True, slots=True)
class Finished:
    winner: str | None  # none for a draw
    captured: tuple[str, ...]
    kind: Literal["finished"] = "finished"


Event = (
    InitiativeRolled
    | RoundBegan
    | RoundChanges
    | Moved
    | ActionUsed
    | InfluenceEnded
    | Delayed
    | TurnEnded
    | TurnLost
    | Joined
    | JointCancelled
    | Declared
    | Reacted
    | Covered
    | Declined
    | AttackRolled
    | CounterDropped
    | AreaFired
    | Docked
    | Launched
    | ThrownClear
    | Arrived
    | Finished
)


class Outcome(NamedTuple):
    battle: Battle
    events: tuple[Event, ...] = ()

    def then(self, later: "Outcome") -> "Outcome":
        return Outcome(later.battle, self.events + later.events)


def outcome(battle: Battle, *events: Event) -> Outcome:
    return Outcome(battle, events)
