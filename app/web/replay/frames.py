"""Renders one stop of a replay from the stored steps."""

from bisect import bisect_right
from dataclasses import dataclass, replace

from app.campaign.chat.messages import ChatMessage
from app.store import battles
from app.table.state import GameState
from app.table.viewer import Viewer, anonymous_spectator
from app.table.visibility.log import VisibleStep, visible_steps
from app.table.visibility.state import visible, visible_past
from app.views.chat import with_chat_lines
from app.views.effects import Beat, effects_of, opening_of
from app.views.objectives import Objectives, objectives_of
from app.views.replay import Timeline, slider_of
from app.views.scene import Scene, scene_of
from app.views.units import UnitViews, unit_views
from app.web.battle.log import with_removed_units
from app.web.site import Site

STOPS_IN_THE_LOG = 24
MESSAGES_IN_THE_LOG = 40


@dataclass(frozen=True, slots=True)
class ReplayRenderer:
    """Renders a replay for one viewer. Call its methods off the event loop."""

    site: Site
    battle: str
    now: GameState
    viewer: Viewer
    with_undone: bool = False

    def timeline(self) -> Timeline:
        return self.site.timelines.of(
            self.battle, self.now, self.viewer, with_undone=self.with_undone
        )

    def position_of(self, step: int) -> int:
        """The position of the last stop at or before that step, but never the final one."""
        stops = self.timeline().stops
        return max(1, min(bisect_right(stops, step, key=lambda stop: stop.step), len(stops) - 1))

    def context(self, position: int) -> dict[str, object]:
        """The template context of the page and of its frames."""
        site, viewer, timeline = self.site, self.viewer, self.timeline()
        slider = slider_of(timeline, position)
        then = site.database.read(
            battles.state_at, self.battle, timeline.stops[slider.position - 1].board
        )
        people = site.people(viewer.campaign)
        scene = scene_of(visible_past(then, self.now, viewer), people)
        steps = self._log(timeline, slider.position)
        # An undone line may name a unit that is off the board at this stop.
        named = UnitViews(unit_views(visible(self.now, viewer), people) | scene.units)
        named = with_removed_units(site, self.battle, viewer, named, steps)
        log_scene, was = replace(scene, units=named), self._before(timeline, slider.position, scene)
        return {
            "viewer": viewer,
            "battle_id": self.battle,
            "scene": scene,
            "log_scene": log_scene,
            "log_viewer": anonymous_spectator(
                viewer.campaign, viewer.language
            ),  # so it has no buttons
            "slider": slider,
            "entries": with_chat_lines(
                steps, self._chat(timeline, slider.position), viewer, people
            ),
            "effects": effects_of(steps[-1:], log_scene, was),
        }

    def page(self, position: int) -> dict[str, object]:
        return self.context(position) | {"opening": self._opening()}

    def frame(self, position: int) -> dict[str, object]:
        context, render = self.context(position), self.site.renderer.render
        return {
            "html": render("replay/frame.html", self.viewer.language, context),
            "ground": render("battle/board/ground.html", self.viewer.language, context),
            "effects": context["effects"],
        }

    def _opening(self) -> list[Beat]:
        timeline, read = self.timeline(), self.site.database.read
        then = read(battles.state_at, self.battle, timeline.stops[0].board)
        people = self.site.people(self.viewer.campaign)
        scene = scene_of(visible_past(then, self.now, self.viewer), people)
        return opening_of(self._log(timeline, 1), scene)

    def _before(self, timeline: Timeline, position: int, scene: Scene) -> Objectives | None:
        """How the objectives stood at the stop before this one."""
        if position == 1 or not scene.objectives.all:
            return None
        board = timeline.stops[position - 2].board
        then = self.site.database.read(battles.state_at, self.battle, board)
        return objectives_of(visible_past(then, self.now, self.viewer), scene.units)

    def _log(self, timeline: Timeline, position: int) -> list[VisibleStep]:
        stops = timeline.stops[max(0, position - STOPS_IN_THE_LOG) : position]
        undone = {stop.step: stop.undone for stop in stops}
        steps = self.site.database.read(battles.steps_by_number, self.battle, list(undone))
        marked = (replace(step, undone=undone[step.number]) for step in steps)
        return visible_steps(marked, self.now, self.viewer, timeline.presences)

    def _chat(self, timeline: Timeline, position: int) -> list[ChatMessage]:
        """What was said from the log's first stop until the stop after this one."""
        stops = timeline.stops
        since = stops[max(0, position - STOPS_IN_THE_LOG)].step
        until = stops[position].step if position < len(stops) else self.now.step + 1
        return self.site.database.read(
            battles.public_messages, self.battle, range(since, until), MESSAGES_IN_THE_LOG
        )
