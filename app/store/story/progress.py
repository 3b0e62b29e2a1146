"""Reading a campaign's story, and recording the group's progress."""

from collections.abc import Callable
from dataclasses import replace

from sqlmodel import Session

from app.campaign.results.result import BattleVerdict
from app.campaign.story.progress import Progress
from app.campaign.story.story import Attempt, Story
from app.store import battles
from app.store.codes import new_id
from app.store.repositories import RESULTS, STORY
from app.store.repository import EditConflict, NoSuchRecord


def story_of(session: Session, campaign: str) -> Story:
    return next((record.value for record in STORY.all(session, campaign)), Story())


def change_story(session: Session, campaign: str, change: Callable[[Story], Story]) -> None:
    if records := STORY.all(session, campaign):
        STORY.change(session, campaign, records[0].id, change)
    else:
        STORY.add(session, campaign, new_id(), change(Story()))


def progress_of(session: Session, campaign: str) -> Progress:
    story = story_of(session, campaign)
    if not story.attempts:
        return Progress(story, {})
    won: dict[str, bool | None] = {row.id: None for row in battles.of_campaign(session, campaign)}
    for record in RESULTS.all(session, campaign):
        won[record.id] = record.value.verdict is BattleVerdict.WON
    return Progress(story, won)


def open_episode(session: Session, campaign: str, episode: str) -> None:
    """The GM moves the group to it, and the players see its opening scene."""
    progress = progress_of(session, campaign)
    if episode not in progress.story.ids:
        raise NoSuchRecord
    if progress.attempts[-1:] != [Attempt(episode)]:
        _add(session, campaign, Attempt(episode))


def note_battle(session: Session, campaign: str, scenario: str, battle: str) -> None:
    """Records a GM's battle as an attempt, but only if it is of the current episode."""
    progress = progress_of(session, campaign)
    if progress.may_start(scenario) and Attempt(scenario, battle) not in progress.story.attempts:
        _add(session, campaign, Attempt(scenario, battle))


def claim_battle(session: Session, campaign: str, episode: str, battle: str) -> None:
    """For a player, before the battle is started. Of two who start at once, the first decides."""
    progress = progress_of(session, campaign)
    claimed = [each.episode for each in progress.story.attempts if each.battle == battle]
    if claimed == [episode]:
        return
    if claimed or progress.open_battle or not progress.may_start(episode):
        raise EditConflict
    _add(session, campaign, Attempt(episode, battle))


def _add(session: Session, campaign: str, attempt: Attempt) -> None:
    change_story(session, campaign, lambda now: replace(now, attempts=(*now.attempts, attempt)))
