"""A battle in memory. Every change is authorized, played, committed, and only then pushed."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from random import SystemRandom
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy.exc import DatabaseError
from sqlmodel import Session

from app.live.clock import Clock
from app.live.history import RecentSteps, StoredHistory
from app.live.news import BattleNews, News
from app.live.owners import check_owner
from app.live.subscribers import Subscriber, Subscribers
from app.live.timers import Countdown, Pacer
from app.rules.dice import FairDice
from app.rules.refusals import Reason, require
from app.store import battles, results, schedules
from app.store.database import Database
from app.store.rows import BattleRow
from app.store.story.without_gm import spares_everyone
from app.table.commands import AnyCommand, Assign, HandOver, Undo
from app.table.driver import are_quick, timed_out_steps
from app.table.missions.commands import PlayOn
from app.table.queued_turns import queued_steps
from app.table.schedule import Schedule, schedule_after, scheduled_steps
from app.table.state import GameState, LoggedStep, Step
from app.table.submissions import StalePrompt, Submission, check_submission, submitted_steps
from app.table.undo import PastCommand, last_sent, redoable, steps_to_undo
from app.table.viewer import Viewer
from app.views.api.cache import ViewCache
from app.views.scene import SceneCache

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

DICE = FairDice(SystemRandom())

_LOOK_BACK = 600  # steps, so that a page of a long battle does not read all of it
_log = logging.getLogger(__name__)


class LiveBattle:
    def __init__(
        self,
        row: BattleRow,
        database: Database,
        subscribers: Subscribers,
        news: News,
        clock: Clock,
        pace: float,
    ) -> None:
        self.id = row.id
        self.campaign = row.campaign_id
        self.title = row.title
        self.labels = tuple(row.labels.items())
        self.state = database.read(battles.newest_state, row.id)
        self.countdown = Countdown()
        self.views = ViewCache()
        self.scenes = SceneCache()
        self._recent = RecentSteps()
        self._pacer = Pacer(pace, DICE)
        self._database = database
        self._subscribers = subscribers
        self._news = news
        self._clock = clock
        self._writing = asyncio.Lock()
        self._schedule: Schedule | None = None
        if self.state.table.by_post:
            self._keep(self.state, database.read(schedules.of_battle, row.id))
        self._read_result()

    async def submit(self, viewer: Viewer, submission: Submission) -> GameState:
        return await self._write(lambda: self._steps_for(viewer, submission), submission.commands)

    @property
    def unscheduled(self) -> bool:
        """Whether it is under way by post with no clocks running, as it is after an import."""
        return self.state.table.by_post and not (self.state.battle.over or self._schedule)

    async def wake(self) -> None:
        """Makes the next play that the schedule has due, and sends the reminders that are due."""

        def steps() -> list[Step]:
            if self._schedule is None:
                return []
            return scheduled_steps(self.state, self._schedule, self._clock(), DICE)

        await self._write(steps, waking=True)

    def has_submission(self, viewer: Viewer, key: str) -> bool:
        """Whether this member's submission with that key has been played already."""
        return bool(self._database.rows(battles.step_with_key(self.id, viewer.member, key)))

    def logged(self, after: int, until: int) -> list[LoggedStep]:
        recent = self._recent.between(after, until)
        if recent is None:
            return self._database.read(battles.logged, self.id, after, until)
        return recent

    def last_action(self) -> PastCommand | None:
        """The action that an undo would take back."""
        if self._recent.last_action:
            return self._recent.last_action
        undone = steps_to_undo(self._history().newest_first())
        return undone[-1] if undone else None

    def action_to_redo(self) -> PastCommand | None:
        """The first action that a redo would bring back."""
        undo = None if self._recent.last_action else redoable(self._history().newest_first())
        if undo is None or undo.to is None:
            return None
        return self._database.read(battles.past_commands, self.id, undo.to + 1, 1)[0]

    def last_sent_by(self, members: Iterable[str]) -> PastCommand | None:
        """The latest action by any of these members that has not been undone."""
        if self._recent.last_sent is None:
            self._recent.last_sent = last_sent(islice(self._history().newest_first(), _LOOK_BACK))
        theirs = filter(None, map(self._recent.last_sent.get, members))
        return max(theirs, key=lambda past: past.step, default=None)

    async def conclude(
        self,
        step: int,
        change: Callable[Concatenate[Session, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """Store a change to the result, if the battle is still finished at `step`.

        It holds the battle's lock, so that no undo can come between the check and the write.
        """

        async def write() -> Result:
            async with self._writing:
                if self.state.step != step or not self.state.battle.over:
                    raise StalePrompt
                result = await self._database.write(change, *args, **kwargs)
                self._read_result()
                self._subscribers.wake(self.campaign)
                return result

        return await asyncio.shield(write())

    def _read_result(self) -> None:
        if self.state.battle.over:
            read = self._database.read
            captures = read(results.confirmed_captures, self.campaign, self.id)
            # Pages are told of the ending before the referee has confirmed its result.
            if captures is None and read(spares_everyone, self.campaign, self.id, self.state):
                captures = ()
            self.state = replace(self.state, confirmed_captures=captures)

    @contextmanager
    def listening(self, viewer: Viewer) -> Iterator[Subscriber]:
        try:
            with self._subscribers.listening(viewer, self.id) as subscriber:
                self._update_timers()
                yield subscriber
        finally:
            self._update_timers()

    def _steps_for(self, viewer: Viewer, submission: Submission) -> list[Step]:
        if self.has_submission(viewer, submission.key):
            return []
        check_submission(self.state, viewer, submission)
        for command in submission.commands:
            if isinstance(command, Assign | HandOver) and command.owner is not None:
                check_owner(self._database, self.campaign, command.owner, ["owner"])
            if isinstance(command, Undo | PlayOn):
                closed = self._database.read(battles.is_concluded, self.id)
                require(not closed, Reason.RESULT_CONFIRMED)
        return submitted_steps(self.state, viewer, submission, DICE, self._history())

    def _history(self) -> StoredHistory:
        return StoredHistory(self._database, self.id, self.state.step)

    async def _write(
        self,
        make_steps: Callable[[], list[Step]],
        commands: Sequence[AnyCommand] = (),
        *,
        waking: bool = False,
    ) -> GameState:
        def with_queued_turns() -> list[Step]:
            steps = make_steps()
            return steps and [*steps, *queued_steps(steps[-1].after, DICE)]

        async def write() -> GameState:
            async with self._writing:
                quick = commands and are_quick(self.state, commands)
                steps = make_steps() if quick else await asyncio.to_thread(with_queued_turns)
                if steps:
                    await self._store(steps)
                elif waking:
                    await self._store_schedule()
                return self.state

        # A cancelled caller must not leave the disk a step ahead of memory.
        return await asyncio.shield(write())

    async def _store(self, steps: list[Step]) -> None:
        before, after, now = self.state, steps[-1].after, self._clock()
        schedule = schedule_after(self._schedule, after, steps, now)
        change = battles.appending(self.id, before, steps, now)
        if schedule or self._schedule:
            change.append(schedules.storing(self.campaign, self.id, schedule))
        await self._database.commit(change)
        self._keep(after, schedule)
        self._read_result()
        self._recent.add(steps, now)
        self._update_timers()
        changed = battles.summary_of(before.battle) != battles.summary_of(after.battle)
        self._subscribers.wake(self.campaign, None if changed else self.id)
        self._news.tell(BattleNews(self.campaign, self.id, before, self.state))

    async def _store_schedule(self) -> None:
        """For a `wake` that plays no step. Reminders are stored before sending, so none repeats."""
        before, now = self.state, self._clock()
        schedule = schedule_after(self._schedule, before, (), now)
        running_out = tuple(schedule.to_remind(now)) if schedule else ()
        if schedule and self._schedule:
            schedule = schedule.woken(now)
        await self._database.commit([schedules.storing(self.campaign, self.id, schedule)])
        self._keep(before, schedule)
        self._subscribers.wake(self.campaign, self.id)
        self._news.tell(BattleNews(self.campaign, self.id, before, self.state, running_out))

    def _keep(self, state: GameState, schedule: Schedule | None) -> None:
        waits = schedule.waits if schedule else ()
        self.state = state if waits == state.waits else replace(state, waits=waits)
        self._schedule = schedule

    def _update_timers(self) -> None:
        paced = not self.state.table.by_post  # By post, the scheduler does the work of both.
        watched = paced and self._subscribers.anyone_is_at(self.campaign, self.id)
        self._pacer.update(self.state, self._write, watched=watched)
        limit, attack = self.state.table.time_limit, self._attack_declared_at()
        watched = paced and self._subscribers.gm_is_at(self.campaign, self.id)
        if not (limit and attack and watched) or self.state.table.paused:
            self.countdown.stop()
            return

        def overdue() -> list[Step]:
            still_open = self._attack_declared_at() == attack and not self.state.table.paused
            return list(timed_out_steps(self.state, DICE)) if still_open else []

        async def time_out() -> None:
            try:
                await self._write(overdue)
            except DatabaseError as error:
                _log.error("A time-out was not saved, so its clock starts again: %s", error.orig)
                self.countdown.stop()
                self._update_timers()

        self.countdown.run(attack, limit, time_out)

    def _attack_declared_at(self) -> int | None:
        return self.state.open_prompts[0].opened if self.state.battle.attack else None
