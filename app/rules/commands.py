"""The game's commands. Their `do` values and field names are part of the public API."""

from dataclasses import dataclass
from typing import Literal

from app.rules.board import Cell, Direction
from app.rules.units import Mode


@dataclass(frozen=True, slots=True)
class Move:
    unit: str
    to: Cell
    mode: Mode | None = None
    do: Literal["move"] = "move"


@dataclass(frozen=True, slots=True)
class Launch:
    unit: str
    to: Cell
    mode: Mode | None = None
    do: Literal["launch"] = "launch"


@dataclass(frozen=True, slots=True)
class Use:
    unit: str
    action: str
    do: Literal["use"] = "use"


@dataclass(frozen=True, slots=True)
class Attack:
    unit: str
    weapon: str
    targets: tuple[str, ...]
    mercy: bool = False
    joint: bool = False
    do: Literal["attack"] = "attack"


@dataclass(frozen=True, slots=True)
class Fire:
    unit: str
    do: Literal["fire"] = "fire"


@dataclass(frozen=True, slots=True)
class Cancel:
    unit: str
    do: Literal["cancel"] = "cancel"


@dataclass(frozen=True, slots=True)
class AreaAttack:
    unit: str
    weapon: str
    direction: Direction | None = None
    at: Cell | None = None
    do: Literal["area_attack"] = "area_attack"


@dataclass(frozen=True, slots=True)
class Dock:
    unit: str
    ship: str
    do: Literal["dock"] = "dock"


@dataclass(frozen=True, slots=True)
class Delay:
    unit: str
    after: str
    do: Literal["delay"] = "delay"


@dataclass(frozen=True, slots=True)
class End:
    unit: str
    do: Literal["end"] = "end"


@dataclass(frozen=True, slots=True)
class Counter:
    unit: str
    weapon: str
    target: str | None = None
    mercy: bool = False
    do: Literal["counter"] = "counter"


@dataclass(frozen=True, slots=True)
class Shield:
    unit: str
    do: Literal["shield"] = "shield"


@dataclass(frozen=True, slots=True)
class Evade:
    unit: str
    do: Literal["evade"] = "evade"


@dataclass(frozen=True, slots=True)
class Cover:
    unit: str
    target: str
    shield: bool = False
    do: Literal["cover"] = "cover"


@dataclass(frozen=True, slots=True)
class Decline:
    unit: str
    do: Literal["decline"] = "decline"


@dataclass(frozen=True, slots=True)
class Reveal:
    unit: str
    do: Literal["reveal"] = "reveal"


@dataclass(frozen=True, slots=True)
class Finish:
    winner: str | None  # none for a draw
    do: Literal["finish"] = "finish"


TurnCommand = Move | Launch | Attack | Fire | Cancel | AreaAttack | Dock | Delay | End | Use
Answer = Counter | Shield | Evade | Cover | Decline
UnitCommand = TurnCommand | Answer
Command = UnitCommand | Reveal | Finish
