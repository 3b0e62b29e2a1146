"""Reads a battle, its chat and its result, and puts them together as a `Story`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from jinja2 import Environment, FileSystemLoader

from app.campaign.pilots.pilot import Fate
from app.campaign.results.result import players_side, propose_result
from app.formats.reports.marks import Row, read_rows
from app.formats.reports.story import Chapter, Grid, Story, one_line
from app.locales.language import Language, Message
from app.resources import TEMPLATES
from app.store import battles, chat, pilots
from app.store.database import Database
from app.store.repositories import RESULTS
from app.table.state import GameState, LoggedStep
from app.table.viewer import Viewer
from app.table.visibility.log import VisibleStep, visible_steps
from app.table.visibility.state import visible_past
from app.views.chat import with_chat_lines
from app.views.objectives import opening_objectives
from app.views.reports.narrative import Narrator
from app.views.reports.tally import tallies
from app.views.scene import Scene
from app.web.pilots.views import pilot_cards
from app.web.rendering import Renderer
from app.web.results.views import report_of
from app.workers import counted, expect


@lru_cache(maxsize=len(Language))
def text_environment(html: Environment) -> Environment:
    """The same templates, but `parts/formatting.html` writes a report's marks in place of HTML.

    Cached, since a new environment compiles its templates again.
    """
    folders = [TEMPLATES / "reports" / "text", TEMPLATES]
    return html.overlay(loader=FileSystemLoader(folders))


@dataclass(frozen=True, slots=True)
class Reporter:
    """Builds one reader's report. It reads the whole battle, so call it in a worker."""

    database: Database
    renderer: Renderer
    battle: str
    title: str
    now: GameState
    reader: Viewer
    scene: Scene

    def story(self, *, asides: bool, arithmetic: bool) -> Story:
        read, language = self.database.read, self.reader.language
        log = read(battles.logged, self.battle, 0, self.now.step)
        presences = read(battles.presences, self.battle, 0, self.now.step)
        standing = (step for step in log if not step.undone)
        steps = visible_steps(standing, self.now, self.reader, presences)
        said = read(chat.of_battle, self.reader, self.battle)
        messages = [message for message in said if asides or not message.out_of_character]

        narrator = Narrator(self._render_text, self.scene.units, arithmetic, language)
        entries = with_chat_lines(steps, messages, self.reader, self.scene.people)
        expect(len(entries))
        narrative = narrator.narrative(counted(entries))
        result, began = self._result(narrator, log, steps), log[0].time
        first = read(battles.state_at, self.battle, log[0].number)
        start = visible_past(first, self.now, self.reader)
        objectives = opening_objectives(start, self.scene.units)
        opening = narrator.paragraphs(
            "reports/text/opening.html", began, first=presences[0].units, objectives=objectives
        )
        opening_blocks = (*opening, *narrative.before_first_round)
        result = replace(result, blocks=(*narrative.after_finish, *result.blocks))
        return Story(
            narrator=Message("Sortie").say(language),
            colon=Message("%(name)s: %(words)s", name="", words="").say(language),
            opening=Chapter(began, one_line(self.title), opening_blocks),
            chapters=(*narrative.rounds, result),
        )

    def render(self, template: str, context: Mapping[str, object]) -> str:
        shared = {"viewer": self.reader, "battle_id": self.battle, "scene": self.scene}
        return self.renderer.render(template, self.reader.language, {**shared, **context})

    def _render_text(self, template: str, context: Mapping[str, object]) -> list[Row]:
        environment = text_environment(self.renderer.environment(self.reader.language))
        return read_rows(environment.get_template(template).render(context, scene=self.scene))

    def _result(
        self, narrator: Narrator, log: list[LoggedStep], steps: list[VisibleStep]
    ) -> Chapter:
        confirmed = self.database.read(RESULTS.find, self.reader.campaign, self.battle)
        if confirmed:
            result = confirmed.value
        else:
            suggested = propose_result(self.now.battle, self.now.falls, players_side(self.now))
            # Only the GM decides a pilot's fate, so a proposed one is not reported.
            units = tuple(replace(each, fate=Fate.FIT) for each in suggested.units)
            result = replace(suggested, units=units)
        roster = self.database.read(pilots.roster, self.reader.campaign)
        cards = pilot_cards(roster, self.reader, self.scene.people)
        report = report_of(result, self.scene.units, cards)
        time = max((step.time for step in steps if step.events), default=log[0].time)
        summary = narrator.paragraphs(
            "reports/text/result.html", time, report=report, confirmed=bool(confirmed)
        )
        tables, performances = [], tallies(steps)
        for side in self.scene.sides:
            if entries := [entry for entry in report.units if entry.unit.side == side]:
                context = {"side": side, "entries": entries, "tallies": performances}
                head, *rows = self._render_text("reports/text/table.html", context)
                tables.append(Grid(time, head, tuple(rows)))
        heading = Message("The result") if self.scene.ending else Message("So far")
        return Chapter(time, heading.say(self.reader.language), (*summary, *tables))
