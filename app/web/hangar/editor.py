"""The GM's editor for a machine and its weapons."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import TypeAdapter

from app.campaign.hangar import HangarMachine
from app.campaign.records import Record
from app.formats.documents import validate_all
from app.formats.sheets import DiceText
from app.locales.language import Language, Message
from app.rules.dice import Pool
from app.rules.labels import label
from app.rules.machines import SPANS
from app.store.codes import id_for, new_id
from app.store.repositories import HANGAR
from app.store.repository import EditConflict
from app.table.viewer import Viewer
from app.views.names import average
from app.views.silhouettes import PAINTS, SILHOUETTES
from app.web.access.identity import PageGm, PageMember
from app.web.hangar.form import (
    BLANK_MACHINE,
    NEW_WEAPON,
    machine_fields,
    read_machine,
    with_conflicts,
)
from app.web.hangar.views import abilities_of, after_change, battles_using
from app.web.incoming.forms import LARGEST_UPLOAD_MB, WHOLE_FORM, TypedForm, revision_of, typed_form
from app.web.shared.layout import campaign_page
from app.web.shared.page_threads import in_page_thread
from app.web.shared.pictures import chosen_picture
from app.web.site import Site, TheSite

router = APIRouter(prefix="/c/{campaign_id}")

_DICE = TypeAdapter(DiceText)
_DELETED = Message("This machine was deleted while you were editing. Save again to add it anew.")


@router.get("/hangar/new")
@in_page_thread
def new_machine(site: TheSite, request: Request, viewer: PageGm) -> Response:
    fields = machine_fields(BLANK_MACHINE, viewer.language, ())
    return _editor_page(site, request, viewer, TypedForm.showing(fields | {"once": new_id()}))


@router.post("/hangar/new")
async def add_machine(site: TheSite, request: Request, viewer: PageGm) -> Response:
    form = await typed_form(request, LARGEST_UPLOAD_MB)
    built = read_machine(form, BLANK_MACHINE, await chosen_picture(site, viewer, form, "picture"))
    if built is None:
        return _editor_page(site, request, viewer, form, status=422)
    # The id includes the contents, since the Back button lets a sent form be filled in again.
    key = id_for(viewer.campaign, form["once"], repr(built))
    await site.database.write(HANGAR.add, viewer.campaign, key, built)
    return after_change(site, viewer, key)


@router.get("/machines/{machine_id}/edit")
@in_page_thread
def edit_machine(site: TheSite, request: Request, viewer: PageGm, machine_id: str) -> Response:
    record = site.database.read(HANGAR.get, viewer.campaign, machine_id)
    return _editor_page(
        site, request, viewer, _saved_form(site, viewer, record, viewer.language), machine_id
    )


@router.post("/machines/{machine_id}/edit")
async def save_machine(
    site: TheSite, request: Request, viewer: PageGm, machine_id: str
) -> Response:
    form = await typed_form(request, LARGEST_UPLOAD_MB)
    picture = await chosen_picture(site, viewer, form, "picture")
    record = site.database.read(HANGAR.find, viewer.campaign, machine_id)
    if record is None:
        form.set("once", new_id())
        form.refuse(WHOLE_FORM, _DELETED)
        return _editor_page(site, request, viewer, form, status=409)
    edited = read_machine(form, record.value, picture)
    if edited is None:
        return _editor_page(site, request, viewer, form, machine_id, 422)

    def edit(now: HangarMachine) -> HangarMachine:
        after = replace(now, sheet=edited.sheet, standing=edited.standing, damage=edited.damage)
        if after != now and form.revision != _revision(now):
            raise EditConflict
        return after

    try:
        await site.database.write(HANGAR.change, viewer.campaign, machine_id, edit)
    except EditConflict:
        record = site.database.read(HANGAR.get, viewer.campaign, machine_id)
        saved = _saved_form(site, viewer, record, Language(form["language"]))
        return _editor_page(site, request, viewer, with_conflicts(form, saved), machine_id, 409)
    return after_change(site, viewer, machine_id)


@router.get("/hangar/average")
async def average_damage(viewer: PageMember, dice: str = "") -> Response:
    return PlainTextResponse(_dice_hint(dice, viewer.language))


def _dice_hint(typed: str, language: Language) -> str:
    dice, _ = validate_all(_DICE, typed)
    if dice is None:
        return Message("such as 35d10").say(language)
    mean = average(Pool(*map(int, dice.split("d"))))
    return Message("average %(damage)s", damage=mean).say(language)


def _saved_form(
    site: Site, viewer: Viewer, record: Record[HangarMachine], language: Language
) -> TypedForm:
    fields = machine_fields(record.value, language, abilities_of(site, viewer.campaign))
    return TypedForm.showing(fields | {"revision": _revision(record.value)})


def _revision(machine: HangarMachine) -> int:
    return revision_of(machine.sheet, machine.standing, machine.damage)


def _editor_page(
    site: Site,
    request: Request,
    viewer: Viewer,
    form: TypedForm,
    machine_id: str | None = None,
    status: int = 200,
) -> Response:
    language, abilities = viewer.language, abilities_of(site, viewer.campaign)
    context = {
        "form": form,
        "machine_id": machine_id,
        "new_weapon": TypedForm.showing({f"ROW-{key}": each for key, each in NEW_WEAPON.items()}),
        "about_dice": lambda typed: _dice_hint(typed, language),
        "abilities": abilities,
        "ability_names": {
            key: label(key, each.labels, language) for key, each in abilities.items()
        },
        "silhouettes": {name: each.caption.say(language) for name, each in SILHOUETTES.items()},
        "paints": {paint: caption.say(language) for paint, caption in PAINTS.items()},
        "widest_hull": max(SPANS.values()),
        "battles": battles_using(site, viewer, machine_id) if machine_id else [],
    }
    return campaign_page(site, request, viewer, "hangar/editor.html", context, status)
