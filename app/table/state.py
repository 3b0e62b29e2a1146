"""A battle and its table at one step, with the decisions that are open."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import sha256

from app.formats.mission import NO_MISSION, Mission
from app.rules.battle import Battle
from app.rules.reactions import Question, waiting
from app.rules.read_only import read_only
from app.rules.turns import acting_group
from app.table.commands import AnyCommand
from app.table.events import AnyEvent
from app.table.falls import Fall
from app.table.missions.conditions import Facts
from app.table.missions.progress import NO_PROGRESS, MissionProgress
from app.table.queueing import RefusedTurn
from app.table.table import Table
from app.table.waits import Wait


@dataclass(frozen=True, slots=True)
class Prompt:
    unit: str
    question: Question
    round: int
    opened: int  # the step that opened it. Steps only rise, so a token is never reused

    @property
    def token(self) -> str:
        return f"{self.opened}-{sha256(f'{self.question}:{self.unit}'.encode()).hexdigest()[:8]}"


def prompts_after(
    earlier: Iterable[Prompt], answered_by: str | None, battle: Battle, step: int
) -> tuple[Prompt, ...]:
    """A decision keeps its token while other units make theirs, even through an ally's attack."""
    by_decision = {(each.unit, each.question, each.round): each for each in earlier}
    attackers = battle.attack.attackers if battle.attack else ()
    turns = {unit: Question.TURN for unit in acting_group(battle) if unit not in attackers}
    prompts = []
    for unit, question in (waiting(battle) | turns).items():
        same = None if unit == answered_by else by_decision.get((unit, question, battle.round))
        prompts.append(same or Prompt(unit, question, battle.round, step))
    return tuple(prompts)


@read_only
class GameState:
    step: int
    battle: Battle
    table: Table
    prompts: tuple[Prompt, ...]
    falls: tuple[Fall, ...] = ()
    confirmed_captures: tuple[str, ...] | None = None  # from the result; never stored with a step
    mission: Mission = NO_MISSION
    progress: MissionProgress = NO_PROGRESS
    waits: tuple[Wait, ...] = ()  # from the schedule of a battle by post; never stored with a step

    @property
    def facts(self) -> Facts:
        """All that a mission's conditions read."""
        return Facts(self.battle, self.mission.zones, self.progress.fired)

    @property
    def captured(self) -> tuple[str, ...]:
        """The units that the rules gave to the winner, until the GM confirms a result."""
        if self.confirmed_captures is None:
            return self.battle.captured
        return tuple(unit for unit in self.confirmed_captures if unit in self.battle.units)

    @property
    def refused_turns(self) -> dict[str, RefusedTurn]:
        """Why each queued turn was not played, until its unit has been given a command."""
        refused = self.table.refused
        asked = (each for each in self.prompts if each.unit in refused)
        return {each.unit: why for each in asked if (why := refused[each.unit]).token == each.token}

    @property
    def open_prompts(self) -> list[Prompt]:
        """The prompts that can be answered now. Turns wait while an attack is open."""
        held = Question.TURN if self.battle.attack else None
        return [prompt for prompt in self.prompts if prompt.question is not held]


@dataclass(frozen=True, slots=True)
class Step:
    command: AnyCommand | None  # none for the start
    events: tuple[AnyEvent, ...]
    after: GameState
    member: str | None = None  # none for a step that the driver gave
    key: str | None = None


def with_event(event: AnyEvent, steps: list[Step]) -> list[Step]:
    """The steps, with an event before their own that says why they were taken."""
    return [replace(steps[0], events=(event, *steps[0].events)), *steps[1:]]


@dataclass(frozen=True, slots=True)
class LoggedStep:
    number: int
    time: datetime
    events: tuple[AnyEvent, ...]
    undone: bool = False
    undoable: bool = False  # of a kind that an undo takes back
    automatic: bool = False  # no member sent it


@dataclass(frozen=True, slots=True)
class Presence:
    """The units that are not hidden, from the step `since` onward."""

    since: int
    units: frozenset[str]
    pictures: frozenset[str]  # of their machines and pilots
