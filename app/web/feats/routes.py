"""The list of a campaign's feats and abilities, and the GM's editor for them."""

from collections import Counter
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.content.catalogue import shipped_feats
from app.locales.language import Language, Message
from app.rules.feats import Feat, FeatKind
from app.store import feats as stored
from app.store.codes import id_for, new_id
from app.store.intermission.ledger import intermission_of
from app.store.repositories import FEATS, HANGAR, PILOTS
from app.store.repository import EditConflict
from app.table.viewer import Viewer
from app.web.access.identity import GmOrNotFound, PageGm, PageMember
from app.web.feats.form import form_of, possible_prerequisites, read_feat
from app.web.feats.views import FeatView, feats_for
from app.web.incoming.forms import TypedForm, typed_form
from app.web.outgoing.responses import page, redirect_to
from app.web.shared.layout import campaign_page
from app.web.shared.page_threads import in_page_thread
from app.web.shared.paging import DELETED_ON_A_PAGE, PageNumber, paged
from app.web.site import Site, TheSite

NEW = "new"  # in an address, where a feat's id would be
FEATS_ON_A_PAGE = 120

router = APIRouter(prefix="/c/{campaign_id}/feats")


@router.get("")
async def feats(
    site: TheSite,
    request: Request,
    viewer: PageMember,
    deleted: str = "",
    page: PageNumber = 1,
    deleted_page: PageNumber = 1,
) -> Response:
    return await site.jobs.in_thread(
        viewer.campaign, _list_page, site, request, viewer, deleted, "", page, deleted_page
    )


@router.post("/shipped/add")
async def add_shipped_feats(site: TheSite, viewer: PageGm) -> Response:
    """Gives a campaign those that were first shipped after it was created."""
    await site.database.write(stored.add_missing, viewer.campaign, shipped_feats().values())
    return _after_change(site, viewer, "")


@router.post("/{feat_id}/clone")
async def clone_feat(
    site: TheSite, viewer: PageGm, feat_id: str, once: Annotated[str, Form()]
) -> Response:
    copy = id_for(viewer.campaign, once, feat_id)
    await site.database.write(stored.clone, viewer.campaign, feat_id, copy)
    site.subscribers.wake(viewer.campaign)
    return redirect_to(site, "edit_feat", campaign_id=viewer.campaign, feat_id=copy)


@router.post("/{feat_id}/delete")
async def delete_feat(site: TheSite, viewer: PageGm, feat_id: str) -> Response:
    await site.database.write(FEATS.delete, viewer.campaign, feat_id)
    return _after_change(site, viewer, f"?deleted={feat_id}")


@router.post("/{feat_id}/restore")
async def restore_feat(site: TheSite, request: Request, viewer: PageGm, feat_id: str) -> Response:
    try:
        await site.database.write(stored.restore, viewer.campaign, feat_id)
    except stored.NameTaken as taken:
        return _list_page(site, request, viewer, name_taken=taken.name)
    return _after_change(site, viewer, await _place_of(site, viewer, feat_id))


def _after_change(site: Site, viewer: Viewer, place: str) -> Response:
    site.subscribers.wake(viewer.campaign)
    return redirect_to(site, "feats", place, campaign_id=viewer.campaign)


async def _place_of(site: Site, viewer: Viewer, feat_id: str) -> str:
    """The end of an address that shows the feat in the list."""
    ids = [each.id for each in await site.jobs.in_thread(viewer.campaign, _listed, site, viewer)]
    earlier_pages = ids.index(feat_id) // FEATS_ON_A_PAGE if feat_id in ids else 0
    return (f"?page={earlier_pages + 1}" if earlier_pages else "") + f"#feat-{feat_id}"


def _listed(site: Site, viewer: Viewer) -> list[FeatView]:
    """Feats before abilities, and within each the GM's own first."""
    read, campaign = site.database.read, viewer.campaign
    pilots = [record.value for record in read(PILOTS.all, campaign)]
    hangar = [record.value for record in read(HANGAR.all, campaign)]
    parts = read(intermission_of, campaign).known_parts
    shown = feats_for(viewer, read(FEATS.all, campaign), pilots, hangar, shipped_feats(), parts)
    return sorted(shown, key=lambda each: (each.feat.kind is FeatKind.ABILITY, each.shipped))


