"""Caches the timelines of recent replays, so that a frame need not read the whole battle."""

from threading import Lock

from cachetools import LRUCache

from app.store import battles
from app.store.database import Database
from app.table.events import Redone, Undone
from app.table.state import GameState
from app.table.viewer import Viewer, anonymous_spectator
from app.views.replay import Timeline, extended

_CACHE_SIZE = 64


def timeline_viewer(viewer: Viewer) -> Viewer:
    """All players share one timeline, so it must have no stop that only some may see."""
    return viewer if viewer.is_gm else anonymous_spectator(viewer.campaign, viewer.language)


class Timelines:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: LRUCache[tuple[str, bool, bool], Timeline] = LRUCache(_CACHE_SIZE)
        self._lock = Lock()

    def of(self, battle: str, now: GameState, viewer: Viewer, *, with_undone: bool) -> Timeline:
        """Call it off the event loop: the first time, it reads every step."""
        key = battle, viewer.is_gm, with_undone
        viewer = timeline_viewer(viewer)
        with self._lock:
            timeline = self._cache.get(key)
        if timeline is None or timeline.newest > now.step:
            timeline = Timeline(with_undone)
        if timeline.newest < now.step:
            timeline = self._caught_up(timeline, battle, now, viewer)
        self.keep(battle, viewer, timeline)
        return timeline

    def unread(self, battle: str, viewer: Viewer, *, with_undone: bool, until: int) -> int:
        """How many steps the cached timeline lacks."""
        with self._lock:
            timeline = self._cache.get((battle, viewer.is_gm, with_undone))
        return until - timeline.newest if timeline else until

    def keep(self, battle: str, viewer: Viewer, timeline: Timeline) -> None:
        with self._lock:
            self._cache[battle, viewer.is_gm, timeline.with_undone] = timeline

    def _caught_up(
        self, timeline: Timeline, battle: str, now: GameState, viewer: Viewer
    ) -> Timeline:
        steps = self._database.read(battles.logged, battle, timeline.newest, now.step)
        presences = self._database.read(battles.presences, battle, timeline.newest, now.step)
        # Only an undo, a redo, or a unit that comes back after an undo changes what the past shows.
        undone = any(isinstance(event, Undone | Redone) for step in steps for event in step.events)
        if timeline.newest and (undone or (presences and timeline.with_undone)):
            return self._caught_up(Timeline(timeline.with_undone), battle, now, viewer)
        return extended(timeline, steps, presences, now, viewer)
