"""Correcting a confirmed result, and withdrawing it."""

from collections.abc import Sequence
from dataclasses import replace

from fastapi import APIRouter, Request, Response

from app.campaign.results.amendment import AmendmentConflict, Conflict
from app.campaign.results.effects import ResultEffects
from app.campaign.results.result import (
    AwardPlan,
    Result,
)
from app.locales.language import Message
from app.store import results
from app.store.repository import EditConflict
from app.web.access.identity import BattleAccess, GmBattle
from app.web.incoming.forms import TypedForm, revision_of, typed_form
from app.web.outgoing.errors import Denied
from app.web.outgoing.responses import redirect_to
from app.web.results.form import read_result, result_form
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

_END_LOST = Message(
    "The end of this battle has been lost, so its result cannot be changed."
    " Edit the pilots and the hangar instead."
)

router = APIRouter(prefix="/b/{battle_id}/result")


@router.get("/correction")
def result_correction(site: TheSite, request: Request, place: GmBattle, side: str = "") -> Response:
    if (old := confirmed_effects(site, place)) is None:
        return redirect_to(site, "result", battle_id=place.live.id)
    draft, plan = correction_draft(site, place, old, side or old.result.side)
    form = _correction_form(site, place, draft, old.result, plan)
    return _correction_page(site, request, place, draft, form)


@router.post("/correction")
async def correct_result(site: TheSite, request: Request, place: GmBattle) -> Response:
    form, live = await typed_form(request), place.live
    if (old := confirmed_effects(site, place)) is None:
        raise EditConflict
    draft, plan = correction_draft(site, place, old, form["side"])
    typed = read_result(form, draft, plan)
    if form.errors:
        return _correction_page(site, request, place, draft, form, 422)
    try:
        if form.revision != revision_of(old.result):
            raise EditConflict
        await live.conclude(old.state.step, results.correct, live.campaign, live.id, old, typed)
    except AmendmentConflict as conflict:
        return _correction_page(site, request, place, draft, form, 409, conflict.obstacles)
    except EditConflict:
        if (now := confirmed_effects(site, place)) is None:
            raise
        if now.result.as_typed() != typed.as_typed():  # Otherwise it was only sent twice.
            draft, plan = correction_draft(site, place, now, draft.side)
            form.mark_conflict(_correction_form(site, place, draft, now.result, plan))
            return _correction_page(site, request, place, draft, form, 409)
    return redirect_to(site, "result", battle_id=live.id)


@router.post("/withdrawal")
async def withdraw_result(site: TheSite, request: Request, place: GmBattle) -> Response:
    form, live = await typed_form(request), place.live
    if old := confirmed_effects(site, place):
        try:
            if form.revision != revision_of(old.result):
                raise EditConflict
            proposal = proposal_for(site, place, old.result.side)
            await live.conclude(
                old.state.step, results.withdraw, live.campaign, live.id, old, proposal
            )
        except AmendmentConflict as conflict:
            return report_page(site, request, place, old.result, obstacles=conflict.obstacles)
        except results.LaterResult:
            return report_page(site, request, place, old.result, later_result=True)
        except EditConflict:
            if now := confirmed_result(site, place):
                return report_page(site, request, place, now, overtaken=True)
    return redirect_to(site, "result", battle_id=live.id)


def confirmed_effects(site: Site, place: BattleAccess) -> ResultEffects | None:
    confirmed, state = confirmed_result(site, place), place.live.state
    if confirmed and not _matches_battle(confirmed, place):
        raise Denied(409, "unreadable", _END_LOST)
    return ResultEffects(state, confirmed) if confirmed else None


def _matches_battle(confirmed: Result, place: BattleAccess) -> bool:
    """A result may not match its battle in a campaign that was rescued after damage."""
    state = place.live.state
    if {each.unit for each in confirmed.units} != state.battle.units.keys():
        return False
    return len(ResultEffects(state, confirmed).taken) == len(confirmed.prizes)


def correction_draft(
    site: Site, place: BattleAccess, old: ResultEffects, side: str
) -> tuple[ResultDraft, AwardPlan]:
    roster = site.database.read(results.roster_to_amend, place.live.campaign, old)
    return draft_for(site, place, side, roster, old.result), old.result.award_plan


def _correction_form(
    site: Site, place: BattleAccess, draft: ResultDraft, confirmed: Result, plan: AwardPlan
) -> TypedForm:
    shown = confirmed
    if draft.side != confirmed.side:
        shown = replace(proposal_for(site, place, draft.side), line=confirmed.line)
    form = result_form(draft, shown, plan)
    form.set("revision", revision_of(confirmed))
    return form


def _correction_page(
    site: Site,
    request: Request,
    place: BattleAccess,
    draft: ResultDraft,
    form: TypedForm,
    status: int = 200,
    obstacles: Sequence[Conflict] = (),
) -> Response:
    funds = funds_of(site, place, draft, form)
    context = {"draft": draft, "form": form, "funds": funds, "obstacles": obstacles}
    return result_page(site, request, place, "correction", context, status)
