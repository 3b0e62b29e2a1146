"""The page that shows whether a campaign's dice have been fair."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from app.live.dice_record import dice_record
from app.live.throttle import Rate
from app.views.campaign.dice import on_page
from app.web.access.identity import PageMember
from app.web.pages.parts.layout import campaign_page
from app.web.site import TheSite

router = APIRouter(prefix="/c/{campaign_id}")


@router.get("/dice")
async def campaign_dice(
    site: TheSite, request: Request, viewer: PageMember, page: Annotated[int, Query(ge=1)] = 1
) -> Response:
    site.throttle.spend(Rate.COSTLY, viewer.member)
    people = site.people(viewer.campaign)
    record = await run_in_threadpool(dice_record, site.database, viewer, people)
    context = {"record": on_page(record, page), "page": page}
    return campaign_page(site, request, viewer, "dice/page.html", context)
