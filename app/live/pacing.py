"""The autopilot's beat: one thing at a time, slowly enough to follow."""

import logging
from collections.abc import Awaitable, Callable

from sqlalchemy.exc import DatabaseError

from app.live.countdown import Countdown
from app.rules.dice import Dice
from app.table.autopilot import autopilot_steps, awaiting_autopilot
from app.table.driver import due_steps
from app.table.moment import Moment, Step

_RETRY_SECONDS = 5

Write = Callable[[Callable[[], list[Step]]], Awaitable[Moment]]

_log = logging.getLogger(__name__)


class Pacer:
    """It works from the stored moment alone, so after a restart it simply starts again."""

    def __init__(self, seconds: float, dice: Dice) -> None:
        self._seconds = seconds
        self._dice = dice
        self._countdown = Countdown()
        self._awaiting: Moment | None = None

    def mind(self, moment: Moment, write: Write, *, watched: bool) -> None:
        """Call it after each step, and whenever somebody comes or goes."""
        self._awaiting = moment if watched and awaiting_autopilot(moment) else None
        if self._awaiting:
            self._play_after(self._seconds, moment, write)
        else:
            self._countdown.stop()

    def _play_after(self, seconds: float, moment: Moment, write: Write) -> None:
        def steps() -> list[Step]:
            # Somebody may have got to the write path first.
            played = list(autopilot_steps(moment, self._dice)) if self._awaiting is moment else []
            return [*played, *due_steps(played[-1].after, self._dice)] if played else []

        async def play() -> None:
            try:
                await write(steps)
            except DatabaseError as error:
                _log.error("The autopilot's step was not saved, so it tries again: %s", error.orig)
                self._countdown.stop()
                self._play_after(_RETRY_SECONDS, moment, write)

        self._countdown.run(moment.step, seconds, play)
