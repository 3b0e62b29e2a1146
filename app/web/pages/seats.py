"""Taking a seat, by an invite or by a personal link. A GET never takes one: chat apps prefetch."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.formats.problems import Problem
from app.locales.language import Message
from app.store import campaigns, members
from app.store.codes import id_for
from app.store.rows import CampaignRow, MemberRow
from app.table.viewer import Role
from app.web.bodies import read_name
from app.web.cookies import remember, seat_cookie
from app.web.errors import Denied
from app.web.identity import seated
from app.web.responses import go_to, page
from app.web.site import Site, TheSite

router = APIRouter()


def take_seat(site: Site, request: Request, campaign: str, token: str) -> Response:
    home = go_to(site, "campaign", campaign_id=campaign)
    return remember(request, home, seat_cookie(campaign), token)


@router.get("/j/{invite}")
async def invitation(site: TheSite, request: Request, invite: str) -> Response:
    campaign = _invited_to(site, invite)
    if seated(site, request, campaign.id):
        return go_to(site, "campaign", campaign_id=campaign.id)
    return page(request, "join.html", {"campaign": campaign.name, "name": "", "error": None})


@router.post("/j/{invite}")
async def accept_invitation(
    site: TheSite,
    request: Request,
    invite: str,
    once: Annotated[str, Form()],
    name: Annotated[str, Form()] = "",
) -> Response:
    campaign = _invited_to(site, invite)
    if seated(site, request, campaign.id):
        return go_to(site, "campaign", campaign_id=campaign.id)
    try:
        name = read_name({"name": name})
    except Problem as problem:
        form = {"campaign": campaign.name, "name": name, "error": problem.cause}
        return page(request, "join.html", form, 422)
    member = id_for(invite, once, name)
    token = await site.database.write(members.seat, member, campaign.id, name, Role.PLAYER)
    site.audience.wake(campaign.id)
    return take_seat(site, request, campaign.id, token)


@router.get("/seat/{token}")
async def personal_link(site: TheSite, request: Request, token: str) -> Response:
    member = _holder(site, token)
    present = seated(site, request, member.campaign_id)
    if present and present.member == member.id:
        return go_to(site, "campaign", campaign_id=member.campaign_id)
    campaign = site.database.read(campaigns.by_id, member.campaign_id)
    context = {"campaign": campaign.name, "name": member.name, "swap": present is not None}
    return page(request, "return.html", context)


@router.post("/seat/{token}")
async def come_back(site: TheSite, request: Request, token: str) -> Response:
    return take_seat(site, request, _holder(site, token).campaign_id, token)


def _invited_to(site: Site, invite: str) -> CampaignRow:
    campaign = site.database.read(campaigns.by_invite, invite)
    if campaign is None:
        raise _dead_link()
    return campaign


def _holder(site: Site, token: str) -> MemberRow:
    member = site.database.read(members.by_token, token)
    if member is None:
        raise _dead_link()
    return member


def _dead_link() -> Denied:
    message = Message("This link does not work. It may have been cut short: ask for it again.")
    return Denied(404, "dead_link", message)
