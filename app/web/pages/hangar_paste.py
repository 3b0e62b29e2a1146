"""The hangar's paste page."""

from fastapi import APIRouter, Request, Response

from app.web.identity import PageMember
from app.web.pages.frame import campaign_page
from app.web.site import TheSite

router = APIRouter(prefix="/c/{campaign_id}/hangar/paste")


@router.get("")
async def paste_machines(site: TheSite, request: Request, viewer: PageMember) -> Response:
    return campaign_page(site, request, viewer, "campaign/layout.html", {"section": "hangar"})
