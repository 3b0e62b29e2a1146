"""What to announce, and a post's text. That is made from a spectator's view, so has no secret."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from app.formats.reports.story import one_line
from app.locales.language import Language, Message
from app.rules.reactions import Question
from app.table.decisions import decisions
from app.table.driver import is_decided
from app.table.state import GameState
from app.table.visibility.log import VisibleStep
from app.views.digest import digest_of
from app.views.names import cell_name
from app.views.scene import Awaited, Scene

MOST_EVENTS = 8
MOST_AWAITED = 10

_QUESTIONS = {
    Question.TURN: Message("%(who)s to act"),
    Question.REACTION: Message("%(who)s is attacked"),
    Question.COVER: Message("%(who)s may cover"),
}
_COMMANDS = {
    Question.REACTION: Message("Answer here: .counter .shield .evade"),
    Question.COVER: Message("Answer here: .cover .decline"),
}
_PAIR = Message("%(name)s: %(words)s")


@dataclass(frozen=True, slots=True)
class Notice:
    member: str | None  # none for the GM
    unit: str | None = None  # none if it is about the whole battle
    reminder: bool = False
    held: bool = False  # It cannot be acted on just now.


def notices_in(state: GameState) -> dict[str, Notice]:
    """Each has a key, so that it is announced once.

    They follow from the state alone, so a bot that reconnects gets only what is still true.
    """
    owners = state.table.owners
    if state.battle.over:
        return {f"over {member}": Notice(member) for member in (None, *owners.values())}
    if is_decided(state) and not state.battle.attack:
        return {"decided": Notice(None)}
    notices, open_now = {}, {prompt.unit for prompt in state.open_prompts}
    reminded = {wait.decision for wait in state.waits if wait.reminded}
    for key, prompt in decisions(state).items():
        held = state.table.paused or prompt.unit not in open_now
        notices[key] = Notice(owners.get(prompt.unit), prompt.unit, held=held)
        if key in reminded:
            notices[f"reminder {key}"] = Notice(owners.get(prompt.unit), prompt.unit, True, held)
    return notices


@dataclass(frozen=True, slots=True)
class Post:
    title: str
    scene: Scene
    steps: Sequence[VisibleStep]  # since the last post
    now: datetime
    running_out: Collection[str]  # the units whose reminder this is
    with_objectives: bool
    decided: bool  # A spectator's scene can seem so, when every objective is secret.
    link: str | None

    def text(self) -> str:
        """It opens with a bracket, so that no other bot takes a title for a command."""
        heading = Message("[%(title)s] Round %(round)s", title=self.title, round=self.scene.round)
        lines = [heading, *self._events(), *self._standing(), *self._objectives(), self.link]
        said = (line.say(self._language) if isinstance(line, Message) else line for line in lines)
        return "\n".join(one_line(line) for line in said if line)

    def commands(self) -> list[str]:
        """The lines that say how to answer in the group."""
        asked = {each.question for each in self.scene.awaited if not self.scene.paused}
        return [words.say(self._language) for kind, words in _COMMANDS.items() if kind in asked]

    @property
    def _language(self) -> Language:
        return self.scene.state.viewer.language

    def _events(self) -> Iterator[Message | str]:
        digest = digest_of(self.steps, self.scene.units, self._language, MOST_EVENTS)
        yield from (f"· {line.text(self._language)}" for line in digest.lines)
        if digest.left_out:
            yield Message("…and %(count)s more", count=digest.left_out)

    def _standing(self) -> Iterator[Message | str]:
        scene = self.scene
        if scene.ending:
            yield scene.ending.why or Message("The battle is over.")
        elif scene.paused:
            yield Message("The battle is paused.")
        elif self.decided and scene.last_side_standing and not scene.attack:
            yield Message("Waiting for the GM to finish the battle.")
        else:
            yield from (f"▶ {self._awaited(each)}" for each in scene.awaited[:MOST_AWAITED])
            if more := len(scene.awaited[MOST_AWAITED:]):
                yield Message("…and %(count)s more", count=more)

    def _awaited(self, awaited: Awaited) -> str:
        unit, language = awaited.unit, self._language
        who = " ".join([unit.name, *([cell_name(unit.at)] if unit.at else [])])
        line = _PAIR.fill(
            name=awaited.person.name, words=_QUESTIONS[awaited.question].fill(who=who)
        )
        due = next((wait.due for wait in self.scene.state.waits if wait.unit == unit.id), None)
        if due is None:
            return line.say(language)
        from babel.dates import format_timedelta  # An idle server does without Babel.

        left = format_timedelta(max(due - self.now, timedelta(0)), threshold=1.5, locale=language)
        if unit.id in self.running_out:
            return Message("%(line)s (only %(time)s left)", line=line, time=left).say(language)
        return Message("%(line)s (%(time)s left)", line=line, time=left).say(language)

    def _objectives(self) -> Iterator[Message]:
        if self.with_objectives and not self.scene.ending:
            for objective in self.scene.objectives.active:
                yield _PAIR.fill(name=objective.heading, words=objective.caption)
