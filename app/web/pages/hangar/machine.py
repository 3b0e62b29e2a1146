"""One machine's page."""

from fastapi import APIRouter, Request, Response

from app.web.identity import PageMember
from app.web.pages.frame import campaign_page
from app.web.pages.hangar.stock import abilities_of, machine_for
from app.web.site import TheSite

router = APIRouter(prefix="/c/{campaign_id}/machines/{machine_id}")


@router.get("")
async def machine(site: TheSite, request: Request, viewer: PageMember, machine_id: str) -> Response:
    context = {
        "machine": machine_for(site, viewer, machine_id),
        "abilities": abilities_of(site, viewer.campaign),
    }
    return campaign_page(site, request, viewer, "hangar/machine.html", context)
