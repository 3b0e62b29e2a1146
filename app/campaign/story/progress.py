"""Where the group stands in its story. It follows from the results, so a correction moves it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from app.campaign.story.story import Attempt, Story
from app.formats.episodes import Episode
from app.table.viewer import Viewer


@dataclass(frozen=True)
class Progress:
    story: Story
    won: Mapping[str, bool | None]  # by battle; none until its result is confirmed

    @cached_property
    def attempts(self) -> list[Attempt]:
        """Leaves out those whose episode or battle is not there."""
        ids = set(self.story.ids)
        return [
            each
            for each in self.story.attempts
            if each.episode in ids and (each.battle is None or each.battle in self.won)
        ]

    @property
    def open_battle(self) -> str | None:
        """The battle that is under way, or waits for its result."""
        return self.attempts[-1].battle if self.attempts and self._last_won is None else None

    @property
    def last_concluded(self) -> str | None:
        """The latest battle that has its result."""
        battles = (each.battle for each in reversed(self.attempts))
        return next((key for key in battles if key and self.won[key] is not None), None)

    @property
    def current(self) -> Episode | None:
        """The episode that is being played, or is next. None once the story is over."""
        if self._last is None:
            return next(iter(self.story.episodes), None)
        if self._last_won is None:
            return self._last
        return self.story.episode_after(self._last, won=self._last_won)

    @property
    def just_lost(self) -> Episode | None:
        return self._last if self._last_won is False else None

    def may_start(self, episode: str) -> bool:
        """A lost episode can be tried again, even if the story has a way on from it."""
        return any(each and each.id == episode for each in (self.current, self.just_lost))

    @cached_property
    def reached(self) -> list[str]:
        """In the order of play. Where there is a GM, it is they who open the next episode."""
        ids = [attempt.episode for attempt in self.attempts]
        if self.story.without_gm and self.current:
            ids.append(self.current.id)
        return list(dict.fromkeys(ids))

    def may_see(self, viewer: Viewer, episode: str) -> bool:
        return episode in (self.story.ids if viewer.is_gm else self.reached)

    def number_of(self, episode: str) -> int:
        """It counts the episodes reached, so that no gap gives a branch away."""
        return [*self.reached, episode].index(episode) + 1

    def outcomes_of(self, episode: str) -> dict[str, bool]:
        """Whether each of its concluded battles was won, oldest first."""
        battles = (each.battle for each in self.attempts if each.episode == episode)
        return {key: won for key in battles if key and (won := self.won[key]) is not None}

    def episode_of(self, battle: str) -> Episode | None:
        key = next((each.episode for each in self.attempts if each.battle == battle), None)
        return self.story.episode(key)

    @property
    def _last(self) -> Episode | None:
        return self.story.episode(self.attempts[-1].episode) if self.attempts else None

    @property
    def _last_won(self) -> bool | None:
        return self.won.get(self.attempts[-1].battle or "") if self.attempts else None
