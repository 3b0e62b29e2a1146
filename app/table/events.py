"""What happened at the table, logged among the battle's own events."""

from dataclasses import dataclass
from typing import Literal

from app.rules.events import Event


@dataclass(frozen=True, slots=True)
class Assigned:
    unit: str
    owner: str | None
    kind: Literal["assigned"] = "assigned"


@dataclass(frozen=True, slots=True)
class PlayedByGm:
    unit: str
    kind: Literal["played_by_gm"] = "played_by_gm"


@dataclass(frozen=True, slots=True)
class TimedOut:
    unit: str
    kind: Literal["timed_out"] = "timed_out"


@dataclass(frozen=True, slots=True)
class TimeLimitSet:
    seconds: int | None
    kind: Literal["time_limit"] = "time_limit"


AnyEvent = Event | Assigned | PlayedByGm | TimedOut | TimeLimitSet
