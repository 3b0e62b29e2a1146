"""The hangar, the catalogue and a machine's page, with their one-tap actions."""

from collections import Counter
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.campaign.hangar import HangarMachine, Standing
from app.content.catalogue import OFFICIAL_MACHINES, shipped_machines
from app.formats.stat_blocks.writer import write_stat_block
from app.store import hangar, pilots
from app.store.codes import id_for
from app.store.hangar import add_copies
from app.store.intermission.ledger import intermission_of
from app.store.pilots import roster
from app.store.repositories import HANGAR, PILOTS
from app.store.repository import EditConflict
from app.table.viewer import Role, Viewer
from app.web.access.identity import PageGm, PageMember
from app.web.hangar.looks import may_paint
from app.web.hangar.views import (
    Candidate,
    MachineView,
    abilities_of,
    after_change,
    battles_using,
    candidates_for,
    hangar_of,
    machine_for,
    machines_for,
)
from app.web.incoming.form_models import FormModel, Prose, read_form
from app.web.incoming.forms import TypedForm, revision_of, typed_form
from app.web.outgoing.errors import not_found, not_yours
from app.web.outgoing.responses import redirect_to
from app.web.shared.layout import campaign_page
from app.web.shared.page_threads import in_page_thread
from app.web.shared.paging import DELETED_ON_A_PAGE, PageNumber, paged
from app.web.site import Site, TheSite

MOST_COPIES = 12
MACHINES_ON_A_PAGE = 60
_STANDINGS = (Standing.OURS, Standing.MET, Standing.SECRET)  # in the page's order

router = APIRouter(prefix="/c/{campaign_id}")


class _NotesFields(FormModel):
    notes: Prose = ""
    gm_notes: Prose = ""


@router.get("/hangar", name="hangar")
async def show_hangar(
    site: TheSite,
    request: Request,
    viewer: PageMember,
    deleted: str = "",
    page: PageNumber = 1,
    deleted_page: PageNumber = 1,
) -> Response:
    """`deleted` is the id of a machine that was just deleted, which the page offers to restore."""

    def draw() -> Response:
        read, campaign = site.database.read, viewer.campaign
        machines = sorted(machines_for(site, viewer), key=lambda m: _STANDINGS.index(m.standing))
        records = read(HANGAR.all, campaign, deleted=True) if viewer.is_gm else []
        scrapped = hangar_of(viewer, records, [], {})
        context = {
            "machines": paged(machines, page, MACHINES_ON_A_PAGE),
            "counts": Counter(each.standing for each in machines),
            "scrapped": paged(scrapped, deleted_page, DELETED_ON_A_PAGE),
            "just_deleted": [each for each in scrapped if each.id == deleted],
            "intermission": read(intermission_of, campaign).on,
        }
        return campaign_page(site, request, viewer, "hangar/page.html", context)

    return await site.jobs.in_thread(viewer.campaign, draw)


@router.get("/machines/{machine_id}")
@in_page_thread
def machine(site: TheSite, request: Request, viewer: PageMember, machine_id: str) -> Response:
    return _machine_page(site, request, viewer, machine_id)


@router.post("/machines/{machine_id}/notes")
async def save_machine_notes(
    site: TheSite, request: Request, viewer: PageGm, machine_id: str
) -> Response:
    form = await typed_form(request)
    fields = read_form(form, _NotesFields)
    if fields is None:
        return _machine_page(site, request, viewer, machine_id, form, 422)

    def edit(now: HangarMachine) -> HangarMachine:
        after = replace(now, notes=fields.notes, gm_notes=fields.gm_notes)
        if after != now and form.revision != revision_of(now.notes, now.gm_notes):
            raise EditConflict
        return after

    try:
        await site.database.write(HANGAR.change, viewer.campaign, machine_id, edit)
    except EditConflict:
        form.mark_conflict(_saved_notes(site, viewer, machine_id))
        return _machine_page(site, request, viewer, machine_id, form, 409)
    return after_change(site, viewer, machine_id)


def _saved_notes(site: Site, viewer: Viewer, machine_id: str) -> TypedForm:
    saved = site.database.read(HANGAR.get, viewer.campaign, machine_id).value
    revision = revision_of(saved.notes, saved.gm_notes)
    return TypedForm.showing(
        {"revision": revision, "notes": saved.notes, "gm_notes": saved.gm_notes}
    )


def _candidates(site: Site, viewer: Viewer, shown: MachineView) -> list[Candidate]:
    """The GM may put anybody in it, and a player their own pilots if it is free."""
    pilots = site.database.read(PILOTS.all, viewer.campaign)
    if not viewer.is_gm:
        campaign_roster = site.database.read(roster, viewer.campaign)
        own = (
            record
            for record in pilots
            if viewer.role is Role.PLAYER and record.value.owner == viewer.member
        )
        pilots = [record for record in own if shown.id in campaign_roster.free_machines(record.id)]
    return candidates_for(shown, pilots, machines_for(site, viewer), viewer.language)


