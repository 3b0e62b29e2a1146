"""The GM's dialog for saying a line of the story."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.formats.overrides import Line, Say
from app.store.codes import new_id
from app.web.access.identity import GmBattle
from app.web.gm.dialogs import dialog, submit_from
from app.web.incoming.form_models import FormModel, Name, read_form
from app.web.incoming.forms import NOT_A_CHOICE, TypedForm, typed_form
from app.web.site import TheSite

TEMPLATE = "battle/gm/say.html"

router = APIRouter(prefix="/b/{battle_id}")


class _SayFields(FormModel):
    text: Line
    name: Name | None = None


@router.get("/line")
async def say_form(
    site: TheSite,
    request: Request,
    place: GmBattle,
    units: Annotated[tuple[str, ...], Query()] = (),
) -> Response:
    """The speaker starts as the first unit that the GM has selected."""
    form = TypedForm.showing({"unit": units[:1], "once": new_id()})
    return dialog(site, request, place, TEMPLATE, form, {})


@router.post("/line")
async def say_line(site: TheSite, request: Request, place: GmBattle) -> Response:
    form = await typed_form(request)
    fields = read_form(form, _SayFields)
    # No player would hear a hidden unit.
    if form["unit"] and form["unit"] not in place.live.state.battle.units:
        form.refuse("unit", NOT_A_CHOICE)
    if fields and not form.errors:
        command = Say(fields.text, form["unit"] or None, fields.name)
        if done := await submit_from(form, place, command):
            return done
    return dialog(site, request, place, TEMPLATE, form, {})
