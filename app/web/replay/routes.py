"""A battle's replay, for a member or for whoever has its share link."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, TypeVar

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse

from app.formats.pictures import MEDIA_TYPE
from app.live.jobs import Call
from app.live.rate_limits import Rate
from app.live.timelines import Timelines, timeline_viewer
from app.locales.language import Message
from app.store import battles, campaigns, pictures, shares
from app.store.database import Database
from app.store.story.progress import story_of
from app.table.viewer import Viewer, anonymous_spectator
from app.views.replay import Timeline
from app.web.access.identity import BattleAccess, GmBattle, PageBattle
from app.web.incoming.addresses import Reach, shareable_address
from app.web.outgoing.errors import Denied, not_found
from app.web.outgoing.responses import language_of, page, redirect_to
from app.web.replay.frames import ReplayRenderer
from app.web.shared.battle_cards import battle_underway
from app.web.shared.jobs import ProgressPage, result_of
from app.web.shared.layout import campaign_page
from app.web.shared.pictures import with_pictures_at
from app.web.site import Site, TheSite

router = APIRouter()

_GONE = Message(
    "This replay is not shared, or is no longer. Ask whoever sent the link for a new one."
)
Result = TypeVar("Result")

MOST_STEPS_IN_A_THREAD = 1000


@dataclass(frozen=True, slots=True)
class SharedLink:
    address: str
    reach: Reach


@router.get("/b/{battle_id}/replay")
async def replay(
    site: TheSite,
    request: Request,
    place: PageBattle,
    at: int | None = None,
    after: int = 0,
    undone: bool = False,
) -> Response:
    """Opens at the stop `at`, or else where someone who has seen the step `after` left off."""
    live, viewer = place.live, place.viewer

    def draw(replay: ReplayRenderer) -> dict[str, object]:
        return replay.page(replay.position_of(after) if at is None else at)

    context = await from_replay(request, _members_replay(site, place, undone=undone), draw) | {
        "title": place.title,
        "campaign": site.database.read(campaigns.by_id, viewer.campaign).name,
        "frames": site.renderer.url_for("replay_frame", battle_id=live.id),
        "with_undone": undone,
        "seated": True,
        "without_gm": site.database.read(story_of, viewer.campaign).without_gm,
        "underway": battle_underway(site, viewer),
    }
    return await site.jobs.in_thread(viewer.campaign, page, request, "replay/page.html", context)


@router.get("/b/{battle_id}/replay/frame")
async def replay_frame(
    site: TheSite, request: Request, place: PageBattle, at: int, undone: bool = False
) -> Response:
    return JSONResponse(
        await from_replay(
            request, _members_replay(site, place, undone=undone), lambda each: each.frame(at)
        )
    )


@router.get("/b/{battle_id}/share")
async def sharing(site: TheSite, request: Request, place: GmBattle) -> Response:
    live, viewer = place.live, place.viewer
    context = {
        "battle_id": live.id,
        "title": place.title,
        "over": live.state.battle.over,
        "link": _link(site, request, live.id),
    }
    return campaign_page(site, request, viewer, "replay/sharing.html", context)


@router.post("/b/{battle_id}/share")
async def share_replay(site: TheSite, place: GmBattle) -> Response:
    live = place.live
    if not live.state.battle.over:
        raise Denied(409, "not_over", Message("A battle can be shared once it is over."))
    await site.database.write(shares.share, live.campaign, live.id)
    return redirect_to(site, "sharing", battle_id=live.id)


@router.post("/b/{battle_id}/share/take-back")
async def unshare_replay(site: TheSite, place: GmBattle) -> Response:
    await site.database.write(shares.revoke, place.live.id)
    return redirect_to(site, "sharing", battle_id=place.live.id)


def _members_replay(site: Site, place: BattleAccess, *, undone: bool) -> ReplayRenderer:
    return ReplayRenderer(site, place.live.id, place.live.state, place.viewer, undone)


def _link(site: Site, request: Request, battle: str) -> SharedLink | None:
    secret = site.database.read(shares.secret_of, battle)
    if secret is None:
        return None
    server = shareable_address(site.settings, request)
    path = site.renderer.url_for("shared_replay", secret=secret)
    return SharedLink(server.origin + path, server.reach)


async def _shared_place(site: TheSite, request: Request, secret: str) -> BattleAccess:
    """The link does not work while the battle's finish is undone."""
    share = site.database.read(shares.by_secret, secret)
    if share is None:
        site.guesses.wrong(request, secret)
        raise Denied(404, "not_found", _GONE)
    site.rate_limiter.spend(Rate.REQUESTS, share.battle_id)
    live = site.registry.open(share.battle_id)
    if not live.state.battle.over:
        raise Denied(404, "not_found", _GONE)
    return BattleAccess(anonymous_spectator(live.campaign, language_of(request)), live)


