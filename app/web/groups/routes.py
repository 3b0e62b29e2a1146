"""The page on which the GM sets up the bot, and members link their QQ numbers."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.locales.language import Language
from app.store import groups
from app.store.codes import secret_for
from app.store.story.progress import story_of
from app.table.viewer import Viewer
from app.web.access.identity import (
    PageGm,
    PageMember,
    SeatHolder,
    require_gm,
)
from app.web.access.seats import seat_token
from app.web.groups.announcer import Announcer, TheAnnouncer
from app.web.groups.api import bot_url
from app.web.incoming.addresses import shareable_address
from app.web.outgoing.responses import redirect_to
from app.web.shared.layout import campaign_page
from app.web.site import Site, TheSite

router = APIRouter(prefix="/c/{campaign_id}/group")


@router.get("")
async def group_page(
    site: TheSite, announcer: TheAnnouncer, request: Request, viewer: PageMember
) -> Response:
    return _page(site, announcer, request, viewer)


@router.post("/token")
async def make_bot_token(
    site: TheSite,
    announcer: TheAnnouncer,
    request: Request,
    viewer: PageGm,
    once: Annotated[str, Form()],
    revision: Annotated[int, Form()],
) -> Response:
    # The token derives from `once`, so reloading shows the same one and does not end it.
    token = secret_for(seat_token(site, request, viewer.campaign), "bot", once)
    change = viewer.campaign, token, viewer.language, revision
    if await site.database.write(groups.set_token, *change):
        announcer.bots.dismiss(viewer.campaign)
    return _page(site, announcer, request, viewer, token=token)


@router.post("/removal")
async def remove_bot(site: TheSite, announcer: TheAnnouncer, viewer: PageGm) -> Response:
    await site.database.write(groups.end_token, viewer.campaign)
    announcer.bots.dismiss(viewer.campaign)
    return redirect_to(site, "group_page", campaign_id=viewer.campaign)


@router.post("/language")
async def set_group_language(
    site: TheSite, viewer: PageGm, language: Annotated[Language, Form()]
) -> Response:
    await site.database.write(groups.set_language, viewer.campaign, language)
    return redirect_to(site, "group_page", "?saved#language", campaign_id=viewer.campaign)


@router.post("/code")
async def make_link_code(
    site: TheSite, announcer: TheAnnouncer, request: Request, viewer: SeatHolder
) -> Response:
    now = site.registry.clock()
    code = await site.database.write(groups.new_code, viewer.campaign, viewer.member, now)
    return _page(site, announcer, request, viewer, code=code)


@router.post("/links/{member_id}/removal")
async def unlink_qq(site: TheSite, viewer: SeatHolder, member_id: str) -> Response:
    if member_id != viewer.member:
        require_gm(viewer)
    await site.database.write(groups.unlink, viewer.campaign, member_id)
    site.subscribers.wake(viewer.campaign)
    return redirect_to(site, "group_page", campaign_id=viewer.campaign)


def _page(
    site: Site,
    announcer: Announcer,
    request: Request,
    viewer: Viewer,
    token: str | None = None,
    code: str | None = None,
) -> Response:
    group = site.database.read(groups.of_campaign, viewer.campaign, viewer.language)
    numbers = site.database.read(groups.numbers, viewer.campaign)
    context = {
        "here": site.renderer.url_for("group_page", campaign_id=viewer.campaign),
        "group": group,
        "bot": announcer.bots.of(viewer.campaign),
        "numbers": {key: qq for key, qq in numbers.items() if viewer.is_gm or key == viewer.member},
        "url": bot_url(site, request),
        "reach": shareable_address(site.settings, request).reach,
        "without_gm": site.database.read(story_of, viewer.campaign).without_gm,
        "token": token,
        "code": code,
        "saved": "saved" in request.query_params,
    }
    return campaign_page(site, request, viewer, "groups/page.html", context)
