"""Fits a battle file to a campaign.

Its units are linked to the campaign's own pilots and machines. The file may come from another
campaign, so owners and pictures that are unknown here are dropped.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from app.campaign.scenarios.assets import CampaignAssets, in_campaign
from app.campaign.scenarios.missions.references import with_effects
from app.formats.documents import Document
from app.formats.overrides import Origin
from app.formats.scenario import Scenario
from app.rules.machines import Machine
from app.rules.pilots import Pilot


def origins_in(scenario: Scenario, assets: CampaignAssets) -> dict[str, Origin]:
    """Matches a file's units to the campaign's pilots and machines, by id or else by name."""
    origins = {}
    for piece in scenario.pieces:
        pilot, machine = piece.pilot_id, piece.machine_id
        if not assets.knows_pilot(pilot):
            pilot = _pilot_by_name(scenario.pilots[piece.pilot], piece.owner, assets)
            if pilot and not assets.knows_machine(machine):
                machine = _machine_by_name(scenario.machines[piece.machine], pilot, assets)
        if not assets.knows_machine(machine):
            machine = None
        if pilot or machine:
            origins[piece.id] = Origin(pilot, machine)
    return origins


def linked(scenario: Scenario, origins: dict[str, Origin], assets: CampaignAssets) -> Scenario:
    """Stores those units' sheets under the campaign's ids, so that they follow its changes."""
    pilots, machines, pieces = dict(scenario.pilots), dict(scenario.machines), []
    for piece in scenario.pieces:
        origin = origins.get(piece.id, Origin())
        pilot, machine = origin.pilot or piece.pilot, origin.machine or piece.machine
        pilots[pilot], machines[machine] = (
            scenario.pilots[piece.pilot],
            scenario.machines[piece.machine],
        )
        pieces.append(replace(piece, pilot=pilot, machine=machine, pilot_id=None, machine_id=None))
    scenario = replace(scenario, pilots=pilots, machines=machines, pieces=tuple(pieces))
    return _without_carried_damage(_with_linked_effects(scenario, assets), assets)


def _with_linked_effects(scenario: Scenario, assets: CampaignAssets) -> Scenario:
    """Links the sheets that effects name to the campaign's. `in_campaign` restores `origin`."""
    sheets: dict[str, dict[str, Any]] = {
        "pilot": dict(scenario.pilots),
        "machine": dict(scenario.machines),
    }
    knows = {"pilot": assets.knows_pilot, "machine": assets.knows_machine}

    def linked_effect(written: Document) -> Document:
        effect = {field: value for field, value in written.items() if field != "origin"}
        for kind, key in (written.get("origin") or {}).items():
            if knows[kind](key) and isinstance(effect.get(kind), str):
                sheets[kind][key], effect[kind] = sheets[kind][effect[kind]], key
        return effect

    mission = with_effects(scenario.mission, linked_effect)
    return replace(scenario, mission=mission, pilots=sheets["pilot"], machines=sheets["machine"])


def differs_from_campaign(
    scenario: Scenario, origins: dict[str, Origin], assets: CampaignAssets
) -> bool:
    """Whether a linked sheet has changed since the export, in the campaign or in the file."""
    units, pilots, machines = scenario.battle.everyone, assets.pilot_sheets, assets.machine_sheets
    machines |= {key: each.upgraded for key, each in assets.hangar.items()}
    return any(
        (origin.pilot and pilots[origin.pilot] != units[key].pilot)
        or (origin.machine and machines[origin.machine] != units[key].machine)
        for key, origin in origins.items()
    )


def _pilot_by_name(sheet: Pilot, owner: str | None, assets: CampaignAssets) -> str | None:
    """The owner's only pilot of that name, or the GM's only named pilot with an equal sheet."""
    matches = [
        key
        for key, pilot in assets.pilots.items()
        if pilot.owner == owner and sheet.named
        if (pilot.sheet.name == sheet.name if owner else pilot.sheet == sheet)
    ]
    return matches[0] if len(matches) == 1 else None


def _machine_by_name(sheet: Machine, pilot: str, assets: CampaignAssets) -> str | None:
    """Matches only the pilot's own machine: an enemy's Zaku has the same sheet as the squad's."""
    key = assets.pilots[pilot].machine
    machine = assets.hangar.get(key or "")
    return key if machine and machine.sheet.name == sheet.name else None


def _without_carried_damage(scenario: Scenario, assets: CampaignAssets) -> Scenario:
    """Clears an `hp` that only states the machine's current damage, so that a repair counts."""
    unset = scenario.with_pieces(replace(piece, hp=None) for piece in scenario.pieces)
    usual = in_campaign(unset, assets).battle.everyone
    return scenario.with_pieces(
        replace(piece, hp=None) for piece in scenario.pieces if piece.hp == usual[piece.id].hp
    )


def without_unknown_owners(scenario: Scenario, assets: CampaignAssets) -> Scenario:
    unknown = (piece for piece in scenario.pieces if not assets.may_own(piece.owner))
    return scenario.with_pieces(replace(piece, owner=None) for piece in unknown)


def without_missing_pictures(scenario: Scenario, exists: Callable[[str], bool]) -> Scenario:
    def existing(picture: str | None) -> str | None:
        return picture if picture and exists(picture) else None

    staging = scenario.staging
    if staging.backdrop and not exists(staging.backdrop.picture):
        staging = replace(staging, backdrop=None)
    return replace(
        scenario,
        staging=staging,
        machines={
            key: replace(m, picture=existing(m.picture)) for key, m in scenario.machines.items()
        },
        pilots={
            key: replace(p, portrait=existing(p.portrait)) for key, p in scenario.pilots.items()
        },
    )
