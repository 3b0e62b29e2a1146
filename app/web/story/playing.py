"""What any player may do where there is no GM: start an episode, and get its battle unstuck."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response
from sqlmodel import Session

from app.autopilot.tactics import with_no_stance
from app.campaign.results.result import players_side
from app.campaign.scenarios.assets import in_campaign, origins_of
from app.campaign.scenarios.line_up import lined_up
from app.campaign.scenarios.validation import faults
from app.campaign.story.without_gm import line_up_for, pace_for
from app.formats.stances import SetAutopilot
from app.live.battle import LiveBattle
from app.locales.language import Message
from app.rules.commands import Finish
from app.store import campaigns
from app.store.codes import id_for
from app.store.repository import EditConflict
from app.store.scenarios import assets_of
from app.store.story.gifts import take_ready_made
from app.store.story.packs import scenario_of
from app.store.story.progress import claim_battle, progress_of, story_of
from app.table.table import FIGHT_BACK, Pace
from app.table.viewer import Viewer
from app.views.people import People
from app.web.access.identity import PageMember
from app.web.incoming.form_models import FormModel, Number, read_form
from app.web.incoming.forms import WHOLE_FORM, TypedForm, typed_form
from app.web.outgoing.errors import Denied, not_found
from app.web.outgoing.responses import redirect_to
from app.web.site import Site, TheSite
from app.web.story.routes import episode_page

_UNPLAYABLE = Message(
    "This episode's map has a fault, so it cannot start. The host can enter as GM and mend it."
)

router = APIRouter(prefix="/c/{campaign_id}/story")


class _SortieFields(FormModel):
    pace: Pace
    attempts: Number  # how many there had been when the form was shown


async def _without_gm(site: TheSite, viewer: PageMember) -> Viewer:
    if not site.database.read(story_of, viewer.campaign).without_gm:
        raise not_found()
    return viewer


WithoutGm = Annotated[Viewer, Depends(_without_gm)]


@router.post("/episodes/{episode_id}/battle")
async def start_episode(
    site: TheSite, request: Request, viewer: WithoutGm, episode_id: str
) -> Response:
    form, campaign = await typed_form(request), viewer.campaign
    progress = site.database.read(progress_of, campaign)
    if not progress.may_see(viewer, episode_id):
        raise not_found()
    if progress.open_battle:  # A friend was quicker, or the form was sent twice.
        return redirect_to(site, "battle", battle_id=progress.open_battle)
    fields = read_form(form, _SortieFields)
    scenario = site.database.read(scenario_of, campaign, episode_id)
    flying = _flying(form, site.people(campaign), len(scenario.seats))
    if not 1 <= len(flying) <= len(scenario.seats):
        form.refuse("flying", Message("Tick from 1 to %(most)s players.", most=len(scenario.seats)))
    if fields is None or form.errors:
        return episode_page(site, request, viewer, episode_id, form)
    if fields.attempts != len(progress.attempts):
        raise EditConflict
    await site.database.write(_get_ready, campaign, flying, fields.pace)
    assets = site.database.read(assets_of, campaign)
    filled = in_campaign(lined_up(scenario, assets, line_up_for(scenario, assets, flying)), assets)
    if faults(filled, assets):
        form.refuse(WHOLE_FORM, _UNPLAYABLE)
        return episode_page(site, request, viewer, episode_id, form)
    battle = id_for(campaign, "episode", str(fields.attempts), str(len(progress.won)))
    await site.database.write(claim_battle, campaign, episode_id, battle)
    origins, on_autopilot = origins_of(filled, assets), with_no_stance(filled.extras)
    await site.registry.start(
        battle, campaign, filled, FIGHT_BACK, origins, on_autopilot, episode_id, fields.pace
    )
    await _set_pace(site, site.registry.open(battle), fields.pace)
    return redirect_to(site, "battle", battle_id=battle)


def _flying(form: TypedForm, people: People, seats: int) -> list[str]:
    """Those who are ticked, and, while seats last, any who joined after the form was shown."""
    players = [each.id for each in people.values() if each.is_player]
    ticked = [each for each in players if each in form.all("flying")]
    newcomers = [each for each in players if each not in (*form.all("listed"), *ticked)]
    return ticked + newcomers[: max(0, seats - len(ticked))]


def _get_ready(session: Session, campaign: str, players: list[str], pace: Pace) -> None:
    """Whoever has not picked a pilot yet is given one. The pace is kept for the next episode."""
    for player in players:
        take_ready_made(session, campaign, player, None)
    campaigns.by_id(session, campaign).by_post = pace is Pace.POST


@router.post("/battles/{battle_id}/surrender")
async def give_up_episode(site: TheSite, viewer: WithoutGm, battle_id: str) -> Response:
    if live := _under_way(site, viewer, battle_id):
        ours = players_side(live.state)
        enemy = next((side for side in live.state.battle.sides if side != ours), None)
        await site.referee.send(live, Finish(enemy))
        await site.referee.settle(viewer.campaign)
        return redirect_to(site, "result", battle_id=battle_id)
    return redirect_to(site, "campaign", campaign_id=viewer.campaign)


@router.post("/battles/{battle_id}/autopilot")
async def autopilot_for_absentee(
    site: TheSite, viewer: WithoutGm, battle_id: str, member: Annotated[str, Form()]
) -> Response:
    """Its player can switch the autopilot off again."""
    live = _under_way(site, viewer, battle_id)
    if live is None:
        return redirect_to(site, "campaign", campaign_id=viewer.campaign)
    if site.subscribers.member_is_at(viewer.campaign, live.id, member):
        raise Denied(409, "changed_meanwhile", Message("That player is at the battle."))
    table, present = live.state.table, live.state.battle.units
    theirs = [unit for unit in present if table.owners.get(unit) == member]
    if units := tuple(unit for unit in theirs if unit not in table.flown):
        await site.referee.send(live, SetAutopilot(units, on=True))
    return redirect_to(site, "battle", battle_id=live.id)


@router.post("/battles/{battle_id}/pace")
async def change_episode_pace(
    site: TheSite, viewer: WithoutGm, battle_id: str, pace: Annotated[Pace, Form()]
) -> Response:
    live = _under_way(site, viewer, battle_id)
    if live is None:
        return redirect_to(site, "campaign", campaign_id=viewer.campaign)
    await _set_pace(site, live, pace)
    return redirect_to(site, "battle", battle_id=live.id)


async def _set_pace(site: Site, live: LiveBattle, pace: Pace) -> None:
    table, wanted = live.state.table, pace_for(live.state, pace)
    if table.pace is not pace or (table.by_post and table.deadline != wanted.deadline):
        await site.referee.send(live, wanted)


def _under_way(site: Site, viewer: Viewer, battle: str) -> LiveBattle | None:
    if site.database.read(progress_of, viewer.campaign).open_battle != battle:
        return None
    live = site.registry.open(battle)
    return None if live.state.battle.over else live
