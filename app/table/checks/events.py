"""What came of a call. These are stored, so a field is only ever added."""

from dataclasses import dataclass
from typing import Literal

from app.rules.dice import Roll
from app.rules.pilots import Attribute


@dataclass(frozen=True, slots=True)
class Called:
    call: int
    units: tuple[str, ...]
    attributes: tuple[Attribute, ...]
    contest: bool
    dc: int | None
    secret: bool
    reason: str
    kind: Literal["called"] = "called"


@dataclass(frozen=True, slots=True)
class Checked:
    call: int
    unit: str
    attribute: Attribute
    roll: Roll
    score: int | None
    total: int | None
    success: bool | None  # none in a contest
    again: bool = False  # after a tie
    kind: Literal["checked"] = "checked"


@dataclass(frozen=True, slots=True)
class ContestWon:
    call: int
    unit: str
    target: str
    kind: Literal["contest_won"] = "contest_won"


@dataclass(frozen=True, slots=True)
class CallWithdrawn:
    call: int
    units: tuple[str, ...]  # those that had not rolled
    kind: Literal["call_withdrawn"] = "call_withdrawn"


CheckEvent = Called | Checked | ContestWon | CallWithdrawn
