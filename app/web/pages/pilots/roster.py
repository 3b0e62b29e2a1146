"""Every pilot at a glance."""

from fastapi import APIRouter, Request, Response

from app.store.pilots import roster
from app.table.viewer import Viewer
from app.views.pilots import PilotCard, pilot_cards
from app.web.identity import PageMember
from app.web.pages.frame import campaign_page
from app.web.site import Site, TheSite

router = APIRouter(prefix="/c/{campaign_id}/pilots")


@router.get("")
async def pilots(site: TheSite, request: Request, viewer: PageMember) -> Response:
    return campaign_page(site, request, viewer, "campaign/layout.html", {"section": "pilots"})


@router.get("/new")
async def new_pilot(site: TheSite, request: Request, viewer: PageMember) -> Response:
    return campaign_page(site, request, viewer, "campaign/layout.html", {"section": "pilots"})


@router.get("/{pilot_id}")
async def pilot(site: TheSite, request: Request, viewer: PageMember) -> Response:
    return campaign_page(site, request, viewer, "campaign/layout.html", {"section": "pilots"})


def cards_for(site: Site, viewer: Viewer) -> list[PilotCard]:
    """For `pilots/card.html`."""
    kept = site.database.read(roster, viewer.campaign)
    return pilot_cards(kept, viewer, site.people(viewer.campaign))
