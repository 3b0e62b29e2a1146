"""The result's page: the GM's draft, confirming it, correcting it and withdrawing it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from fastapi import APIRouter, Request, Response

from app.campaign.pilots.roster import Roster
from app.campaign.results.amendment import AmendmentConflict, Conflict
from app.campaign.results.effects import ResultEffects
from app.campaign.results.income import payout_of, terms_for
from app.campaign.results.result import (
    AwardPlan,
    Result,
    players_side,
    propose_result,
    with_edits_of,
)
from app.locales.language import Message
from app.store import results
from app.store.intermission.ledger import intermission_of
from app.store.pilots import roster
from app.store.repositories import RESULTS
from app.store.repository import EditConflict
from app.table.submissions import StalePrompt
from app.table.visibility.state import visible
from app.views.objectives import why_ended
from app.views.units import unit_views
from app.web.access.identity import BattleAccess, GmBattle, PageBattle
from app.web.hangar.views import machines_for
from app.web.incoming.forms import WHOLE_FORM, TypedForm, revision_of, typed_form
from app.web.outgoing.errors import Denied
from app.web.outgoing.responses import page, redirect_to
from app.web.pilots.views import cards_for
from app.web.results.form import copy_awards_and_line, read_result, result_form
from app.web.results.funds import PurseLines, purse_lines
from app.web.results.views import ResultDraft, report_of, result_draft_of
from app.web.shared.layout import campaign_page
from app.web.site import Site, TheSite
from app.web.story.views import aftermath_of

_OUT_OF_DATE = Message(
    "Not confirmed: the battle changed after this form was made."
    " Here is the result as it stands now; check it and confirm again."
)
_END_LOST = Message(
    "The end of this battle has been lost, so its result cannot be changed."
    " Edit the pilots and the hangar instead."
)

router = APIRouter(prefix="/b/{battle_id}/result")


def _confirmed_result(site: Site, place: BattleAccess) -> Result | None:
    record = site.database.read(RESULTS.find, place.live.campaign, place.live.id)
    return record.value if record else None


def _draft_for(
    site: Site, place: BattleAccess, side: str, roster: Roster, earlier: Result | None = None
) -> ResultDraft:
    """`earlier` is the confirmed result that the draft corrects."""
    state, viewer = place.live.state, place.viewer
    if earlier:
        terms = earlier.payout.terms if earlier.payout else None
    else:
        intermission = site.database.read(intermission_of, viewer.campaign)
        terms = terms_for(state, intermission, roster.pilots)
    return result_draft_of(
        state,
        side if side in state.battle.sides else players_side(state),
        unit_views(visible(state, viewer), site.people(viewer.campaign)),
        roster,
        cards_for(site, viewer),
        terms,
        {each.pilot for each in earlier.award_plan.pilots} if earlier else (),
    )


def _funds_of(
    site: Site, place: BattleAccess, draft: ResultDraft, form: TypedForm
) -> list[PurseLines]:
    if draft.terms is None:
        return []
    typed = read_result(form, draft)
    payout = payout_of(place.live.state, typed, draft.terms)
    return purse_lines(payout, typed.funds_edits, cards_for(site, place.viewer))


def _draft_page(
    site: Site,
    request: Request,
    place: BattleAccess,
    draft: ResultDraft,
    form: TypedForm,
    status: int = 200,
) -> Response:
    context = {"draft": draft, "form": form, "funds": _funds_of(site, place, draft, form)}
    return _result_page(site, request, place, "draft", context, status)


def _proposal_for(site: Site, place: BattleAccess, side: str) -> Result:
    state = place.live.state
    return propose_result(state.battle, state.falls, side)


def _report_page(
    site: Site, request: Request, place: BattleAccess, confirmed: Result, **refusal: object
) -> Response:
    viewer = place.viewer
    units = unit_views(visible(place.live.state, viewer), site.people(viewer.campaign))
    pilots = cards_for(site, viewer)
    context = {
        "report": report_of(confirmed, units, pilots),
        "funds": purse_lines(confirmed.payout, confirmed.funds_edits, pilots),
        "hangar": {machine.id: machine for machine in machines_for(site, viewer)},
        "revision": revision_of(confirmed),
        "refused": refusal,
        "aftermath": site.database.read(aftermath_of, viewer, place.live.id),
        "here": site.renderer.url_for("result", battle_id=place.live.id),
    }
    return _result_page(site, request, place, "report", context, 409 if refusal else 200)


def _result_page(
    site: Site,
    request: Request,
    place: BattleAccess,
    name: str,
    context: Mapping[str, object],
    status: int = 200,
) -> Response:
    live, viewer = place.live, place.viewer
    battle = {
        "battle_id": live.id,
        "title": place.title,
        "round": live.state.battle.round,
        "why": why_ended(visible(live.state, viewer)),
    }
    template = f"result/{name}.html"
    return campaign_page(site, request, viewer, template, {**battle, **context}, status)


# Not a coroutine, so that drawing a large battle stays off the event loop.
@router.get("")
def result(site: TheSite, request: Request, place: PageBattle, side: str = "") -> Response:
    if place.live.state.table.solo_member:  # It has an ending, but never a result.
        return redirect_to(site, "battle", battle_id=place.live.id)
    if confirmed := _confirmed_result(site, place):
        return _report_page(site, request, place, confirmed)
    if not (place.viewer.is_gm and _is_over(place)):
        return _result_page(site, request, place, "waiting", {"over": _is_over(place)})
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
        return _report_page(site, request, place, saved, too_late=True)
    return redirect_to(site, "result", battle_id=live.id)


@router.post("/funds")
async def preview_funds(site: TheSite, request: Request, place: GmBattle) -> Response:
    """The funds as the form now stands, whether it confirms a result or corrects one."""
    form = await typed_form(request)
    if old := _confirmed_effects(site, place):
        draft, _ = _correction_draft(site, place, old, form["side"])
    else:
        draft = _draft(site, place, form["side"])
    funds = _funds_of(site, place, draft, form)
    return page(request, "result/funds-preview.html", {"funds": funds})


def _out_of_date(
    site: Site, request: Request, place: BattleAccess, outdated: TypedForm
) -> Response:
    if confirmed := _confirmed_result(site, place):
        return _report_page(site, request, place, confirmed, too_late=True)
    if not _is_over(place):
        return _result_page(site, request, place, "waiting", {"over": False}, 409)
    draft, form = _proposed_form(site, place, outdated["side"])
    copy_awards_and_line(form, outdated)
    form.refuse(WHOLE_FORM, _OUT_OF_DATE)
    return _draft_page(site, request, place, draft, form, 409)


def _is_over(place: BattleAccess) -> bool:
    return place.live.state.battle.over


def _draft(site: Site, place: BattleAccess, side: str) -> ResultDraft:
    return _draft_for(site, place, side, site.database.read(roster, place.viewer.campaign))


def _proposed_form(site: Site, place: BattleAccess, side: str) -> tuple[ResultDraft, TypedForm]:
    """If a result was withdrawn, the form starts from the GM's edits to that one."""
    withdrawn = site.database.read(results.withdrawn, place.live.campaign, place.live.id)
    if withdrawn is None:
        draft = _draft(site, place, side)
        return draft, result_form(draft, _proposal_for(site, place, draft.side), None)
    draft = _draft(site, place, side or withdrawn.side)
    edited = with_edits_of(withdrawn, _proposal_for(site, place, draft.side))
    form = result_form(draft, replace(edited, line=withdrawn.line), withdrawn.award_plan)
    form.set("revision", revision_of(withdrawn))
    return draft, form