def _list_page(
    site: Site,
    request: Request,
    viewer: Viewer,
    just_deleted: str = "",
    name_taken: str = "",
    number: int = 1,
    deleted_page: int = 1,
) -> Response:
    read, campaign, shown = site.database.read, viewer.campaign, _listed(site, viewer)
    deleted = read(FEATS.all, campaign, deleted=True) if viewer.is_gm else []
    context = {
        "address": site.renderer.url_for("feats", campaign_id=campaign),
        "entries": paged(shown, number, FEATS_ON_A_PAGE),
        "counts": Counter(each.feat.kind for each in shown),
        "defined": {each.feat.name: each.feat for each in shown},
        "deleted": paged(deleted, deleted_page, DELETED_ON_A_PAGE),
        "on_offer": read(stored.missing, campaign, shipped_feats().values())
        if viewer.is_gm
        else [],
        "just_deleted": [record for record in deleted if record.id == just_deleted],
        "name_taken": name_taken,
    }
    status = 409 if name_taken else 200
    return campaign_page(site, request, viewer, "feats/page.html", context, status)


@router.get("/{feat_id}")
@in_page_thread
def edit_feat(
    site: TheSite,
    request: Request,
    viewer: GmOrNotFound,
    feat_id: str,
    kind: FeatKind = FeatKind.FEAT,
) -> Response:
    if feat_id == NEW:
        form = TypedForm.showing({"kind": kind, "once": new_id(), "en": 0, "rounds": 0})
    else:
        form = _saved_form(site, viewer, feat_id)
    return _editor_page(site, request, viewer, feat_id, form)


@router.post("/{feat_id}")
async def save_feat(site: TheSite, request: Request, viewer: PageGm, feat_id: str) -> Response:
    form, campaign = await typed_form(request), viewer.campaign
    feat = _read(site, viewer, feat_id, form)
    if form.errors:
        return _editor_page(site, request, viewer, feat_id, form, 422)
    key = id_for(campaign, form["once"], repr(feat)) if feat_id == NEW else feat_id
    try:
        if feat_id == NEW:
            await site.database.write(stored.add, campaign, key, feat)
        else:
            await site.database.write(stored.save, campaign, key, feat, form.revision)
    except stored.NameTaken as taken:
        typed_in = (each for each in Language if form[f"name_{each}"].strip() == taken.name)
        cause = Message("another feat or ability has this name")
        form.refuse(f"name_{next(typed_in, viewer.language)}", cause)
        return _editor_page(site, request, viewer, feat_id, form, 422)
    except EditConflict:
        form.mark_conflict(_saved_form(site, viewer, feat_id))
        return _editor_page(site, request, viewer, feat_id, form, 409)
    return _after_change(site, viewer, await _place_of(site, viewer, key))


@router.post("/{feat_id}/preview")
async def preview_feat(site: TheSite, request: Request, viewer: PageGm, feat_id: str) -> Response:
    """A POST although it saves nothing, because a whole form is too long for an address."""
    form = await typed_form(request)
    context = await site.jobs.in_thread(viewer.campaign, _preview, site, viewer, feat_id, form)
    return page(request, "feats/preview.html", context)


def _saved_feat(site: Site, viewer: Viewer, feat_id: str) -> Feat | None:
    return None if feat_id == NEW else site.database.read(FEATS.get, viewer.campaign, feat_id).value


def _saved_form(site: Site, viewer: Viewer, feat_id: str) -> TypedForm:
    record = site.database.read(FEATS.get, viewer.campaign, feat_id)
    return form_of(record.value, record.revision, viewer.language)


def _read(site: Site, viewer: Viewer, feat_id: str, form: TypedForm) -> Feat:
    defined = site.database.read(stored.defined, viewer.campaign)
    return read_feat(form, _saved_feat(site, viewer, feat_id), defined, viewer.language)


def _preview(site: Site, viewer: Viewer, feat_id: str, form: TypedForm) -> dict[str, object]:
    # Reads a copy, so that fields not yet filled in are not marked on the form itself.
    copy = TypedForm.showing({field: form.all(field) for field in form.fields()})
    return {
        "draft": _read(site, viewer, feat_id, copy),
        "faults": {field: cause for field, cause in copy.errors.items() if form[field]},
        "defined": site.database.read(stored.defined, viewer.campaign),
    }


def _editor_page(
    site: Site, request: Request, viewer: Viewer, feat_id: str, form: TypedForm, status: int = 200
) -> Response:
    old = _saved_feat(site, viewer, feat_id)
    needs = possible_prerequisites(old, site.database.read(stored.defined, viewer.campaign))
    context = {"form": form, "feat_id": feat_id, "old": old, "needs": needs}
    preview = _preview(site, viewer, feat_id, form)
    return campaign_page(site, request, viewer, "feats/editor.html", context | preview, status)
