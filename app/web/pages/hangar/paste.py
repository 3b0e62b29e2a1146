"""Pasting or uploading machines: see what was read, then save all or none."""

from fastapi import APIRouter, Request, Response

from app.campaign.hangar.intake import Update
from app.campaign.hangar.machine import HangarMachine, Standing
from app.content.machines import shipped_machines
from app.formats.amounts import whole_number
from app.formats.stat_blocks.writer import write_stat_block
from app.live.throttle import Rate
from app.locales.language import Message
from app.store import hangar
from app.store.codes import id_for, new_id
from app.store.shelf import ChangedMeanwhile, NotOnShelf
from app.table.viewer import Viewer
from app.views.campaign.intake import ADD, LEAVE_OUT, Preview
from app.web.access.identity import PageGm
from app.web.incoming.forms import LARGEST_UPLOAD_MB, WHOLE_FORM, TypedForm, typed_form
from app.web.outgoing.responses import go_to
from app.web.pages.hangar.previews import preview_of, preview_of_upload
from app.web.pages.hangar.stock import abilities_of
from app.web.pages.parts.layout import campaign_page
from app.web.site import Site, TheSite

_NOT_SEEN = Message("Not saved yet: check what was read, then save.")
_OVERTAKEN = Message(
    "Nothing was saved, since a machine to be updated has just been changed. Choose again."
)

router = APIRouter(prefix="/c/{campaign_id}/hangar/paste")


@router.get("")
async def paste_machines(site: TheSite, request: Request, viewer: PageGm) -> Response:
    form = TypedForm.showing({"once": new_id()})
    return _page(site, request, viewer, form, Preview())


@router.post("")
async def send_machines(site: TheSite, request: Request, viewer: PageGm) -> Response:
    """Saves only when a Save button sent it, which also says whose the new machines are."""
    form = await typed_form(request, LARGEST_UPLOAD_MB)
    if upload := await form.file("file"):
        site.throttle.spend(Rate.UPLOADS, viewer.member)
        preview = await preview_of_upload(site, viewer, form, upload)
    else:
        preview = await preview_of(site, viewer, form["text"])
    if "save" not in form or "standing" not in form or preview.fault:
        refused = preview.fault and "hx-request" not in request.headers
        return _page(site, request, viewer, form, preview, 422 if refused else 200)
    standing = form.choice("standing", Standing)
    if not preview.arrivals or form["save"] != preview.fingerprint:
        form.refuse(WHOLE_FORM, _NOT_SEEN)
    if form.errors:
        return _page(site, request, viewer, form, preview, 422)
    try:
        added, updates = _chosen(form, preview, viewer.campaign, standing)
        await site.database.write(hangar.take_in, viewer.campaign, added, updates)
    except (ChangedMeanwhile, NotOnShelf):
        form.refuse(WHOLE_FORM, _OVERTAKEN)
        return _page(site, request, viewer, form, preview, 409)
    site.audience.wake(viewer.campaign)
    return go_to(site, "hangar", campaign_id=viewer.campaign)


def _chosen(
    form: TypedForm, preview: Preview, campaign: str, standing: Standing
) -> tuple[dict[str, HangarMachine], list[Update]]:
    """The machines to add, by their new ids, and those to update."""
    added, updates = {}, []
    for index, arrival in enumerate(preview.arrivals):
        choice = form[f"choice-{index}"] or ADD
        if choice == ADD:
            key = id_for(campaign, form["once"], preview.fingerprint, str(index))
            added[key] = HangarMachine(arrival.sheet, standing)
        elif choice != LEAVE_OUT:
            key, _, revision = choice.partition(":")
            if key not in (namesake.machine.id for namesake in arrival.namesakes):
                raise NotOnShelf
            updates.append(Update(key, whole_number(revision) or 0, arrival.sheet))
    return added, updates


def _page(
    site: Site,
    request: Request,
    viewer: Viewer,
    form: TypedForm,
    preview: Preview,
    status: int = 200,
) -> Response:
    context = {
        "form": form,
        "preview": preview,
        "abilities": abilities_of(site, viewer.campaign),
        "example": write_stat_block(shipped_machines()["zaku"], viewer.language),
    }
    live = "hx-request" in request.headers
    template = "hangar/paste/preview.html" if live else "hangar/paste/page.html"
    return campaign_page(site, request, viewer, template, context, status)
