"""The Battles page, and making, copying, deleting, importing and exporting a scenario."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Request, Response

from app.campaign.scenarios.assets import in_campaign
from app.campaign.scenarios.edits import blank
from app.campaign.scenarios.history import DraftHistory
from app.campaign.scenarios.links import (
    differs_from_campaign,
    linked,
    origins_in,
    without_missing_pictures,
    without_unknown_owners,
)
from app.campaign.scenarios.missions.destroy_all import with_destroy_all
from app.content.scenarios import shipped_scenarios
from app.formats.battle_file import read_scenario
from app.formats.battle_writing import write_scenario
from app.formats.problems import Problem
from app.formats.scenario import Scenario
from app.locales.language import Message
from app.rules.board import Terrain
from app.store import pictures
from app.store.battles import of_campaign, scenario_of
from app.store.codes import id_for
from app.store.database import Database
from app.store.repositories import SCENARIOS
from app.store.scenarios import assets_of
from app.store.snapshots import Unreadable
from app.store.story.progress import story_of
from app.table.viewer import Viewer
from app.views.names import battle_title
from app.web.access.identity import GmOrNotFound, PageMember
from app.web.access.map_uploads import MapUpload, UploadTooLarge
from app.web.incoming.form_models import read_form
from app.web.incoming.forms import TypedForm, typed_form
from app.web.outgoing.errors import Denied
from app.web.outgoing.responses import download_headers, redirect_to
from app.web.scenarios.map_edits import MapSize, Title
from app.web.scenarios.views import TheAssets, TheScenario, is_shipped, view_of
from app.web.shared.battle_cards import page_of_battles
from app.web.shared.layout import campaign_page
from app.web.shared.paging import DELETED_ON_A_PAGE, PageNumber, paged
from app.web.site import Site, TheSite

router = APIRouter(prefix="/c/{campaign_id}")

SCENARIOS_ON_A_PAGE = 12
_USUAL_MAP = {"width": 16, "height": 12, "terrain": Terrain.GROUND}
_LONGEST_COPIED_TITLE = 90
_IN_THE_STORY = Message("This scenario is an episode. Take it out of the story first.")


@router.get("/battles")
async def battles(
    site: TheSite,
    request: Request,
    viewer: PageMember,
    deleted: str = "",
    page: PageNumber = 1,
    unfinished_page: PageNumber = 1,
    scenarios_page: PageNumber = 1,
    deleted_page: PageNumber = 1,
) -> Response:
    def draw() -> Response:
        context: dict[str, object] = {
            "unfinished": page_of_battles(site, viewer, unfinished_page, over=False),
            "past": page_of_battles(site, viewer, page, over=True),
            "just_deleted": deleted,
        }
        if viewer.is_gm:
            context |= _scenarios(site, viewer, scenarios_page, deleted_page)
        return campaign_page(site, request, viewer, "scenarios/battles.html", context)

    return await site.jobs.in_thread(viewer.campaign, draw)


def _played(site: Site, gm: Viewer) -> dict[str, set[str]]:
    """The scenarios that were played: by id, or by title for a battle that records no source."""
    sources = [
        (
            _source_of(site.database, row.id),
            battle_title(row.title, tuple(row.labels.items()), gm.language),
        )
        for row in site.database.read(of_campaign, gm.campaign)
    ]
    return {
        "ids": {source for source, _ in sources if source},
        "titles": {title for source, title in sources if not source},
    }


@lru_cache(maxsize=8192)
def _source_of(database: Database, battle: str) -> str | None:
    with suppress(Unreadable):  # The battle's own page reports this.
        return database.read(scenario_of, battle)
    return None


def _scenarios(site: Site, gm: Viewer, page: int, deleted_page: int) -> dict[str, object]:
    assets = site.database.read(assets_of, gm.campaign)
    own = paged(site.database.read(SCENARIOS.all, gm.campaign)[::-1], page, SCENARIOS_ON_A_PAGE)
    deleted = {
        record.id: battle_title(record.value.draft.title, record.value.draft.labels, gm.language)
        for record in reversed(site.database.read(SCENARIOS.all, gm.campaign, deleted=True))
    }
    return {
        "own": own.holding([view_of(site, gm, each.id, each.value.draft, assets) for each in own]),
        "shipped": [
            view_of(site, gm, each.key, each.scenario, assets) for each in shipped_scenarios()
        ],
        "chances": {each.key: each.chance for each in shipped_scenarios()},
        "played": _played(site, gm),
        "deleted_titles": deleted,
        "deleted": paged(list(deleted), deleted_page, DELETED_ON_A_PAGE),
    }


@router.get("/new-scenario")
async def new_scenario(site: TheSite, request: Request, gm: GmOrNotFound) -> Response:
    context = {"form": TypedForm.showing(_USUAL_MAP)}
    return campaign_page(site, request, gm, "scenarios/new.html", context)


@router.post("/new-scenario")
async def make_scenario(site: TheSite, request: Request, gm: GmOrNotFound) -> Response:
    form = await typed_form(request)
    size, named = read_form(form, MapSize), read_form(form, Title)
    if size is None or named is None:
        return campaign_page(site, request, gm, "scenarios/new.html", {"form": form}, 422)
    scenario = with_destroy_all(Scenario(blank(size.width, size.height, size.terrain), named.title))
    return await _save_and_open(site, gm, scenario, form["once"])


@router.post("/scenarios/{scenario_id}/copy")
async def copy_scenario(
    site: TheSite,
    gm: GmOrNotFound,
    scenario_id: str,
    scenario: TheScenario,
    once: Annotated[str, Form()],
) -> Response:
    if not is_shipped(scenario_id):
        title = battle_title(scenario.title, scenario.labels, gm.language)[:_LONGEST_COPIED_TITLE]
        copy = Message("%(title)s (copy)", title=title).say(gm.language)
        scenario = replace(scenario, title=copy, labels=())
    return await _save_and_open(site, gm, scenario, once)


@router.post("/scenarios/{scenario_id}/delete")
async def delete_scenario(site: TheSite, gm: GmOrNotFound, scenario_id: str) -> Response:
    if scenario_id in site.database.read(story_of, gm.campaign).ids:
        raise Denied(409, "in_the_story", _IN_THE_STORY)
    await site.database.write(SCENARIOS.delete, gm.campaign, scenario_id)
    return redirect_to(site, "battles", f"?deleted={scenario_id}", campaign_id=gm.campaign)


@router.post("/scenarios/{scenario_id}/restore")
async def restore_scenario(site: TheSite, gm: GmOrNotFound, scenario_id: str) -> Response:
    await site.database.write(SCENARIOS.restore, gm.campaign, scenario_id)
    return redirect_to(site, "battles", campaign_id=gm.campaign)


async def _save_and_open(
    site: Site, gm: Viewer, scenario: Scenario, once: str, query: str = ""
) -> Response:
    # The content is part of the id, since the Back button can bring back a form with its `once`.
    key = id_for(gm.campaign, once, repr(scenario))
    await site.database.write(SCENARIOS.add, gm.campaign, key, DraftHistory(scenario))
    return redirect_to(site, "scenario", query, campaign_id=gm.campaign, scenario_id=key)


@router.get("/import-scenario")
async def import_scenario(site: TheSite, request: Request, gm: GmOrNotFound) -> Response:
    context = {"form": TypedForm.showing({})}
    return campaign_page(site, request, gm, "scenarios/import.html", context)


@router.post("/import-scenario")
async def read_scenario_file(
    site: TheSite, request: Request, gm: GmOrNotFound, assets: TheAssets
) -> Response:
    try:
        form = await MapUpload(request).form()
    except UploadTooLarge as too_large:
        form = TypedForm.showing({})
        form.refuse("file", too_large.message)
        return campaign_page(site, request, gm, "scenarios/import.html", {"form": form}, 413)
    upload = await form.file("file")
    try:
        if not (upload or form["text"].strip()):
            raise Problem(Message("Choose a file that is not empty, or paste its text."))
        as_written = read_scenario(upload or form["text"].encode())
    except Problem as problem:
        form.refuse("text" if form["text"].strip() and not upload else "file", problem.message)
        return campaign_page(site, request, gm, "scenarios/import.html", {"form": form}, 422)
    origins = origins_in(as_written, assets)
    owned = without_unknown_owners(as_written, assets)
    scenario = without_missing_pictures(owned, partial(_has_picture, site, gm.campaign))
    losses = {
        "owners": owned != as_written,
        "pictures": scenario != owned,
        "sheets": differs_from_campaign(as_written, origins, assets),
    }
    scenario = linked(scenario, origins, assets)
    dropped = urlencode([("dropped", what) for what, lost in losses.items() if lost])
    return await _save_and_open(site, gm, scenario, form["once"], dropped and f"?{dropped}")


@router.get("/scenarios/{scenario_id}/export")
def export_scenario(
    site: TheSite,
    request: Request,
    gm: GmOrNotFound,
    scenario_id: str,
    scenario: TheScenario,
    assets: TheAssets,
) -> Response:
    view = view_of(site, gm, scenario_id, scenario, assets)
    context = {
        "scenario": view,
        "shipped": is_shipped(scenario_id),
        "text": "" if view.faults else write_scenario(in_campaign(scenario, assets)),
    }
    return campaign_page(site, request, gm, "scenarios/export.html", context)


@router.get("/scenarios/{scenario_id}/file")
def scenario_file(
    site: TheSite, gm: GmOrNotFound, scenario_id: str, scenario: TheScenario, assets: TheAssets
) -> Response:
    view = view_of(site, gm, scenario_id, scenario, assets)
    if view.faults:
        return redirect_to(
            site, "export_scenario", campaign_id=gm.campaign, scenario_id=scenario_id
        )
    headers = download_headers("battle.json", f"{view.title}.json")
    return Response(write_scenario(in_campaign(scenario, assets)), 200, headers, "application/json")


def _has_picture(site: Site, campaign: str, picture: str) -> bool:
    return site.database.read(pictures.of_campaign, campaign, picture) is not None
