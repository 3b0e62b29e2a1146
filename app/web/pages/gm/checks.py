"""The GM's dialog for a check in a battle."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.rules.calls import Call
from app.store.codes import new_id
from app.table.checks.commands import CallCheck, CallContest
from app.web.access.identity import GmPlace
from app.web.incoming.forms import typed_form
from app.web.pages.gm.dialogs import dialog, submit_from
from app.web.pages.parts.call_form import blank_call, read_call
from app.web.site import TheSite

FORM = "battle/gm/check.html"

router = APIRouter(prefix="/b/{battle_id}/calls")


@router.get("")
async def call_form(
    site: TheSite,
    request: Request,
    place: GmPlace,
    units: Annotated[list[str] | None, Query()] = None,
) -> Response:
    """It starts with the units that the GM has selected, or else with the players'."""
    moment = place.live.moment
    asked = units or [unit for unit in moment.battle.units if unit in moment.table.owners]
    form = blank_call(asked)
    form.set("once", new_id())
    return dialog(site, request, place, FORM, form, {})


@router.post("")
async def call_in_battle(site: TheSite, request: Request, place: GmPlace) -> Response:
    form = await typed_form(request)
    call = read_call(form, place.live.moment.battle.units)
    if call and (done := await submit_from(form, place, _command_for(call))):
        return done
    return dialog(site, request, place, FORM, form, {})


def _command_for(call: Call) -> CallCheck | CallContest:
    reason = call.reason or None
    if call.dc is None:
        (first, first_uses), (second, second_uses) = call.asked
        return CallContest((first, second), (first_uses, second_uses), reason)
    return CallCheck(call.parties, call.asked[0][1], call.dc, call.secret, reason)
