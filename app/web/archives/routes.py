"""The routes that export, rescue and import a campaign."""

from typing import IO

from fastapi import APIRouter, Request, Response
from starlette.datastructures import UploadFile

from app.formats.archive import LARGEST_ARCHIVE_MB
from app.formats.problems import Problem
from app.live.jobs import Call
from app.locales.language import Message
from app.store.archives.rescue import LOSSES_FILE
from app.store.archives.tasks import first_losses
from app.store.codes import id_for
from app.store.snapshots import Unreadable
from app.table.viewer import Viewer
from app.web.access.identity import PageGm, is_host, viewer_for_token
from app.web.access.seats import set_seat_token
from app.web.archives.transfer import Import, export_response, import_upload
from app.web.front import front_page
from app.web.members.links import hand_out_links
from app.web.outgoing.errors import not_yours
from app.web.outgoing.responses import redirect_to
from app.web.shared.jobs import ProgressPage, members_result
from app.web.shared.layout import campaign_page
from app.web.site import Site, TheSite

_MOST_LOSSES_SHOWN = 100

router = APIRouter()


@router.get("/c/{campaign_id}/export")
async def download_campaign(
    site: TheSite, request: Request, viewer: PageGm, rescue: bool = False
) -> Response:
    shown = ProgressPage(Message("Exporting the campaign"), _settings(site, viewer), download=True)
    try:
        return await export_response(site, request, viewer, rescuing=rescue, shown=shown)
    except Unreadable:
        return redirect_to(site, "rescue_campaign", campaign_id=viewer.campaign)


@router.get("/c/{campaign_id}/rescue")
async def rescue_campaign(site: TheSite, request: Request, viewer: PageGm) -> Response:
    work = Call(first_losses, (site.database.file, viewer.campaign, _MOST_LOSSES_SHOWN))
    shown = ProgressPage(Message("Checking for damage"), _settings(site, viewer))
    losses, count = await members_result(site, request, viewer, work, shown)
    context = {"losses": losses, "more": count - len(losses), "losses_file": LOSSES_FILE}
    return campaign_page(site, request, viewer, "members/rescue.html", context)


@router.post("/imports")
async def upload_campaign(site: TheSite, request: Request) -> Response:
    if not is_host(site, request):
        raise not_yours()
    request.state.largest_body_mb = LARGEST_ARCHIVE_MB
    async with request.form(max_files=1) as form:
        upload = form.get("file")
        if not isinstance(upload, UploadFile):
            return front_page(site, request, 422, file_error=Message("this is required"))
        key = id_for(str(form.get("once")), f"{upload.filename} {upload.size}")
        return await _import(site, request, key, upload.file)


@router.get("/imports")
async def import_so_far(site: TheSite, request: Request, key: str = "") -> Response:
    """Where a long import's progress page asks again."""
    if is_host(site, request) and site.jobs.find(Import(site.database, _invite(site, key))):
        return await _import(site, request, key, None)
    return redirect_to(site, "front")


async def _import(site: Site, request: Request, key: str, file: IO[bytes] | None) -> Response:
    invite, url_for = _invite(site, key), site.renderer.url_for
    again = f"{url_for('import_so_far')}?key={key}"
    shown = ProgressPage(Message("Importing the campaign"), url_for("front"), again)
    try:
        result = await import_upload(site, request, file, invite, shown)
    except Problem as problem:
        return front_page(site, request, 422, file_error=problem.message)
    gm = viewer_for_token(site, request, result.token)
    others = [member for member in site.people(result.campaign) if gm and member != gm.member]
    how = "copy" if result.is_copy else "1"
    response = await hand_out_links(
        site, result.campaign, result.token, others, invite, imported=how
    )
    return set_seat_token(site, request, response, result.campaign, result.token)


def _invite(site: Site, key: str) -> str:
    return id_for(site.host_key, key)


def _settings(site: Site, viewer: Viewer) -> str:
    return site.renderer.url_for("campaign_settings", campaign_id=viewer.campaign)
