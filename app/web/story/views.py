"""The story as one member may see it. Nothing here gives a player an episode not yet reached."""

from dataclasses import dataclass

from sqlmodel import Session

from app.campaign.pilots.faces import face_of
from app.campaign.story.progress import Progress
from app.campaign.story.story import Story
from app.formats.episodes import Episode, ReadyMade, Scene, Speaker
from app.formats.scenario import Scenario
from app.locales.language import Language
from app.rules.feats import Feat
from app.rules.labels import label
from app.rules.machines import Machine
from app.rules.pilots import Pilot
from app.store.intermission.ledger import intermission_of
from app.store.pilots import roster
from app.store.repository import UnreadableRecord
from app.store.story.gifts import free_ready_made, has_pilot
from app.store.story.packs import scenario_of
from app.store.story.progress import progress_of
from app.table.viewer import Role, Viewer
from app.views.names import battle_title
from app.views.portraits import Portrait, portrait_of
from app.web.story.preparations import Preparations, preparations_of


@dataclass(frozen=True, slots=True)
class SpeakerView:
    name: str
    portrait: Portrait
    enemy: bool


@dataclass(frozen=True, slots=True)
class LineView:
    text: str
    speaker: SpeakerView | None


@dataclass(frozen=True, slots=True)
class EpisodeCard:
    id: str
    number: int
    title: str
    outcomes: dict[str, bool]  # whether each of its battles was won
    opening_speakers: list[SpeakerView]


@dataclass(frozen=True, slots=True)
class Choice:
    """A ready-made pilot with their machine."""

    key: str
    pilot: Pilot
    portrait: Portrait
    machine: Machine
    text: str


@dataclass(frozen=True, slots=True)
class LastBattle:
    """For those who were away when it ended, as most are by post."""

    id: str
    episode: EpisodeCard


@dataclass(frozen=True, slots=True)
class StoryStatus:
    """Where the group stands."""

    title: str
    without_gm: bool
    over: bool
    current: EpisodeCard | None  # none for a player too, until the GM opens it
    opened: bool
    lost: EpisodeCard | None  # the last episode, if it can be tried again
    battle: str | None
    last_battle: LastBattle | None
    intermission: bool  # whether it is switched on
    choices: list[Choice]  # for a player who has no pilot
    preparations: Preparations | None  # for a player who has one, between episodes


@dataclass(frozen=True, slots=True)
class Aftermath:
    """What the story adds to a battle's result."""

    scene: list[LineView]
    machines: list[Machine]
    parts: list[Feat]


def speaker_view(speaker: Speaker, language: Language) -> SpeakerView:
    face = face_of(Pilot(speaker.name, 0, 0, 0, 0, face=speaker.face))
    name = speaker.labels.get(language, speaker.name)
    return SpeakerView(name, Portrait(face=face, picture=speaker.portrait), speaker.enemy)


def scene_view(story: Story, scene: Scene, language: Language) -> list[LineView]:
    return [
        LineView(
            line.texts.get(language, line.text),
            speaker_view(story.speakers[line.speaker], language) if line.speaker else None,
        )
        for line in scene
    ]


def title_of(scenario: Scenario, language: Language) -> str:
    return battle_title(scenario.title, scenario.labels, language)


def _readable_scenario(session: Session, campaign: str, episode: str) -> Scenario | None:
    """None if it is damaged, since the campaign's home must still open."""
    try:
        return scenario_of(session, campaign, episode)
    except UnreadableRecord:
        return None


def card_of(session: Session, viewer: Viewer, progress: Progress, episode: Episode) -> EpisodeCard:
    scenario = _readable_scenario(session, viewer.campaign, episode.id)
    speakers = progress.story.speakers
    speaking = dict.fromkeys(line.speaker for line in episode.before if line.speaker)
    return EpisodeCard(
        id=episode.id,
        number=progress.number_of(episode.id),
        title=title_of(scenario, viewer.language) if scenario else "?",
        outcomes=progress.outcomes_of(episode.id),
        opening_speakers=[speaker_view(speakers[key], viewer.language) for key in speaking],
    )


def choice_of(pick: ReadyMade, pilot: Pilot, machine: Machine, language: Language) -> Choice:
    text = pick.texts.get(language, pick.text or "")
    return Choice(pick.pilot, pilot, portrait_of(pilot), machine, text)


def story_status(session: Session, viewer: Viewer) -> StoryStatus | None:
    """None if there is no story, or none that this member may know of yet."""
    progress = progress_of(session, viewer.campaign)
    story, current = progress.story, progress.current
    choices = _choices(session, viewer, story)
    if not (story.episodes and (viewer.is_gm or progress.reached or choices)):
        return None

    def card(episode: Episode | None) -> EpisodeCard | None:
        seen = episode and progress.may_see(viewer, episode.id)
        return card_of(session, viewer, progress, episode) if episode and seen else None

    last = progress.last_concluded
    last_episode = card(progress.episode_of(last)) if last else None
    preparations = None
    if current and viewer.role is Role.PLAYER and not progress.open_battle:
        seen = progress.may_see(viewer, current.id)
        coming = _readable_scenario(session, viewer.campaign, current.id) if seen else None
        preparations = preparations_of(session, viewer, story, coming)
    return StoryStatus(
        title=label(story.title, story.labels, viewer.language),
        without_gm=story.without_gm,
        over=current is None,
        current=card(current),
        opened=current is not None and current.id in progress.reached,
        lost=card(progress.just_lost),
        battle=progress.open_battle,
        last_battle=LastBattle(last, last_episode) if last and last_episode else None,
        intermission=intermission_of(session, viewer.campaign).on,
        choices=choices,
        preparations=preparations,
    )


def _choices(session: Session, viewer: Viewer, story: Story) -> list[Choice]:
    if not (story.ready_made and viewer.role is Role.PLAYER):
        return []
    found = roster(session, viewer.campaign)
    return [
        choice_of(pick, story.pilots[pick.pilot], story.machines[pick.machine], viewer.language)
        for pick in free_ready_made(story, found)
        if not has_pilot(found, viewer.member)
    ]


def aftermath_of(session: Session, viewer: Viewer, battle: str) -> Aftermath | None:
    """None unless the battle was an episode's, and has its result."""
    progress = progress_of(session, viewer.campaign)
    story, episode = progress.story, progress.episode_of(battle)
    if episode is None or (won := progress.won[battle]) is None:
        return None
    scene = scene_view(story, episode.after_win if won else episode.after_loss, viewer.language)
    wins = [key for key, was_won in progress.outcomes_of(episode.id).items() if was_won]
    if wins[:1] != [battle]:
        return Aftermath(scene, [], [])
    machines = [story.machines[key] for key in episode.rewards.machines]
    return Aftermath(scene, machines, story.feats_named(episode.rewards.parts))
