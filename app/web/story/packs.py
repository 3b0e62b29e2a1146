"""Importing an adventure pack into a campaign, and exporting its story as one."""

import asyncio
from dataclasses import dataclass, field
from hashlib import sha256
from io import BytesIO

from fastapi import APIRouter, Request, Response

from app.content.packs import shipped_pack
from app.content.parts import shipped_parts
from app.formats.pack import LARGEST_PACK_MB, Pack
from app.formats.problems import Problem
from app.live.jobs import Call
from app.live.rate_limits import Rate
from app.locales.language import Message
from app.store import pictures
from app.store.story.pack_tasks import exported_pack, uploaded_pack
from app.store.story.packs import add_fitted_pack, fit_pack
from app.web.access.identity import GmOrNotFound
from app.web.incoming.forms import typed_form
from app.web.outgoing.responses import download_headers, redirect_to
from app.web.shared.jobs import members_result
from app.web.site import Site, TheSite
from app.web.story.editor import editor_page
from app.workers import Worker

router = APIRouter(prefix="/c/{campaign_id}/story/editor/pack")


@dataclass(frozen=True, slots=True)
class PackUpload:
    """The job of reading a pack, with the ids that its pictures will have in the campaign."""

    campaign: str
    digest: str
    data: bytes = field(compare=False)

    def __call__(self, worker: Worker) -> Pack:
        (pack,) = worker.stream(uploaded_pack, self.campaign, file=BytesIO(self.data))
        return pack


async def digest_of(data: bytes) -> str:
    return (await asyncio.to_thread(sha256, data)).hexdigest()


@router.post("")
async def import_pack(site: TheSite, request: Request, gm: GmOrNotFound) -> Response:
    """The form has a file, or asks for the shipped story."""
    form = await typed_form(request, LARGEST_PACK_MB + 1)
    site.rate_limiter.spend(Rate.UPLOADS, gm.member)
    data = await form.file("file")
    upload = PackUpload(gm.campaign, await digest_of(data), data)
    try:
        pack = shipped_pack() if "shipped" in form else await site.jobs.run(gm.campaign, upload)
        renamed = await _add(site, gm.campaign, form["once"] + upload.digest, pack)
    except Problem as problem:
        cause = Message("Nothing was imported: %(cause)s", cause=problem.message)
        return editor_page(site, request, gm, 422, pack_error=cause)
    site.subscribers.wake(gm.campaign)
    if renamed:
        return editor_page(site, request, gm, renamed=renamed)
    return redirect_to(site, "story_editor", campaign_id=gm.campaign)


async def _add(site: Site, campaign: str, key: str, pack: Pack) -> dict[str, str]:
    """In short writes. Nobody sees a picture until the last, so it still appears whole."""
    database, parts = site.database, shipped_parts()
    fitted = await site.jobs.in_thread(
        campaign, database.read, fit_pack, campaign, key, pack, parts
    )
    if fitted is None:
        return {}
    for data in pack.pictures.values():
        await database.write(pictures.add, campaign, data)
    await database.write(add_fitted_pack, campaign, key, fitted.pack, parts)
    return fitted.renamed


@router.get("")
async def export_pack(site: TheSite, request: Request, gm: GmOrNotFound) -> Response:
    work = Call(exported_pack, (site.database.file, gm.campaign))
    try:
        title, data = await members_result(site, request, gm, work, None)
    except Problem as problem:
        cause = Message("The story is not ready to export: %(cause)s", cause=problem.message)
        return await site.jobs.in_thread(
            gm.campaign, editor_page, site, request, gm, 409, pack_error=cause
        )
    return Response(data, 200, download_headers("pack.json", f"{title}.json"), "application/json")
