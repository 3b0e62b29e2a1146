"""Builds the frames that are pushed to a battle's page."""

from functools import partial

from app.live.subscribers import Subscriber
from app.rules.reactions import Question
from app.store import battles
from app.views.changes import Changes, changes_since, log_needs_redraw, terrain_needs_redraw
from app.views.console.console import IDLE, fresh_plan
from app.views.effects import effects_of
from app.views.gm import dashboard_layout
from app.views.people import People
from app.views.scene import Scene, idle_viewer
from app.web.access.identity import BattleAccess
from app.web.battle.console import CONSOLE_TEMPLATE, console_context
from app.web.battle.log import LOG_PAGE, log_page, logged, undo_previews
from app.web.outgoing.sockets import Frame
from app.web.shared.battle_cards import battle_underway
from app.web.shared.jobs import battle_scene, render_battle
from app.web.shared.regions import Regions
from app.web.site import Site

MOST_STEPS_TO_ANIMATE = 12


class NextBattleNotice:
    """Tells a battle's page that another battle is under way.

    `known` was under way when the page was opened, so it is offered only once this battle ends.
    """

    def __init__(self, site: Site, place: BattleAccess, known: str | None = None) -> None:
        self._site = site
        self._place = place
        self._known = known
        self._regions = Regions(site.renderer, place.viewer)

    def news(self) -> str:
        """The notice's HTML if it has changed, or else an empty string."""
        viewer, live = self._place.viewer, self._place.live
        not_offered = live.id, None if live.state.battle.over else self._known
        rows = self._site.database.rows(battles.underway_in(viewer.campaign))
        offered = any(battle not in not_offered for (battle,) in rows)
        newest = battle_underway(self._site, viewer) if offered else None
        return self._regions.changed(["campaign/new-battle.html"], {"next": newest})


class BattleFeed:
    def __init__(
        self,
        site: Site,
        place: BattleAccess,
        subscriber: Subscriber,
        after: int,
        known: str | None = None,
    ) -> None:
        self._site = site
        self._place = place
        self._subscriber = subscriber
        self._cursor = after
        self._people = People()
        self._sent: Scene | None = None
        self._layout: object = None
        self._notice = NextBattleNotice(site, place, known)

    async def next_frame(self) -> Frame | None:
        viewer, live = self._place.viewer, self._place.live
        notice = ""
        # A step alone changes neither the members nor which battle is under way.
        if self._subscriber.take_campaign_news():
            self._people, notice = self._site.people(live.campaign), self._notice.news()
        if self._subscriber.take_presence_news():
            self._people = self._site.people(live.campaign)
        scene = await battle_scene(self._site, live, viewer, self._people)
        changes = changes_since(self._sent, scene)
        # After a long sleep, or a restored backup, the page's log is replaced and not added to.
        out_of_sync = not 0 <= scene.step - self._cursor <= LOG_PAGE
        steps = [] if out_of_sync else logged(self._place, self._cursor, scene.step)
        pings = self._take_pings(scene)
        changed = bool(steps or out_of_sync or changes)
        if not (changed or pings or notice):
            return None
        # A result may change the captures that the log's last line names.
        amended = bool(self._sent and self._sent.ending and self._sent.ending != scene.ending)
        objectives_before = self._sent.objectives if self._sent else None
        self._sent, self._cursor = scene, scene.step
        shared = scene.state.shared_viewer
        context = {
            "viewer": viewer,
            "battle_id": live.id,
            "scene": scene,
            "shared_viewer": shared,
            "shared_scene": live.scenes.of(live.state, shared, scene.people),
            "changes": changes,
            "steps": steps,
            "repainted": out_of_sync or terrain_needs_redraw(steps),
        }
        context |= undo_previews(self._site, self._place, scene)
        rewritten = amended or log_needs_redraw(steps, scene.state.table.masked)
        context["whole_log"] = out_of_sync or rewritten
        if context["whole_log"]:
            context |= log_page(self._site, self._place, scene.step)
        standing = [step for step in steps if not step.undone]
        recent = standing if len(steps) <= MOST_STEPS_TO_ANIMATE else []
        render = partial(self._site.renderer.render, "battle/frame.html", viewer.language, context)
        return {
            "step": scene.step,
            "changed": changed,
            "rows": self._rows(scene, changes) if changed and viewer.is_gm else None,
            "html": await render_battle(self._site, scene, render) + notice,
            "effects": effects_of(recent, scene, objectives_before),
            "urgent": _must_answer(scene),
            "pings": pings,
            "prompts": _own_prompts(scene),
            # Last, since the battle may go on while this waits for odds.
            "console": await self._console(scene) if changed else None,
        }

    def _take_pings(self, scene: Scene) -> list[dict[str, object]]:
        pings = list(self._subscriber.pings)
        self._subscriber.pings.clear()
        return [{"at": ping.at, "name": scene.people[ping.member].name} for ping in pings]

    async def _console(self, scene: Scene) -> str | None:
        """The console with nothing chosen yet, which saves the page a request."""
        plan = fresh_plan(scene.state)
        if plan.unit is None:
            return await self._idle_console(scene)
        context = await console_context(self._place, scene, plan)
        language = self._place.viewer.language
        render = partial(self._site.renderer.render, CONSOLE_TEMPLATE, language, context)
        return await render_battle(self._site, scene, render)

    async def _idle_console(self, scene: Scene) -> str | None:
        live = self._place.live
        viewer = idle_viewer(scene.state)
        table = scene.state.table
        if viewer is None or table.by_post or table.queued:  # Those show a member's own plans.
            return None
        seconds_left = live.countdown.seconds_left
        context = {
            "battle_id": live.id,
            "viewer": viewer,
            "scene": live.scenes.of(live.state, viewer, scene.people),
            "seconds_left": seconds_left and round(seconds_left, 1),
            "console": IDLE,
        }
        render = partial(self._site.renderer.shared, CONSOLE_TEMPLATE, viewer.language, context)
        return await render_battle(self._site, scene, render)

    def _rows(self, scene: Scene, changes: Changes) -> str | None:
        """The changed rows of the GM's list, or None if the whole list must be fetched again."""
        viewer, live = self._place.viewer, self._place.live
        was, self._layout = self._layout, dashboard_layout(scene)
        if changes.line_up or was != self._layout:
            return None
        context = {"battle_id": live.id, "scene": scene, "units": changes.units}
        return self._site.renderer.render("battle/gm/changed-rows.html", viewer.language, context)


def _own_prompts(scene: Scene) -> list[str]:
    """Their tokens, by which a page knows whether its plan is still wanted."""
    table, viewer = scene.state.table, scene.state.viewer
    own = (each for each in scene.state.prompts if table.belongs_to(viewer, each.unit))
    return [each.token for each in own if not table.autopilot_plays(each.unit)]


def _must_answer(scene: Scene) -> bool:
    """Whether an attack waits for this member, whose page then plays no battle scene first."""
    return any(each.unit.mine and each.question is not Question.TURN for each in scene.awaited)
