"""Overrides that bring the campaign's sheets into a battle: adding, refitting and swapping."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response
from pydantic import Field

from app.campaign.hangar import Standing
from app.campaign.results.effects import origin_of
from app.campaign.results.result import players_side
from app.campaign.scenarios.edits import GRUNT
from app.content.catalogue import DEFAULT_MACHINE, shipped_machines
from app.formats.documents import Document
from app.formats.overrides import MOST_ADDED_AT_ONCE
from app.formats.writing import feat_document, machine_document, pilot_document
from app.locales.language import Message
from app.rules.feats import Feat
from app.rules.machines import Machine
from app.rules.pilots import Pilot
from app.rules.units import feats_of
from app.store.codes import new_id
from app.store.feats import defined
from app.store.repositories import HANGAR, PILOTS
from app.table.overrides.lookup import any_unit
from app.table.submissions import Submission
from app.views.names import cell_name, cell_named, side_name, side_named
from app.web.access.identity import BattleAccess, GmBattle
from app.web.gm.dialogs import dialog, submit_from
from app.web.incoming.bodies import read_command
from app.web.incoming.form_models import FormModel, Name, Number, Tick, read_form
from app.web.incoming.forms import NOT_A_CHOICE, TypedForm, typed_form
from app.web.outgoing.errors import Denied
from app.web.shared.page_threads import in_page_thread
from app.web.site import Site, TheSite

router = APIRouter(prefix="/b/{battle_id}")


class _AddFields(FormModel):
    side: Name
    count: Number = Field(ge=1, le=MOST_ADDED_AT_ONCE)
    hidden: Tick
    masked: Tick


@router.get("/add")
@in_page_thread
def add_form(site: TheSite, request: Request, place: GmBattle, x: int, y: int) -> Response:
    battle, table = place.live.state.battle, place.live.state.table
    players = {battle.units[unit].side for unit in table.owners if unit in battle.units}
    enemies = [side for side in battle.sides if side not in players] or battle.sides
    at = cell_name((x, y)) if (x, y) in battle.board else ""
    side = [side_name(each, place.viewer.language) for each in enemies[-1:]]
    defaults = {"machine": DEFAULT_MACHINE, "at": at, "count": 1, "side": side, "once": new_id()}
    form = TypedForm.showing(defaults)
    return _add_dialog(site, request, place, form)


@router.post("/add")
async def add_units(site: TheSite, request: Request, place: GmBattle) -> Response:
    form, campaign = await typed_form(request), place.viewer.campaign
    machine, in_hangar = _chosen_machine(site, place, form, side_named(form["side"]))
    pilot_record = site.database.read(PILOTS.find, campaign, form["pilot"])
    battle, at = place.live.state.battle, cell_named(form["at"])
    if form["pilot"] and pilot_record is None:
        form.refuse("pilot", NOT_A_CHOICE)
    if at is None or at not in battle.board:
        form.refuse("at", Message("must be a cell of the map, such as C4"))
    fields = read_form(form, _AddFields)
    if machine and fields and not form.errors:
        pilot = pilot_record.value.sheet if pilot_record else GRUNT
        command = {
            "do": "add",
            "side": fields.side if fields.side in battle.sides else side_named(fields.side),
            "at": at,
            "count": fields.count,
            "hidden": fields.hidden,
            "masked": fields.masked,
            "origin": {"pilot": pilot_record and pilot_record.id, "machine": in_hangar},
            **_sheets(machine, pilot, _feats(site, campaign)),
        }
        if done := await submit_from(form, place, read_command(command)):
            return done
    return _add_dialog(site, request, place, form)


@router.post("/refit", status_code=204)
async def refit(site: TheSite, place: GmBattle, units: Annotated[list[str], Form()]) -> None:
    """Give the units their sheets and feats as the campaign has them now."""
    state, campaign = place.live.state, place.viewer.campaign
    commands = []
    for unit in (any_unit(state.battle, unit_id) for unit_id in dict.fromkeys(units)):
        origin = origin_of(state, unit.id)
        machine_record = site.database.read(HANGAR.find, campaign, origin.machine or "")
        pilot_record = site.database.read(PILOTS.find, campaign, origin.pilot or "")
        ours = unit.side == players_side(state)
        machine = machine_record.value.sheet_for(ours=ours) if machine_record else unit.machine
        pilot = pilot_record.value.sheet if pilot_record else unit.pilot
        feats = _feats(site, campaign, unit.feats)
        if (machine, pilot, feats_of(machine, pilot, feats)) != (
            unit.machine,
            unit.pilot,
            unit.feats,
        ):
            sheets = _sheets(machine, pilot, feats)
            commands.append(read_command({"do": "refit", "unit": unit.id, **sheets}))
    if not commands:
        message = Message("The campaign has no newer sheets for these units.")
        raise Denied(409, "no_change", message)
    await place.live.submit(place.viewer, Submission(commands, new_id()))


@router.get("/swap")
@in_page_thread
def swap_form(
    site: TheSite,
    request: Request,
    place: GmBattle,
    units: Annotated[tuple[str, ...], Query()] = (),
) -> Response:
    form = TypedForm.showing({"unit": units[:1], "once": new_id()})
    return _swap_dialog(site, request, place, form)


@router.post("/swap")
async def swap_machine(site: TheSite, request: Request, place: GmBattle) -> Response:
    """Put a unit's pilot into another machine."""
    form, campaign = await typed_form(request), place.viewer.campaign
    unit = place.live.state.battle.everyone.get(form["unit"])
    machine, in_hangar = _chosen_machine(site, place, form, unit.side if unit else "")
    if unit is None:
        form.refuse("unit", NOT_A_CHOICE)
    if machine and unit:
        sheets = _sheets(machine, unit.pilot, _feats(site, campaign, unit.feats))
        del sheets["pilot"]  # so that the pilot keeps the feats that they came with
        command = {"do": "refit", "unit": unit.id, "fresh": True, "origin": {"machine": in_hangar}}
        if done := await submit_from(form, place, read_command(command | sheets)):
            return done
    return _swap_dialog(site, request, place, form)


