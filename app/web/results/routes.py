"""The result's page: the GM's draft, and confirming it."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response

from app.campaign.results.effects import ResultEffects
from app.campaign.results.result import (
    with_edits_of,
)
from app.locales.language import Message
from app.store import results
from app.store.pilots import roster
from app.table.submissions import StalePrompt
from app.web.access.identity import BattleAccess, GmBattle, PageBattle
from app.web.incoming.forms import WHOLE_FORM, TypedForm, revision_of, typed_form
from app.web.outgoing.responses import page, redirect_to
from app.web.results.corrections import confirmed_effects, correction_draft
from app.web.results.form import copy_awards_and_line, read_result, result_form
from app.web.results.pages import (
    confirmed_result,
    draft_for,
    funds_of,
    proposal_for,
    report_page,
    result_page,
)
from app.web.results.views import ResultDraft
from app.web.site import Site, TheSite

_OUT_OF_DATE = Message(
    "Not confirmed: the battle changed after this form was made."
    " Here is the result as it stands now; check it and confirm again."
)

router = APIRouter(prefix="/b/{battle_id}/result")


def _draft_page(
    site: Site,
    request: Request,
    place: BattleAccess,
    draft: ResultDraft,
    form: TypedForm,
    status: int = 200,
) -> Response:
    context = {"draft": draft, "form": form, "funds": funds_of(site, place, draft, form)}
    return result_page(site, request, place, "draft", context, status)


# Not a coroutine, so that drawing a large battle stays off the event loop.
@router.get("")
def result(site: TheSite, request: Request, place: PageBattle, side: str = "") -> Response:
    if place.live.state.table.solo_member:  # It has an ending, but never a result.
        return redirect_to(site, "battle", battle_id=place.live.id)
    if confirmed := confirmed_result(site, place):
        return report_page(site, request, place, confirmed)
    if not (place.viewer.is_gm and _is_over(place)):
        return result_page(site, request, place, "waiting", {"over": _is_over(place)})
    draft, form = _proposed_form(site, place, side)
    return _draft_page(site, request, place, draft, form)


@router.post("")
async def confirm_result(site: TheSite, request: Request, place: GmBattle) -> Response:
    form, live = await typed_form(request), place.live
    state, draft = live.state, _draft(site, place, form["side"])
    if form["step"] != str(state.step) or not _is_over(place):
        return _out_of_date(site, request, place, form)
    typed = read_result(form, draft)
    if form.errors:
        return _draft_page(site, request, place, draft, form, 422)
    try:
        saved = await live.conclude(
            state.step, results.confirm, live.campaign, live.id, ResultEffects(state, typed)
        )
    except StalePrompt:
        return _out_of_date(site, request, place, form)
    if saved.as_typed() != typed.as_typed():
        return report_page(site, request, place, saved, too_late=True)
    return redirect_to(site, "result", battle_id=live.id)


@router.post("/funds")
async def preview_funds(site: TheSite, request: Request, place: GmBattle) -> Response:
    """The funds as the form now stands, whether it confirms a result or corrects one."""
    form = await typed_form(request)
    if old := confirmed_effects(site, place):
        draft, _ = correction_draft(site, place, old, form["side"])
    else:
        draft = _draft(site, place, form["side"])
    funds = funds_of(site, place, draft, form)
    return page(request, "result/funds-preview.html", {"funds": funds})


def _out_of_date(
    site: Site, request: Request, place: BattleAccess, outdated: TypedForm
) -> Response:
    if confirmed := confirmed_result(site, place):
        return report_page(site, request, place, confirmed, too_late=True)
    if not _is_over(place):
        return result_page(site, request, place, "waiting", {"over": False}, 409)
    draft, form = _proposed_form(site, place, outdated["side"])
    copy_awards_and_line(form, outdated)
    form.refuse(WHOLE_FORM, _OUT_OF_DATE)
    return _draft_page(site, request, place, draft, form, 409)


def _is_over(place: BattleAccess) -> bool:
    return place.live.state.battle.over


def _draft(site: Site, place: BattleAccess, side: str) -> ResultDraft:
    return draft_for(site, place, side, site.database.read(roster, place.viewer.campaign))


def _proposed_form(site: Site, place: BattleAccess, side: str) -> tuple[ResultDraft, TypedForm]:
    """If a result was withdrawn, the form starts from the GM's edits to that one."""
    withdrawn = site.database.read(results.withdrawn, place.live.campaign, place.live.id)
    if withdrawn is None:
        draft = _draft(site, place, side)
        return draft, result_form(draft, proposal_for(site, place, draft.side), None)
    draft = _draft(site, place, side or withdrawn.side)
    edited = with_edits_of(withdrawn, proposal_for(site, place, draft.side))
    form = result_form(draft, replace(edited, line=withdrawn.line), withdrawn.award_plan)
    form.set("revision", revision_of(withdrawn))
    return draft, form
