"""Telling every page of a campaign which battle is under way."""

from fastapi import APIRouter, WebSocket

from app.store import battles
from app.table.viewer import Viewer
from app.web.access.identity import PageMember
from app.web.outgoing.sockets import Feed, Frame, push
from app.web.pages.parts.battle_cards import battle_underway
from app.web.site import Site, TheSite

REGIONS = ("campaign/underway.html", "campaign/sequel.html")

router = APIRouter()


@router.websocket("/c/{campaign_id}/underway/socket")
async def underway_socket(
    site: TheSite, socket: WebSocket, viewer: PageMember, news: bool = False
) -> None:
    """For a page that has no feed of its own. It also learns here of an upgrade.

    With `news` it is told when the campaign may have changed, to fetch itself again.
    """

    async def any_news() -> Frame | None:
        return {"html": "", "news": True} if news and listener.take_campaign_news() else None

    with site.audience.listening(viewer, None) as listener:
        await push(socket, listener, with_underway(site, socket, viewer, any_news))


def with_underway(site: Site, socket: WebSocket, viewer: Viewer, feed: Feed) -> Feed:
    """Frames gain the strip, and a call to any battle but the one that the page names `known`."""
    known, sent = socket.query_params.get("known"), None

    async def next_frame() -> Frame | None:
        nonlocal sent
        frame = await feed() or {}
        was, sent = sent, site.database.rows(battles.underway_in(viewer.campaign))
        if sent == was:
            return frame
        card = battle_underway(site, viewer)
        context = {"underway": card, "next": card if card and card.id != known else None}
        html = "".join(site.renderer.render(each, viewer.language, context) for each in REGIONS)
        return {**frame, "html": f"{frame.get('html', '')}{html}"}

    return next_frame
