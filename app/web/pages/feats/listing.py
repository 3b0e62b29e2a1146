"""The list that everyone reads, and the GM's buttons that need no form."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.content.feats import shipped_feats
from app.store import feats as stored
from app.store.codes import id_for
from app.store.shelves import FEATS, HANGAR, PILOTS
from app.table.viewer import Viewer
from app.views.campaign.feats import feats_for
from app.web.access.identity import PageGm, PageMember
from app.web.outgoing.responses import go_to
from app.web.pages.parts.layout import campaign_page
from app.web.site import Site, TheSite

router = APIRouter(prefix="/c/{campaign_id}/feats")


@router.get("")
async def feats(site: TheSite, request: Request, viewer: PageMember, deleted: str = "") -> Response:
    return _listing(site, request, viewer, just_deleted=deleted)


@router.post("/{feat_id}/clone")
async def clone_feat(
    site: TheSite, viewer: PageGm, feat_id: str, once: Annotated[str, Form()]
) -> Response:
    copy = id_for(viewer.campaign, once, feat_id)
    await site.database.write(stored.clone, viewer.campaign, feat_id, copy)
    site.audience.wake(viewer.campaign)
    return go_to(site, "edit_feat", campaign_id=viewer.campaign, feat_id=copy)


@router.post("/{feat_id}/delete")
async def delete_feat(site: TheSite, viewer: PageGm, feat_id: str) -> Response:
    await site.database.write(FEATS.delete, viewer.campaign, feat_id)
    return back_to_the_list(site, viewer, f"?deleted={feat_id}")


@router.post("/{feat_id}/restore")
async def restore_feat(site: TheSite, request: Request, viewer: PageGm, feat_id: str) -> Response:
    try:
        await site.database.write(stored.restore, viewer.campaign, feat_id)
    except stored.NameTaken as taken:
        return _listing(site, request, viewer, name_taken=taken.name)
    return back_to_the_list(site, viewer, f"#feat-{feat_id}")


def back_to_the_list(site: Site, viewer: Viewer, place: str) -> Response:
    """After a change."""
    site.audience.wake(viewer.campaign)
    return go_to(site, "feats", place, campaign_id=viewer.campaign)


def _listing(
    site: Site, request: Request, viewer: Viewer, just_deleted: str = "", name_taken: str = ""
) -> Response:
    read, campaign = site.database.read, viewer.campaign
    pilots = [kept.value for kept in read(PILOTS.all, campaign)]
    hangar = [kept.value for kept in read(HANGAR.all, campaign)]
    shown = feats_for(viewer, read(FEATS.all, campaign), pilots, hangar, shipped_feats())
    context = {
        "entries": shown,
        "defined": {each.feat.name: each.feat for each in shown},
        "deleted": read(FEATS.all, campaign, deleted=True) if viewer.is_gm else [],
        "just_deleted": just_deleted,
        "name_taken": name_taken,
    }
    status = 409 if name_taken else 200
    return campaign_page(site, request, viewer, "feats/page.html", context, status)
