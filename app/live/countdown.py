"""A timer that keeps running for as long as it is asked to time the same thing."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Hashable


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