def _machine_page(
    site: Site,
    request: Request,
    viewer: Viewer,
    machine_id: str,
    form: TypedForm | None = None,
    status: int = 200,
) -> Response:
    shown, abilities = machine_for(site, viewer, machine_id), abilities_of(site, viewer.campaign)
    context = {
        "here": site.renderer.url_for("machine", campaign_id=viewer.campaign, machine_id=shown.id),
        "machine": shown,
        "abilities": abilities,
        "as_text": write_stat_block(shown.sheet, viewer.language, abilities.values()),
        "candidates": _candidates(site, viewer, shown),
        "may_paint": may_paint(site, viewer, shown),
        "intermission": site.database.read(intermission_of, viewer.campaign).on,
    }
    if viewer.is_gm:
        context |= {
            "form": form or _saved_notes(site, viewer, machine_id),
            "battles": battles_using(site, viewer, machine_id),
        }
    return campaign_page(site, request, viewer, "hangar/machine.html", context, status)


@router.post("/machines/{machine_id}/board")
async def board_machine(
    site: TheSite, viewer: PageGm, machine_id: str, pilot: Annotated[str, Form()]
) -> Response:
    await site.database.write(pilots.assign, viewer.campaign, pilot, machine_id)
    return after_change(site, viewer, machine_id)


@router.post("/machines/{machine_id}/take")
async def take_machine(
    site: TheSite, viewer: PageMember, machine_id: str, pilot: Annotated[str, Form()]
) -> Response:
    """Puts a player's pilot in a free machine. Unlike `board_machine`, it removes nobody."""
    machine_for(site, viewer, machine_id)
    taker = site.database.read(PILOTS.get, viewer.campaign, pilot).value
    if not viewer.is_gm and taker.owner != viewer.member:
        raise not_found() if taker.secret else not_yours()
    await site.database.write(hangar.assign_if_free, viewer.campaign, machine_id, pilot)
    return after_change(site, viewer, machine_id)


@router.post("/machines/{machine_id}/leave")
async def leave_machine(
    site: TheSite, viewer: PageGm, machine_id: str, pilot: Annotated[str, Form()]
) -> Response:
    await site.database.write(hangar.unassign, viewer.campaign, machine_id, pilot)
    return after_change(site, viewer, machine_id)


@router.post("/machines/{machine_id}/standing")
async def set_standing(
    site: TheSite, viewer: PageGm, machine_id: str, standing: Annotated[Standing, Form()]
) -> Response:
    await site.database.write(
        HANGAR.change, viewer.campaign, machine_id, lambda now: replace(now, standing=standing)
    )
    return after_change(site, viewer, machine_id)


@router.post("/machines/{machine_id}/repair")
async def repair_machine(site: TheSite, viewer: PageGm, machine_id: str) -> Response:
    await site.database.write(HANGAR.change, viewer.campaign, machine_id, HangarMachine.repaired)
    return after_change(site, viewer, machine_id)


@router.post("/machines/{machine_id}/clone")
async def clone_machine(
    site: TheSite, viewer: PageGm, machine_id: str, once: Annotated[str, Form()]
) -> Response:
    clone = id_for(viewer.campaign, machine_id, once)
    await site.database.write(hangar.clone, viewer.campaign, machine_id, clone)
    return after_change(site, viewer, clone)


@router.post("/machines/{machine_id}/delete")
async def delete_machine(site: TheSite, viewer: PageGm, machine_id: str) -> Response:
    await site.database.write(HANGAR.delete, viewer.campaign, machine_id)
    site.subscribers.wake(viewer.campaign)
    return redirect_to(site, "hangar", f"?deleted={machine_id}", campaign_id=viewer.campaign)


@router.post("/machines/{machine_id}/restore")
async def restore_machine(site: TheSite, viewer: PageGm, machine_id: str) -> Response:
    await site.database.write(HANGAR.restore, viewer.campaign, machine_id)
    return after_change(site, viewer, machine_id)


@router.get("/hangar/catalogue")
@in_page_thread
def catalogue(site: TheSite, request: Request, viewer: PageGm) -> Response:
    held = (record.value for record in site.database.read(HANGAR.all, viewer.campaign))
    context = {
        "models": shipped_machines(),
        "from_the_source": OFFICIAL_MACHINES,
        "held": Counter((machine.sheet.name, machine.standing) for machine in held),
        "abilities": abilities_of(site, viewer.campaign),
        "most_copies": MOST_COPIES,
    }
    return campaign_page(site, request, viewer, "hangar/catalogue.html", context)


@router.post("/hangar/catalogue/{model}")
async def add_from_catalogue(
    site: TheSite,
    viewer: PageGm,
    model: str,
    once: Annotated[str, Form()],
    standing: Annotated[Standing, Form()],
    copies: Annotated[int, Form(ge=1, le=MOST_COPIES)] = 1,
) -> Response:
    if model not in shipped_machines():
        raise not_found()
    machine = HangarMachine(shipped_machines()[model], standing)
    request = id_for(viewer.campaign, once, model, standing)
    await site.database.write(add_copies, viewer.campaign, request, machine, copies)
    site.subscribers.wake(viewer.campaign)
    return redirect_to(site, "catalogue", campaign_id=viewer.campaign)
