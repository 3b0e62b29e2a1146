"""A scenario as its GM sees it, on a card, in the editor and before the start."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.campaign.scenarios.findings import Finding, doubts, faults
from app.formats.battle_file import Scenario
from app.formats.staging import Backdrop
from app.rules.board import Board
from app.table.moment import Moment
from app.table.table import Table
from app.table.viewer import Viewer
from app.views.names import battle_title
from app.views.people import People
from app.views.units import Cast, Side, UnitView, cast_of


@dataclass(frozen=True, slots=True)
class ScenarioView:
    id: str
    title: str
    briefing: str
    board: Board
    backdrop: Backdrop | None
    units: Cast
    seats: tuple[str, ...]
    masked: tuple[str, ...]
    waves: Mapping[str, str]
    faults: list[Finding]
    doubts: list[Finding]

    @property
    def sides(self) -> dict[Side, list[UnitView]]:
        return self.units.by_side()

    @property
    def at_fault(self) -> set[str]:
        return {unit for fault in self.faults for unit in fault.units}


def scenario_view(key: str, scenario: Scenario, gm: Viewer, people: People) -> ScenarioView:
    battle, staging = scenario.battle, scenario.staging
    return ScenarioView(
        id=key,
        title=battle_title(scenario.title, scenario.labels, gm.language),
        briefing=staging.briefing_in(gm.language),
        board=battle.board,
        backdrop=staging.backdrop,
        units=cast_of(Moment(0, battle, Table(owners=scenario.owners), ()), gm, people),
        seats=scenario.seats,
        masked=scenario.masked,
        waves=scenario.waves,
        faults=faults(battle),
        doubts=doubts(battle),
    )
