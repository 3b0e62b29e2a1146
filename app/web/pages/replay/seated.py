"""A member's replay, and the GM's link to it."""

from dataclasses import dataclass

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from starlette.concurrency import run_in_threadpool

from app.locales.language import Message
from app.store import campaigns, shares
from app.web.access.identity import GmPlace, PagePlace, Place
from app.web.incoming.addresses import Reach, shareable_address
from app.web.outgoing.errors import Denied
from app.web.outgoing.responses import go_to, page
from app.web.pages.parts.battle_cards import battle_underway
from app.web.pages.parts.layout import campaign_page
from app.web.pages.replay.frames import Showing
from app.web.site import Site, TheSite

router = APIRouter(prefix="/b/{battle_id}")


@dataclass(frozen=True, slots=True)
class SharedLink:
    address: str
    reach: Reach


@router.get("/replay")
async def replay(
    site: TheSite, request: Request, place: PagePlace, at: int = 1, undone: bool = False
) -> Response:
    live, viewer = place.live, place.viewer
    context = await run_in_threadpool(_showing(site, place, undone=undone).parts, at) | {
        "title": place.title,
        "campaign": site.database.read(campaigns.by_id, viewer.campaign).name,
        "frames": site.renderer.url_for("replay_frame", battle_id=live.id),
        "with_undone": undone,
        "seated": True,
        "underway": battle_underway(site, viewer),
    }
    return page(request, "replay/page.html", context)


@router.get("/replay/frame")
async def replay_frame(site: TheSite, place: PagePlace, at: int, undone: bool = False) -> Response:
    return JSONResponse(await run_in_threadpool(_showing(site, place, undone=undone).frame, at))


@router.get("/share")
async def sharing(site: TheSite, request: Request, place: GmPlace) -> Response:
    live, viewer = place.live, place.viewer
    context = {
        "battle_id": live.id,
        "title": place.title,
        "over": live.moment.battle.winner is not None,
        "link": _link(site, request, live.id),
    }
    return campaign_page(site, request, viewer, "replay/sharing.html", context)


@router.post("/share")
async def share_replay(site: TheSite, place: GmPlace) -> Response:
    live = place.live
    if live.moment.battle.winner is None:
        raise Denied(409, "not_over", Message("A battle can be shared once it is over."))
    await site.database.write(shares.share, live.campaign, live.id)
    return go_to(site, "sharing", battle_id=live.id)


@router.post("/share/take-back")
async def unshare_replay(site: TheSite, place: GmPlace) -> Response:
    await site.database.write(shares.take_back, place.live.id)
    return go_to(site, "sharing", battle_id=place.live.id)


def _showing(site: Site, place: Place, *, undone: bool) -> Showing:
    return Showing(site, place.live.id, place.live.moment, place.viewer, undone)


def _link(site: Site, request: Request, battle: str) -> SharedLink | None:
    secret = site.database.read(shares.secret_of, battle)
    if secret is None:
        return None
    server = shareable_address(site.settings, request)
    path = site.renderer.url_for("shared_replay", secret=secret)
    return SharedLink(server.origin + path, server.reach)
