"""The one timer of all battles by post. A battle is in memory only while it is being played."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta

from sqlalchemy.exc import DatabaseError

from app.live.battle import LiveBattle
from app.live.news import BattleNews
from app.live.registry import BattleRegistry
from app.store import schedules
from app.store.database import Database

_AT_ONCE = 16  # battles that take turns; any more that are due wait on disk
_LONGEST_SLEEP = 60.0  # seconds, since the time can jump and a campaign be restored or imported
_RETRY_AFTER = timedelta(minutes=5)

_log = logging.getLogger(__name__)


class Scheduler:
    def __init__(self, database: Database, registry: BattleRegistry) -> None:
        self._database = database
        self._registry = registry
        self._changed = asyncio.Event()
        self._stopping = False
        self._failed: dict[str, datetime] = {}  # when to try each of these battles again
        registry.news.listen(self._on_news)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self.allow_for_outage()
        task = asyncio.create_task(self._run())
        try:
            yield
        finally:
            self._stopping = True  # Not cancelled, since its last step must reach the disk.
            self._changed.set()
            await task

    async def allow_for_outage(self) -> None:
        now = self._registry.clock()
        try:
            await self._database.write(schedules.extend_overdue, now)
            await self._database.write(schedules.wake_unscheduled, now)
        except DatabaseError as error:  # A server with a full disk must still start.
            _log.error("Deadlines that passed meanwhile were not extended: %s", error.orig)

    async def play_due(self) -> float:
        """Plays all that is due, and returns the seconds until it should be called again.

        Battles take turns, one play each, so a long run of the autopilot holds no other up.
        """
        in_memory: list[LiveBattle | None] = []
        while True:
            now = self._registry.clock()
            self._failed = {battle: at for battle, at in self._failed.items() if at > now}
            soonest = self._database.read(schedules.soonest, _AT_ONCE, self._failed.keys())
            waits = {battle: (at - now).total_seconds() for battle, at in soonest if at}
            due = [battle for battle, seconds in waits.items() if seconds <= 0]
            if self._stopping or not due:
                in_memory.clear()
                return min([_LONGEST_SLEEP, *waits.values()])
            # Held until the next pass has opened its own, so a battle is read once for a whole run.
            in_memory = [await self._wake(battle) for battle in due]

    async def _wake(self, battle: str) -> LiveBattle | None:
        try:
            live = self._registry.open(battle)
            await live.wake()
        except Exception:  # One broken battle must not stop the others.
            _log.exception("Battle %s could not go on by itself, and will be tried again", battle)
            self._failed[battle] = self._registry.clock() + _RETRY_AFTER
            return None
        return live

    async def _run(self) -> None:
        while not self._stopping:
            self._changed.clear()
            try:
                seconds = await self.play_due()
            except DatabaseError as error:
                _log.error("The battles that are due could not be listed: %s", error.orig)
                seconds = _LONGEST_SLEEP
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._changed.wait()

    def _on_news(self, news: BattleNews) -> None:
        if news.after.table.by_post:
            self._changed.set()
