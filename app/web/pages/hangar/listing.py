"""Every machine of a campaign."""

from fastapi import APIRouter, Request, Response

from app.store.shelves import HANGAR
from app.views.campaign.hangar import hangar_of
from app.web.access.identity import PageMember
from app.web.pages.hangar.stock import machines_for
from app.web.pages.parts.layout import campaign_page
from app.web.site import TheSite

router = APIRouter(prefix="/c/{campaign_id}/hangar")


@router.get("")
async def hangar(
    site: TheSite, request: Request, viewer: PageMember, deleted: str = ""
) -> Response:
    """`deleted` names a machine that has just been deleted, to offer it back."""
    scrap = site.database.read(HANGAR.all, viewer.campaign, deleted=True) if viewer.is_gm else []
    context = {
        "machines": machines_for(site, viewer),
        "scrapped": hangar_of(viewer, scrap, [], {}),
        "just_deleted": deleted,
    }
    return campaign_page(site, request, viewer, "hangar/page.html", context)
