"""The table's events, which are logged among the battle's own."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from app.formats.stances import Stance
from app.rules.events import Event
from app.rules.refusals import Reason
from app.table.checks import CheckEvent
from app.table.missions.events import MissionEvent
from app.table.overrides.events import OverrideEvent, Ruling
from app.table.table import Pace


@dataclass(frozen=True, slots=True)
class Assigned:
    unit: str
    owner: str | None
    kind: Literal["assigned"] = "assigned"
    previous: str | None = None  # the owner before


@dataclass(frozen=True, slots=True)
class PlayedByGm:
    unit: str
    kind: Literal["played_by_gm"] = "played_by_gm"


@dataclass(frozen=True, slots=True)
class TimedOut:
    unit: str
    kind: Literal["timed_out"] = "timed_out"
    autopilot: bool = False  # a deadline by post had passed, and not a live battle's time limit


@dataclass(frozen=True, slots=True)
class PaceSet:
    pace: Pace
    deadline: int | None
    kind: Literal["pace"] = "pace"


class QueueOutcome(StrEnum):
    AS_PLANNED = "as_planned"
    PURSUED = "pursued"
    AUTOPILOT = "autopilot"


@dataclass(frozen=True, slots=True)
class QueuePlayed:
    unit: str
    outcome: QueueOutcome = QueueOutcome.AS_PLANNED
    kind: Literal["queue_played"] = "queue_played"


@dataclass(frozen=True, slots=True)
class QueueRefused:
    unit: str
    reason: Reason
    figures: tuple[tuple[str, int], ...] = ()  # the refusal's
    kind: Literal["queue_refused"] = "queue_refused"


@dataclass(frozen=True, slots=True)
class TimeLimitSet:
    seconds: int | None
    kind: Literal["time_limit"] = "time_limit"


@dataclass(frozen=True, slots=True)
class Masked(Ruling):
    unit: str
    masked: bool
    kind: Literal["masked"] = "masked"


@dataclass(frozen=True, slots=True)
class Paused:
    paused: bool
    kind: Literal["paused"] = "paused"


@dataclass(frozen=True, slots=True)
class Undone:
    since: int  # the first step that was taken back
    unseen: bool = False  # it changed only hidden units
    kind: Literal["undone"] = "undone"


@dataclass(frozen=True, slots=True)
class Redone:
    undo: int  # the step of the undo that it reverses
    unseen: bool = False  # it changed only hidden units
    kind: Literal["redone"] = "redone"


@dataclass(frozen=True, slots=True)
class AutopilotSwitched:
    units: tuple[str, ...]
    on: bool
    kind: Literal["autopilot"] = "autopilot"


@dataclass(frozen=True, slots=True)
class StanceTaken:
    units: tuple[str, ...]
    stance: Stance
    ward: str | None
    kind: Literal["stance"] = "stance"
    zone: str | None = None
    target: str | None = None


@dataclass(frozen=True, slots=True)
class AutopilotHeld:
    held: bool
    kind: Literal["autopilot_held"] = "autopilot_held"


AutopilotEvent = AutopilotSwitched | StanceTaken | AutopilotHeld
TableEvent = (
    Assigned
    | PlayedByGm
    | TimedOut
    | TimeLimitSet
    | PaceSet
    | QueuePlayed
    | QueueRefused
    | Masked
    | Paused
    | Undone
    | Redone
    | AutopilotEvent
)
AnyEvent = Event | OverrideEvent | MissionEvent | TableEvent | CheckEvent
