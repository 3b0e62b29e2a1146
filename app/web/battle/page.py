"""The battle page, and the parts of it that are fetched as they are needed."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response

from app.live.subscribers import Ping
from app.store import campaigns
from app.store.codes import new_id
from app.table.steps import FIRST_STEP
from app.table.submissions import Submission
from app.views.console.console import fresh_plan
from app.views.console.picks import MOST_PICKS
from app.views.console.plan import read_plan
from app.views.effects import opening_of
from app.views.gm import dashboard_of, mission_panel
from app.web.access.identity import BattleAccess, GmBattle, PageBattle
from app.web.battle.console import CONSOLE_TEMPLATE, console_context
from app.web.battle.log import log_page, logged, undo_previews
from app.web.battle.visits import absence_of
from app.web.chat import chat_page, chat_viewer
from app.web.incoming.bodies import read_commands
from app.web.outgoing.responses import page
from app.web.shared.battle_cards import battle_underway
from app.web.shared.jobs import battle_scene, render_battle
from app.web.shared.links import links_for
from app.web.shared.page_threads import in_page_thread
from app.web.shared.paging import PageNumber
from app.web.site import Site, TheSite

router = APIRouter(prefix="/b/{battle_id}")


@router.get("")
async def battle(site: TheSite, request: Request, place: PageBattle) -> Response:
    live, viewer = place.live, place.viewer
    campaign = site.database.read(campaigns.by_id, viewer.campaign)
    scene = await battle_scene(site, live, viewer, site.people(viewer.campaign))
    context = {
        "campaign": campaign.name,
        "title": place.title,
        "underway": battle_underway(site, viewer),
        **undo_previews(site, place, scene),
        "opening": [] if scene.ending else opening_of(logged(place, 0, FIRST_STEP), scene),
        "previewing": "as" in request.query_params,
        "links": links_for(site, request, viewer, campaign.invite),
        "chat": chat_page(site, chat_viewer(request, viewer)),
        **log_page(site, place, live.state.step),
    }
    if not context["previewing"]:
        context["absence"] = await absence_of(site, place)
    scene = site.scene(live, viewer)  # A step may have come while the absence was read.
    context |= await console_context(place, scene, fresh_plan(scene.state))
    return await render_battle(site, scene, partial(page, request, "battle/page.html", context))


@router.get("/console")
async def console(
    site: TheSite,
    request: Request,
    place: PageBattle,
    plan: str = "",
    pick: Annotated[tuple[str, ...], Query(max_length=MOST_PICKS)] = (),
) -> Response:
    first, *later = pick or [""]
    scene = site.scene(place.live, place.viewer)
    context = await console_context(place, scene, read_plan(plan, first), later)
    return await render_battle(site, scene, partial(page, request, CONSOLE_TEMPLATE, context))


@router.get("/roster")
async def roster(
    site: TheSite, request: Request, place: PageBattle, number: PageNumber = 1
) -> Response:
    viewer = place.viewer
    scene = await battle_scene(site, place.live, viewer, site.people(viewer.campaign))
    context = {"viewer": viewer, "battle_id": place.live.id, "scene": scene, "number": number}
    if viewer.is_gm:
        context["dashboard"] = dashboard_of(scene)
    template = "battle/gm/units.html" if viewer.is_gm else "battle/roster.html"
    return await render_battle(site, scene, partial(page, request, template, context))


@router.get("/gm")
@in_page_thread
def gm_table(site: TheSite, request: Request, place: GmBattle) -> Response:
    scene = site.scene(place.live, place.viewer)
    shown = {"scene": scene, "panel": mission_panel(scene)}  # of one step, though play goes on
    return page(request, "battle/gm-table.html", battle_context(site, place) | shown)


@router.get("/log")
async def earlier_log(
    site: TheSite, request: Request, place: PageBattle, until: Annotated[int, Query(ge=0)]
) -> Response:
    log = log_page(site, place, min(until, place.live.state.step))
    return page(request, "battle/log/page.html", battle_context(site, place) | log)


@router.post("/commands", status_code=204)
async def submit(
    place: PageBattle,
    response: Response,
    commands: Annotated[str, Form()],
    key: Annotated[str | None, Form(max_length=64)] = None,
    prompt: Annotated[str | None, Form()] = None,
) -> None:
    submission = Submission(read_commands(commands), key or new_id(), prompt)
    if place.live.has_submission(place.viewer, submission.key):
        response.headers["Sortie-Repeated"] = "true"
    await place.live.submit(place.viewer, submission)


@router.post("/pings", status_code=204)
async def ping(
    site: TheSite, place: PageBattle, x: Annotated[int, Form()], y: Annotated[int, Form()]
) -> None:
    if (x, y) in place.live.state.battle.board:
        site.subscribers.ping(
            place.viewer.campaign, place.live.id, Ping(place.viewer.member, (x, y))
        )


def battle_context(site: Site, place: BattleAccess) -> dict[str, object]:
    """The template context that every part of the page needs."""
    scene = site.scene(place.live, place.viewer)
    return {"viewer": place.viewer, "battle_id": place.live.id, "scene": scene}
