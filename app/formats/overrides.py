"""The GM's overrides, as the API and a mission's triggers write them.

`table/overrides` carries them out. Their `do` values and field names are part of the public API.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import AfterValidator, Discriminator, Field, StringConstraints, Tag

from app.formats.amounts import Amount
from app.formats.documents import Name
from app.formats.feats import MOST_MODIFIERS, FeatEntry, ModifierEntry
from app.formats.house_rules import TerrainEntry
from app.formats.problems import Problem, quoted, union_tag
from app.formats.sheets import MachineEntry, PilotEntry
from app.locales.language import Language, Message
from app.rules.board import Cell, Direction, Terrain
from app.rules.units import Departure, Mode

LONGEST_SIDE = 200
MOST_UNITS = 500
MOST_ADDED_AT_ONCE = 50
MOST_ROUNDS = 999
LONGEST_LINE = 1000

Units = Annotated[tuple[str, ...], Field(min_length=1, max_length=MOST_UNITS)]
Bearers = Annotated[tuple[str, ...], Field(max_length=MOST_UNITS)]
Line = Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_LINE)]


@dataclass(frozen=True, slots=True)
class Adjust:
    units: Units
    hp: Amount | None = None
    en: Amount | None = None
    mp: Amount | None = None
    at: Cell | None = None
    mode: Mode | None = None
    side: Name | None = None
    facing: Direction | None = None
    do: Literal["set"] = "set"


@dataclass(frozen=True, slots=True)
class SetTurn:
    units: Units
    finished: bool
    do: Literal["set_turn"] = "set_turn"


@dataclass(frozen=True, slots=True)
class GiveExtraTurn:
    units: Units
    do: Literal["extra_turn"] = "extra_turn"


@dataclass(frozen=True, slots=True)
class Reorder:
    units: Units
    before: str | None  # none for the end of the order
    do: Literal["reorder"] = "reorder"


@dataclass(frozen=True, slots=True)
class Origin:
    """The campaign's pilot and machine from which a unit's sheets were copied."""

    pilot: str | None = None
    machine: str | None = None


@dataclass(frozen=True, slots=True)
class Add:
    machine: MachineEntry
    pilot: PilotEntry
    side: Name
    at: Cell
    count: Annotated[int, Field(ge=1, le=MOST_ADDED_AT_ONCE)] = 1
    hidden: bool = False
    masked: bool = False
    feats: dict[Name, FeatEntry] = field(default_factory=dict)
    origin: Origin | None = None
    id: Name | None = None
    facing: Direction = Direction.EAST
    do: Literal["add"] = "add"

    def __post_init__(self) -> None:
        if self.id is not None and self.count > 1:
            raise Problem(Message("an id is for one unit, so the count must be 1"), ["id"])


@dataclass(frozen=True, slots=True)
class BringIn:
    units: Units
    do: Literal["bring_in"] = "bring_in"


@dataclass(frozen=True, slots=True)
class Discard:
    units: Units
    do: Literal["discard"] = "discard"


@dataclass(frozen=True, slots=True)
class Leave:
    units: Units
    how: Departure
    do: Literal["leave"] = "leave"


@dataclass(frozen=True, slots=True)
class Refit:
    """A sheet that is left out stays as it is."""

    unit: str
    machine: MachineEntry | None = None
    pilot: PilotEntry | None = None
    feats: dict[Name, FeatEntry] = field(default_factory=dict)
    fresh: bool = False  # it is another machine, with all its HP, EN and ammo
    origin: Origin | None = None
    do: Literal["refit"] = "refit"


def _one_sign(sign: str) -> str:
    if not (sign in tuple(Terrain) or (len(sign) == 1 and sign.isascii() and sign.isalpha())):
        cause = Message("%(found)s is no terrain; use one of %(signs)s")
        raise Problem(cause.fill(found=quoted(sign), signs=" ".join(Terrain)))
    return sign


def _sign_or_definition(terrain: object) -> str:
    return union_tag("definition" if isinstance(terrain, dict | TerrainEntry) else "sign")


@dataclass(frozen=True, slots=True)
class Paint:
    cells: Annotated[tuple[Cell, ...], Field(min_length=1, max_length=LONGEST_SIDE**2)]
    terrain: Annotated[
        Annotated[str, AfterValidator(_one_sign), Tag(union_tag("sign"))]
        | Annotated[TerrainEntry, Tag(union_tag("definition"))],
        Discriminator(_sign_or_definition),
    ]
    do: Literal["paint"] = "paint"


@dataclass(frozen=True, slots=True)
class Impose:
    name: Name
    modifiers: Annotated[tuple[ModifierEntry, ...], Field(max_length=MOST_MODIFIERS)]
    units: Bearers = ()
    sides: Bearers = ()
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS)] | None = None  # this one included
    zones: Bearers = ()
    labels: dict[Language, Name] = field(default_factory=dict)
    do: Literal["impose"] = "impose"


@dataclass(frozen=True, slots=True)
class Lift:
    name: Name
    units: Bearers = ()
    sides: Bearers = ()
    zones: Bearers = ()
    do: Literal["lift"] = "lift"


@dataclass(frozen=True, slots=True)
class Say:
    """With neither a unit nor a name, it is narration."""

    text: Line
    unit: str | None = None
    name: Name | None = None
    texts: dict[Language, Line] = field(default_factory=dict)  # `text` in each language
    labels: dict[Language, Name] = field(default_factory=dict)  # `name` in each language
    do: Literal["say"] = "say"


Override = (
    Adjust
    | SetTurn
    | GiveExtraTurn
    | Reorder
    | Add
    | BringIn
    | Discard
    | Leave
    | Refit
    | Paint
    | Impose
    | Lift
    | Say
)


@dataclass(frozen=True, slots=True)
class Mask:
    """Not an override, since it changes only the table. A trigger may still use it."""

    units: Units
    masked: bool = True
    do: Literal["mask"] = "mask"
