"""One machine's page, and its notes."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response

from app.campaign.hangar.machine import HangarMachine
from app.formats.stat_blocks.writer import write_stat_block
from app.store.pilots import roster
from app.store.shelf import ChangedMeanwhile
from app.store.shelves import HANGAR, PILOTS
from app.table.viewer import Role, Viewer
from app.views.campaign.hangar import Candidate, MachineView, candidates_for
from app.web.access.identity import PageGm, PageMember
from app.web.incoming.forms import TypedForm, revision_of, typed_form
from app.web.pages.hangar.stock import (
    abilities_of,
    battles_using,
    changed,
    machine_for,
    machines_for,
)
from app.web.pages.parts.layout import campaign_page
from app.web.site import Site, TheSite

router = APIRouter(prefix="/c/{campaign_id}/machines/{machine_id}")


@router.get("")
async def machine(site: TheSite, request: Request, viewer: PageMember, machine_id: str) -> Response:
    return _page(site, request, viewer, machine_id)


@router.post("/notes")
async def save_machine_notes(
    site: TheSite, request: Request, viewer: PageGm, machine_id: str
) -> Response:
    form = await typed_form(request)
    notes, gm_notes = form.prose("notes"), form.prose("gm_notes")
    if form.errors:
        return _page(site, request, viewer, machine_id, form, 422)

    def edit(now: HangarMachine) -> HangarMachine:
        after = replace(now, notes=notes, gm_notes=gm_notes)
        if after != now and form.revision != revision_of(now.notes, now.gm_notes):
            raise ChangedMeanwhile
        return after

    try:
        await site.database.write(HANGAR.change, viewer.campaign, machine_id, edit)
    except ChangedMeanwhile:
        form.overtaken_by(_notes_of(site, viewer, machine_id))
        return _page(site, request, viewer, machine_id, form, 409)
    return changed(site, viewer, machine_id)


def _notes_of(site: Site, viewer: Viewer, machine_id: str) -> TypedForm:
    saved = site.database.read(HANGAR.get, viewer.campaign, machine_id).value
    revision = revision_of(saved.notes, saved.gm_notes)
    return TypedForm.showing(
        {"revision": revision, "notes": saved.notes, "gm_notes": saved.gm_notes}
    )


def _candidates(site: Site, viewer: Viewer, shown: MachineView) -> list[Candidate]:
    """The GM may put anybody in it, and a player their own pilots if it is free."""
    pilots = site.database.read(PILOTS.all, viewer.campaign)
    if not viewer.is_gm:
        crews = site.database.read(roster, viewer.campaign)
        own = (
            kept
            for kept in pilots
            if viewer.role is Role.PLAYER and kept.value.owner == viewer.member
        )
        pilots = [kept for kept in own if shown.id in crews.free_machines(kept.id)]
    return candidates_for(shown, pilots, machines_for(site, viewer), viewer.language)


def _page(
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
    }
    if viewer.is_gm:
        context |= {
            "form": form or _notes_of(site, viewer, machine_id),
            "battles": battles_using(site, viewer, machine_id),
        }
    return campaign_page(site, request, viewer, "hangar/machine.html", context, status)
