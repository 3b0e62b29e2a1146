"""A campaign's story. Each episode's id is that of its scenario."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from app.formats.episodes import AGAIN, END, NEXT, Episode, ReadyMade, Speaker
from app.rules.feats import Feat
from app.rules.labels import Labels
from app.rules.machines import Machine
from app.rules.pilots import Pilot


@dataclass(frozen=True, slots=True)
class Attempt:
    episode: str
    battle: str | None = None  # none if the GM has only opened the episode


@dataclass(frozen=True, slots=True)
class ReadyMadeCopy:
    """The campaign's pilot and machine that were made from a ready-made pair."""

    pilot: str
    machine: str


@dataclass(frozen=True, slots=True)
class Story:
    title: str = ""
    labels: Labels = ()
    summary: str = ""
    summaries: Labels = ()
    episodes: tuple[Episode, ...] = ()
    speakers: Mapping[str, Speaker] = field(default_factory=dict)
    ready_made: tuple[ReadyMade, ...] = ()
    # These join the campaign only as they are picked or earned, so that they spoil nothing.
    machines: Mapping[str, Machine] = field(default_factory=dict)
    pilots: Mapping[str, Pilot] = field(default_factory=dict)
    feats: tuple[Feat, ...] = ()
    without_gm: bool = False
    attempts: tuple[Attempt, ...] = ()  # oldest first
    taken: Mapping[str, ReadyMadeCopy] = field(default_factory=dict)  # by the pilot's key
    rewarded: tuple[str, ...] = ()  # episodes

    def __post_init__(self) -> None:
        """An imported campaign can hold anything."""
        machines = [pick.machine for pick in self.ready_made]
        machines += [key for episode in self.episodes for key in episode.rewards.machines]
        pilots = {pick.pilot for pick in self.ready_made}
        if not (
            set(machines) <= self.machines.keys()
            and pilots <= self.pilots.keys()
            and self.speaking <= self.speakers.keys()
        ):
            raise ValueError("it names a sheet or a speaker that it lacks")

    @property
    def ids(self) -> list[str]:
        return [episode.id for episode in self.episodes]

    @property
    def speaking(self) -> set[str]:
        """The speakers who have a line."""
        scenes = (scene for episode in self.episodes for scene in episode.scenes.values())
        return {line.speaker for scene in scenes for line in scene if line.speaker}

    def episode(self, key: str | None) -> Episode | None:
        return next((episode for episode in self.episodes if episode.id == key), None)

    def episode_after(self, episode: Episode, *, won: bool) -> Episode | None:
        """None if the story ends there."""
        named = episode.on_win if won else episode.on_loss
        if named == AGAIN:
            return episode
        if named == NEXT:
            return next(iter(self.episodes[self.ids.index(episode.id) + 1 :]), None)
        return None if named == END else self.episode(named)

    def feats_named(self, names: Iterable[str]) -> list[Feat]:
        wanted = set(names)
        return [feat for feat in self.feats if feat.name in wanted]

    def with_episode(self, changed: Episode) -> "Story":
        """It replaces the one with its id, or else goes last."""
        episodes = {episode.id: episode for episode in (*self.episodes, changed)}
        return replace(self, episodes=tuple(episodes.values()))

    def without_episode(self, key: str) -> "Story":
        """An episode that led to it leads where it would by default."""
        episodes = (
            replace(
                episode,
                on_win=NEXT if episode.on_win == key else episode.on_win,
                on_loss=AGAIN if episode.on_loss == key else episode.on_loss,
            )
            for episode in self.episodes
            if episode.id != key
        )
        return replace(self, episodes=tuple(episodes))

    def with_episode_at(self, key: str, index: int) -> "Story":
        others = [episode for episode in self.episodes if episode.id != key]
        moved = [episode for episode in self.episodes if episode.id == key]
        return replace(self, episodes=(*others[:index], *moved, *others[index:]))
