"""What the GM does to a machine in one tap."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.campaign.hangar.machine import HangarMachine
from app.store import hangar, pilots
from app.store.codes import id_for
from app.store.shelves import HANGAR
from app.web.access.identity import PageGm
from app.web.outgoing.responses import go_to
from app.web.pages.hangar.stock import changed
from app.web.site import TheSite

router = APIRouter(prefix="/c/{campaign_id}/machines/{machine_id}")


@router.post("/board")
async def board_machine(
    site: TheSite, viewer: PageGm, machine_id: str, pilot: Annotated[str, Form()]
) -> Response:
    await site.database.write(pilots.assign, viewer.campaign, pilot, machine_id)
    return changed(site, viewer, machine_id)


@router.post("/leave")
async def leave_machine(
    site: TheSite, viewer: PageGm, machine_id: str, pilot: Annotated[str, Form()]
) -> Response:
    await site.database.write(hangar.take_out, viewer.campaign, machine_id, pilot)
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
