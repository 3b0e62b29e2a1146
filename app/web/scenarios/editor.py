"""The editor's page and panels, and saving each edit as it is made."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import JSONResponse
from starlette.concurrency import run_in_threadpool

from app.campaign.records import Record
from app.campaign.scenarios.assets import CampaignAssets, up_to_date
from app.campaign.scenarios.edits import ordered
from app.campaign.scenarios.history import DraftHistory
from app.campaign.scenarios.line_up import seats_wanted
from app.campaign.scenarios.missions.destroy_all import following_sides
from app.campaign.scenarios.missions.references import mentions_of
from app.formats.problems import Problem
from app.formats.scenario import Scenario, UnitEntry
from app.locales.language import Language, Message
from app.rules.board import Terrain
from app.rules.house_rules import HouseRules
from app.rules.labels import label
from app.store.repositories import SCENARIOS
from app.store.repository import EditConflict
from app.table.viewer import Viewer
from app.web.access.identity import GmOrNotFound
from app.web.access.map_uploads import MapUpload
from app.web.incoming.forms import LARGEST_UPLOAD_MB, TypedForm
from app.web.incoming.switch_form import switch_fields
from app.web.scenarios import map_edits, mission_edits, rule_edits, unit_edits
from app.web.scenarios.map_edits import BACKDROP_FIELDS
from app.web.scenarios.mission_view import Focus, choices_in, mission_view
from app.web.scenarios.unit_edits import machine_groups, pilot_groups, seats_machine, usual_machine
from app.web.scenarios.views import TheAssets, view_of
from app.web.shared.layout import campaign_page
from app.web.shared.page_threads import in_page_thread
from app.web.shared.pictures import chosen_picture
from app.web.site import Site, TheSite

_UNIT_FIELDS = [field.name for field in fields(UnitEntry)]
_STANCE_FIELDS = ("stance", "ward", "zone", "target")

BACKDROP_SIDE = 2560  # pixels

_PAINT_EDITS = {"brush": map_edits.brush, "rectangle": map_edits.rectangle, "fill": map_edits.fill}
_MAP_EDITS = {
    "resize": map_edits.resize,
    "describe": map_edits.describe,
    "picture": map_edits.set_picture,
    "align": map_edits.align_picture,
    "rules": rule_edits.set_rules,
}
_UNIT_EDITS = {
    "add": unit_edits.add,
    "add_seats": unit_edits.add_seats,
    "move": unit_edits.move,
    "change": unit_edits.change,
    "duplicate": unit_edits.duplicate,
    "remove": unit_edits.remove,
    "order": unit_edits.order,
}
_MISSION_EDITS = {"mission": mission_edits.change, "recipe": mission_edits.add_recipe}

router = APIRouter(prefix="/c/{campaign_id}/scenarios/{scenario_id}")


def _editor_context(
    site: Site,
    gm: Viewer,
    record: Record[DraftHistory],
    assets: CampaignAssets,
    focus: Focus,
) -> dict[str, object]:
    scenario, selected = up_to_date(record.value.draft, assets), focus.selected
    view = view_of(site, gm, record.id, scenario, assets)
    pieces = [piece for piece in scenario.pieces if piece.id in selected]
    shared = _common_fields(pieces)
    places = [place for place, key in enumerate(scenario.set_order, 1) if key in selected]
    return {
        "viewer": gm,
        "people": site.people(gm.campaign),
        "scenario": view,
        "mission": mission_view(
            scenario, assets, view, focus, choices_in(scenario, assets, gm.language)
        ),
        "mentions": mentions_of(scenario, "unit", selected),
        "campaign_pilot": shared.get("pilot") if shared.get("pilot") in assets.pilots else None,
        "own_pilots": not any(piece.seat or assets.knows_pilot(piece.pilot) for piece in pieces),
        "stance": {field: shared.get(field) for field in _STANCE_FIELDS},
        "revision": record.revision,
        "can_undo": bool(record.value.back),
        "can_redo": bool(record.value.forward),
        "selected": [piece.id for piece in pieces],
        "form": TypedForm.showing(_scenario_fields(scenario, gm) | shared | {"place": places[:1]}),
        "order": scenario.set_order,
        "campaign_rules": HouseRules(**assets.rules),
        "palette": map_edits.custom_choices(scenario.board, assets),
        "mixed": [field for field in _UNIT_FIELDS if field not in shared],
        "sides": list(dict.fromkeys(["blue", "red", *(piece.side for piece in scenario.pieces)])),
        "machines": machine_groups(scenario, assets),
        "usual_machine": usual_machine(scenario, assets),
        "seats_machine": seats_machine(scenario),
        "seats_side": scenario.seat_pieces[-1].side if scenario.seats else "blue",
        "seats_wanted": seats_wanted(scenario, assets),
        "pilots": pilot_groups(scenario, assets),
    }


def _common_fields(pieces: Sequence[UnitEntry]) -> dict[str, object]:
    """The fields on which all the selected units agree."""
    values = {field: {getattr(piece, field) for piece in pieces} for field in _UNIT_FIELDS}
    return {field: found.pop() for field, found in values.items() if len(found) == 1}


def _scenario_fields(scenario: Scenario, gm: Viewer) -> dict[str, object]:
    staging, signs = scenario.staging, "".join(scenario.board.rows)
    placing = BACKDROP_FIELDS if staging.backdrop else {}
    return {
        "title": label(scenario.title, scenario.labels, gm.language),
        "briefing": staging.briefing_in(gm.language),
        "width": scenario.board.width,
        "height": scenario.board.height,
        "terrain": max(Terrain, key=signs.count),
        "count": 1,
        "new_side": "red",
        **switch_fields(scenario.rules),
        **{field: f"{getattr(staging.backdrop, key):g}" for key, field in placing.items()},
    }


async def _record(site: TheSite, gm: GmOrNotFound, scenario_id: str) -> Record[DraftHistory]:
    return site.database.read(SCENARIOS.get, gm.campaign, scenario_id)


TheRecord = Annotated[Record[DraftHistory], Depends(_record)]
QueryList = Annotated[list[str], Query(default_factory=list)]


@router.get("")
@in_page_thread
def scenario(
    site: TheSite,
    request: Request,
    gm: GmOrNotFound,
    record: TheRecord,
    assets: TheAssets,
    dropped: QueryList,
) -> Response:
    context = {**_editor_context(site, gm, record, assets, Focus()), "dropped": dropped}
    return campaign_page(site, request, gm, "scenarios/editor/page.html", context)


@router.get("/selection")
@in_page_thread
def scenario_selection(
    site: TheSite,
    gm: GmOrNotFound,
    record: TheRecord,
    assets: TheAssets,
    selected: QueryList,
    opened: str = "",
) -> Response:
    return _regions_response(site, gm, record, assets, Focus(selected, opened))


@router.post("/edits")
async def edit_scenario(
    site: TheSite, request: Request, gm: GmOrNotFound, record: TheRecord, assets: TheAssets
) -> Response:
    """Applies one edit. With `regardless`, it goes on top of whatever another tab has saved."""
    upload = MapUpload(request)
    form = await upload.form(LARGEST_UPLOAD_MB)
    before, focus = record.value, Focus(form.all("selected"), form["opened"])
    if form["request"] and form["request"] == before.last_request:
        return await run_in_threadpool(_regions_response, site, gm, record, assets, focus)
    if form.revision != record.revision and "regardless" not in form:
        raise EditConflict
    if form["do"] == "picture":
        picture = await chosen_picture(site, gm, form, "picture", BACKDROP_SIDE)
        form.set("picture", picture or "")
        if "picture" in form.errors:
            form.errors["picture"] = upload.advice or form.errors["picture"]
    after, focus = await run_in_threadpool(_edited, form, before, assets, focus, gm.language)
    if form.errors:
        errors = {field: cause.say(gm.language) for field, cause in form.errors.items()}
        return JSONResponse({"errors": errors}, 422)
    if after != before:
        after = replace(after, last_request=form["request"])
        save = (gm.campaign, record.id, lambda _: after, record.revision)
        record = await site.database.write(SCENARIOS.change, *save)
    old = {piece.id for piece in before.draft.pieces}
    if new := [piece.id for piece in after.draft.pieces if piece.id not in old]:
        focus = Focus(new)
    return await run_in_threadpool(_regions_response, site, gm, record, assets, focus)


def _edited(
    form: TypedForm, history: DraftHistory, assets: CampaignAssets, focus: Focus, language: Language
) -> tuple[DraftHistory, Focus]:
    do, scenario = form["do"], up_to_date(history.draft, assets)
    if do in ("undo", "redo"):
        return history.undone() if do == "undo" else history.redone(), focus
    if do in _PAINT_EDITS:
        after = _PAINT_EDITS[do](form, scenario, assets)
    elif do in _MAP_EDITS:
        after = _MAP_EDITS[do](form, scenario)
    elif do in _MISSION_EDITS:
        choices = choices_in(scenario, assets, language)
        after, focus = _MISSION_EDITS[do](form, scenario, choices, focus)
    elif do in _UNIT_EDITS:
        after = _UNIT_EDITS[do](form, scenario, assets)
        after = ordered(after) if scenario.set_order and after.order else after
        if do == "remove":
            focus = replace(focus, left_behind=mentions_of(scenario, "unit", form.all("unit")))
    else:
        raise Problem(Message("this is missing or cannot be read"), ["do"])
    return history.edited(following_sides(scenario, after), form["gesture"]), focus


def _regions_response(
    site: Site,
    gm: Viewer,
    record: Record[DraftHistory],
    assets: CampaignAssets,
    focus: Focus,
) -> Response:
    context = _editor_context(site, gm, record, assets, focus)
    html = site.renderer.render("scenarios/editor/regions.html", gm.language, context)
    board = record.value.draft.board
    return JSONResponse(
        {
            "revision": record.revision,
            "size": [board.width, board.height],
            "selected": context["selected"],
            "opened": focus.opened,
            "html": html,
        }
    )
