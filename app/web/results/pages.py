"""Builds the drafts and pages that confirming a result and correcting one both need."""

from collections.abc import Mapping

from fastapi import Request, Response

from app.campaign.pilots.roster import Roster
from app.campaign.results.income import payout_of, terms_for
from app.campaign.results.result import (
    Result,
    players_side,
    propose_result,
)
from app.store.intermission.ledger import intermission_of
from app.store.repositories import RESULTS
from app.table.visibility.state import visible
from app.views.objectives import why_ended
from app.views.units import unit_views
from app.web.access.identity import BattleAccess
from app.web.hangar.views import machines_for
from app.web.incoming.forms import TypedForm, revision_of
from app.web.pilots.views import cards_for
from app.web.results.form import read_result
from app.web.results.funds import PurseLines, purse_lines
from app.web.results.views import ResultDraft, report_of, result_draft_of
from app.web.shared.layout import campaign_page
from app.web.site import Site
from app.web.story.views import aftermath_of


def confirmed_result(site: Site, place: BattleAccess) -> Result | None:
    record = site.database.read(RESULTS.find, place.live.campaign, place.live.id)
    return record.value if record else None


def draft_for(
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


def funds_of(
    site: Site, place: BattleAccess, draft: ResultDraft, form: TypedForm
) -> list[PurseLines]:
    if draft.terms is None:
        return []
    typed = read_result(form, draft)
    payout = payout_of(place.live.state, typed, draft.terms)
    return purse_lines(payout, typed.funds_edits, cards_for(site, place.viewer))


def proposal_for(site: Site, place: BattleAccess, side: str) -> Result:
    state = place.live.state
    return propose_result(state.battle, state.falls, side)


def report_page(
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
    return result_page(site, request, place, "report", context, 409 if refusal else 200)


def result_page(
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
