"""Choosing a machine's paint and silhouette with one tap."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import AfterValidator

from app.campaign.hangar import HangarMachine
from app.formats.problems import Problem
from app.rules.machines import Machine, Paint
from app.store.repositories import HANGAR, PILOTS
from app.table.viewer import Role, Viewer
from app.views.silhouettes import SILHOUETTES
from app.web.access.identity import PageGm, PageMember
from app.web.hangar.views import MachineView, after_change, machine_for
from app.web.incoming.form_models import FormModel, read_form_partly
from app.web.incoming.forms import NOT_A_CHOICE, TypedForm
from app.web.outgoing.errors import not_yours
from app.web.site import Site, TheSite

router = APIRouter(prefix="/c/{campaign_id}/machines/{machine_id}")


def _known(silhouette: str) -> str:
    if silhouette not in SILHOUETTES:
        raise Problem(NOT_A_CHOICE)
    return silhouette


_Silhouette = Annotated[str, AfterValidator(_known)]


class _LooksFields(FormModel):
    silhouette: _Silhouette | None = None
    paint: Paint | None = None


def with_chosen_looks(sheet: Machine, form: TypedForm, prefix: str) -> Machine:
    """Stores only the looks that were chosen. The rest stay guesses, which a mask can hide."""
    chosen = read_form_partly(form, _LooksFields, prefix=prefix)
    return replace(
        sheet, silhouette=chosen.silhouette or sheet.silhouette, paint=chosen.paint or sheet.paint
    )


def may_paint(site: Site, viewer: Viewer, machine: MachineView) -> bool:
    """True for the GM, and for a player whose pilot flies the machine."""
    if viewer.role is not Role.PLAYER:
        return viewer.is_gm
    pilots = (record.value for record in site.database.read(PILOTS.all, viewer.campaign))
    return any(pilot.machine == machine.id and pilot.owner == viewer.member for pilot in pilots)


@router.post("/paint")
async def paint_machine(
    site: TheSite, viewer: PageMember, machine_id: str, paint: Annotated[Paint, Form()]
) -> Response:
    if not may_paint(site, viewer, machine_for(site, viewer, machine_id)):
        raise not_yours()

    def painted(now: HangarMachine) -> HangarMachine:
        return replace(now, sheet=replace(now.sheet, paint=paint))

    await site.database.write(HANGAR.change, viewer.campaign, machine_id, painted)
    return after_change(site, viewer, machine_id)


@router.post("/silhouette")
async def set_silhouette(
    site: TheSite, viewer: PageGm, machine_id: str, silhouette: Annotated[_Silhouette, Form()]
) -> Response:
    def redrawn(now: HangarMachine) -> HangarMachine:
        return replace(now, sheet=replace(now.sheet, silhouette=silhouette))

    await site.database.write(HANGAR.change, viewer.campaign, machine_id, redrawn)
    return after_change(site, viewer, machine_id)
