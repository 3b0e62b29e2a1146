"""When a battle by post next needs the server: its deadlines, their reminders and its autopilot.

The time is passed in. A schedule is stored beside the steps, so an undo or a replay has none.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from app.rules.dice import Dice
from app.table.decisions import decisions, taken_by_autopilot
from app.table.driver import autopilot_steps, awaiting_autopilot, halting_step
from app.table.events import Redone, TimedOut, Undone
from app.table.state import GameState, Prompt, Step, with_event
from app.table.table import Halt
from app.table.waits import Wait

# With no command from a person for this long, the battle halts until there is one.
MOST_ROUNDS_UNATTENDED = 50
MOST_STEPS_UNATTENDED = 5000

_GRACE = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class Schedule:
    waits: tuple[Wait, ...]
    autopilot_due: datetime | None  # since when the autopilot has had something to play
    attended_round: int  # when a person last sent a command
    attended_step: int

    @property
    def wake_at(self) -> datetime | None:
        times = (self.autopilot_due, *(wait.remind_at or wait.due for wait in self.waits))
        return min(filter(None, times), default=None)

    @property
    def stands_still(self) -> bool:
        """Whether it is paused, halted or decided, and so nothing will happen by itself."""
        return not self.autopilot_due and all(wait.stopped_at for wait in self.waits)

    def to_remind(self, now: datetime) -> list[Wait]:
        return [wait for wait in self.waits if wait.remind_at and wait.remind_at <= now]

    def woken(self, now: datetime) -> "Schedule":
        """The schedule after a `wake` that sent its reminders and played nothing."""
        told = self.to_remind(now)
        waits = (replace(wait, reminded=True) if wait in told else wait for wait in self.waits)
        return replace(self, waits=tuple(waits), autopilot_due=None)

    def after_outage(self, now: datetime) -> "Schedule":
        return replace(self, waits=tuple(_with_grace(wait, now) for wait in self.waits))


def schedule_after(
    earlier: Schedule | None, state: GameState, steps: Sequence[Step], now: datetime
) -> Schedule | None:
    """`state` is the one after the steps. None unless the battle is under way by post."""
    if not state.table.by_post or state.battle.over:
        return None
    events = (event for step in steps for event in step.events)
    undone = any(isinstance(event, Undone | Redone) and not event.unseen for event in events)
    known = {wait.decision: wait for wait in earlier.waits} if earlier and not undone else {}
    waits = []
    for key, prompt in decisions(state).items():
        fresh = Wait(key, prompt.unit, prompt.question, state.table.owners.get(prompt.unit), now)
        wait = _with_deadline(known.get(key, fresh), state.table.deadline, now)
        waits.append(wait.resumed(now) if _clock_runs(state, prompt) else wait.stopped(now))
    attended = state.battle.round, state.step
    if earlier and not any(step.member for step in steps):
        attended = earlier.attended_round, earlier.attended_step
    return Schedule(tuple(waits), now if awaiting_autopilot(state) else None, *attended)


def scheduled_steps(state: GameState, schedule: Schedule, now: datetime, dice: Dice) -> list[Step]:
    """One play: the autopilot's own, or else a decision that is past its deadline."""
    late = next((wait for wait in schedule.waits if wait.due and wait.due <= now), None)
    if not (late or schedule.autopilot_due):
        return []
    if (
        state.battle.round - schedule.attended_round >= MOST_ROUNDS_UNATTENDED
        or state.step - schedule.attended_step >= MOST_STEPS_UNATTENDED
    ):
        return [halting_step(state, Halt.UNATTENDED, dice)]
    if schedule.autopilot_due and (steps := autopilot_steps(state, dice, paced=False)):
        return steps
    if late is None:
        return []
    steps = taken_by_autopilot(state, late.unit, dice)
    return with_event(TimedOut(late.unit, autopilot=True), steps)


def _clock_runs(state: GameState, prompt: Prompt) -> bool:
    """It stops whenever the decision cannot be made, or the GM has to look at it first."""
    table, joint = state.table, state.battle.joint
    halted = table.halt is Halt.UNATTENDED or prompt.unit in table.flown
    held = prompt not in state.open_prompts or (joint and joint.attackers[0] != prompt.unit)
    return not (table.paused or halted or held)


def _with_deadline(wait: Wait, seconds: int | None, now: datetime) -> Wait:
    """A new deadline counts from when the decision opened. If already past, it gets extra time."""
    if seconds == wait.seconds:
        return wait
    return _with_grace(replace(wait.resumed(now), seconds=seconds, extra=0, reminded=False), now)


def _with_grace(wait: Wait, now: datetime) -> Wait:
    if wait.due is None or wait.seconds is None or wait.due > now:
        return wait
    grace = min(_GRACE, timedelta(seconds=wait.seconds))
    return replace(wait, extra=wait.extra + (now + grace - wait.due).total_seconds())
