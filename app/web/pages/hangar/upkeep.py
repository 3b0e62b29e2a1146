"""What is done to a machine in one tap."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.campaign.hangar.machine import HangarMachine, Standing
from app.store import hangar, pilots
from app.store.codes import id_for
from app.store.shelves import HANGAR, PILOTS
from app.web.access.identity import PageGm, PageMember
from app.web.outgoing.errors import not_found, not_yours
from app.web.outgoing.responses import go_to
from app.web.pages.hangar.stock import changed, machine_for
from app.web.site import TheSite

router = APIRouter(prefix="/c/{campaign_id}/machines/{machine_id}")


@router.post("/board")
async def board_machine(
    site: TheSite, viewer: PageGm, machine_id: str, pilot: Annotated[str, Form()]
) -> Response:
    await site.database.write(pilots.assign, viewer.campaign, pilot, machine_id)
    return changed(site, viewer, machine_id)


@router.post("/take")
async def take_machine(
    site: TheSite, viewer: PageMember, machine_id: str, pilot: Annotated[str, Form()]
) -> Response:
    """A player's way in, which turns nobody out."""
    machine_for(site, viewer, machine_id)
    taker = site.database.read(PILOTS.get, viewer.campaign, pilot).value
    if not viewer.is_gm and taker.owner != viewer.member:
        raise not_found() if taker.secret else not_yours()
    await site.database.write(hangar.take_if_free, viewer.campaign, machine_id, pilot)
    return changed(site, viewer, machine_id)


@router.post("/leave")
async def leave_machine(
    site: TheSite, viewer: PageGm, machine_id: str, pilot: Annotated[str, Form()]
) -> Response:
    await site.database.write(hangar.take_out, viewer.campaign, machine_id, pilot)
    return changed(site, viewer, machine_id)


@router.post("/standing")
async def set_standing(
    site: TheSite, viewer: PageGm, machine_id: str, standing: Annotated[Standing, Form()]
) -> Response:
    await site.database.write(
        HANGAR.change, viewer.campaign, machine_id, lambda now: replace(now, standing=standing)
    )
    return changed(site, viewer, machine_id)


@router.post("/repair")
async def repair_machine(site: TheSite, viewer: PageGm, machine_id: str) -> Response:
    await site.database.write(HANGAR.change, viewer.campaign, machine_id, HangarMachine.repaired)
    return changed(site, viewer, machine_id)


@router.post("/clone")
async def clone_machine(
    site: TheSite, viewer: PageGm, machine_id: str, once: Annotated[str, Form()]
) -> Response:
    clone = id_for(viewer.campaign, machine_id, once)
    await site.database.write(hangar.clone, viewer.campaign, machine_id, clone)
    return changed(site, viewer, clone)


@router.post("/delete")
async def delete_machine(site: TheSite, viewer: PageGm, machine_id: str) -> Response:
    await site.database.write(HANGAR.delete, viewer.campaign, machine_id)
    site.audience.wake(viewer.campaign)
    return go_to(site, "hangar", f"?deleted={machine_id}", campaign_id=viewer.campaign)


@router.post("/restore")
async def restore_machine(site: TheSite, viewer: PageGm, machine_id: str) -> Response:
    await site.database.write(HANGAR.restore, viewer.campaign, machine_id)
    return changed(site, viewer, machine_id)
