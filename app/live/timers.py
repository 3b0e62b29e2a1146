"""A battle's clock and timers: the time limit for answers, and the pace of the autopilot."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from datetime import UTC, datetime

from sqlalchemy.exc import DatabaseError

from app.rules.dice import Dice
from app.table.driver import autopilot_steps, awaiting_autopilot
from app.table.state import GameState, Step

_RETRY_SECONDS = 5

Clock = Callable[[], datetime]  # A test passes in its own.
Write = Callable[[Callable[[], list[Step]]], Awaitable[GameState]]

_log = logging.getLogger(__name__)


def system_clock() -> datetime:
    return datetime.now(UTC)


class Countdown:
    def __init__(self) -> None:
        self._subject: Hashable = None
        self._ends_at = 0.0
        self._task: asyncio.Task[None] | None = None

    @property
    def seconds_left(self) -> float | None:
        return max(0.0, self._ends_at - time.monotonic()) if self._task else None

    def run(
        self, subject: Hashable, seconds: float, then: Callable[[], Coroutine[None, None, None]]
    ) -> None:
        if self._task and self._subject == (subject, seconds):
            return
        self.stop()

        async def wait() -> None:
            await asyncio.sleep(seconds)
            await then()

        self._subject, self._ends_at = (subject, seconds), time.monotonic() + seconds
        self._task = asyncio.create_task(wait())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None


class Pacer:
    """Plays the autopilot at intervals, from the stored state alone: a restart loses nothing."""

    def __init__(self, seconds: float, dice: Dice) -> None:
        self._seconds = seconds
        self._dice = dice
        self._countdown = Countdown()
        self._awaiting: GameState | None = None

    def update(self, state: GameState, write: Write, *, watched: bool) -> None:
        """Starts or stops the timer. Call it after each step, and when a viewer comes or goes."""
        self._awaiting = state if watched and awaiting_autopilot(state) else None
        if self._awaiting:
            self._play_after(self._seconds, state, write)
        else:
            self._countdown.stop()

    def _play_after(self, seconds: float, state: GameState, write: Write) -> None:
        def steps() -> list[Step]:
            # Another command may have been written while this one waited for the lock.
            return autopilot_steps(state, self._dice) if self._awaiting is state else []

        async def play() -> None:
            try:
                await write(steps)
            except DatabaseError as error:
                _log.error("The autopilot's step was not saved, so it tries again: %s", error.orig)
                self._countdown.stop()
                self._play_after(_RETRY_SECONDS, state, write)

        self._countdown.run(state.step, seconds, play)
