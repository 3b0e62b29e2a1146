"""What the mission's list and sentence forms are given, in a scenario or in a battle."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from app.campaign.scenarios.assets import CampaignAssets
from app.campaign.scenarios.missions import modifier_conditions
from app.campaign.scenarios.missions.clauses import Choices
from app.campaign.scenarios.missions.destroy_all import sides_of
from app.campaign.scenarios.missions.findings import MissionFinding
from app.campaign.scenarios.missions.references import (
    Mentions,
    document_of,
    mentions_of,
    names_by,
    sentences_of,
)
from app.formats.documents import Document
from app.formats.mission import Mission, NamedSheets, Trigger
from app.formats.scenario import Scenario
from app.locales.language import Language
from app.rules.machines import Machine
from app.rules.pilots import Pilot
from app.views.mission_names import MissionNames
from app.web.scenarios.map_edits import custom_choices
from app.web.scenarios.unit_edits import machine_groups, pilot_groups, usual_machine
from app.web.scenarios.views import ScenarioView


@dataclass(frozen=True, slots=True)
class Focus:
    """What the GM is working on: some units, or one objective, trigger or zone."""

    selected: Sequence[str] = ()
    opened: str = ""  # its address, such as `triggers.2`
    left_behind: Mentions = field(default_factory=Mentions)  # by what has just been removed


@dataclass(frozen=True, slots=True)
class Opened:
    part: str
    index: int
    mentions: Mentions
    document: Document = field(default_factory=dict)  # of an objective or a trigger
    units: Collection[str] = ()  # that it names
    zones: Collection[str] = ()  # likewise, or the zone itself

    @property
    def address(self) -> str:
        return f"{self.part}.{self.index}"


@dataclass(frozen=True, slots=True)
class MissionView:
    names: MissionNames
    choices: Choices
    machines: Mapping[str, Mapping[str, Machine]]
    pilots: Mapping[str, Mapping[str, Pilot]]
    opened: Opened | None
    left_behind: Mentions
    faults: Mapping[str, list[MissionFinding]]  # by address
    warnings: Mapping[str, list[MissionFinding]]

    chosen_conditions = staticmethod(modifier_conditions.chosen)
    offered_conditions = staticmethod(modifier_conditions.offered)


def choices_in(scenario: Scenario, assets: CampaignAssets, language: Language) -> Choices:
    machines, pilots = machine_groups(scenario, assets), pilot_groups(scenario, assets)
    sheets = NamedSheets(
        {
            key: each
            for group in (*machines.values(), scenario.machines)
            for key, each in group.items()
        },
        {key: each for group in (*pilots.values(), scenario.pilots) for key, each in group.items()},
        (*scenario.feats, *assets.feats),
    )
    return Choices(
        board=scenario.board,
        sides=sides_of(scenario),
        sheets=sheets,
        terrains=custom_choices(scenario.board, assets),
        machine=usual_machine(scenario, assets),
        pilot="grunt",
        language=language,
    )


def mission_view(
    scenario: Scenario, assets: CampaignAssets, view: ScenarioView, focus: Focus, choices: Choices
) -> MissionView:
    mission = replace(scenario.mission, sheets=choices.sheets)
    return MissionView(
        names=MissionNames(mission, view.units, scenario.board, choices.language),
        choices=choices,
        machines=machine_groups(scenario, assets),
        pilots=pilot_groups(scenario, assets),
        opened=_opened(scenario, focus.opened),
        left_behind=focus.left_behind,
        faults=_by_address(view.faults),
        warnings=_by_address(view.warnings),
    )


def zone_at(mission: Mission, address: str) -> str | None:
    """The key of the zone at an address such as `zones.2`."""
    return {f"zones.{index}": key for index, key in enumerate(mission.zones)}.get(address)


def _opened(scenario: Scenario, address: str) -> Opened | None:
    """None if an undo, or another tab, has taken it away."""
    mission = scenario.mission
    part, _, index = address.partition(".")
    if zone := zone_at(mission, address):
        return Opened(part, int(index), mentions_of(scenario, "zone", [zone]), zones=[zone])
    parts = sentences_of(mission)
    if index not in map(str, range(len(parts.get(part, ())))):
        return None
    sentence = parts[part][int(index)]
    name = [sentence.name] if isinstance(sentence, Trigger) else []
    return Opened(
        part,
        int(index),
        mentions_of(scenario, "trigger", name),
        document_of(sentence),
        names_by(sentence, "unit"),
        names_by(sentence, "zone"),
    )


def _by_address(findings: Sequence[object]) -> dict[str, list[MissionFinding]]:
    found: dict[str, list[MissionFinding]] = {}
    for finding in findings:
        if isinstance(finding, MissionFinding):
            for heading in finding.headings:
                found.setdefault(heading.address, []).append(finding)
    return found
