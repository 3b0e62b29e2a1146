"""The result's one page: a draft for the GM until it is confirmed, and then a report for all."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response

from app.campaign.results.aftermath import Aftermath
from app.campaign.results.proposal import players_side, proposed, proposed_from
from app.locales.language import Message
from app.store import battles, results
from app.store.pilots import roster
from app.store.shelves import RESULTS
from app.table.submissions import StalePrompt
from app.views.campaign.results import ResultDraft, draft_of, report_of
from app.views.names import battle_title
from app.views.units import cast_of
from app.web.forms import WHOLE_FORM, TypedForm, typed_form
from app.web.identity import GmPlace, PagePlace, Place
from app.web.pages.frame import campaign_page
from app.web.pages.hangar.stock import machines_for
from app.web.pages.pilots.listing import cards_for
from app.web.pages.results.form import form_showing, keep_what_still_holds, result_in
from app.web.responses import go_to
from app.web.site import Site, TheSite

_OUT_OF_DATE = Message(
    "Not confirmed: the battle changed after this form was made."
    " Here is the result as it stands now; check it and confirm again."
)

router = APIRouter(prefix="/b/{battle_id}/result")


# Not a coroutine, so that reading a long battle stays off the event loop.
@router.get("")
def result(site: TheSite, request: Request, place: PagePlace, side: str = "") -> Response:
    if _is_confirmed(site, place):
        return _report(site, request, place)
    if not (place.viewer.is_gm and _is_over(place)):
        return _page(site, request, place, "waiting", {"over": _is_over(place)})
    draft = _draft(site, place, side)
    return _page(site, request, place, "draft", {"draft": draft, "form": _form(site, place, draft)})


@router.post("")
async def confirm_result(site: TheSite, request: Request, place: GmPlace) -> Response:
    form, live = await typed_form(request), place.live
    moment, draft = live.moment, _draft(site, place, form["side"])
    if form["step"] != str(moment.step) or not _is_over(place):
        return _out_of_date(site, request, place, form)
    typed = result_in(form, draft)
    if form.errors:
        return _page(site, request, place, "draft", {"draft": draft, "form": form}, 422)
    try:
        standing = await live.conclude(
            moment.step, results.confirm, live.campaign, live.id, Aftermath(moment, typed)
        )
    except StalePrompt:
        return _out_of_date(site, request, place, form)
    if replace(standing, prizes=()) != typed:
        return _report(site, request, place, too_late=True)
    return go_to(site, "result", battle_id=live.id)


def _out_of_date(site: Site, request: Request, place: Place, outdated: TypedForm) -> Response:
    if _is_confirmed(site, place):
        return _report(site, request, place, too_late=True)
    if not _is_over(place):
        return _page(site, request, place, "waiting", {"over": False}, 409)
    draft = _draft(site, place, outdated["side"])
    form = _form(site, place, draft)
    keep_what_still_holds(form, outdated)
    form.refuse(WHOLE_FORM, _OUT_OF_DATE)
    return _page(site, request, place, "draft", {"draft": draft, "form": form}, 409)


def _is_over(place: Place) -> bool:
    return place.live.moment.battle.winner is not None


def _is_confirmed(site: Site, place: Place) -> bool:
    return site.database.read(RESULTS.find, place.live.campaign, place.live.id) is not None


def _draft(site: Site, place: Place, side: str) -> ResultDraft:
    moment, viewer = place.live.moment, place.viewer
    return draft_of(
        moment,
        side if side in moment.battle.sides else players_side(moment),
        cast_of(moment, viewer, site.people(viewer.campaign)),
        site.database.read(roster, viewer.campaign),
        cards_for(site, viewer),
    )


def _form(site: Site, place: Place, draft: ResultDraft) -> TypedForm:
    moment = place.live.moment
    if moment.falls is not None:
        return form_showing(draft, proposed_from(moment.battle, moment.falls, draft.side))
    log = site.database.read(battles.logged, place.live.id, 0, moment.step)
    return form_showing(draft, proposed(moment.battle, log, draft.side))


def _report(site: Site, request: Request, place: Place, *, too_late: bool = False) -> Response:
    live, viewer = place.live, place.viewer
    confirmed = site.database.read(RESULTS.get, live.campaign, live.id).value
    cast = cast_of(live.moment, viewer, site.people(viewer.campaign))
    context = {
        "report": report_of(confirmed, cast, cards_for(site, viewer)),
        "hangar": {machine.id: machine for machine in machines_for(site, viewer)},
        "too_late": too_late,
    }
    return _page(site, request, place, "report", context, 409 if too_late else 200)


def _page(
    site: Site,
    request: Request,
    place: Place,
    name: str,
    context: dict[str, object],
    status: int = 200,
) -> Response:
    live, viewer = place.live, place.viewer
    battle = {
        "battle_id": live.id,
        "title": battle_title(live.title, live.labels, viewer.language),
        "round": live.moment.battle.round,
    }
    return campaign_page(site, request, viewer, f"result/{name}.html", battle | context, status)
