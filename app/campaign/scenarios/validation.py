"""Checks a scenario: faults stop it from starting, and warnings are only shown to the GM."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from app.campaign.pilots.pilot import Fate
from app.campaign.scenarios.assets import CampaignAssets, enemies_in_ours
from app.campaign.scenarios.edits import STAND_IN
from app.campaign.scenarios.missions.findings import (
    MissionFinding,
    mission_faults,
    mission_warnings,
)
from app.formats.overrides import MOST_UNITS
from app.formats.scenario import Scenario, UnitEntry
from app.rules.battle import Battle
from app.rules.board import Board, Cell
from app.rules.footing import Footing, footing_of
from app.rules.placing import Misplaced, misplaced_aboard, misplaced_on
from app.rules.refusals import refusal_of
from app.rules.targeting import check_usable
from app.rules.units import Unit


class ScenarioError(StrEnum):
    NOBODY = auto()
    TOO_MANY = auto()
    OVERLAP = auto()
    PLAYERS_PILOT_TWICE = auto()


class ScenarioWarning(StrEnum):
    ONE_SIDE = auto()
    STRANDED = auto()
    HELPLESS = auto()
    SWIMMING = auto()
    UNARMED = auto()
    SQUADS_MACHINE = auto()
    SECRET_SEAT = auto()
    PILOT_TWICE = auto()
    WOUNDED_PILOT = auto()
    MISSING_PILOT = auto()
    CAPTIVE_PILOT = auto()
    DEAD_PILOT = auto()
    DELETED_PILOT = auto()


@dataclass(frozen=True, slots=True)
class Finding:
    kind: ScenarioError | Misplaced | ScenarioWarning
    units: tuple[str, ...] = ()


_POOR_FOOTING = {
    Footing.STRANDED: ScenarioWarning.STRANDED,
    Footing.HELPLESS: ScenarioWarning.HELPLESS,
    Footing.SWIMMING: ScenarioWarning.SWIMMING,
}
_UNFIT = {
    Fate.WOUNDED: ScenarioWarning.WOUNDED_PILOT,
    Fate.MISSING: ScenarioWarning.MISSING_PILOT,
    Fate.PRISONER: ScenarioWarning.CAPTIVE_PILOT,
    Fate.DEAD: ScenarioWarning.DEAD_PILOT,
}


def faults(scenario: Scenario, assets: CampaignAssets) -> list[Finding | MissionFinding]:
    """What must be put right before the scenario, as `in_campaign` gives it, can start."""
    return [
        *_placement_faults(scenario.battle),
        *_pilot_faults(scenario, assets),
        *mission_faults(scenario),
    ]


def warnings(scenario: Scenario, assets: CampaignAssets) -> list[Finding | MissionFinding]:
    placed = not _placement_faults(scenario.battle)
    return [
        *_placement_warnings(scenario.battle),
        *_machine_warnings(scenario, assets),
        *_pilot_warnings(scenario, assets),
        *(mission_warnings(scenario) if placed else ()),
    ]


def _placement_faults(battle: Battle) -> list[Finding]:
    everyone = battle.everyone
    found = (
        []
        if any(unit.active for unit in battle.units.values())
        else [Finding(ScenarioError.NOBODY)]
    )
    if len(everyone) > MOST_UNITS:
        found.append(Finding(ScenarioError.TOO_MANY))
    each = (
        (misplaced_on(battle.board, unit) if unit.at else misplaced_aboard(battle, unit), unit.id)
        for unit in everyone.values()
    )
    return found + _by_kind(
        [*each, *((ScenarioError.OVERLAP, key) for key in _overlapping(battle))]
    )


def _placement_warnings(battle: Battle) -> list[Finding]:
    fighters = [unit for unit in battle.everyone.values() if unit.in_action]
    found = (
        [Finding(ScenarioWarning.ONE_SIDE)] if len({unit.side for unit in fighters}) == 1 else []
    )
    placed = (unit for unit in fighters if unit.at and battle.board.fits(unit.square))
    return found + _by_kind(
        [(kind, unit.id) for unit in placed for kind in _footing_warnings(battle.board, unit)]
    )


def _machine_warnings(scenario: Scenario, assets: CampaignAssets) -> list[Finding]:
    """Enemies in the squad's machines, and seats that would hand a player a secret one."""
    secret = (seat.id for seat in scenario.seat_pieces if assets.is_secret(seat.machine))
    return _by_kind(
        [
            *((ScenarioWarning.SQUADS_MACHINE, key) for key in enemies_in_ours(scenario, assets)),
            *((ScenarioWarning.SECRET_SEAT, key) for key in secret),
        ]
    )


def _pilot_faults(scenario: Scenario, assets: CampaignAssets) -> list[Finding]:
    twice = (piece for piece in _sharing_a_pilot(scenario, assets) if assets.owner_of(piece.pilot))
    return _by_kind([(ScenarioError.PLAYERS_PILOT_TWICE, piece.id) for piece in twice])


def _pilot_warnings(scenario: Scenario, assets: CampaignAssets) -> list[Finding]:
    """Only warnings, since a GM may want a prisoner to rescue, or three aces with one sheet."""
    twice = (
        piece for piece in _sharing_a_pilot(scenario, assets) if not assets.owner_of(piece.pilot)
    )
    return _by_kind(
        [
            *((ScenarioWarning.PILOT_TWICE, piece.id) for piece in twice),
            *((_unavailability(piece.pilot, assets), piece.id) for piece in scenario.pieces),
        ]
    )


def _sharing_a_pilot(scenario: Scenario, assets: CampaignAssets) -> list[UnitEntry]:
    """Leaves out grunts and stand-ins, which any number of units may share."""
    sheets = {**scenario.pilots, **assets.pilot_sheets}
    named = [
        piece
        for piece in scenario.pieces
        if sheets[piece.pilot].named and sheets[piece.pilot] != STAND_IN
        if piece.pilot in assets.pilots or not piece.seat
    ]
    units = Counter(piece.pilot for piece in named)
    return [piece for piece in named if units[piece.pilot] > 1]


def _unavailability(pilot: str, assets: CampaignAssets) -> ScenarioWarning | None:
    if pilot in assets.deleted_pilots:
        return ScenarioWarning.DELETED_PILOT
    return _UNFIT.get(assets.pilots[pilot].fate) if pilot in assets.pilots else None


def _by_kind(
    each: list[tuple[ScenarioError | Misplaced | ScenarioWarning | None, str]],
) -> list[Finding]:
    kinds = dict.fromkeys(kind for kind, _ in each if kind)
    return [Finding(kind, tuple(key for found, key in each if found is kind)) for kind in kinds]


def _overlapping(battle: Battle) -> list[str]:
    """Leaves out hidden units, since they take the nearest free place when they arrive."""
    standing: dict[Cell, list[str]] = {}
    for unit in battle.on_board:
        for cell in unit.square.cells:
            standing.setdefault(cell, []).append(unit.id)
    return list(dict.fromkeys(key for keys in standing.values() if len(keys) > 1 for key in keys))


def _footing_warnings(board: Board, unit: Unit) -> Iterator[ScenarioWarning]:
    footing = footing_of(board, unit)
    if footing in _POOR_FOOTING:
        yield _POOR_FOOTING[footing]
    if footing.may_fight and not _armed(board, unit):
        yield ScenarioWarning.UNARMED


def _armed(board: Board, unit: Unit) -> bool:
    return not all(refusal_of(check_usable, board, unit, each) for each in unit.machine.weapons)
