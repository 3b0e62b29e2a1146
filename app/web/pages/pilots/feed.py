"""The regions of the pilots page that are pushed when they change."""

from fastapi import APIRouter, WebSocket

from app.table.viewer import Viewer
from app.web.access.identity import PageMember
from app.web.outgoing.sockets import Frame, push
from app.web.pages.members.approvals import with_claims
from app.web.pages.parts.regions import Regions
from app.web.pages.parts.underway import with_underway
from app.web.pages.pilots.listing import calls_for, cards_for
from app.web.site import Site, TheSite

REGIONS = ("campaign/calls.html", "pilots/roster.html", "checks/earlier.html")

router = APIRouter()


class PilotsFeed:
    def __init__(self, site: Site, viewer: Viewer) -> None:
        self._site = site
        self._viewer = viewer
        self._regions = Regions(site.renderer, viewer)

    async def next_frame(self) -> Frame | None:
        site, viewer = self._site, self._viewer
        context = {
            "pilots": cards_for(site, viewer),
            "calls": calls_for(site, viewer),
        }
        html = self._regions.changed(REGIONS, context)
        return {"html": html} if html else None


@router.websocket("/c/{campaign_id}/pilots/socket")
async def pilots_socket(site: TheSite, socket: WebSocket, viewer: PageMember) -> None:
    with site.audience.listening(viewer, None) as listener:
        feed = with_underway(site, socket, viewer, PilotsFeed(site, viewer).next_frame)
        await push(socket, listener, with_claims(site, viewer, feed))
