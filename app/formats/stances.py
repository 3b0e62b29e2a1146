"""How a unit plays on autopilot, and the commands that set it."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal

from app.formats.overrides import Units


class Stance(StrEnum):
    MISSION = auto()  # that of a unit that was given none
    ATTACK = auto()
    HOLD = auto()
    GUARD = auto()
    CAPTURE = auto()
    CRUEL = auto()
    GO = auto()
    HUNT = auto()


# The field that each of these stances needs beside it.
STANCE_FIELDS = {Stance.GUARD: "ward", Stance.GO: "zone", Stance.HUNT: "target"}


@dataclass(frozen=True, slots=True)
class Tactic:
    stance: Stance = Stance.ATTACK
    ward: str | None = None  # the unit that it guards
    zone: str | None = None  # where it goes
    target: str | None = None  # the unit that it hunts


def tactic_from(stance: Stance, given: object) -> Tactic:
    """Takes from a command or a unit's entry only the field that the stance needs."""
    needed = STANCE_FIELDS.get(stance)
    return Tactic(stance, **({needed: getattr(given, needed)} if needed else {}))


@dataclass(frozen=True, slots=True)
class SetAutopilot:
    units: Units
    on: bool | None = None
    stance: Stance | None = None
    ward: str | None = None
    zone: str | None = None
    target: str | None = None
    do: Literal["autopilot"] = "autopilot"


@dataclass(frozen=True, slots=True)
class SetSideAutopilot:
    side: str
    on: bool | None = None
    stance: Stance | None = None
    ward: str | None = None
    zone: str | None = None
    target: str | None = None
    do: Literal["side_autopilot"] = "side_autopilot"


@dataclass(frozen=True, slots=True)
class HoldAutopilot:
    held: bool = True
    do: Literal["hold_autopilot"] = "hold_autopilot"


AutopilotCommand = SetAutopilot | SetSideAutopilot | HoldAutopilot
