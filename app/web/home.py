"""A campaign's home page, its live updates, and starting a battle from it."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.autopilot.tactics import with_no_stance
from app.campaign.hangar import Standing
from app.campaign.scenarios.assets import in_campaign, origins_of
from app.campaign.scenarios.line_up import autopilot_seats, lined_up, usual_line_up
from app.campaign.scenarios.links import origins_in
from app.content.scenarios import FIRST_SORTIE, first_sortie
from app.formats.battle_file import read_scenario
from app.formats.problems import Problem
from app.formats.scenario import Scenario
from app.live.subscribers import Subscriber
from app.locales.language import Message
from app.store import campaigns
from app.store.codes import id_for
from app.store.scenarios import assets_of
from app.store.snapshots import Unreadable
from app.store.story.progress import story_of
from app.table.table import FIGHT_BACK
from app.table.viewer import Role, Viewer
from app.views.people import People
from app.web.access.identity import PageGm, PageMember
from app.web.access.map_uploads import MapUpload, UploadTooLarge
from app.web.access.seats import seat_token, set_seat_token
from app.web.chat import chat_page
from app.web.hangar.views import machines_for
from app.web.journal import notes_for
from app.web.outgoing.responses import redirect_to
from app.web.outgoing.sockets import Frame
from app.web.pilots.views import calls_for, cards_for
from app.web.scenarios.solo import solo_scenarios
from app.web.shared.battle_cards import (
    BattleCard,
    Battles,
    battles_awaiting,
    current_battle,
    recent_battles,
)
from app.web.shared.jobs import battle_scene, render_battle
from app.web.shared.layout import campaign_page
from app.web.shared.links import links_for_token
from app.web.shared.regions import Regions
from app.web.site import Site, TheSite
from app.web.story.views import story_status

HOME_REGIONS = ("calls", "current", "pilots", "hangar", "history", "members", "notes")

router = APIRouter(prefix="/c/{campaign_id}")


async def _battles(site: Site, viewer: Viewer, people: People, cards: list[BattleCard]) -> Battles:
    current = current_battle(cards)
    try:
        live = site.registry.open(current.id) if current else None
        scene = await battle_scene(site, live, viewer, people) if live else None
    except Unreadable:  # The home page must still open, so that another battle can be started.
        current = scene = None
    others = [card for card in cards if card is not current]
    return Battles(current, scene, others, battles_awaiting(site, viewer))


def _records(site: Site, viewer: Viewer) -> dict[str, object]:
    """It reads every pilot and machine, so call it off the event loop."""
    return {
        "pilots": [pilot for pilot in cards_for(site, viewer) if pilot.played],
        "machines": [each for each in machines_for(site, viewer) if each.standing is Standing.OURS],
        "calls": calls_for(site, viewer),
        "first_scenario": FIRST_SORTIE.stem,
        "story": site.database.read(story_status, viewer),
        "notes": notes_for(site, viewer, range(3)),
    }


class HomeFeed:
    """Pushes the regions of the home page that have changed."""

    def __init__(self, site: Site, subscriber: Subscriber) -> None:
        self._site = site
        self._subscriber = subscriber
        self._cards: list[BattleCard] = []
        self._records: dict[str, object] = {}
        self._regions = Regions(site.renderer, subscriber.viewer)

    async def next_frame(self) -> Frame | None:
        site, viewer = self._site, self._subscriber.viewer
        names: Sequence[str] = ["current"]  # A step within a round changes no other.
        if self._subscriber.take_presence_news():
            names = ["current", "members"]
        if self._subscriber.take_campaign_news():
            names = HOME_REGIONS
            self._records = await site.jobs.in_thread(viewer.campaign, _records, site, viewer)
            self._cards = recent_battles(site, viewer)
        people = site.people(viewer.campaign)
        battles = await _battles(site, viewer, people, self._cards)
        context = self._records | {"viewer": viewer, "people": people, "battles": battles}
        draw = partial(self._regions.frame, [f"campaign/{name}.html" for name in names], context)
        if names is HOME_REGIONS:
            return await site.jobs.in_thread(viewer.campaign, draw)
        return await render_battle(site, battles.scene, draw) if battles.scene else draw()


@router.get("")
async def campaign(site: TheSite, request: Request, viewer: PageMember) -> Response:
    await site.referee.settle(viewer.campaign)
    token = seat_token(site, request, viewer.campaign)
    # Renew the cookie on each visit, so that it never expires while in use.
    return set_seat_token(site, request, await _home(site, request, viewer), viewer.campaign, token)


@router.post("/first-sortie")
async def start_first_sortie(
    site: TheSite, viewer: PageGm, once: Annotated[str, Form()]
) -> Response:
    battle = id_for(viewer.campaign, once)
    unfilled, assets = first_sortie(), await site.read_in_thread(assets_of, viewer.campaign)
    line_up = usual_line_up(unfilled, assets)
    scenario = in_campaign(lined_up(unfilled, assets, line_up), assets)
    origins = origins_of(scenario, assets)
    on_autopilot = with_no_stance(scenario.extras) | autopilot_seats(unfilled, line_up)
    await site.registry.start(
        battle, viewer.campaign, scenario, FIGHT_BACK, origins, on_autopilot, FIRST_SORTIE.stem
    )
    return redirect_to(site, "battle", battle_id=battle)


@router.post("/battles")
async def start_from_file(site: TheSite, request: Request, viewer: PageGm) -> Response:
    try:
        form = await MapUpload(request).form()
    except UploadTooLarge as too_large:
        return await _home(site, request, viewer, too_large.message, status=413)
    file, autopilot = await form.file("file"), bool(form["autopilot"])
    battle = id_for(viewer.campaign, form["once"], file.hex())
    try:
        scenario = await site.jobs.in_thread(viewer.campaign, read_scenario, file)
        on_autopilot = with_no_stance(_left_to_the_autopilot(scenario) if autopilot else ())
        origins = origins_in(scenario, await site.read_in_thread(assets_of, viewer.campaign))
        await site.registry.start(
            battle, viewer.campaign, scenario, FIGHT_BACK, origins, on_autopilot
        )
    except Problem as problem:
        return await _home(
            site, request, viewer, problem.message, file_autopilot=autopilot, status=422
        )
    return redirect_to(site, "battle", battle_id=battle)


def _left_to_the_autopilot(scenario: Scenario) -> list[str]:
    """If a file has no owners or seats, one side is left to people, or it would play itself."""
    if scenario.owners or scenario.seats:
        return scenario.extras
    ours = scenario.players_side
    return [key for key, unit in scenario.battle.everyone.items() if unit.side != ours]


async def _home(
    site: Site,
    request: Request,
    viewer: Viewer,
    file_error: Message | None = None,
    *,
    file_autopilot: bool = True,
    status: int = 200,
) -> Response:
    row = site.database.read(campaigns.by_id, viewer.campaign)
    without_gm = site.database.read(story_of, row.id).without_gm
    may_invite = viewer.is_gm or (without_gm and viewer.role is Role.PLAYER)
    token, people = seat_token(site, request, row.id), site.people(row.id)
    context = {
        **await site.jobs.in_thread(viewer.campaign, _records, site, viewer),
        "people": people,
        "battles": await _battles(site, viewer, people, recent_battles(site, viewer)),
        "here": site.renderer.url_for("campaign", campaign_id=row.id),
        "chat": chat_page(site, viewer),
        "links": links_for_token(site, request, token, row.invite if may_invite else None),
        "file_error": file_error,
        "file_autopilot": file_autopilot,
        "lessons": await site.jobs.in_thread(viewer.campaign, solo_scenarios, site, viewer),
    }
    shown = site, request, viewer, "campaign/page.html", context, status
    return await site.jobs.in_thread(viewer.campaign, campaign_page, *shown)
