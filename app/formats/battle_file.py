"""Reads a battle file as a scenario, and refuses one that could not be played."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated

from pydantic import AfterValidator, Field, TypeAdapter

from app.formats.documents import Document, Name, Prose, parse, validate
from app.formats.feats import FeatEntry
from app.formats.foreign_maps import naming_foreign_maps
from app.formats.house_rules import Letter, Switches, TerrainEntry
from app.formats.mission import Mission, Objectives, Triggers, Zones
from app.formats.overrides import LONGEST_SIDE, MOST_UNITS
from app.formats.problems import Problem, problems_within, quoted
from app.formats.scenario import BackdropEntry, Scenario, Staging, UnitEntry
from app.formats.sheets import Labelled, MachineEntry, PilotEntry, labels_of
from app.locales.language import Language, Message
from app.rules.battle import Battle
from app.rules.board import Board, CustomTerrain, Terrain
from app.rules.placing import Misplaced, misplaced_aboard, misplaced_on
from app.rules.units import Unit

FORMAT = 1

_CAUSES = {
    Misplaced.OFF_THE_MAP: Message("%(id)s is not wholly on the map"),
    Misplaced.BLOCKED: Message("%(id)s stands on a blocked cell"),
    Misplaced.NO_SHIP: Message("%(id)s is no ship"),
    Misplaced.ENEMY_SHIP: Message("%(id)s is on the side %(its)s, and this unit on %(own)s"),
    Misplaced.SHIP_ABOARD: Message("a ship cannot be aboard another"),
    Misplaced.WRECK_ABOARD: Message(
        "a wreck cannot start aboard a ship, nor anyone aboard a wreck"
    ),
    Misplaced.SHIP_HIDDEN: Message("%(id)s is hidden, so whoever is aboard must be too"),
}


def _known_format(number: int) -> int:
    # Not `Literal[1]`, which takes `true` too.
    if number != FORMAT:
        raise Problem(Message("this version reads only format %(known)s", known=FORMAT))
    return number


def _consistent(entry: UnitEntry) -> UnitEntry:
    if entry.at is None and entry.aboard is None:
        raise Problem(Message("this is required"), ["at"])
    if entry.at is not None and entry.aboard is not None:
        raise Problem(Message("a unit aboard a ship has no place on the map"), ["at"])
    if entry.wave is not None and not entry.hidden:
        raise Problem(Message("only a hidden unit belongs to a wave"), ["wave"])
    if entry.min_players and entry.max_players and entry.max_players < entry.min_players:
        cause = Message("must be at least %(ge)s, not %(found)s")
        raise Problem(cause.fill(ge=entry.min_players, found=entry.max_players), ["max_players"])
    return entry


Row = Annotated[str, Field(min_length=1, max_length=LONGEST_SIDE)]
CheckedUnit = Annotated[UnitEntry, AfterValidator(_consistent)]


# The file's top-level keys. Only `scenario_of` uses this model.
class BattleFile(Labelled):
    format: Annotated[int, AfterValidator(_known_format)]
    title: Annotated[str, Field(max_length=200)] | None = None
    map: Annotated[tuple[Row, ...], Field(min_length=1, max_length=LONGEST_SIDE)]
    machines: dict[Name, MachineEntry]
    pilots: dict[Name, PilotEntry]
    units: Annotated[list[CheckedUnit], Field(min_length=1, max_length=MOST_UNITS)]
    order: tuple[Name, ...] | None = None
    feats: dict[Name, FeatEntry] = Field(default_factory=dict)
    briefing: Prose = ""
    briefings: dict[Language, Prose] = Field(default_factory=dict)
    backdrop: BackdropEntry | None = None
    rules: Switches = Field(default_factory=Switches)
    terrains: dict[Letter, TerrainEntry] = Field(default_factory=dict)
    zones: Zones = Field(default_factory=dict)
    objectives: Objectives = ()
    triggers: Triggers = ()


_BATTLE_FILE = TypeAdapter(BattleFile)


def read_scenario(data: bytes) -> Scenario:
    """Reads a file for a live battle. It may have no script, since the server rolls the dice."""
    with naming_foreign_maps(data):
        document = parse(data)
        document.pop("expect", None)
        for key in ("steps", "rolls"):
            if document.pop(key, None):
                cause = Message("a live battle has no script, and the server rolls every die")
                raise Problem(cause, [key])
        return scenario_of(document)


def scenario_of(document: Document) -> Scenario:
    file = validate(_BATTLE_FILE, document)
    backdrop = file.backdrop.backdrop() if file.backdrop else None
    scenario = Scenario(
        board=board_of(file.map, {sign: entry.terrain() for sign, entry in file.terrains.items()}),
        title=file.title or "",
        labels=file.label_pairs,
        staging=Staging(file.briefing, labels_of(file.briefings), backdrop),
        pieces=tuple(file.units),
        machines={key: entry.machine() for key, entry in file.machines.items()},
        pilots={key: entry.pilot() for key, entry in file.pilots.items()},
        feats=tuple(entry.feat(name) for name, entry in file.feats.items()),
        order=file.order or (),
        rules=file.rules,
        mission=Mission(file.zones, file.objectives, file.triggers),
    )
    _check_units(scenario)
    if file.order is not None:
        _check_order(file.order, scenario.battle)
    for problem in scenario.problems_of_mission():
        raise problem
    return scenario.normalized(_own_key)


def _own_key(_name: str, taken: Collection[str]) -> str:
    """A file's own keys could clash with a campaign's ids, or with the editor's `grunt`."""
    return f"own-{len(taken) + 1}"


