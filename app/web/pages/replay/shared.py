"""A finished battle's replay, for whoever has its link."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.concurrency import run_in_threadpool

from app.formats.pictures import MEDIA_TYPE
from app.live.throttle import Rate
from app.locales.language import Message
from app.store import pictures, shares
from app.table.viewer import passer_by
from app.web.access.identity import Place
from app.web.outgoing.errors import Denied, not_found
from app.web.outgoing.responses import language_of
from app.web.pages.parts.pictures import with_pictures_at
from app.web.pages.replay.frames import Showing
from app.web.site import Site, TheSite

_GONE = Message("This replay is not shared, or is no longer. Ask the GM for a link.")

router = APIRouter(prefix="/watch/{secret}")


async def _shared_place(site: TheSite, request: Request, secret: str) -> Place:
    """The link is suspended for as long as the finish is undone."""
    share = site.database.read(shares.by_secret, secret)
    if share is None:
        site.guesses.wrong(request, secret)
        raise Denied(404, "not_found", _GONE)
    site.throttle.spend(Rate.REQUESTS, share.battle_id)
    live = site.hall.open(share.battle_id)
    if live.moment.battle.winner is None:
        raise Denied(404, "not_found", _GONE)
    return Place(passer_by(live.campaign, language_of(request)), live)


SharedPlace = Annotated[Place, Depends(_shared_place)]


@router.get("")
async def shared_replay(
    site: TheSite, request: Request, place: SharedPlace, secret: str, at: int = 1
) -> Response:
    context = await run_in_threadpool(_showing(site, place).parts, at) | {
        "title": place.title,
        "frames": site.renderer.url_for("shared_frame", secret=secret),
        "here": request.url.path,
        "seated": False,
    }
    html = site.renderer.render("replay/page.html", place.viewer.language, context)
    return HTMLResponse(_with_shared_pictures(site, secret, html))


@router.get("/frame")
async def shared_frame(site: TheSite, place: SharedPlace, secret: str, at: int) -> Response:
    frame = await run_in_threadpool(_showing(site, place).frame, at)
    for part in ("html", "ground"):
        frame[part] = _with_shared_pictures(site, secret, str(frame[part]))
    return JSONResponse(frame)


@router.get("/pictures/{picture_id}")
async def shared_picture(site: TheSite, place: SharedPlace, picture_id: str) -> Response:
    timeline = await run_in_threadpool(_showing(site, place).timeline)
    backdrop = place.live.moment.table.staging.backdrop
    shown = picture_id in timeline.pictures or (backdrop and backdrop.picture == picture_id)
    row = site.database.read(pictures.of_campaign, place.live.campaign, picture_id)
    if row is None or not shown:
        raise not_found()
    headers = {"cache-control": "private, max-age=3600"}
    return Response(row.data, media_type=MEDIA_TYPE, headers=headers)


def _showing(site: Site, place: Place) -> Showing:
    return Showing(site, place.live.id, place.live.moment, place.viewer)


def _with_shared_pictures(site: Site, secret: str, html: str) -> str:
    def address(picture: str) -> str:
        return site.renderer.url_for("shared_picture", secret=secret, picture_id=picture)

    return with_pictures_at(site, html, address)
