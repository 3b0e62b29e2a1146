"""A digest of what a member has missed in a battle by post, and the way to its replay."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from starlette.concurrency import run_in_threadpool

from app.store import visits
from app.table.steps import FIRST_STEP
from app.table.visibility.log import visible_steps
from app.table.waits import Wait, most_pressing
from app.views.digest import Digest, digest_of
from app.views.units import UnitView
from app.web.access.identity import BattleAccess, PageBattle, SeatBattle
from app.web.battle.log import with_removed_units
from app.web.outgoing.responses import page, redirect_to
from app.web.site import Site, TheSite

MOST_STEPS_IN_A_DIGEST = 300

StepNumber = Annotated[int, Form(ge=FIRST_STEP)]

router = APIRouter(prefix="/b/{battle_id}")


@dataclass(frozen=True, slots=True)
class Absence:
    after: int  # the last step that the member saw
    until: int
    since: datetime | None  # none before their first visit
    digest: Digest
    wait: Wait | None  # their most pressing decision
    awaited: list[UnitView]  # anybody's


async def absence_of(site: Site, place: BattleAccess) -> Absence | None:
    """None unless the battle is by post, and something has happened since they last looked."""
    live, viewer, state = place.live, place.viewer, place.live.state
    if not state.table.by_post:
        return None
    visit = site.database.read(visits.last, live.id, viewer.member)
    # Visits are not recorded while a battle is live, but whoever acted in it was there.
    acted = live.last_sent_by([viewer.member])
    after = max(visit.step if visit else FIRST_STEP, acted.step if acted else FIRST_STEP)
    if after >= state.step:
        return None
    scene = site.scene(live, viewer)

    def read() -> Digest:
        logged = live.logged(max(after, state.step - MOST_STEPS_IN_A_DIGEST), state.step)
        steps = visible_steps(logged, state, viewer)
        units = with_removed_units(site, live.id, viewer, scene.units, steps)
        return digest_of(steps, units, viewer.language)

    digest, wait = await run_in_threadpool(read), most_pressing(state.waits, viewer)
    since, awaited = visit.time if visit else None, [each.unit for each in scene.awaited]
    return Absence(after, state.step, since, digest, wait, awaited) if digest.lines else None


@router.get("/visit")
async def since_last_visit(site: TheSite, request: Request, place: PageBattle) -> Response:
    """For a page that was left open. It is empty if nothing was missed."""
    context = {"battle_id": place.live.id, "absence": await absence_of(site, place)}
    return page(request, "battle/absence.html", context)


@router.post("/visit", status_code=204)
async def record_visit(site: TheSite, place: SeatBattle, step: StepNumber) -> None:
    """The page says which step it has shown, since one in a hidden tab has shown none."""
    live = place.live
    seen, now = min(step, live.state.step), site.registry.clock()
    await site.database.commit([visits.storing(live.id, place.viewer.member, seen, now)])


@router.post("/catch-up")
async def catch_up(
    site: TheSite, place: SeatBattle, after: StepNumber, step: StepNumber
) -> Response:
    """Opens the replay at the last stop that the member saw. It plays from there."""
    await record_visit(site, place, step)
    return redirect_to(site, "replay", f"?after={after}&catching_up=1", battle_id=place.live.id)
