"""The GM's dialogs for checks and modifiers, and what every dialog of a battle shares."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field
from pydantic_core import to_jsonable_python

from app.formats.overrides import MOST_ROUNDS
from app.locales.language import Message
from app.rules.checks import Call
from app.rules.refusals import Refusal
from app.store.codes import new_id
from app.table.checks import CallCheck, CallContest
from app.table.commands import AnyCommand
from app.table.submissions import Submission
from app.views.refusals import refusal_message
from app.web.access.identity import BattleAccess, GmBattle
from app.web.battle.page import battle_context
from app.web.incoming.bodies import read_command
from app.web.incoming.form_models import FormModel, Name, Number, read_form
from app.web.incoming.forms import WHOLE_FORM, TypedForm, typed_form
from app.web.incoming.modifier_form import read_modifiers
from app.web.outgoing.responses import page
from app.web.shared.call_form import blank_call, read_call
from app.web.site import Site, TheSite

CALL_TEMPLATE = "battle/gm/check.html"
IMPOSE_TEMPLATE = "battle/gm/impose.html"

router = APIRouter(prefix="/b/{battle_id}")


class _ImposeFields(FormModel):
    name: Name
    units: tuple[str, ...]
    sides: tuple[str, ...]
    zones: tuple[str, ...]
    rounds: Number | None = Field(None, ge=1, le=MOST_ROUNDS)


def dialog(
    site: Site,
    request: Request,
    place: BattleAccess,
    template: str,
    form: TypedForm,
    more: Mapping[str, object],
) -> Response:
    context = {**battle_context(site, place), "form": form, **more}
    return page(request, template, context, 422 if form.errors else 200)


async def submit_from(form: TypedForm, place: BattleAccess, command: AnyCommand) -> Response | None:
    """Returns the response that closes the dialog, or None after marking a refusal on the form."""
    try:
        await place.live.submit(place.viewer, Submission([command], form["once"][:64] or new_id()))
    except Refusal as refusal:
        form.refuse(WHOLE_FORM, refusal_message(refusal))
        return None
    return Response(status_code=204)


@router.get("/calls")
async def call_form(
    site: TheSite,
    request: Request,
    place: GmBattle,
    units: Annotated[list[str] | None, Query()] = None,
) -> Response:
    """The form starts with the units that the GM has selected, or else with the players'."""
    state = place.live.state
    asked = units or [unit for unit in state.battle.units if unit in state.table.owners]
    form = blank_call(asked)
    form.set("once", new_id())
    return dialog(site, request, place, CALL_TEMPLATE, form, {})


@router.post("/calls")
async def call_in_battle(site: TheSite, request: Request, place: GmBattle) -> Response:
    form = await typed_form(request)
    call = read_call(form, place.live.state.battle.units)
    if call and (done := await submit_from(form, place, _command_for(call))):
        return done
    return dialog(site, request, place, CALL_TEMPLATE, form, {})


def _command_for(call: Call) -> CallCheck | CallContest:
    reason = call.reason or None
    if call.dc is None:
        (first, first_uses), (second, second_uses) = call.asked
        return CallContest((first, second), (first_uses, second_uses), reason)
    return CallCheck(call.parties, call.asked[0][1], call.dc, call.secret, reason)


@router.get("/modifier")
async def impose_form(
    site: TheSite,
    request: Request,
    place: GmBattle,
    units: Annotated[tuple[str, ...], Query()] = (),
) -> Response:
    form = TypedForm.showing({"units": units, "rounds": 3, "once": new_id()})
    return dialog(site, request, place, IMPOSE_TEMPLATE, form, {})


@router.post("/modifier")
async def impose(site: TheSite, request: Request, place: GmBattle) -> Response:
    form = await typed_form(request)
    fields, modifiers = read_form(form, _ImposeFields), read_modifiers(form)
    if not (form.all("units") or form.all("sides") or form.all("zones")):
        form.refuse("sides", Message("choose a side, or some units"))
    if fields and not form.errors:
        command = to_jsonable_python({"do": "impose", "modifiers": modifiers, **dict(fields)})
        if done := await submit_from(form, place, read_command(command)):
            return done
    return dialog(site, request, place, IMPOSE_TEMPLATE, form, {})
