"""Taking a campaign away, and bringing one in."""

from fastapi import APIRouter, Request, Response
from starlette.datastructures import UploadFile

from app.formats.archive import LARGEST_ARCHIVE_MB
from app.formats.problems import Problem
from app.locales.language import Message
from app.store.codes import id_for
from app.web.archives import download_of, imported
from app.web.cookies import remember, seat_cookie
from app.web.errors import not_yours
from app.web.identity import PageGm, is_host
from app.web.pages.front import front_page
from app.web.responses import go_to
from app.web.site import TheSite

router = APIRouter()


@router.get("/c/{campaign_id}/export")
async def download_campaign(site: TheSite, viewer: PageGm) -> Response:
    return await download_of(site, viewer)


@router.post("/imports")
async def upload_campaign(site: TheSite, request: Request) -> Response:
    if not is_host(site, request):
        raise not_yours()
    request.state.largest_body_mb = LARGEST_ARCHIVE_MB
    async with request.form(max_files=1) as form:
        upload = form.get("file")
        if not isinstance(upload, UploadFile):
            return front_page(site, request, 422, file_error=Message("this is required"))
        invite = id_for(site.host_key, str(form.get("once")), f"{upload.filename} {upload.size}")
        try:
            arrival = await imported(site, upload.file, invite)
        except Problem as problem:
            return front_page(site, request, 422, file_error=problem.message)
    query = "?imported=copy" if arrival.is_copy else "?imported=1"
    response = go_to(site, "members", query, campaign_id=arrival.campaign)
    return remember(request, response, seat_cookie(arrival.campaign), arrival.token)
