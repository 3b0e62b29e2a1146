"""The line-up page and its form, and starting a battle from it."""

from itertools import count, takewhile

from fastapi import APIRouter, Request, Response
from starlette.datastructures import FormData

from app.autopilot.tactics import with_no_stance
from app.campaign.scenarios.assets import CampaignAssets, in_campaign, origins_of, up_to_date
from app.campaign.scenarios.line_up import (
    LineUp,
    SeatAssignment,
    autopilot_seats,
    lined_up,
    own_machine,
    unit_ids,
    usual_line_up,
)
from app.campaign.scenarios.validation import faults
from app.formats.scenario import Scenario
from app.locales.language import Message
from app.store import campaigns
from app.store.codes import id_for
from app.store.story.progress import note_battle
from app.table.table import FIGHT_BACK, Pace
from app.table.viewer import Viewer
from app.web.access.identity import GmOrNotFound
from app.web.hangar.views import machine_names
from app.web.incoming.forms import TypedForm, typed_form
from app.web.outgoing.responses import redirect_to
from app.web.scenarios.views import TheAssets, TheScenario, is_shipped, view_of
from app.web.shared.layout import campaign_page
from app.web.shared.page_threads import in_page_thread
from app.web.site import Site, TheSite

# A row's `who` field is a pilot's id, a player's id, empty for nobody, or one of these.
GM = "gm"  # a stand-in for the GM
AUTOPILOT = "autopilot"  # a stand-in that the autopilot plays
# Its `machine` field is an id in the hangar, empty for the pilot's own, or this.
STAND_IN = "stand-in"  # the seat's own machine

_GONE = Message("This is no longer in the campaign. Choose again.")

router = APIRouter(prefix="/c/{campaign_id}/scenarios/{scenario_id}/line-up")


def line_up_of(form: TypedForm, scenario: Scenario, assets: CampaignAssets) -> LineUp:
    """Reads the line-up. A form that has no rows is first filled in with the usual one."""
    if not scenario.seats:
        return []
    if "who-1" not in form:
        for row, assignment in enumerate(usual_line_up(scenario, assets), 1):
            form.set(f"who-{row}", _who(assignment) if assignment else "")
    rows = takewhile(lambda row: row <= len(scenario.seats) or f"who-{row}" in form, count(1))
    assignments: list[SeatAssignment | None] = []
    for row in rows:
        assignment = _read_row(form, row, assets)
        if (
            assignment
            and assignment.pilot
            and any(each and each.pilot == assignment.pilot for each in assignments)
        ):
            form.refuse(f"who-{row}", Message("This pilot already has a seat."))
        elif assignment and any(
            each.pilot == assignment.pilot for each in scenario.pieces if not each.seat
        ):
            form.refuse(f"who-{row}", Message("This pilot is already on the map."))
        assignments.append(assignment)
    while len(assignments) > len(scenario.seats) and assignments[-1] is None:
        assignments.pop()
    return assignments


def _who(assignment: SeatAssignment) -> str:
    return assignment.pilot or assignment.player or (AUTOPILOT if assignment.on_autopilot else GM)


def _read_row(form: TypedForm, row: int, assets: CampaignAssets) -> SeatAssignment | None:
    who, chosen = form[f"who-{row}"], form[f"machine-{row}"]
    if chosen not in ("", STAND_IN, *assets.hangar):
        form.refuse(f"machine-{row}", _GONE)
    machine = chosen if chosen in assets.hangar else None
    if who in assets.pilots:
        return SeatAssignment(pilot=who, machine=machine if chosen else own_machine(who, assets))
    if who in assets.players:
        return SeatAssignment(player=who, machine=machine)
    if who in (GM, AUTOPILOT):
        return SeatAssignment(machine=machine, on_autopilot=who == AUTOPILOT)
    if who:
        form.refuse(f"who-{row}", _GONE)
    return None


def _chosen_pace(site: Site, gm: Viewer, form: TypedForm) -> Pace:
    """Reads the form's pace. An empty field is first filled in with the campaign's usual one."""
    usual = site.database.read(campaigns.usual_pace, gm.campaign)
    if not form["pace"]:
        form.set("pace", usual)
    try:
        return Pace(form["pace"])
    except ValueError:
        form.refuse("pace", Message("Choose Live or By post."))
        return usual


@router.get("")
@in_page_thread
def line_up(
    site: TheSite,
    request: Request,
    gm: GmOrNotFound,
    scenario_id: str,
    scenario: TheScenario,
    assets: TheAssets,
) -> Response:
    """Shows the line-up. If the query holds the form's fields, it previews those."""
    form = TypedForm(FormData(dict(request.query_params) or {"autopilot": "on"}))
    assignments = line_up_of(form, scenario, assets)
    _chosen_pace(site, gm, form)
    return _page(site, request, gm, scenario_id, scenario, assets, form, assignments)


@router.post("")
async def start_scenario(
    site: TheSite,
    request: Request,
    gm: GmOrNotFound,
    scenario_id: str,
    scenario: TheScenario,
    assets: TheAssets,
) -> Response:
    """A form with nothing but `once` starts the usual line-up."""
    form = await typed_form(request)
    assignments = line_up_of(form, scenario, assets)
    filled = in_campaign(lined_up(scenario, assets, assignments), assets)
    pace = _chosen_pace(site, gm, form)
    if form.errors or faults(filled, assets):
        return _page(site, request, gm, scenario_id, scenario, assets, form, assignments, 422)
    battle = id_for(gm.campaign, form["once"], scenario_id)
    on_autopilot = with_no_stance(filled.extras if form["autopilot"] else ()) | autopilot_seats(
        scenario, assignments
    )
    origins = origins_of(filled, assets)
    await site.database.write(note_battle, gm.campaign, scenario_id, battle)
    await site.registry.start(
        battle, gm.campaign, filled, FIGHT_BACK, origins, on_autopilot, scenario_id, pace=pace
    )
    return redirect_to(site, "battle", battle_id=battle)


def _page(
    site: Site,
    request: Request,
    gm: Viewer,
    key: str,
    scenario: Scenario,
    assets: CampaignAssets,
    form: TypedForm,
    assignments: LineUp,
    status: int = 200,
) -> Response:
    scenario = up_to_date(scenario, assets)
    filled = lined_up(scenario, assets, assignments)
    flying = {piece.pilot for piece in filled.pieces}
    playing = {piece.owner for piece in filled.pieces}
    context = {
        "scenario": view_of(site, gm, key, filled, assets),
        "shipped": is_shipped(key),
        "form": form,
        "assets": assets,
        "machine_names": machine_names(assets.hangar, gm.language),
        "modes": {piece.id: piece.mode for piece in filled.pieces},
        "places": unit_ids(scenario, assignments),
        "stand_ins": [scenario.machines[seat.machine] for seat in scenario.seat_pieces],
        "empty_seats": assignments[: len(scenario.seats)].count(None),
        "autopilot_seats": autopilot_seats(scenario, assignments),
        "order_lost": bool(scenario.set_order) and not filled.set_order,
        "benched": [pilot for key, pilot in assets.pilots.items() if key not in flying],
        "idle": [player for player in assets.players if player not in playing],
    }
    return campaign_page(site, request, gm, "scenarios/line-up.html", context, status)
