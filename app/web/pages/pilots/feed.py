"""The regions of the pilots page that are pushed when they change."""

from fastapi import APIRouter, WebSocket

from app.web.access.identity import PageMember
from app.web.outgoing.sockets import Frame, push
from app.web.pages.members.approvals import with_claims
from app.web.pages.parts.regions import Regions
from app.web.pages.parts.underway import with_underway
from app.web.pages.pilots.cards import calls_for, cards_for
from app.web.site import TheSite

REGIONS = ("campaign/calls.html", "pilots/roster.html", "checks/earlier.html")

router = APIRouter()


@router.websocket("/c/{campaign_id}/pilots/socket")
async def pilots_socket(site: TheSite, socket: WebSocket, viewer: PageMember) -> None:
    regions = Regions(site.renderer, viewer)

    async def next_frame() -> Frame | None:
        context = {"pilots": cards_for(site, viewer), "calls": calls_for(site, viewer)}
        return regions.frame(REGIONS, context)

    with site.audience.listening(viewer, None) as listener:
        feed = with_underway(site, socket, viewer, next_frame)
        await push(socket, listener, with_claims(site, viewer, feed))
