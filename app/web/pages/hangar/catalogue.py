"""The ready machines, for the GM to add. Players do not browse it: it holds their enemies."""

from collections import Counter
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.campaign.hangar.machine import HangarMachine, Standing
from app.content.machines import FROM_THE_SOURCE, shipped_machines
from app.store.codes import id_for
from app.store.hangar import add_copies
from app.store.shelves import HANGAR
from app.web.access.identity import PageGm
from app.web.outgoing.errors import not_found
from app.web.outgoing.responses import go_to
from app.web.pages.hangar.stock import abilities_of
from app.web.pages.parts.layout import campaign_page
from app.web.site import TheSite

MOST_COPIES = 12

router = APIRouter(prefix="/c/{campaign_id}/hangar/catalogue")


@router.get("")
async def catalogue(site: TheSite, request: Request, viewer: PageGm) -> Response:
    held = (kept.value for kept in site.database.read(HANGAR.all, viewer.campaign))
    context = {
        "models": shipped_machines(),
        "from_the_source": FROM_THE_SOURCE,
        "held": Counter((machine.sheet.name, machine.standing) for machine in held),
        "abilities": abilities_of(site, viewer.campaign),
        "most_copies": MOST_COPIES,
    }
    return campaign_page(site, request, viewer, "hangar/catalogue.html", context)


@router.post("/{model}")
async def add_from_catalogue(
    site: TheSite,
    viewer: PageGm,
    model: str,
    once: Annotated[str, Form()],
    standing: Annotated[Standing, Form()],
    copies: Annotated[int, Form(ge=1, le=MOST_COPIES)] = 1,
) -> Response:
    if model not in shipped_machines():
        raise not_found()
    machine = HangarMachine(shipped_machines()[model], standing)
    request = id_for(viewer.campaign, once, model, standing)
    await site.database.write(add_copies, viewer.campaign, request, machine, copies)
    site.audience.wake(viewer.campaign)
    return go_to(site, "catalogue", campaign_id=viewer.campaign)
