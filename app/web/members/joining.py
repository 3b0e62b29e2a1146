"""Taking a seat by an invite, a personal link or a request to the GM.

A GET never takes a seat, because chat apps prefetch links.
"""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.formats.problems import Problem
from app.live.rate_limits import Rate
from app.locales.language import Message
from app.store import campaigns, claims, members
from app.store.codes import id_for
from app.store.rows import CampaignRow, ClaimRow, MemberRow
from app.store.story.progress import story_of
from app.table.viewer import Role
from app.views.people import People, Person
from app.web.access.identity import viewer_in_campaign
from app.web.access.seats import dead_invite, dead_link, lost_seat_error, seat_token, set_seat_token
from app.web.incoming.bodies import read_name
from app.web.outgoing.errors import Denied
from app.web.outgoing.responses import page, redirect_to
from app.web.site import Site, TheSite

router = APIRouter()


def take_seat(site: Site, request: Request, campaign: str, token: str) -> Response:
    home = redirect_to(site, "campaign", campaign_id=campaign)
    return set_seat_token(site, request, home, campaign, token)


@router.get("/j/{invite}")
async def invitation(site: TheSite, request: Request, invite: str) -> Response:
    campaign = _invited_campaign(site, request, invite)
    return _redirect_if_known(site, request, campaign.id) or _join_page(request, campaign)


@router.post("/j/{invite}")
async def accept_invitation(
    site: TheSite,
    request: Request,
    invite: str,
    once: Annotated[str, Form()],
    name: Annotated[str, Form()] = "",
    may_be_seated: Annotated[bool, Form()] = False,
) -> Response:
    campaign = _invited_campaign(site, request, invite)
    if redirect := _redirect_if_known(site, request, campaign.id):
        return redirect
    try:
        name = read_name({"name": name})
    except Problem as problem:
        return _join_page(request, campaign, name, problem.cause)
    member = id_for(invite, once, name)
    if may_be_seated and (namesake := _namesake(site.people(campaign.id), member, name)):
        context = {"campaign": campaign.name, "invite": invite, "once": once, "name": name}
        return page(request, "members/name-taken.html", {**context, "namesake": namesake})
    site.rate_limiter.spend(Rate.JOINS, campaign.id)
    token = await site.database.write(members.seat, member, campaign.id, name, Role.PLAYER)
    site.subscribers.wake(campaign.id)
    return take_seat(site, request, campaign.id, token)


@router.get("/seat/{token}")
async def personal_link(site: TheSite, request: Request, token: str) -> Response:
    member = _member_by_token(site, request, token)
    present = viewer_in_campaign(site, request, member.campaign_id)
    if present and present.member == member.id:
        return redirect_to(site, "campaign", campaign_id=member.campaign_id)
    campaign = site.database.read(campaigns.by_id, member.campaign_id)
    context = {"campaign": campaign.name, "name": member.name, "swap": present is not None}
    return page(request, "return.html", context)


@router.post("/seat/{token}")
async def come_back(site: TheSite, request: Request, token: str) -> Response:
    return take_seat(site, request, _member_by_token(site, request, token).campaign_id, token)


def _invited_campaign(site: Site, request: Request, invite: str) -> CampaignRow:
    campaign = site.database.read(campaigns.by_invite, invite)
    if campaign is None:
        site.guesses.wrong(request, invite)
        raise dead_invite(invite)
    return campaign


def _own_claim(site: Site, request: Request, campaign: str) -> ClaimRow | None:
    secret = seat_token(site, request, campaign)
    return site.database.read(claims.by_secret, campaign, secret)


def _redirect_if_known(site: Site, request: Request, campaign: str) -> Response | None:
    """Redirects a visitor who already has a seat, or has asked for one."""
    claim = _own_claim(site, request, campaign)
    if claim and not claim.refused:
        return redirect_to(site, "await_gm", campaign_id=campaign)
    if viewer_in_campaign(site, request, campaign):
        return redirect_to(site, "campaign", campaign_id=campaign)
    return None


def _namesake(people: People, member: str, name: str) -> Person | None:
    """Finds a member of this name. A player who lost their cookie should get their pilot back."""
    if member in people:  # The form was sent twice.
        return None
    return next((each for each in people.values() if each.name.casefold() == name.casefold()), None)


def _join_page(
    request: Request, campaign: CampaignRow, name: str = "", error: Message | None = None
) -> Response:
    context = {"campaign": campaign.name, "invite": campaign.invite, "name": name, "error": error}
    return page(request, "join.html", context, 422 if error else 200)


def _member_by_token(site: Site, request: Request, token: str) -> MemberRow:
    member = site.database.read(members.by_token, token)
    if member is None:
        if lost := lost_seat_error(site, token):
            raise lost
        site.guesses.wrong(request, token)
        raise dead_link(token)
    return member


@router.get("/j/{invite}/seats")
async def choose_seat(site: TheSite, request: Request, invite: str) -> Response:
    campaign = _invited_campaign(site, request, invite)
    context = {"campaign": campaign.name, "invite": invite, "people": site.people(campaign.id)}
    return _redirect_if_known(site, request, campaign.id) or page(
        request, "members/choose.html", context
    )


@router.post("/j/{invite}/seats")
async def claim_seat(
    site: TheSite, request: Request, invite: str, member: Annotated[str, Form()]
) -> Response:
    campaign = _invited_campaign(site, request, invite)
    if redirect := _redirect_if_known(site, request, campaign.id):
        return redirect
    site.rate_limiter.spend(Rate.JOINS, campaign.id)
    secret = await site.database.write(claims.make, campaign.id, member)
    site.subscribers.wake(campaign.id)
    waiting = redirect_to(site, "await_gm", campaign_id=campaign.id)
    return set_seat_token(site, request, waiting, campaign.id, secret)


@router.get("/c/{campaign_id}/claim")
async def await_gm(site: TheSite, request: Request, campaign_id: str) -> Response:
    # The claim is read first, so that an approval between the reads does not look like expiry.
    claim = _own_claim(site, request, campaign_id)
    if viewer_in_campaign(site, request, campaign_id):
        return redirect_to(site, "campaign", campaign_id=campaign_id)
    if claim is None:
        message = Message("Your request has lapsed. Open the invite to ask again.")
        raise Denied(404, "dead_link", message)
    campaign = site.database.read(campaigns.by_id, campaign_id)
    context = {
        "campaign": campaign.name,
        "campaign_id": campaign_id,
        "name": site.people(campaign_id)[claim.member_id].name,
        "code": claim.code,
        "refused": claim.refused,
        "without_gm": site.database.read(story_of, campaign_id).without_gm,
    }
    return page(request, "members/waiting.html", context)


@router.get("/c/{campaign_id}/claim/state")
async def claim_state(site: TheSite, request: Request, campaign_id: str) -> dict[str, bool]:
    claim = _own_claim(site, request, campaign_id)
    return {"waiting": claim is not None and not claim.refused}


@router.post("/c/{campaign_id}/claim/withdrawal")
async def withdraw_claim(site: TheSite, request: Request, campaign_id: str) -> Response:
    if _own_claim(site, request, campaign_id) is None:
        return redirect_to(site, "await_gm", campaign_id=campaign_id)
    # Replacing the invite ends its claims, so this visitor already knows the current one.
    invite = site.database.read(campaigns.by_id, campaign_id).invite
    await site.database.write(claims.withdraw, seat_token(site, request, campaign_id))
    site.subscribers.wake(campaign_id)
    return redirect_to(site, "invitation", invite=invite)
