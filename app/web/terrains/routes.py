"""The list of a campaign's terrains, and the editor for them. Both are the GM's."""

from fastapi import APIRouter, Request, Response

from app.campaign.terrains import CampaignTerrain
from app.content.terrains import shipped_terrains
from app.locales.language import Message
from app.rules.board import CustomTerrain, Terrain
from app.store import terrains as stored
from app.store.codes import id_for, new_id
from app.store.repositories import TERRAINS
from app.store.repository import EditConflict
from app.table.viewer import Viewer
from app.views.terrain import LOOKS
from app.web.access.identity import GmOrNotFound, PageGm
from app.web.incoming.forms import TypedForm, typed_form
from app.web.outgoing.responses import redirect_to
from app.web.shared.layout import campaign_page
from app.web.shared.page_threads import in_page_thread
from app.web.shared.paging import DELETED_ON_A_PAGE, PageNumber, paged
from app.web.site import Site, TheSite
from app.web.terrains.form import form_of, read_terrain

NEW = "new"  # in an address, where a terrain's id would be
TERRAINS_ON_A_PAGE = 60

router = APIRouter(prefix="/c/{campaign_id}/terrains")


@router.get("")
async def terrains(
    site: TheSite,
    request: Request,
    gm: GmOrNotFound,
    page: PageNumber = 1,
    deleted_page: PageNumber = 1,
) -> Response:
    return await site.jobs.in_thread(gm.campaign, _list_page, site, request, gm, page, deleted_page)


@router.get("/{terrain_id}")
@in_page_thread
def edit_terrain(site: TheSite, request: Request, gm: GmOrNotFound, terrain_id: str) -> Response:
    if terrain_id == NEW:
        form = TypedForm.showing({"once": new_id(), "base": Terrain.GROUND, "move_cost": 1})
    else:
        form = _saved_form(site, gm, terrain_id)
    return _editor_page(site, request, gm, terrain_id, form)


@router.post("/{terrain_id}")
async def save_terrain(site: TheSite, request: Request, gm: PageGm, terrain_id: str) -> Response:
    form, where = await typed_form(request), (gm.campaign, shipped_terrains())
    terrain = read_terrain(form, gm.language)
    if terrain is None:
        return _editor_page(site, request, gm, terrain_id, form, 422)
    key = id_for(gm.campaign, form["once"], repr(terrain)) if terrain_id == NEW else terrain_id
    try:
        if terrain_id == NEW:
            await site.database.write(stored.add, *where, key, terrain)
        else:
            await site.database.write(stored.save, *where, key, terrain, form.revision)
    except stored.NameTaken as taken:
        typed_in = taken.language if form[f"name_{taken.language}"].strip() else gm.language
        form.refuse(f"name_{typed_in}", Message("another terrain has this name"))
        return _editor_page(site, request, gm, terrain_id, form, 422)
    except EditConflict:
        form.mark_conflict(_saved_form(site, gm, terrain_id))
        return _editor_page(site, request, gm, terrain_id, form, 409)
    return redirect_to(site, "terrains", f"#terrain-{key}", campaign_id=gm.campaign)


@router.post("/{terrain_id}/delete")
async def delete_terrain(site: TheSite, gm: PageGm, terrain_id: str) -> Response:
    await site.database.write(stored.delete, gm.campaign, shipped_terrains(), terrain_id)
    return redirect_to(site, "terrains", campaign_id=gm.campaign)


@router.post("/{terrain_id}/restore")
async def restore_terrain(site: TheSite, request: Request, gm: PageGm, terrain_id: str) -> Response:
    try:
        await site.database.write(stored.restore, gm.campaign, shipped_terrains(), terrain_id)
    except stored.NameTaken:
        return _list_page(site, request, gm, name_taken=True)
    return redirect_to(site, "terrains", f"#terrain-{terrain_id}", campaign_id=gm.campaign)


def _list_page(
    site: Site,
    request: Request,
    gm: Viewer,
    number: int = 1,
    deleted_page: int = 1,
    *,
    name_taken: bool = False,
) -> Response:
    entries = site.database.read(stored.listed, gm.campaign, shipped_terrains())
    deleted = site.database.read(TERRAINS.all, gm.campaign, deleted=True)
    context = {
        "address": site.renderer.url_for("terrains", campaign_id=gm.campaign),
        "entries": paged(list(entries.values()), number, TERRAINS_ON_A_PAGE),
        "deleted": paged(deleted, deleted_page, DELETED_ON_A_PAGE),
        "name_taken": name_taken,
    }
    status = 409 if name_taken else 200
    return campaign_page(site, request, gm, "terrains/page.html", context, status)


def _saved(site: Site, gm: Viewer, terrain_id: str) -> CampaignTerrain:
    return site.database.read(stored.get, gm.campaign, shipped_terrains(), terrain_id)


def _saved_form(site: Site, gm: Viewer, terrain_id: str) -> TypedForm:
    saved = _saved(site, gm, terrain_id)
    return form_of(saved.terrain, saved.record.revision if saved.record else 0, gm.language)


def _editor_page(
    site: Site, request: Request, gm: Viewer, terrain_id: str, form: TypedForm, status: int = 200
) -> Response:
    context = {
        "form": form,
        "terrain_id": terrain_id,
        "old": None if terrain_id == NEW else _saved(site, gm, terrain_id),
        "looks": {look: shipped_terrains()[look] for look in LOOKS},
        "undrawn": CustomTerrain(form[f"name_{gm.language}"].strip() or "A", Terrain.GROUND),
    }
    return campaign_page(site, request, gm, "terrains/editor.html", context, status)
