"""The list of members, the invite, and each member's name, role and link."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.live.handover import take_over_units
from app.live.subscribers import CloseCode
from app.store import campaigns, members
from app.store.codes import id_for, secret_for
from app.store.members import confirm, without_a_link
from app.store.story.progress import story_of
from app.table.viewer import Role, Viewer
from app.views.people import Person
from app.web.access.identity import PageGm, PageMember, SeatHolder
from app.web.access.seats import dead_link, lost_seat_error, seat_token, set_seat_token
from app.web.incoming.form_models import NameField, read_form
from app.web.incoming.forms import TypedForm, typed_form
from app.web.outgoing.errors import not_found, not_yours
from app.web.outgoing.responses import redirect_to
from app.web.outgoing.sockets import Feed, Frame
from app.web.shared.layout import campaign_page
from app.web.shared.links import links_for, links_for_token
from app.web.shared.paging import DELETED_ON_A_PAGE, Paged, PageNumber, paged
from app.web.shared.regions import Regions
from app.web.site import Site, TheSite

MEMBERS_ON_A_PAGE = 40

router = APIRouter(prefix="/c/{campaign_id}")


class _NewSeatFields(NameField):
    role: Role


@router.get("/members", name="members")
async def show_members(
    site: TheSite,
    request: Request,
    viewer: PageMember,
    page: PageNumber = 1,
    former_page: PageNumber = 1,
) -> Response:
    new_seat = TypedForm.showing({"role": Role.SPECTATOR})
    return _members_page(site, request, viewer, new_seat, page, former_page)


@router.post("/invite")
async def replace_invite(site: TheSite, viewer: PageGm) -> Response:
    await site.database.write(campaigns.replace_invite, viewer.campaign)
    site.subscribers.wake(viewer.campaign)
    return redirect_to(site, "members", campaign_id=viewer.campaign)


@router.post("/confirmations")
async def confirm_members(site: TheSite, request: Request, viewer: PageGm) -> Response:
    ticked = (await typed_form(request)).all("members")
    await site.database.write(confirm, viewer.campaign, ticked)
    return redirect_to(site, "members", campaign_id=viewer.campaign)


def _listed(site: Site, viewer: Viewer, page: int) -> Paged[Person]:
    people = list(site.people(viewer.campaign).values())
    if not viewer.is_gm and site.database.read(story_of, viewer.campaign).without_gm:
        people = [each for each in people if not each.is_gm]  # That seat is empty.
    return paged(people, page, MEMBERS_ON_A_PAGE)


def members_feed(site: Site, viewer: Viewer, page: int) -> Feed:
    regions = Regions(site.renderer, viewer)

    async def next_frame() -> Frame | None:
        return regions.frame(["members/list.html"], {"listed": _listed(site, viewer, page)})

    return next_frame


def _members_page(
    site: Site,
    request: Request,
    viewer: Viewer,
    new_seat: TypedForm,
    page: int = 1,
    former_page: int = 1,
) -> Response:
    invite = site.database.read(campaigns.by_id, viewer.campaign).invite
    former = list(site.people(viewer.campaign).former.values())
    context = {
        "here": site.renderer.url_for("members", campaign_id=viewer.campaign),
        "listed": _listed(site, viewer, page),
        "former": paged(former, former_page, DELETED_ON_A_PAGE),
        "links": links_for(site, request, viewer, invite),
        "form": new_seat,
        "unlinked": viewer.is_gm and site.database.read(without_a_link, viewer.campaign),
    }
    status = 422 if new_seat.errors else 200
    return campaign_page(site, request, viewer, "members/page.html", context, status)


@router.post("/members")
async def add_seat(site: TheSite, request: Request, viewer: PageGm) -> Response:
    form = await typed_form(request)
    fields = read_form(form, _NewSeatFields)
    if fields is None:
        return _members_page(site, request, viewer, form)
    member_id = id_for(viewer.campaign, form["once"], fields.name, fields.role)
    await site.database.write(members.add, member_id, viewer.campaign, fields.name, fields.role)
    site.subscribers.wake(viewer.campaign)
    return await _new_link(site, request, viewer, member_id, form["once"])


@router.get("/members/{member_id}")
async def member(site: TheSite, request: Request, viewer: PageMember, member_id: str) -> Response:
    _require_own_or_gm(viewer, member_id)
    name = site.database.read(members.present, viewer.campaign, member_id).name
    return _seat_page(site, request, viewer, member_id, TypedForm.showing({"name": name}))


@router.post("/members/{member_id}/name")
async def rename_member(
    site: TheSite, request: Request, viewer: SeatHolder, member_id: str
) -> Response:
    _require_own_or_gm(viewer, member_id)
    form = await typed_form(request)
    fields = read_form(form, NameField)
    if fields is None:
        return _seat_page(site, request, viewer, member_id, form)
    await site.database.write(members.rename, viewer.campaign, member_id, fields.name)
    site.subscribers.wake(viewer.campaign)
    return redirect_to(site, "members", campaign_id=viewer.campaign)


@router.post("/members/{member_id}/role")
async def give_role(
    site: TheSite, viewer: PageGm, member_id: str, role: Annotated[Role, Form()]
) -> Response:
    if await site.database.write(members.give_role, viewer.campaign, member_id, role):
        site.subscribers.dismiss(viewer.campaign, member_id, CloseCode.NEW_ROLE)
    if role is Role.SPECTATOR:
        await take_over_units(site.database, site.registry, viewer, member_id)
    return redirect_to(site, "members", campaign_id=viewer.campaign)


@router.post("/members/{member_id}/link")
async def reissue_link(
    site: TheSite,
    request: Request,
    viewer: SeatHolder,
    member_id: str,
    once: Annotated[str, Form()],
) -> Response:
    _require_own_or_gm(viewer, member_id)
    return await _new_link(site, request, viewer, member_id, once)


@router.post("/members/{member_id}/removal")
async def remove_member(site: TheSite, viewer: PageGm, member_id: str) -> Response:
    await site.database.write(members.remove, viewer.campaign, member_id)
    site.subscribers.dismiss(viewer.campaign, member_id, CloseCode.SEAT_LOST)
    await take_over_units(site.database, site.registry, viewer, member_id)
    if member_id == viewer.member:
        return redirect_to(site, "front")
    return redirect_to(site, "members", campaign_id=viewer.campaign)


def _require_own_or_gm(viewer: Viewer, member_id: str) -> None:
    if not (viewer.is_gm or viewer.member == member_id):
        raise not_yours()


def _seat_page(
    site: Site, request: Request, viewer: Viewer, member_id: str, form: TypedForm
) -> Response:
    person = site.people(viewer.campaign).get(member_id)
    if person is None:
        raise not_found()
    here = site.renderer.url_for("member", campaign_id=viewer.campaign, member_id=member_id)
    context = {"here": here, "person": person, "form": form}
    status = 422 if form.errors else 200
    return campaign_page(site, request, viewer, "members/seat.html", context, status)


async def _new_link(
    site: Site, request: Request, viewer: Viewer, member_id: str, once: str
) -> Response:
    # The token derives from `once`, so reloading shows the same link and does not revoke it.
    token = secret_for(seat_token(site, request, viewer.campaign), member_id, once)
    if await site.database.write(members.reissue, viewer.campaign, member_id, token):
        site.subscribers.dismiss(viewer.campaign, member_id, CloseCode.SEAT_LOST)
    elif not site.database.read(members.by_token, token):
        raise lost_seat_error(site, token) or dead_link(token)
    here = site.renderer.url_for("members", campaign_id=viewer.campaign)
    if member_id == viewer.member:
        back = redirect_to(site, "members", campaign_id=viewer.campaign)
        return set_seat_token(site, request, back, viewer.campaign, token)
    links = links_for_token(site, request, token)
    context = {"here": here, "member_id": member_id, "links": links}
    return campaign_page(site, request, viewer, "members/link.html", context)
