"""Making, copying, deleting and restoring a scenario."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.campaign.scenarios.draft import Draft
from app.campaign.scenarios.history import DraftHistory
from app.campaign.scenarios.painting import blank
from app.locales.language import Message
from app.rules.board import Terrain
from app.store.codes import id_for
from app.store.shelves import SCENARIOS
from app.table.viewer import Viewer
from app.views.names import battle_title
from app.web.access.identity import DiscreetGm
from app.web.incoming.forms import TypedForm, typed_form
from app.web.outgoing.responses import go_to
from app.web.pages.parts.layout import campaign_page
from app.web.pages.scenarios.drafts import TheDraft, is_shipped
from app.web.pages.scenarios.map_edits import map_of, title_of
from app.web.site import Site, TheSite

_USUAL_MAP = {"width": 16, "height": 12, "terrain": Terrain.GROUND}
_LONGEST_COPIED_TITLE = 90

router = APIRouter(prefix="/c/{campaign_id}")


@router.get("/new-scenario")
async def new_scenario(site: TheSite, request: Request, gm: DiscreetGm) -> Response:
    context = {"form": TypedForm.showing(_USUAL_MAP)}
    return campaign_page(site, request, gm, "scenarios/new.html", context)


@router.post("/new-scenario")
async def make_scenario(site: TheSite, request: Request, gm: DiscreetGm) -> Response:
    form = await typed_form(request)
    draft = Draft(blank(*map_of(form)), title_of(form))
    if form.errors:
        return campaign_page(site, request, gm, "scenarios/new.html", {"form": form}, 422)
    return await open_new(site, gm, draft, form["once"])


@router.post("/scenarios/{scenario_id}/copy")
async def copy_scenario(
    site: TheSite, gm: DiscreetGm, scenario_id: str, draft: TheDraft, once: Annotated[str, Form()]
) -> Response:
    if not is_shipped(scenario_id):
        title = battle_title(draft.title, draft.labels, gm.language)[:_LONGEST_COPIED_TITLE]
        copy = Message("%(title)s (copy)", title=title).say(gm.language)
        draft = replace(draft, title=copy, labels=())
    return await open_new(site, gm, draft, once)


@router.post("/scenarios/{scenario_id}/delete")
async def delete_scenario(site: TheSite, gm: DiscreetGm, scenario_id: str) -> Response:
    await site.database.write(SCENARIOS.delete, gm.campaign, scenario_id)
    return go_to(site, "battles", f"?deleted={scenario_id}", campaign_id=gm.campaign)


@router.post("/scenarios/{scenario_id}/restore")
async def restore_scenario(site: TheSite, gm: DiscreetGm, scenario_id: str) -> Response:
    await site.database.write(SCENARIOS.restore, gm.campaign, scenario_id)
    return go_to(site, "battles", campaign_id=gm.campaign)


async def open_new(site: Site, gm: Viewer, draft: Draft, once: str, query: str = "") -> Response:
    # The draft is part of the id, since the Back button can bring back a form with its `once`.
    key = id_for(gm.campaign, once, repr(draft))
    await site.database.write(SCENARIOS.add, gm.campaign, key, DraftHistory(draft))
    return go_to(site, "scenario", query, campaign_id=gm.campaign, scenario_id=key)
