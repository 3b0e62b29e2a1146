"""Loads a scenario, shipped or the campaign's own, and builds the view that its pages show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends

from app.campaign.scenarios.assets import CampaignAssets, in_campaign
from app.campaign.scenarios.missions.findings import MissionFinding
from app.campaign.scenarios.validation import Finding, faults, warnings
from app.content.scenarios import shipped_scenario
from app.formats.scenario import Backdrop, Scenario
from app.rules.board import Board
from app.store.repositories import SCENARIOS
from app.store.scenarios import assets_of
from app.table.state import GameState
from app.table.table import Table
from app.table.viewer import Viewer
from app.table.visibility.state import visible
from app.views.names import battle_title
from app.views.units import Side, UnitView, UnitViews, unit_views
from app.web.access.identity import GmOrNotFound
from app.web.shared.page_threads import in_page_thread
from app.web.site import Site, TheSite


@dataclass(frozen=True, slots=True)
class ScenarioView:
    id: str
    title: str
    briefing: str
    board: Board
    backdrop: Backdrop | None
    units: UnitViews
    seats: tuple[str, ...]
    masked: tuple[str, ...]
    waves: Mapping[str, str]
    faults: Sequence[Finding | MissionFinding]
    warnings: Sequence[Finding | MissionFinding]

    @property
    def sides(self) -> dict[Side, list[UnitView]]:
        return self.units.by_side()

    @property
    def at_fault(self) -> set[str]:
        return {unit for fault in self.faults for unit in fault.units}


@in_page_thread
def _assets(site: TheSite, gm: GmOrNotFound) -> CampaignAssets:
    return site.database.read(assets_of, gm.campaign)


async def _scenario(site: TheSite, gm: GmOrNotFound, scenario_id: str) -> Scenario:
    if shipped := shipped_scenario(scenario_id):
        return shipped
    return site.database.read(SCENARIOS.get, gm.campaign, scenario_id).value.draft


TheAssets = Annotated[CampaignAssets, Depends(_assets)]
TheScenario = Annotated[Scenario, Depends(_scenario)]


def is_shipped(key: str) -> bool:
    return shipped_scenario(key) is not None


def view_of(
    site: Site, gm: Viewer, key: str, scenario: Scenario, assets: CampaignAssets
) -> ScenarioView:
    scenario = in_campaign(scenario, assets)
    state = GameState(0, scenario.battle, Table(owners=scenario.owners), ())
    return ScenarioView(
        id=key,
        title=battle_title(scenario.title, scenario.labels, gm.language),
        briefing=scenario.staging.briefing_in(gm.language),
        board=scenario.board,
        backdrop=scenario.staging.backdrop,
        units=unit_views(visible(state, gm), site.people(gm.campaign)),
        seats=scenario.seats,
        masked=scenario.masked,
        waves=scenario.waves,
        faults=faults(scenario, assets),
        warnings=warnings(scenario, assets),
    )
