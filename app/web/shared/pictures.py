"""Taking a picture from a form, and showing it to the campaign's members."""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from fastapi import APIRouter, Request, Response

from app.formats.pictures import MEDIA_TYPE, read_picture
from app.formats.problems import Problem
from app.live.rate_limits import Rate, RateLimited
from app.locales.language import Message
from app.store import pictures
from app.store.limits import LimitReached
from app.table.viewer import Viewer
from app.web.access.identity import viewer_in_campaign
from app.web.incoming.forms import TypedForm
from app.web.outgoing.errors import not_found
from app.web.rendering import Renderer
from app.web.site import Site, TheSite

SHEET_PICTURE_SIDE = 512
# One at a time, so that the memory of large pictures does not add up.
_READER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="pictures")

router = APIRouter()


@router.get("/pictures/{picture_id}")
async def picture(site: TheSite, request: Request, picture_id: str) -> Response:
    row = site.database.read(pictures.by_id, picture_id)
    if row is None or not viewer_in_campaign(site, request, row.campaign_id):
        raise not_found()
    headers = {"cache-control": "private, max-age=31536000, immutable"}
    return Response(row.data, media_type=MEDIA_TYPE, headers=headers)


async def chosen_picture(
    site: Site, viewer: Viewer, form: TypedForm, field: str, longest_side: int = SHEET_PICTURE_SIDE
) -> str | None:
    """Returns the picture id of a `picture_field`. An upload is stored even if the form fails."""
    campaign = viewer.campaign
    if form.has_file(f"{field}_file"):
        upload = await form.file(f"{field}_file")
        try:
            site.rate_limiter.spend(Rate.UPLOADS, viewer.member)
            data = await asyncio.wrap_future(_READER.submit(read_picture, upload, longest_side))
            form.set(field, await site.database.write(pictures.add, campaign, data))
        except Problem as problem:
            form.refuse(field, problem.cause)
        except LimitReached as full:
            form.refuse(field, full.message)
        except RateLimited as wait:
            cause = Message("Too many pictures at once. Choose it again in %(seconds)s s.")
            form.refuse(field, cause.fill(seconds=wait.seconds))
    elif f"{field}_removed" in form:
        form.set(field, "")
    row = site.database.read(pictures.of_campaign, campaign, form[field])
    picture_id = row.id if row else None
    form.set(field, picture_id or "")
    return picture_id


def with_pictures_at(renderer: Renderer, html: str, address: Callable[[str], str]) -> str:
    """Rewrites the addresses of pictures, for a reader who has no seat.

    Users' text has its quotes escaped, so it never matches.
    """
    folder = renderer.url_for("picture", picture_id="_").removesuffix("_")
    pictures = re.compile(f'(href|src)="{re.escape(folder)}([^"]+)"')
    return pictures.sub(lambda found: f'{found[1]}="{address(found[2])}"', html)
