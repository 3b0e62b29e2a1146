"""The "How hard is this?" page, which simulates a scenario or a line-up of it."""

from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response
from starlette.datastructures import FormData

from app.campaign.scenarios.assets import CampaignAssets, in_campaign
from app.campaign.scenarios.line_up import lined_up, usual_line_up
from app.formats.scenario import Scenario
from app.live.rate_limits import Rate
from app.simulator.in_words import how_it_ended, in_words
from app.simulator.studies import Unscored
from app.simulator.summary import caveats, why_unscored
from app.simulator.trials import FIRST_WAVE_ROUND, Trial, trial_of
from app.table.viewer import Viewer
from app.web.access.identity import GmOrNotFound
from app.web.incoming.forms import TypedForm
from app.web.outgoing.responses import page
from app.web.scenarios.line_up import line_up_of
from app.web.scenarios.simulation_jobs import (
    QUICK,
    THOROUGH,
    Simulation,
    SimulationProgress,
    find_simulation,
    follow,
)
from app.web.scenarios.views import ScenarioView, TheAssets, TheScenario, is_shipped, view_of
from app.web.shared.layout import campaign_page
from app.web.shared.page_threads import in_page_thread
from app.web.site import Site, TheSite

router = APIRouter(prefix="/c/{campaign_id}/scenarios/{scenario_id}/difficulty")


@dataclass(frozen=True, slots=True)
class SimulationRequest:
    scenario: ScenarioView
    trial: Trial
    lined_up: bool
    with_squad: bool
    empty_seats: int
    unscored: Unscored | None

    @property
    def playable(self) -> bool:
        return not (self.unscored or self.scenario.faults)


@in_page_thread
def _simulation_request(
    site: TheSite,
    request: Request,
    gm: GmOrNotFound,
    scenario_id: str,
    scenario: TheScenario,
    assets: TheAssets,
    waves: bool = True,
    squad: bool = False,
) -> SimulationRequest:
    """The query may hold a line-up's form, or ask for the players' pilots as `squad`.

    Otherwise the seats keep their stand-ins.
    """
    form = TypedForm(FormData(dict(request.query_params)))
    given, usual = "who-1" in form, usual_line_up(scenario, assets)
    with_squad = squad and any(assignment and assignment.pilot for assignment in usual)
    # Find the side before applying the line-up, which may leave every seat empty.
    side, empty_seats = _with_players_as_owners(scenario, assets).players_side, 0
    if given or with_squad:
        assignments = line_up_of(form, scenario, assets)
        empty_seats = assignments[: len(scenario.seats)].count(None)
        scenario = lined_up(scenario, assets, assignments)
    simulated = _with_players_as_owners(scenario, assets)
    trial = replace(trial_of(simulated, FIRST_WAVE_ROUND if waves else None), side=side)
    view = view_of(site, gm, scenario_id, scenario, assets)
    return SimulationRequest(view, trial, given, with_squad, empty_seats, _unscored(trial))


def _unscored(trial: Trial) -> Unscored | None:
    if trial.is_one_sided:
        return Unscored.ONE_SIDE
    fielded = any(unit.in_action and unit.side == trial.side for unit in trial.units)
    return None if fielded else Unscored.NO_PLAYERS


def _with_players_as_owners(scenario: Scenario, assets: CampaignAssets) -> Scenario:
    """Drops the GMs as owners, since a GM's unit does not count for the players' side."""
    scenario = in_campaign(scenario, assets)
    others = (piece for piece in scenario.pieces if piece.owner not in assets.players)
    return scenario.with_pieces(replace(piece, owner=None) for piece in others)


TheSimulation = Annotated[SimulationRequest, Depends(_simulation_request)]


@router.get("")
async def difficulty(
    site: TheSite, request: Request, gm: GmOrNotFound, asked: TheSimulation
) -> Response:
    context = _context(request, gm, asked, _progress(site, gm, asked)) | {"arriving": True}
    template = "scenarios/difficulty/page.html"
    return await site.jobs.in_thread(
        gm.campaign, campaign_page, site, request, gm, template, context
    )


@router.get("/study")
async def study_so_far(
    site: TheSite, request: Request, gm: GmOrNotFound, asked: TheSimulation
) -> Response:
    return await _study(site, request, gm, asked, _progress(site, gm, asked))


@router.post("/study")
async def start_study(
    site: TheSite,
    request: Request,
    gm: GmOrNotFound,
    asked: TheSimulation,
    thorough: Annotated[bool, Form()] = False,
) -> Response:
    progress = None
    if asked.playable:
        site.rate_limiter.spend(Rate.COSTLY, gm.member)
        battles = THOROUGH if thorough else QUICK
        progress = follow(site.jobs, Simulation(gm.campaign, asked.trial, battles))
    return await _study(site, request, gm, asked, progress)


@router.post("/cancel")
async def cancel_study(
    site: TheSite, request: Request, gm: GmOrNotFound, asked: TheSimulation
) -> Response:
    return await _study(site, request, gm, asked, _progress(site, gm, asked, cancel=True))


def _progress(
    site: Site, gm: Viewer, asked: SimulationRequest, *, cancel: bool = False
) -> SimulationProgress | None:
    simulation = find_simulation(site.jobs, gm.campaign, asked.trial) if asked.playable else None
    return follow(site.jobs, simulation, cancel=cancel) if simulation else None


async def _study(
    site: Site,
    request: Request,
    gm: Viewer,
    asked: SimulationRequest,
    progress: SimulationProgress | None,
) -> Response:
    template, context = "scenarios/difficulty/study.html", _context(request, gm, asked, progress)
    return await site.jobs.in_thread(gm.campaign, page, request, template, context)


def _context(
    request: Request, gm: Viewer, asked: SimulationRequest, progress: SimulationProgress | None
) -> dict[str, object]:
    state, study = (progress.state, progress.study) if progress else (None, None)
    unscored = asked.unscored or (study.unscored if study else None)
    query = dict(request.query_params)
    return {
        "viewer": gm,
        "asked": asked,
        "scenario": asked.scenario,
        "shipped": is_shipped(asked.scenario.id),
        "query": {name: value for name, value in query.items() if name != "once"},
        "state": state,
        "study": study,
        "why_unscored": why_unscored(unscored, asked.trial) if unscored else None,
        "caveats": caveats(asked.trial),
        "in_words": in_words,
        "how_it_ended": how_it_ended,
        "thorough": THOROUGH,
    }
