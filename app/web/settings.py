"""The GM's settings for a campaign, and deleting it."""

from fastapi import APIRouter, Request, Response
from pydantic import Field

from app.live.subscribers import CloseCode
from app.store import campaigns
from app.store.repository import EditConflict
from app.table.table import Pace
from app.table.viewer import Viewer
from app.web.access.identity import PageGm, campaigns_as_gm, is_host
from app.web.incoming.form_models import FormModel, Name, Number, read_form
from app.web.incoming.forms import TypedForm, typed_form
from app.web.outgoing.errors import not_found
from app.web.outgoing.responses import redirect_to
from app.web.shared.layout import campaign_page
from app.web.site import Site, TheSite

MOST_STARTING_POINTS = 999
MOST_STARTING_FEATS = 20

router = APIRouter(prefix="/c/{campaign_id}")


class _SettingsFields(FormModel):
    name: Name
    starting_points: Number = Field(ge=0, le=MOST_STARTING_POINTS)
    starting_feats: Number = Field(ge=0, le=MOST_STARTING_FEATS)
    pace: Pace = Pace.LIVE


@router.get("/settings")
async def campaign_settings(site: TheSite, request: Request, viewer: PageGm) -> Response:
    return _settings_page(site, request, viewer, _saved_form(site, viewer))


@router.post("/settings")
async def save_campaign_settings(site: TheSite, request: Request, viewer: PageGm) -> Response:
    form = await typed_form(request)
    fields = read_form(form, _SettingsFields)
    if fields is None:
        return _settings_page(site, request, viewer, form, 422)
    try:
        await site.database.write(
            campaigns.configure,
            viewer.campaign,
            form.revision,
            fields.name,
            fields.starting_points,
            fields.starting_feats,
            fields.pace,
        )
    except EditConflict:
        form.mark_conflict(_saved_form(site, viewer))
        return _settings_page(site, request, viewer, form, 409)
    site.subscribers.wake(viewer.campaign)
    return redirect_to(site, "campaign_settings", "?saved", campaign_id=viewer.campaign)


@router.get("/deletion")
async def ask_to_delete_campaign(site: TheSite, request: Request, viewer: PageGm) -> Response:
    return campaign_page(site, request, viewer, "members/deletion.html", {})


@router.post("/deletion")
async def delete_campaign(site: TheSite, viewer: PageGm) -> Response:
    await site.database.write(campaigns.delete, viewer.campaign)
    site.subscribers.dismiss(viewer.campaign, None, CloseCode.SEAT_LOST)
    return redirect_to(site, "front")


@router.post("/restoration")
async def restore_campaign(site: TheSite, request: Request, campaign_id: str) -> Response:
    if not (is_host(site, request) or campaign_id in campaigns_as_gm(site, request)):
        raise not_found()
    await site.database.write(campaigns.restore, campaign_id)
    return redirect_to(site, "front")


def _saved_form(site: Site, viewer: Viewer) -> TypedForm:
    row = site.database.read(campaigns.by_id, viewer.campaign)
    fields = {*_SettingsFields.model_fields, "revision"}
    pace = site.database.read(campaigns.usual_pace, viewer.campaign)
    return TypedForm.showing(row.model_dump(include=fields) | {"pace": pace})


def _settings_page(
    site: Site, request: Request, viewer: Viewer, form: TypedForm, status: int = 200
) -> Response:
    context = {"form": form, "saved": "saved" in request.query_params and not form.errors}
    return campaign_page(site, request, viewer, "members/settings.html", context, status)
