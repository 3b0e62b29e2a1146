"""A scenario while it is being made. It may be unfinished: `findings.py` says what is wrong."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from app.formats.battle_file import Scenario
from app.formats.staging import BARE_STAGE, Staging
from app.rules.board import Board, Cell, Square
from app.rules.feats import Feat
from app.rules.labels import Labels
from app.rules.machines import Machine
from app.rules.morale import STARTING_MP
from app.rules.pilots import Pilot
from app.rules.units import Mode

Sheet = TypeVar("Sheet", Machine, Pilot)


@dataclass(frozen=True, slots=True)
class Piece:
    """A unit to be. It is either `at` a cell or `aboard` a ship; a figure left out is the usual."""

    id: str
    side: str
    machine: str
    pilot: str
    at: Cell | None = None
    aboard: str | None = None
    mode: Mode = Mode.WALK
    hp: int | None = None
    en: int | None = None
    mp: int | None = None
    owner: str | None = None
    hidden: bool = False
    wave: str | None = None
    masked: bool = False
    seat: bool = False


@dataclass(frozen=True, slots=True)
class Draft:
    """A sheet whose key is an id of the hangar or of the pilots follows the campaign's own."""

    board: Board
    title: str = ""
    labels: Labels = ()
    staging: Staging = BARE_STAGE
    pieces: tuple[Piece, ...] = ()
    machines: Mapping[str, Machine] = field(default_factory=dict)
    pilots: Mapping[str, Pilot] = field(default_factory=dict)
    feats: tuple[Feat, ...] = ()  # for those that the campaign does not define
    order: tuple[str, ...] = ()

    @property
    def seats(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.seat]

    @property
    def set_order(self) -> tuple[str, ...]:
        """Of those who start. Empty if initiative is rolled, as it is if `order` lacks any."""
        starting = {piece.id for piece in self.pieces if not piece.hidden}
        order = tuple(key for key in self.order if key in starting)
        return order if len(order) == len(starting) else ()

    def piece(self, key: str | None) -> Piece | None:
        return next((piece for piece in self.pieces if piece.id == key), None)

    def cells_of(self, piece: Piece) -> list[Cell]:
        return Square(*piece.at, self.machines[piece.machine].span).cells if piece.at else []

    def taken(self) -> set[Cell]:
        return {cell for piece in self.pieces for cell in self.cells_of(piece)}

    def with_pieces(self, changed: Iterable[Piece]) -> "Draft":
        """Each takes the place of the one with its id, or else goes last."""
        pieces = {piece.id: piece for piece in (*self.pieces, *changed)}
        return replace(self, pieces=tuple(pieces.values()))

    def without(self, keys: Iterable[str]) -> "Draft":
        gone = set(keys)
        return replace(self, pieces=tuple(each for each in self.pieces if each.id not in gone))

    def new_ids(self, count: int) -> list[str]:
        used = {piece.id for piece in self.pieces}
        ids = (f"u{number}" for number in range(1, len(used) + count + 1))
        return [key for key in ids if key not in used][:count]


def draft_of(scenario: Scenario) -> Draft:
    battle = scenario.battle
    everyone = battle.everyone
    units = [everyone[key] for key in scenario.listed]
    machines = _keys(unit.machine for unit in units)
    pilots = _keys(unit.pilot for unit in units)
    pieces = (
        Piece(
            id=unit.id,
            side=unit.side,
            machine=machines[unit.machine],
            pilot=pilots[unit.pilot],
            at=unit.at,
            aboard=unit.aboard,
            mode=unit.mode,
            hp=None if unit.hp == unit.machine.hp else unit.hp,
            en=None if unit.en == unit.machine.en else unit.en,
            mp=None if unit.mp == STARTING_MP else unit.mp,
            owner=scenario.owners.get(unit.id),
            hidden=unit.id in battle.hidden,
            wave=scenario.waves.get(unit.id),
            masked=unit.id in scenario.masked,
            seat=unit.id in scenario.seats,
        )
        for unit in units
    )
    return Draft(
        board=battle.board,
        title=scenario.title,
        labels=scenario.labels,
        staging=scenario.staging,
        pieces=tuple(pieces),
        machines={key: sheet for sheet, key in machines.items()},
        pilots={key: sheet for sheet, key in pilots.items()},
        feats=tuple(dict.fromkeys(feat for unit in units for feat in unit.feats)),
        order=battle.order,
    )


def _keys(sheets: Iterable[Sheet]) -> dict[Sheet, str]:
    return {sheet: f"own-{number}" for number, sheet in enumerate(dict.fromkeys(sheets), 1)}
