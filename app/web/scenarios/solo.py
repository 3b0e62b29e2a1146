"""Playing a shipped scenario alone: a member flies its seats, and the autopilot all the rest."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.autopilot.tactics import with_no_stance
from app.content.scenarios import ShippedScenario, shipped_scenario, shipped_scenarios
from app.store import solo
from app.store.codes import id_for
from app.store.rows import BattleRow
from app.table.table import Pace
from app.table.viewer import Viewer
from app.views.names import battle_title
from app.web.access.identity import SeatHolder
from app.web.outgoing.errors import not_found
from app.web.outgoing.responses import redirect_to
from app.web.site import Site, TheSite

router = APIRouter(prefix="/c/{campaign_id}/scenarios/{scenario_id}/alone")


@dataclass(frozen=True, slots=True)
class SoloScenario:
    key: str
    title: str
    chance: float
    won: bool  # by this member, at any time
    unfinished: str | None  # their latest battle of it, if that is not over


def solo_scenarios(site: Site, viewer: Viewer) -> list[SoloScenario]:
    played = site.database.read(solo.played_by, viewer.campaign, viewer.member)
    return [
        _listed(each, [row for row in played if row.title == each.scenario.title], viewer)
        for each in shipped_scenarios()
    ]


def _listed(
    shipped: ShippedScenario, newest_first: list[BattleRow], viewer: Viewer
) -> SoloScenario:
    scenario = shipped.scenario
    return SoloScenario(
        key=shipped.key,
        title=battle_title(scenario.title, scenario.labels, viewer.language),
        chance=shipped.chance,
        won=any(row.winner == scenario.players_side for row in newest_first),
        unfinished=next((row.id for row in newest_first[:1] if not row.over), None),
    )


@router.post("")
async def play_alone(
    site: TheSite, viewer: SeatHolder, scenario_id: str, once: Annotated[str, Form()]
) -> Response:
    """Even a spectator may, since it changes nothing in the campaign."""
    scenario = shipped_scenario(scenario_id)
    if scenario is None:
        raise not_found()
    battle = id_for(viewer.member, once, scenario_id)
    await site.registry.start(
        battle,
        viewer.campaign,
        scenario,
        on_autopilot=with_no_stance(scenario.extras),
        source=scenario_id,
        pace=Pace.LIVE,
        solo_member=viewer.member,
    )
    return redirect_to(site, "battle", battle_id=battle)
