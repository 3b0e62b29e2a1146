"""Putting a named modifier on units or on a side."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic_core import to_jsonable_python

from app.locales.language import Message
from app.store.codes import new_id
from app.table.overrides.commands import MOST_ROUNDS
from app.web.access.identity import GmPlace
from app.web.incoming.bodies import read_command
from app.web.incoming.forms import TypedForm, typed_form
from app.web.incoming.modifier_form import read_modifiers
from app.web.pages.gm.dialogs import dialog, submit_from
from app.web.site import TheSite

TEMPLATE = "battle/gm/impose.html"

router = APIRouter(prefix="/b/{battle_id}/modifier")


@router.get("")
async def impose_form(
    site: TheSite,
    request: Request,
    place: GmPlace,
    units: Annotated[tuple[str, ...], Query()] = (),
) -> Response:
    form = TypedForm.showing({"units": units, "rounds": 3, "once": new_id()})
    return dialog(site, request, place, TEMPLATE, form, {})


@router.post("")
async def impose(site: TheSite, request: Request, place: GmPlace) -> Response:
    form = await typed_form(request)
    command = {
        "do": "impose",
        "name": form.name("name"),
        "modifiers": to_jsonable_python(read_modifiers(form)),
        "units": form.all("units"),
        "sides": form.all("sides"),
        "rounds": form.number("rounds", 1, MOST_ROUNDS) if form["rounds"].strip() else None,
    }
    if not (command["units"] or command["sides"]):
        form.refuse("sides", Message("choose a side, or some units"))
    done = None if form.errors else await submit_from(form, place, read_command(command))
    return done or dialog(site, request, place, TEMPLATE, form, {})