SharedPlace = Annotated[BattleAccess, Depends(_shared_place)]


@router.get("/watch/{secret}")
async def shared_replay(
    site: TheSite, request: Request, place: SharedPlace, secret: str, at: int = 1
) -> Response:
    context = await from_replay(
        request, _shared_replay(site, place), lambda each: each.page(at)
    ) | {
        "title": place.title,
        "frames": site.renderer.url_for("shared_frame", secret=secret),
        "pictures": site.renderer.url_for("shared_replay", secret=secret) + "/pictures/",
        "here": request.url.path,
        "seated": False,
    }
    html = await site.jobs.in_thread(
        place.live.campaign,
        site.renderer.render,
        "replay/page.html",
        place.viewer.language,
        context,
    )
    return HTMLResponse(_with_shared_pictures(site, secret, html))


@router.get("/watch/{secret}/frame")
async def shared_frame(
    site: TheSite, request: Request, place: SharedPlace, secret: str, at: int
) -> Response:
    frame = await from_replay(request, _shared_replay(site, place), lambda each: each.frame(at))
    for part in ("html", "ground"):
        frame[part] = _with_shared_pictures(site, secret, str(frame[part]))
    return JSONResponse(frame)


@router.get("/watch/{secret}/pictures/{picture_id}")
async def shared_picture(
    site: TheSite, request: Request, place: SharedPlace, picture_id: str
) -> Response:
    timeline = await from_replay(request, _shared_replay(site, place), ReplayRenderer.timeline)
    backdrop = place.live.state.table.staging.backdrop
    shown = picture_id in timeline.pictures or (backdrop and backdrop.picture == picture_id)
    row = site.database.read(pictures.of_campaign, place.live.campaign, picture_id)
    if row is None or not shown:
        raise not_found()
    headers = {"cache-control": "private, max-age=3600"}
    return Response(row.data, media_type=MEDIA_TYPE, headers=headers)


def _shared_replay(site: Site, place: BattleAccess) -> ReplayRenderer:
    return ReplayRenderer(site, place.live.id, place.live.state, place.viewer)


def _with_shared_pictures(site: Site, secret: str, html: str) -> str:
    def address(picture: str) -> str:
        return site.renderer.url_for("shared_picture", secret=secret, picture_id=picture)

    return with_pictures_at(site.renderer, html, address)


async def from_replay(
    request: Request, replay: ReplayRenderer, draw: Callable[[ReplayRenderer], Result]
) -> Result:
    """Draws in a thread. A long battle's first reading is a job."""
    site, viewer = replay.site, timeline_viewer(replay.viewer)
    unread = site.timelines.unread(
        replay.battle, viewer, with_undone=replay.with_undone, until=replay.now.step
    )
    if unread > MOST_STEPS_IN_A_THREAD:
        work = Call(_timeline, (site.database.file, replay.battle, viewer, replay.with_undone))
        shown = ProgressPage(Message("Reading the battle"), site.renderer.url_for("front"))
        timeline = await result_of(site, request, viewer.campaign, work, shown)
        site.timelines.keep(replay.battle, viewer, timeline)
        # The battle may have gone on.
        replay = replace(replay, now=site.registry.open(replay.battle).state)
    return await site.jobs.in_thread(viewer.campaign, draw, replay)


def _timeline(file: Path, battle: str, viewer: Viewer, with_undone: bool) -> Timeline:
    with closing(Database(file)) as database:
        now = database.read(battles.newest_state, battle)
        return Timelines(database).of(battle, now, viewer, with_undone=with_undone)
