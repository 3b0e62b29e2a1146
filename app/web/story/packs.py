"""Importing an adventure pack into a campaign, and exporting its story as one."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from hashlib import sha256

from fastapi import APIRouter, Request, Response

from app.content.packs import shipped_pack
from app.content.parts import shipped_parts
from app.formats.pack import LARGEST_PACK_MB, Pack, read_pack
from app.formats.pack_writing import write_pack
from app.formats.problems import Problem
from app.live.rate_limits import Rate
from app.locales.language import Message
from app.store import campaigns, pictures
from app.store.story.packs import add_fitted_pack, fit_pack, pack_of_campaign
from app.table.viewer import Viewer
from app.web.access.identity import GmOrNotFound
from app.web.incoming.forms import typed_form
from app.web.outgoing.responses import download_headers, redirect_to
from app.web.site import Site, TheSite
from app.web.story.editor import editor_page

# One at a time, so that the memory of large packs does not add up.
_WORKER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="packs")

router = APIRouter(prefix="/c/{campaign_id}/story/editor/pack")


async def pack_for(campaign: str, data: bytes) -> Pack:
    """Reads a pack, with the ids that its pictures will have in the campaign."""
    return await asyncio.wrap_future(
        _WORKER.submit(read_pack, data, partial(pictures.id_in, campaign))
    )


@router.post("")
async def import_pack(site: TheSite, request: Request, gm: GmOrNotFound) -> Response:
    """The form has a file, or asks for the shipped story."""
    form = await typed_form(request, LARGEST_PACK_MB + 1)
    site.rate_limiter.spend(Rate.UPLOADS, gm.member)
    data = await form.file("file")
    key = form["once"] + sha256(data).hexdigest()
    try:
        pack = shipped_pack() if "shipped" in form else await pack_for(gm.campaign, data)
        renamed = await _add(site, gm.campaign, key, pack)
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
    site.rate_limiter.spend(Rate.COSTLY, gm.member)
    try:
        title, data = await asyncio.wrap_future(_WORKER.submit(_exported, site, gm))
    except Problem as problem:
        cause = Message("The story is not ready to export: %(cause)s", cause=problem.message)
        return await site.jobs.in_thread(
            gm.campaign, editor_page, site, request, gm, 409, pack_error=cause
        )
    return Response(data, 200, download_headers("pack.json", f"{title}.json"), "application/json")


def _exported(site: Site, gm: Viewer) -> tuple[str, bytes]:
    """The file is read back, so that nobody is handed one that could not be imported."""

    def picture(key: str) -> bytes | None:
        row = site.database.read(pictures.of_campaign, gm.campaign, key)
        return row.data if row else None

    pack = site.database.read(pack_of_campaign, gm.campaign)
    title = pack.title or site.database.read(campaigns.by_id, gm.campaign).name
    data = write_pack(replace(pack, title=title), picture)
    if len(data) > LARGEST_PACK_MB * 1024 * 1024:
        raise Problem(Message("a pack has at most %(size)s MB", size=LARGEST_PACK_MB))
    try:
        read_pack(data)
    except Problem as problem:
        raise _naming_the_episode(problem, pack) from None
    return title, data


def _naming_the_episode(problem: Problem, pack: Pack) -> Problem:
    match problem.place:
        case ["episodes", int(index), "battle", *rest]:
            return Problem(problem.cause, [pack.battles[pack.episodes[index].id].title, *rest])
    return problem