def _chosen_machine(
    site: Site, place: BattleAccess, form: TypedForm, side: str
) -> tuple[Machine | None, str | None]:
    """Its sheet, and its id if it is from the hangar."""
    if record := site.database.read(HANGAR.find, place.viewer.campaign, form["machine"]):
        return record.value.sheet_for(ours=side == players_side(place.live.state)), record.id
    if form["machine"] not in shipped_machines():
        form.refuse("machine", NOT_A_CHOICE)
    return shipped_machines().get(form["machine"]), None


def _feats(site: Site, campaign: str, fallback: Iterable[Feat] = ()) -> dict[str, Feat]:
    return {feat.name: feat for feat in fallback} | site.database.read(defined, campaign)


def _sheets(machine: Machine, pilot: Pilot, feats: Mapping[str, Feat]) -> Document:
    return {
        "machine": machine_document(machine),
        "pilot": pilot_document(pilot),
        "feats": {feat.name: feat_document(feat) for feat in feats_of(machine, pilot, feats)},
    }


def _machine_choices(site: Site, campaign: str) -> dict[str, object]:
    hangar = {record.id: record.value for record in site.database.read(HANGAR.all, campaign)}
    squad = {key: each.sheet for key, each in hangar.items() if each.standing is Standing.OURS}
    return {
        "hangar": {key: each.sheet for key, each in hangar.items() if key not in squad},
        "squad": squad,
        "catalogue": shipped_machines(),
    }


def _add_dialog(site: Site, request: Request, place: BattleAccess, form: TypedForm) -> Response:
    campaign = place.viewer.campaign
    pilots = {record.id: record.value.sheet for record in site.database.read(PILOTS.all, campaign)}
    choices = _machine_choices(site, campaign) | {"pilots": pilots}
    return dialog(site, request, place, "battle/gm/add.html", form, choices)


def _swap_dialog(site: Site, request: Request, place: BattleAccess, form: TypedForm) -> Response:
    choices = _machine_choices(site, place.viewer.campaign)
    return dialog(site, request, place, "battle/gm/swap.html", form, choices)
