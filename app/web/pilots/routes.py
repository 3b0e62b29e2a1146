"""The pilots page: the roster, the GM's awards, checks between battles, and its socket."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from app.campaign.calls import CampaignCall
from app.campaign.pilots.building import on_offer
from app.campaign.pilots.pilot import Award, Fate, may_delete, may_play, may_see
from app.live.battle import DICE
from app.live.subscribers import Subscriber
from app.locales.language import Message
from app.store import pilots as stored
from app.store.codes import id_for
from app.store.repositories import CALLS, PILOTS
from app.table.viewer import Viewer
from app.web.access.identity import PageGm, PageMember
from app.web.incoming.form_models import ALLOWED, FormModel, Number, read_form
from app.web.incoming.forms import NOT_A_CHOICE, WHOLE_FORM, TypedForm, typed_form
from app.web.outgoing.errors import not_found, not_yours
from app.web.outgoing.responses import redirect_to
from app.web.outgoing.sockets import Feed, Frame
from app.web.pilots.views import calls_for, cards_for
from app.web.shared.call_form import blank_call, read_call
from app.web.shared.layout import campaign_page
from app.web.shared.paging import DELETED_ON_A_PAGE, PageNumber, paged
from app.web.shared.regions import Regions
from app.web.site import Site, TheSite

EVERYONE = "everyone"
LARGEST_AWARD = 999
PILOTS_ON_A_PAGE = 48
CHECKS_ON_A_PAGE = 20

router = APIRouter()

REGIONS = ("campaign/calls.html", "pilots/roster.html", "checks/earlier.html")


class _AwardFields(FormModel):
    points: Number = Field(0, ge=0, le=LARGEST_AWARD)
    picks: Number = Field(0, ge=0, le=LARGEST_AWARD)
    gift: Annotated[str, ALLOWED] | None = None


@router.get("/c/{campaign_id}/pilots", name="pilots")
async def show_pilots(
    site: TheSite,
    request: Request,
    viewer: PageMember,
    page: PageNumber = 1,
    checks_page: PageNumber = 1,
    deleted_page: PageNumber = 1,
) -> Response:
    pages = page, checks_page, deleted_page
    return await site.jobs.in_thread(viewer.campaign, _pilots_page, site, request, viewer, pages)


@router.post("/c/{campaign_id}/awards")
async def award_pilots(site: TheSite, request: Request, viewer: PageGm) -> Response:
    form = await typed_form(request)
    roster = await site.read_in_thread(stored.roster, viewer.campaign)
    keys = [
        key
        for key, pilot in roster.pilots.items()
        if pilot.owner and form["to"] in (key, pilot.fate is not Fate.DEAD and EVERYONE)
    ]
    fields = read_form(form, _AwardFields, allowed={"gift": on_offer(roster)})
    if not keys:
        form.refuse("to", NOT_A_CHOICE)
    elif fields and not (fields.points or fields.picks or fields.gift):
        form.refuse(WHOLE_FORM, Message("Give points, a pick or a feat."))
    if fields is None or form.errors:
        return _pilots_page(site, request, viewer, award=form, status=422)
    given = (fields.points, fields.picks, fields.gift)
    award = Award(id_for(form["once"], repr(given)), *given)
    await site.database.write(stored.award, viewer.campaign, keys, award)
    site.subscribers.wake(viewer.campaign)
    return redirect_to(site, "pilots", campaign_id=viewer.campaign)


@router.post("/c/{campaign_id}/pilots/{pilot_id}/clone")
async def clone_pilot(site: TheSite, request: Request, viewer: PageGm, pilot_id: str) -> Response:
    copy = id_for(pilot_id, (await typed_form(request))["once"])
    await site.database.write(stored.clone, viewer.campaign, pilot_id, copy)
    site.subscribers.wake(viewer.campaign)
    return redirect_to(site, "pilot", campaign_id=viewer.campaign, pilot_id=copy)


@router.post("/c/{campaign_id}/pilots/{pilot_id}/delete")
async def delete_pilot(site: TheSite, viewer: PageMember, pilot_id: str) -> Response:
    if not viewer.is_gm:
        pilot = site.database.read(PILOTS.get, viewer.campaign, pilot_id, even_deleted=True).value
        if not may_delete(viewer, pilot):
            raise not_yours() if may_see(viewer, pilot) else not_found()
    await site.database.write(PILOTS.delete, viewer.campaign, pilot_id)
    site.subscribers.wake(viewer.campaign)
    return redirect_to(site, "pilots", campaign_id=viewer.campaign)


@router.post("/c/{campaign_id}/pilots/{pilot_id}/restore")
async def restore_pilot(site: TheSite, viewer: PageGm, pilot_id: str) -> Response:
    await site.database.write(stored.restore, viewer.campaign, pilot_id)
    site.subscribers.wake(viewer.campaign)
    return redirect_to(site, "pilots", campaign_id=viewer.campaign)


def _pilots_page(
    site: Site,
    request: Request,
    viewer: Viewer,
    pages: tuple[int, int, int] = (1, 1, 1),  # of the pilots, the earlier checks, and the deleted
    *,
    award: TypedForm | None = None,
    call: TypedForm | None = None,
    status: int = 200,
) -> Response:
    roster = site.database.read(stored.roster, viewer.campaign)
    context: dict[str, object] = {
        **_regions_context(site, viewer, *pages[:2]),
        "starting": roster.starting,
    }
    if viewer.is_gm:
        deleted = site.database.read(PILOTS.all, viewer.campaign, deleted=True)
        context |= {
            "award": award or TypedForm.showing({}),
            "call_form": call or blank_call(),
            "gifts": on_offer(roster),
            "deleted": paged(deleted, pages[2], DELETED_ON_A_PAGE),
        }
    return campaign_page(site, request, viewer, "pilots/page.html", context, status)


@router.post("/c/{campaign_id}/calls")
async def call_for_check(site: TheSite, request: Request, viewer: PageGm) -> Response:
    form = await typed_form(request)
    call = read_call(form, site.database.read(stored.roster, viewer.campaign).pilots)
    if call is None:
        return _pilots_page(site, request, viewer, call=form, status=422)
    key = id_for(viewer.campaign, form["once"], repr(call))
    await site.database.write(CALLS.add, viewer.campaign, key, CampaignCall(call))
    site.subscribers.wake(viewer.campaign)
    return redirect_to(site, "pilots", campaign_id=viewer.campaign)


@router.post("/c/{campaign_id}/calls/{call_id}/rolls/{pilot_id}", status_code=204)
async def roll_check(site: TheSite, viewer: PageMember, call_id: str, pilot_id: str) -> None:
    pilot = site.database.read(PILOTS.get, viewer.campaign, pilot_id).value
    if not may_see(viewer, pilot):
        raise not_found()
    if not may_play(viewer, pilot):
        raise not_yours()
    await site.database.write(stored.roll, viewer.campaign, call_id, pilot_id, DICE)
    site.subscribers.wake(viewer.campaign)


@router.post("/c/{campaign_id}/calls/{call_id}/withdrawal", status_code=204)
async def withdraw_call(site: TheSite, viewer: PageGm, call_id: str) -> None:
    await site.database.write(stored.withdraw, viewer.campaign, call_id)
    site.subscribers.wake(viewer.campaign)


def _regions_context(site: Site, viewer: Viewer, page: int, checks_page: int) -> dict[str, object]:
    cards, calls = cards_for(site, viewer), calls_for(site, viewer)
    in_order = sorted(cards, key=lambda card: (not card.played, not card.mine))
    return {
        "here": site.renderer.url_for("pilots", campaign_id=viewer.campaign),
        "pilots": cards,
        "listed": paged(in_order, page, PILOTS_ON_A_PAGE),
        "calls": calls,
        "earlier": paged(calls.earlier, checks_page, CHECKS_ON_A_PAGE),
    }


def pilots_feed(site: Site, subscriber: Subscriber, page: int, checks_page: int) -> Feed:
    viewer = subscriber.viewer
    regions = Regions(site.renderer, viewer)

    def frame() -> Frame | None:
        return regions.frame(REGIONS, _regions_context(site, viewer, page, checks_page))

    async def next_frame() -> Frame | None:
        news = subscriber.take_campaign_news()
        return await site.jobs.in_thread(viewer.campaign, frame) if news else None

    return next_frame