def board_of(rows: tuple[str, ...], terrains: Mapping[str, CustomTerrain]) -> Board:
    if not (rows and rows[0]):
        raise Problem(Message("must not be empty"), ["map"])
    signs = [*Terrain, *terrains]
    for y, row in enumerate(rows):
        if len(row) != len(rows[0]):
            cause = Message(
                "the map is ragged: this row has %(found)s cells and the first has %(width)s",
                found=len(row),
                width=len(rows[0]),
            )
            raise Problem(cause, ["map", y])
        if rest := row.lstrip("".join(signs)):
            cause = Message(
                "%(found)s is no terrain; use one of %(signs)s",
                found=quoted(rest[0]),
                signs=" ".join(signs),
            )
            raise Problem(cause, ["map", y, len(row) - len(rest)])
    return Board(rows, terrains)


def _check_units(scenario: Scenario) -> None:
    ids: set[str] = set()
    visible: list[Unit] = []
    for index, entry in enumerate(scenario.pieces):
        with problems_within("units", index):
            if entry.id in ids:
                cause = Message("another unit has the id %(id)s", id=quoted(entry.id))
                raise Problem(cause, ["id"])
            _check_sheets(scenario, entry)
            unit = scenario.unit(entry)
            if unit.at is not None:
                _check_place(scenario.board, unit, [] if entry.hidden else visible)
        ids.add(entry.id)
        if not entry.hidden:
            visible.append(unit)
    everyone = scenario.battle.everyone
    for index, key in enumerate(scenario.listed):
        with problems_within("units", index):
            _check_aboard(everyone[key], scenario.battle)


def _check_sheets(scenario: Scenario, entry: UnitEntry) -> None:
    """The entry's sheets must be defined, and its HP and EN within the machine's."""
    for place, key, sheets in (
        ("machine", entry.machine, scenario.machines),
        ("pilot", entry.pilot, scenario.pilots),
    ):
        if key not in sheets:
            raise Problem(Message("the file does not define %(key)s", key=quoted(key)), [place])
    machine = scenario.machines[entry.machine]
    for place, given, full in (("hp", entry.hp, machine.hp), ("en", entry.en, machine.en)):
        if given is not None and given > full:
            cause = Message("must be at most %(le)s, not %(found)s", le=full, found=quoted(given))
            raise Problem(cause, [place])


def _check_place(board: Board, unit: Unit, others: Sequence[Unit]) -> None:
    if fault := misplaced_on(board, unit):
        raise Problem(_CAUSES[fault].fill(id=quoted(unit.id)), ["at"])
    for other in others:
        if other.at is not None and unit.distance(other) == 0:
            cause = Message("%(id)s overlaps %(other)s", id=quoted(unit.id), other=quoted(other.id))
            raise Problem(cause, ["at"])


def _check_aboard(unit: Unit, battle: Battle) -> None:
    if unit.aboard is None:
        return
    ship, name = battle.everyone.get(unit.aboard), quoted(unit.aboard)
    if ship is None:
        raise Problem(Message("the file does not define %(key)s", key=name), ["aboard"])
    if fault := misplaced_aboard(battle, unit):
        cause = _CAUSES[fault].fill(id=name, its=quoted(ship.side), own=quoted(unit.side))
        raise Problem(cause, ["aboard"])


def _check_order(order: Sequence[str], battle: Battle) -> None:
    for index, unit in enumerate(order):
        if unit in battle.hidden:
            cause = Message("%(id)s is hidden, so it has no place in the order", id=quoted(unit))
        elif unit not in battle.units:
            cause = Message("the file does not define %(key)s", key=quoted(unit))
        elif unit in order[:index]:
            cause = Message("%(id)s is listed twice", id=quoted(unit))
        else:
            continue
        raise Problem(cause, ["order", index])
    for unit in battle.units:
        if unit not in order:
            raise Problem(Message("%(id)s is left out", id=quoted(unit)), ["order"])
