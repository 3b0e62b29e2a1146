"""What a story gives the campaign: ready-made pilots, and the rewards for a win."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from sqlmodel import Session

from app.campaign.hangar import HangarMachine
from app.campaign.pilots.pilot import CampaignPilot, Fate, budget_left
from app.campaign.pilots.roster import Roster
from app.campaign.story.story import ReadyMadeCopy, Story
from app.formats.episodes import ReadyMade
from app.store import feats
from app.store.codes import new_id
from app.store.intermission.settings import give_part
from app.store.limits import LimitReached
from app.store.pilots import roster
from app.store.repositories import HANGAR, PILOTS
from app.store.story.progress import change_story, progress_of, story_of


class AlreadyTaken(Exception):
    """Another player has that ready-made pilot, or there is none such."""


def free_ready_made(story: Story, found: Roster) -> list[ReadyMade]:
    gone = {key for key, taken in story.taken.items() if taken.pilot in found.pilots}
    return [pick for pick in story.ready_made if pick.pilot not in gone]


def has_pilot(found: Roster, player: str) -> bool:
    return any(
        each.owner == player and each.fate is not Fate.DEAD for each in found.pilots.values()
    )


def take_ready_made(session: Session, campaign: str, player: str, key: str | None) -> None:
    """With no `key`, the first that is free, if any. A player who has a pilot gets no other."""
    story, found = story_of(session, campaign), roster(session, campaign)
    if has_pilot(found, player):
        return
    pick = next((each for each in free_ready_made(story, found) if key in (None, each.pilot)), None)
    if pick is None and key is not None:
        raise AlreadyTaken
    if pick is None:
        return
    # A deleted pilot who is picked again gets the same machine, or players could sell extras.
    earlier = story.taken.get(pick.pilot)
    machine = earlier.machine if earlier else _add_machine(session, campaign, story, pick.machine)
    taken = ReadyMadeCopy(new_id(), machine)
    is_free = machine in roster(session, campaign).free_machines(taken.pilot)
    pilot = CampaignPilot(story.pilots[pick.pilot], player, machine if is_free else None)
    left = budget_left(pilot, found.starting)
    pilot = replace(pilot, awarded_points=max(0, -left.points), awarded_feats=max(0, -left.feats))
    PILOTS.add(session, campaign, taken.pilot, pilot)
    _define(session, campaign, story, pilot.sheet.feats)
    change_story(
        session, campaign, lambda now: replace(now, taken={**now.taken, pick.pilot: taken})
    )


def give_rewards(session: Session, campaign: str, battle: str) -> None:
    """If the battle was an episode's first win. Call it once its result is stored."""
    progress = progress_of(session, campaign)
    story, episode = progress.story, progress.episode_of(battle)
    if episode is None or not progress.won[battle] or episode.id in story.rewarded:
        return
    with suppress(LimitReached):  # A full hangar must not hold up the result.
        for key in episode.rewards.machines:
            _add_machine(session, campaign, story, key)
        _define(session, campaign, story, episode.rewards.parts)
        for part in episode.rewards.parts:
            give_part(session, campaign, new_id(), part)
    change_story(session, campaign, lambda now: replace(now, rewarded=(*now.rewarded, episode.id)))


def _add_machine(session: Session, campaign: str, story: Story, key: str) -> str:
    _define(session, campaign, story, story.machines[key].abilities)
    return HANGAR.add(session, campaign, new_id(), HangarMachine(story.machines[key])).id


def _define(session: Session, campaign: str, story: Story, names: Iterable[str]) -> None:
    feats.add_missing(session, campaign, story.feats_named(names))
