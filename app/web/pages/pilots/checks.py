"""Calling for a check between battles, and rolling it."""

from fastapi import APIRouter, Request, Response

from app.campaign.calls import CampaignCall
from app.live.battle import DICE
from app.store import calls
from app.store.codes import id_for
from app.store.pilots import roster
from app.store.shelves import CALLS, PILOTS
from app.views.campaign.pilots import may_play, may_see
from app.web.access.identity import PageGm, PageMember
from app.web.incoming.forms import typed_form
from app.web.outgoing.errors import not_found, not_yours
from app.web.outgoing.responses import go_to
from app.web.pages.parts.call_form import read_call
from app.web.pages.pilots.listing import pilots_page
from app.web.site import TheSite

router = APIRouter(prefix="/c/{campaign_id}/calls")


@router.post("")
async def call_for_check(site: TheSite, request: Request, viewer: PageGm) -> Response:
    form = await typed_form(request)
    call = read_call(form, site.database.read(roster, viewer.campaign).pilots)
    if call is None:
        return pilots_page(site, request, viewer, call=form, status=422)
    key = id_for(viewer.campaign, form["once"], repr(call))
    await site.database.write(CALLS.add, viewer.campaign, key, CampaignCall(call))
    site.audience.wake(viewer.campaign)
    return go_to(site, "pilots", campaign_id=viewer.campaign)


@router.post("/{call_id}/rolls/{pilot_id}", status_code=204)
async def roll_check(site: TheSite, viewer: PageMember, call_id: str, pilot_id: str) -> None:
    pilot = site.database.read(PILOTS.get, viewer.campaign, pilot_id).value
    if not may_see(viewer, pilot):
        raise not_found()
    if not may_play(viewer, pilot):
        raise not_yours()
    await site.database.write(calls.roll, viewer.campaign, call_id, pilot_id, DICE)
    site.audience.wake(viewer.campaign)


@router.post("/{call_id}/withdrawal", status_code=204)
async def withdraw_call(site: TheSite, viewer: PageGm, call_id: str) -> None:
    await site.database.write(calls.withdraw, viewer.campaign, call_id)
    site.audience.wake(viewer.campaign)
