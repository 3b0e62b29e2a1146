"""The front page, the language switch, and what only the host may do."""

import asyncio
import re
from typing import Annotated
from urllib.parse import unquote

from fastapi import APIRouter, Form, Request, Response
from starlette.responses import RedirectResponse

from app.formats.problems import Problem
from app.live import new_campaign
from app.live.subscribers import CloseCode
from app.locales.language import Language, Message
from app.store import campaigns
from app.store.codes import id_for
from app.store.erasing import mark_erased, remove_erased
from app.web.access.identity import campaigns_as_gm, is_host, is_host_key, viewers_in_cookies
from app.web.incoming.bodies import read_name
from app.web.incoming.cookies import HOST_COOKIE, LANGUAGE_COOKIE
from app.web.members.joining import take_seat
from app.web.outgoing.errors import not_found, not_yours
from app.web.outgoing.responses import page, redirect_to
from app.web.shared.battle_cards import battles_awaiting
from app.web.shared.jobs import PATIENCE_SECONDS
from app.web.site import Site, TheSite

FormText = Annotated[str, Form()]

router = APIRouter()


@router.api_route("/", methods=["GET", "HEAD"])
async def front(site: TheSite, request: Request) -> Response:
    return front_page(site, request)


@router.get("/language/{language}")
async def switch_language(
    site: TheSite, request: Request, language: Language, back: str = ""
) -> Response:
    is_local = back.startswith("/") and back[1:2] not in ("/", "\\") and back.isprintable()
    response = RedirectResponse(back, 303) if is_local else redirect_to(site, "front")
    return site.cookies.set(request, response, LANGUAGE_COOKIE, language)


def front_page(site: Site, request: Request, status: int = 200, **form: object) -> Response:
    host = is_host(site, request)
    viewers = list(viewers_in_cookies(site, request))
    own = {each.campaign: site.people(each.campaign)[each.member] for each in viewers}
    if host:
        rows = list(site.database.read(campaigns.newest_first))
    else:
        held = {*own, *campaigns_as_gm(site, request)}
        rows = [site.database.read(campaigns.by_id, campaign) for campaign in held]
        rows.sort(key=lambda row: row.created_at, reverse=True)
    shown = [
        {"id": row.id, "name": row.name, "seat": own.get(row.id), "deleted": row.deleted_at}
        for row in rows
    ]
    context = {
        "here": site.renderer.url_for("front"),
        "host": host,
        "failed_backup": site.backups.failure if host else None,
        "campaigns": [each for each in shown if not each["deleted"]],
        "awaiting": {each.campaign: battles_awaiting(site, each) for each in viewers},
        "deleted": [each for each in shown if each["deleted"]],
        "form": form,
    }
    return page(request, "front.html", context, status)


@router.get("/host/{key:path}")
async def host_link(site: TheSite, request: Request, key: str) -> Response:
    """Exchanges the key for a cookie and redirects, so that the key leaves the address bar."""
    if not is_host_key(site, request, key):
        return front_page(
            site, request, 403, key_error=Message("That is not this server's host key.")
        )
    return site.cookies.set(request, redirect_to(site, "front"), HOST_COOKIE, site.host_token)


@router.post("/host")
async def enter_host_key(site: TheSite, request: Request, key: FormText = "") -> Response:
    """Accepts the key, or the whole link that the server printed."""
    link = re.fullmatch(r"https?://.*/host/([^/?#]+).*", key.strip())
    return await host_link(site, request, unquote(link[1]) if link else key.strip())


@router.post("/campaigns")
async def found_campaign(
    site: TheSite, request: Request, once: FormText, name: FormText = ""
) -> Response:
    if not is_host(site, request):
        raise not_yours()
    try:
        name = read_name({"name": name})
    except Problem as problem:
        return front_page(site, request, 422, name=name, name_error=problem.cause)
    campaign, token = await site.database.write(new_campaign.create, id_for(once, name), name)
    return take_seat(site, request, campaign.id, token)


@router.post("/c/{campaign_id}/gm")
async def enter_as_gm(site: TheSite, request: Request, campaign_id: str) -> Response:
    """Lets the host take the GM's seat, for when the GM's cookie is gone."""
    if not is_host(site, request):
        raise not_found()
    token = await site.database.write(campaigns.gm_token, campaign_id)
    if token is None:
        raise not_found()
    return take_seat(site, request, campaign_id, token)


@router.post("/c/{campaign_id}/gm/link")
async def replace_gm_link(site: TheSite, request: Request, campaign_id: str) -> Response:
    """Lets the host replace a GM's link that has leaked."""
    if not is_host(site, request):
        raise not_found()
    token = await site.database.write(campaigns.replace_gm_token, campaign_id)
    if token is None:
        raise not_found()
    site.subscribers.dismiss(campaign_id, site.people(campaign_id).gm.id, CloseCode.SEAT_LOST)
    return take_seat(site, request, campaign_id, token)


@router.post("/c/{campaign_id}/erasure")
async def erase_campaign(site: TheSite, request: Request, campaign_id: str) -> Response:
    if not is_host(site, request):
        raise not_found()
    if await site.database.write(mark_erased, campaign_id):
        loop = asyncio.get_running_loop()
        removal = loop.run_in_executor(None, remove_erased, site.database, campaign_id)
        await asyncio.wait([removal], timeout=PATIENCE_SECONDS)  # A large one goes on unseen.
    return redirect_to(site, "front")
