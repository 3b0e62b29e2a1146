"""The story so far, an episode's page, and picking a ready-made pilot."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from sqlmodel import Session

from app.live.battle import LiveBattle
from app.locales.language import Message
from app.rules.labels import label
from app.store import campaigns
from app.store.scenarios import assets_of
from app.store.story.gifts import AlreadyTaken, take_ready_made
from app.store.story.packs import scenario_of
from app.store.story.progress import open_episode, progress_of
from app.table.table import Pace
from app.table.viewer import Role, Viewer
from app.views.people import Person
from app.web.access.identity import GmOrNotFound, PageMember
from app.web.incoming.forms import TypedForm
from app.web.outgoing.errors import Denied, not_found, not_yours
from app.web.outgoing.responses import redirect_to
from app.web.pilots.views import cards_for
from app.web.shared.layout import campaign_page
from app.web.site import Site, TheSite
from app.web.story.views import card_of, scene_view, story_status

router = APIRouter(prefix="/c/{campaign_id}/story")


@router.get("")
def story(site: TheSite, request: Request, viewer: PageMember) -> Response:
    context = site.database.read(_story_so_far, viewer)
    return campaign_page(site, request, viewer, "story/page.html", context)


def _story_so_far(session: Session, viewer: Viewer) -> dict[str, object]:
    progress = progress_of(session, viewer.campaign)
    story, reached = progress.story, filter(None, map(progress.story.episode, progress.reached))
    return {
        "story": story_status(session, viewer),
        "summary": label(story.summary, story.summaries, viewer.language),
        "episodes": [card_of(session, viewer, progress, episode) for episode in reached],
    }


@router.get("/episodes/{episode_id}")
async def episode(site: TheSite, request: Request, viewer: PageMember, episode_id: str) -> Response:
    return episode_page(site, request, viewer, episode_id)


def episode_page(
    site: Site, request: Request, viewer: Viewer, key: str, refused: TypedForm | None = None
) -> Response:
    progress = site.database.read(progress_of, viewer.campaign)
    story, shown = progress.story, progress.story.episode(key)
    if shown is None or not progress.may_see(viewer, key):
        raise not_found()
    scenario = site.database.read(scenario_of, viewer.campaign, key)
    players = site.database.read(assets_of, viewer.campaign).players
    by_post = site.database.read(campaigns.by_id, viewer.campaign).by_post
    usual = {
        "flying": sorted(players, key=lambda each: each != viewer.member)[: len(scenario.seats)],
        "pace": Pace.POST if by_post else Pace.LIVE,
        "attempts": len(progress.attempts),
    }
    outcomes = progress.outcomes_of(key).values()
    endings = {True: shown.after_win, False: shown.after_loss}
    battle = progress.open_battle if story.without_gm else None
    live = site.registry.open(battle) if battle else None
    context = {
        "here": site.renderer.url_for("episode", campaign_id=viewer.campaign, episode_id=key),
        "story": site.database.read(story_status, viewer),
        "episode": site.database.read(card_of, viewer, progress, shown),
        "before": scene_view(story, shown.before, viewer.language),
        "endings": {
            won: scene_view(story, scene, viewer.language)
            for won, scene in endings.items()
            if scene and (viewer.is_gm or won in outcomes)
        },
        "briefing": scenario.staging.briefing_in(viewer.language),
        "due": progress.may_start(key),
        "absent": _absent(site, viewer, live) if live else [],
        "battle_by_post": live is not None and live.state.table.by_post,
        "pilots": [pilot for pilot in cards_for(site, viewer) if pilot.owner],
        "form": refused or TypedForm.showing(usual),
    }
    return campaign_page(
        site, request, viewer, "story/episode.html", context, 422 if refused else 200
    )


def _absent(site: Site, viewer: Viewer, live: LiveBattle) -> list[Person]:
    """The other players who are not at the battle, and have a unit that is not on autopilot."""
    state, people = live.state, site.people(viewer.campaign)
    units = (unit for unit in state.battle.units if unit not in state.table.flown)
    owners = dict.fromkeys(filter(None, map(state.table.owners.get, units)))
    return [
        people[each]
        for each in owners
        if each != viewer.member
        and not site.subscribers.member_is_at(viewer.campaign, live.id, each)
    ]


@router.post("/episodes/{episode_id}/opening")
async def begin_episode(site: TheSite, gm: GmOrNotFound, episode_id: str) -> Response:
    await site.database.write(open_episode, gm.campaign, episode_id)
    site.subscribers.wake(gm.campaign)
    return redirect_to(site, "episode", campaign_id=gm.campaign, episode_id=episode_id)


@router.post("/pilot")
async def pick_ready_made(
    site: TheSite, viewer: PageMember, pilot: Annotated[str, Form()]
) -> Response:
    if viewer.role is not Role.PLAYER:
        raise not_yours()
    try:
        await site.database.write(take_ready_made, viewer.campaign, viewer.member, pilot)
    except AlreadyTaken:
        cause = Message("Somebody has just picked that pilot. Go back and pick another.")
        raise Denied(409, "changed_meanwhile", cause) from None
    site.subscribers.wake(viewer.campaign)
    return redirect_to(site, "campaign", campaign_id=viewer.campaign)