@router.get("/correction")
def result_correction(site: TheSite, request: Request, place: GmBattle, side: str = "") -> Response:
    if (old := _confirmed_effects(site, place)) is None:
        return redirect_to(site, "result", battle_id=place.live.id)
    draft, plan = _correction_draft(site, place, old, side or old.result.side)
    form = _correction_form(site, place, draft, old.result, plan)
    return _correction_page(site, request, place, draft, form)


@router.post("/correction")
async def correct_result(site: TheSite, request: Request, place: GmBattle) -> Response:
    form, live = await typed_form(request), place.live
    if (old := _confirmed_effects(site, place)) is None:
        raise EditConflict
    draft, plan = _correction_draft(site, place, old, form["side"])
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
        if (now := _confirmed_effects(site, place)) is None:
            raise
        if now.result.as_typed() != typed.as_typed():  # Otherwise it was only sent twice.
            draft, plan = _correction_draft(site, place, now, draft.side)
            form.mark_conflict(_correction_form(site, place, draft, now.result, plan))
            return _correction_page(site, request, place, draft, form, 409)
    return redirect_to(site, "result", battle_id=live.id)


@router.post("/withdrawal")
async def withdraw_result(site: TheSite, request: Request, place: GmBattle) -> Response:
    form, live = await typed_form(request), place.live
    if old := _confirmed_effects(site, place):
        try:
            if form.revision != revision_of(old.result):
                raise EditConflict
            proposal = _proposal_for(site, place, old.result.side)
            await live.conclude(
                old.state.step, results.withdraw, live.campaign, live.id, old, proposal
            )
        except AmendmentConflict as conflict:
            return _report_page(site, request, place, old.result, obstacles=conflict.obstacles)
        except results.LaterResult:
            return _report_page(site, request, place, old.result, later_result=True)
        except EditConflict:
            if now := _confirmed_result(site, place):
                return _report_page(site, request, place, now, overtaken=True)
    return redirect_to(site, "result", battle_id=live.id)


def _confirmed_effects(site: Site, place: BattleAccess) -> ResultEffects | None:
    confirmed, state = _confirmed_result(site, place), place.live.state
    if confirmed and not _matches_battle(confirmed, place):
        raise Denied(409, "unreadable", _END_LOST)
    return ResultEffects(state, confirmed) if confirmed else None


def _matches_battle(confirmed: Result, place: BattleAccess) -> bool:
    """A result may not match its battle in a campaign that was rescued after damage."""
    state = place.live.state
    if {each.unit for each in confirmed.units} != state.battle.units.keys():
        return False
    return len(ResultEffects(state, confirmed).taken) == len(confirmed.prizes)


def _correction_draft(
    site: Site, place: BattleAccess, old: ResultEffects, side: str
) -> tuple[ResultDraft, AwardPlan]:
    roster = site.database.read(results.roster_to_amend, place.live.campaign, old)
    return _draft_for(site, place, side, roster, old.result), old.result.award_plan


def _correction_form(
    site: Site, place: BattleAccess, draft: ResultDraft, confirmed: Result, plan: AwardPlan
) -> TypedForm:
    shown = confirmed
    if draft.side != confirmed.side:
        shown = replace(_proposal_for(site, place, draft.side), line=confirmed.line)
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
    funds = _funds_of(site, place, draft, form)
    context = {"draft": draft, "form": form, "funds": funds, "obstacles": obstacles}
    return _result_page(site, request, place, "correction", context, status)
