"""The page that shows whether a campaign's dice have been fair."""

from fastapi import APIRouter, Request, Response

from app.live.dice_record import dice_record
from app.web.identity import PageMember
from app.web.pages.frame import campaign_page
from app.web.site import TheSite

router = APIRouter(prefix="/c/{campaign_id}")


# Not a coroutine, so that reading a long campaign stays off the event loop.
@router.get("/dice")
def campaign_dice(site: TheSite, request: Request, viewer: PageMember) -> Response:
    record = dice_record(site.database, viewer, site.people(viewer.campaign))
    return campaign_page(site, request, viewer, "dice/page.html", {"record": record})
