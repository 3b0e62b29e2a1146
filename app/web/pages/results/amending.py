"""The GM's second thoughts about a confirmed result."""

from collections.abc import Sequence
from dataclasses import replace

from fastapi import APIRouter, Request, Response

from app.campaign.results.aftermath import Aftermath
from app.campaign.results.amendment import Obstacle, Obstructed
from app.campaign.results.result import Result
from app.locales.language import Message
from app.store import amendments
from app.store.shelf import ChangedMeanwhile
from app.views.campaign.results import ResultDraft
from app.web.access.identity import GmPlace, Place
from app.web.incoming.forms import TypedForm, revision_of, typed_form
from app.web.outgoing.errors import Denied
from app.web.outgoing.responses import go_to
from app.web.pages.results.form import correction_in, form_correcting
from app.web.pages.results.pages import (
    confirmed_result,
    draft_for,
    proposal_for,
    report_page,
    result_page,
)
from app.web.site import Site, TheSite

_END_LOST = Message(
    "The end of this battle has been lost, so its result cannot be changed."
    " Edit the pilots and the hangar instead."
)

router = APIRouter(prefix="/b/{battle_id}/result")


@router.get("/correction")
def result_correction(site: TheSite, request: Request, place: GmPlace, side: str = "") -> Response:
    if (old := _standing(site, place)) is None:
        return go_to(site, "result", battle_id=place.live.id)
    draft, shown = _draft(site, place, old, side or old.result.side), old.result
    if draft.side != shown.side:
        shown = replace(proposal_for(site, place, draft.side), awards=shown.awards, line=shown.line)
    form = form_correcting(draft, shown)
    form.set("revision", revision_of(old.result))
    return _form_page(site, request, place, draft, form)


@router.post("/correction")
async def correct_result(site: TheSite, request: Request, place: GmPlace) -> Response:
    form, live = await typed_form(request), place.live
    if (old := _standing(site, place)) is None:
        raise ChangedMeanwhile
    draft = _draft(site, place, old, form["side"])
    typed = correction_in(form, draft, old.result)
    if form.errors:
        return _form_page(site, request, place, draft, form, 422)
    try:
        if form.revision != revision_of(old.result):
            raise ChangedMeanwhile
        await site.database.write(amendments.correct, live.campaign, live.id, old, typed)
    except Obstructed as obstructed:
        return _form_page(site, request, place, draft, form, 409, obstructed.obstacles)
    except ChangedMeanwhile:
        if (now := confirmed_result(site, place)) is None:
            raise
        if now.as_typed() != typed:  # Otherwise it was only sent twice.
            return report_page(site, request, place, now, overtaken=True)
    site.audience.wake(live.campaign)
    return go_to(site, "result", battle_id=live.id)


@router.post("/withdrawal")
async def withdraw_result(site: TheSite, request: Request, place: GmPlace) -> Response:
    form, live = await typed_form(request), place.live
    if old := _standing(site, place):
        try:
            if form.revision != revision_of(old.result):
                raise ChangedMeanwhile
            await site.database.write(amendments.withdraw, live.campaign, live.id, old)
        except Obstructed as obstructed:
            return report_page(site, request, place, old.result, obstacles=obstructed.obstacles)
        except amendments.LaterResult:
            return report_page(site, request, place, old.result, later_result=True)
        except ChangedMeanwhile:
            if now := confirmed_result(site, place):
                return report_page(site, request, place, now, overtaken=True)
        site.audience.wake(live.campaign)
    return go_to(site, "result", battle_id=live.id)


def _standing(site: Site, place: Place) -> Aftermath | None:
    confirmed, moment = confirmed_result(site, place), place.live.moment
    if confirmed and not _fits(confirmed, place):
        raise Denied(409, "unreadable", _END_LOST)
    return Aftermath(moment, confirmed) if confirmed else None


def _fits(confirmed: Result, place: Place) -> bool:
    """It may not, in a campaign that was rescued."""
    moment = place.live.moment
    if {each.unit for each in confirmed.units} != moment.battle.units.keys():
        return False
    return len(Aftermath(moment, confirmed).taken) == len(confirmed.prizes)


def _draft(site: Site, place: Place, old: Aftermath, side: str) -> ResultDraft:
    roster = site.database.read(amendments.roster_to_amend, place.live.campaign, old)
    return draft_for(site, place, side, roster)


def _form_page(
    site: Site,
    request: Request,
    place: Place,
    draft: ResultDraft,
    form: TypedForm,
    status: int = 200,
    obstacles: Sequence[Obstacle] = (),
) -> Response:
    context = {"draft": draft, "form": form, "obstacles": obstacles}
    return result_page(site, request, place, "correction", context, status)
