"""Every machine of a campaign."""

from fastapi import APIRouter, Request, Response

from app.web.identity import PageMember
from app.web.pages.frame import campaign_page
from app.web.pages.hangar.stock import machines_for
from app.web.site import TheSite

router = APIRouter(prefix="/c/{campaign_id}/hangar")


@router.get("")
async def hangar(site: TheSite, request: Request, viewer: PageMember) -> Response:
    context = {"machines": machines_for(site, viewer)}
    return campaign_page(site, request, viewer, "hangar/page.html", context)
