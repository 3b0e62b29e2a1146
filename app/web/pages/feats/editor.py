"""The GM's form for a feat or an ability."""

from fastapi import APIRouter, Request, Response

from app.locales.language import Language, Message
from app.rules.feats import Feat, FeatKind
from app.store import feats as stored
from app.store.codes import id_for, new_id
from app.store.shelf import ChangedMeanwhile
from app.store.shelves import FEATS
from app.table.viewer import Viewer
from app.web.access.identity import DiscreetGm, PageGm
from app.web.incoming.forms import TypedForm, typed_form
from app.web.outgoing.responses import page
from app.web.pages.feats.form import form_of, possible_needs, read_feat
from app.web.pages.feats.listing import back_to_the_list
from app.web.pages.parts.layout import campaign_page
from app.web.site import Site, TheSite

NEW = "new"  # in place of an id

router = APIRouter(prefix="/c/{campaign_id}/feats/{feat_id}")


@router.get("")
async def edit_feat(
    site: TheSite,
    request: Request,
    viewer: DiscreetGm,
    feat_id: str,
    kind: FeatKind = FeatKind.FEAT,
) -> Response:
    if feat_id == NEW:
        form = TypedForm.showing({"kind": kind, "once": new_id(), "en": 0, "rounds": 0})
    else:
        form = _as_saved(site, viewer, feat_id)
    return _editor(site, request, viewer, feat_id, form)


@router.post("")
async def save_feat(site: TheSite, request: Request, viewer: PageGm, feat_id: str) -> Response:
    form, campaign = await typed_form(request), viewer.campaign
    feat = _read(site, viewer, feat_id, form)
    if form.errors:
        return _editor(site, request, viewer, feat_id, form, 422)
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
        return _editor(site, request, viewer, feat_id, form, 422)
    except ChangedMeanwhile:
        form.overtaken_by(_as_saved(site, viewer, feat_id))
        return _editor(site, request, viewer, feat_id, form, 409)
    return back_to_the_list(site, viewer, f"#feat-{key}")


@router.post("/preview")
async def preview_feat(site: TheSite, request: Request, viewer: PageGm, feat_id: str) -> Response:
    """It saves nothing, but a whole form is too long for an address."""
    context = _preview(site, viewer, feat_id, await typed_form(request))
    return page(request, "feats/preview.html", context)


def _old(site: Site, viewer: Viewer, feat_id: str) -> Feat | None:
    return None if feat_id == NEW else site.database.read(FEATS.get, viewer.campaign, feat_id).value


def _as_saved(site: Site, viewer: Viewer, feat_id: str) -> TypedForm:
    kept = site.database.read(FEATS.get, viewer.campaign, feat_id)
    return form_of(kept.value, kept.revision, viewer.language)


def _read(site: Site, viewer: Viewer, feat_id: str, form: TypedForm) -> Feat:
    defined = site.database.read(stored.defined, viewer.campaign)
    return read_feat(form, _old(site, viewer, feat_id), defined, viewer.language)


def _preview(site: Site, viewer: Viewer, feat_id: str, form: TypedForm) -> dict[str, object]:
    # From a copy, so that a form not yet filled in is not marked.
    copy = TypedForm.showing({field: form.all(field) for field in form.fields()})
    return {
        "draft": _read(site, viewer, feat_id, copy),
        "faults": {field: cause for field, cause in copy.errors.items() if form[field]},
        "defined": site.database.read(stored.defined, viewer.campaign),
    }


def _editor(
    site: Site, request: Request, viewer: Viewer, feat_id: str, form: TypedForm, status: int = 200
) -> Response:
    old = _old(site, viewer, feat_id)
    needs = possible_needs(old, site.database.read(stored.defined, viewer.campaign))
    context = {"form": form, "feat_id": feat_id, "old": old, "needs": needs}
    preview = _preview(site, viewer, feat_id, form)
    return campaign_page(site, request, viewer, "feats/editor.html", context | preview, status)
