"""The scenario: what a file is read into, what the editor edits, and what a battle starts from.

It may be unfinished. `battle_file.py` refuses a file that could not be played, and
`campaign/scenarios/validation.py` lists what an edited scenario still needs.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Self, TypeVar

from pydantic import Field

from app.formats.documents import Document, Entry, Name, PictureId
from app.formats.house_rules import Switches
from app.formats.mission import NO_MISSION, Mission, NamedSheets, sheet_keys
from app.formats.mission_checks import mission_problems, names_in, stance_problems
from app.formats.problems import Problem
from app.formats.sheets import Figure, Mp
from app.formats.stances import Stance, Tactic, tactic_from
from app.locales.language import Message
from app.rules.battle import Battle
from app.rules.board import Board, Cell, Direction, Square
from app.rules.feats import Feat
from app.rules.house_rules import HouseRules
from app.rules.labels import Labels, label
from app.rules.machines import Machine
from app.rules.morale import STARTING_MP
from app.rules.pilots import Pilot
from app.rules.units import DESTROYED_AT, Mode, Unit, feats_of

USUAL_SIDES = {"blue": Message("Blue"), "red": Message("Red")}  # Any other goes by its id.

Cells = Annotated[float, Field(ge=-1000, le=1000)]
Players = Annotated[int, Field(ge=1, le=100)]

Value = TypeVar("Value")
Sheet = TypeVar("Sheet", Machine, Pilot)
KeyMaker = Callable[[str, Collection[str]], str]  # from a sheet's name and the keys in use


@dataclass(frozen=True, slots=True)
class Backdrop:
    """The picture under the grid. Its position and size are measured in cells."""

    picture: str
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Staging:
    briefing: str = ""
    briefings: Labels = ()  # `briefing` in each language
    backdrop: Backdrop | None = None

    def briefing_in(self, language: str) -> str:
        return label(self.briefing, self.briefings, language)


NO_STAGING = Staging()


class BackdropEntry(Entry):
    picture: PictureId
    x: Cells = 0
    y: Cells = 0
    width: Annotated[float, Field(ge=0.1, le=1000)]
    height: Annotated[float, Field(ge=0.1, le=1000)]

    def backdrop(self) -> Backdrop:
        return Backdrop(**dict(self))


# A field added here is read from files, written to them and stored. It needs a default.
@dataclass(frozen=True, slots=True)
class UnitEntry:
    id: Name
    side: Name
    machine: Name  # a key of the scenario's `machines`
    pilot: Name  # a key of its `pilots`
    at: Cell | None = None  # a unit has either this or `aboard`
    aboard: Name | None = None
    mode: Mode = Mode.WALK
    # Left out, these three take their usual starting values.
    hp: Annotated[int, Field(ge=DESTROYED_AT + 1)] | None = None
    en: Figure | None = None
    mp: Mp | None = None
    owner: Name | None = None
    hidden: bool = False
    wave: Name | None = None
    masked: bool = False
    seat: bool = False  # whether it stands in for one of the campaign's own pilots
    # It takes part only if the number of players is within these. See `scaling.py`.
    min_players: Players | None = None
    max_players: Players | None = None
    # The campaign's ids for its sheets, by which an exported file is linked to them again.
    pilot_id: Name | None = None
    machine_id: Name | None = None
    facing: Direction = Direction.EAST
    # How it plays whenever it is on autopilot.
    stance: Stance | None = None
    ward: Name | None = None
    zone: Name | None = None
    target: Name | None = None


@dataclass(frozen=True)
class Scenario:
    """A sheet stored under the id of a campaign's pilot or machine follows changes to that one."""

    board: Board
    title: str = ""
    labels: Labels = ()
    staging: Staging = NO_STAGING
    pieces: tuple[UnitEntry, ...] = ()  # its units; stored scenarios use this name
    machines: Mapping[str, Machine] = field(default_factory=dict)
    pilots: Mapping[str, Pilot] = field(default_factory=dict)
    feats: tuple[Feat, ...] = ()  # of two with one name, the later counts
    order: tuple[str, ...] = ()
    rules: Switches = field(default_factory=Switches)  # those that it sets itself
    mission: Mission = NO_MISSION

    @cached_property
    def battle(self) -> Battle:
        """The battle before it begins. It can be drawn even if the scenario is unfinished."""
        units = {piece.id: self.unit(piece) for piece in self.pieces if not piece.hidden}
        hidden = {piece.id: self.unit(piece) for piece in self.pieces if piece.hidden}
        return Battle(self.board, units, hidden, self.set_order, rules=HouseRules(**self.rules))

    @cached_property
    def starting_mission(self) -> Mission:
        """The mission as a battle holds it, with the sheets that its effects name."""
        effects = self.mission.effects
        machines = _only(self.machines, sheet_keys(effects, "machine"))
        pilots = _only(self.pilots, sheet_keys(effects, "pilot"))
        names = [name for machine in machines.values() for name in machine.abilities]
        names += [name for pilot in pilots.values() for name in pilot.feats]
        feats = tuple(_only(self._feats_by_name, names).values())
        return replace(self.mission, sheets=NamedSheets(machines, pilots, feats))

    def problems_of_mission(self) -> Iterator[Problem]:
        """Problems in the mission and the units' stances, with their places in a battle file."""
        yield from mission_problems(self.starting_mission, self.battle)
        names = names_in(self.mission, self.battle)
        for index, piece in enumerate(self.pieces):
            for problem in stance_problems(piece.stance, piece, names):
                yield problem.within("units", index)

    def unit(self, piece: UnitEntry) -> Unit:
        """The unit that the entry starts the battle as."""
        machine, pilot = self.machines[piece.machine], self.pilots[piece.pilot]
        mp = STARTING_MP if piece.mp is None else piece.mp
        return Unit(
            id=piece.id,
            side=piece.side,
            machine=machine,
            pilot=pilot,
            at=piece.at,
            mode=piece.mode,
            hp=machine.hp if piece.hp is None else min(piece.hp, machine.hp),
            en=machine.en if piece.en is None else min(piece.en, machine.en),
            mp=mp if pilot.named else None,
            aboard=piece.aboard,
            facing=piece.facing,
            feats=feats_of(machine, pilot, self._feats_by_name),
        )

    @cached_property
    def _feats_by_name(self) -> dict[str, Feat]:
        return {feat.name: feat for feat in self.feats}

    @property
    def set_order(self) -> tuple[str, ...]:
        """The initiative order of the visible units. If `order` lacks one, it is empty: rolled."""
        starting = {piece.id for piece in self.pieces if not piece.hidden}
        order = tuple(key for key in self.order if key in starting)
        return order if len(order) == len(starting) else ()

    @property
    def listed(self) -> tuple[str, ...]:
        """The units' ids, in the order that a file lists them."""
        return tuple(piece.id for piece in self.pieces)

    @property
    def owners(self) -> dict[str, str]:
        return {piece.id: piece.owner for piece in self.pieces if piece.owner}

    @property
    def waves(self) -> dict[str, str]:
        return {piece.id: piece.wave for piece in self.pieces if piece.wave}

    @property
    def tactics(self) -> dict[str, Tactic]:
        return {piece.id: tactic_from(piece.stance, piece) for piece in self.pieces if piece.stance}

    @property
    def masked(self) -> tuple[str, ...]:
        return tuple(piece.id for piece in self.pieces if piece.masked)

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(piece.id for piece in self.seat_pieces)

    @property
    def seat_pieces(self) -> list[UnitEntry]:
        return [piece for piece in self.pieces if piece.seat]

    @property
    def extras(self) -> list[str]:
        """The ids of the units that have no owner and are not seats."""
        return [piece.id for piece in self.pieces if not (piece.owner or piece.seat)]

    @property
    def players_side(self) -> str:
        """The side with most seats, then most owned units; failing that blue, then any but red."""
        seats = Counter(piece.side for piece in self.pieces if piece.seat)
        owned = Counter(piece.side for piece in self.pieces if piece.owner)
        return max(
            (piece.side for piece in self.pieces),
            key=lambda side: (seats[side], owned[side], side == "blue", side != "red"),
            default="blue",
        )

    def under(self, campaign_rules: Switches) -> Self:
        """With the campaign's value for each switch that it does not set itself."""
        return replace(self, rules=campaign_rules | self.rules)

    def piece(self, key: str | None) -> UnitEntry | None:
        return next((piece for piece in self.pieces if piece.id == key), None)

    def cells_of(self, piece: UnitEntry) -> list[Cell]:
        return Square(*piece.at, self.machines[piece.machine].span).cells if piece.at else []

    def occupied_cells(self) -> set[Cell]:
        return {cell for piece in self.pieces for cell in self.cells_of(piece)}

    def with_pieces(self, changed: Iterable[UnitEntry]) -> Self:
        """Each entry replaces the one with its id, or else goes last."""
        pieces = {piece.id: piece for piece in (*self.pieces, *changed)}
        return replace(self, pieces=tuple(pieces.values()))

    def without(self, keys: Iterable[str]) -> Self:
        gone = set(keys)
        return replace(self, pieces=tuple(each for each in self.pieces if each.id not in gone))

    def new_ids(self, count: int) -> list[str]:
        used = set(self.listed)
        ids = (f"u{number}" for number in range(1, len(used) + count + 1))
        return [key for key in ids if key not in used][:count]

    def normalized(self, make_key: KeyMaker) -> Self:
        """The same battle, stated as briefly as it can be.

        Each sheet in use appears once, under a new key. Unused sheets and feats are dropped,
        and so are figures that equal the usual ones.
        """
        everyone = self.battle.everyone
        units = [everyone[key] for key in self.listed]
        named = self.starting_mission.sheets
        machines = _keys([*(unit.machine for unit in units), *named.machines.values()], make_key)
        pilots = _keys([*(unit.pilot for unit in units), *named.pilots.values()], make_key)
        new_keys = {
            "machine": {key: machines[sheet] for key, sheet in named.machines.items()},
            "pilot": {key: pilots[sheet] for key, sheet in named.pilots.items()},
        }
        feats = [*(feat for unit in units for feat in unit.feats), *named.feats]
        pieces = (
            replace(
                piece,
                machine=machines[unit.machine],
                pilot=pilots[unit.pilot],
                hp=None if unit.hp == unit.machine.hp else unit.hp,
                en=None if unit.en == unit.machine.en else unit.en,
                mp=None if unit.mp == STARTING_MP else unit.mp,
            )
            for piece, unit in zip(self.pieces, units, strict=True)
        )
        return replace(
            self,
            pieces=tuple(pieces),
            machines={key: sheet for sheet, key in machines.items()},
            pilots={key: sheet for sheet, key in pilots.items()},
            feats=tuple(dict.fromkeys(feats)),
            mission=_with_sheet_keys(self.mission, new_keys),
            order=self.set_order,
        )


def _only(defined: Mapping[str, Value], keys: Iterable[str]) -> dict[str, Value]:
    return {key: defined[key] for key in keys if key in defined}


def _with_sheet_keys(mission: Mission, new_keys: Mapping[str, Mapping[str, str]]) -> Mission:
    def renamed(effect: Document) -> Document:
        return {
            kind: new_keys.get(kind, {}).get(key, key) if isinstance(key, str) else key
            for kind, key in effect.items()
        }

    triggers = (
        trigger.model_copy(update={"then": tuple(map(renamed, trigger.then))})
        for trigger in mission.triggers
    )
    return replace(mission, triggers=tuple(triggers))


def _keys(sheets: Iterable[Sheet], make_key: KeyMaker) -> dict[Sheet, str]:
    keys: dict[Sheet, str] = {}
    for sheet in dict.fromkeys(sheets):
        keys[sheet] = make_key(sheet.name, keys.values())
    return keys
