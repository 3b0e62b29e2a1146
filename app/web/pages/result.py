"""What a battle leaves behind."""

from fastapi import APIRouter, Request, Response

from app.web.identity import PagePlace
from app.web.pages.frame import campaign_page
from app.web.site import TheSite

router = APIRouter(prefix="/b/{battle_id}/result")


@router.get("")
async def result(site: TheSite, request: Request, place: PagePlace) -> Response:
    return campaign_page(site, request, place.viewer, "campaign/layout.html", {"section": ""})
