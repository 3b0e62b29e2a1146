"""Decides when a battle is posted to its campaign's groups. Play never waits for it."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from app.live.news import BattleNews
from app.store import battles, groups, schedules
from app.store.groups import Channel
from app.web.groups.bots import Bots
from app.web.groups.posting import Posting
from app.web.site import Site

_MOST_DELAYS = 10  # Play that never pauses puts a post off only so many times.

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Pending:
    """A post that is due. It holds flags, not a queue, so a slow group gets the newest state."""

    changed: bool = True
    asked: bool = False  # Somebody in the group awaits a post, whether or not there is news.
    urgent: asyncio.Event = field(default_factory=asyncio.Event)
    task: asyncio.Task[None] | None = None


class Announcer:
    def __init__(self, site: Site) -> None:
        self.bots = Bots(site.subscribers)
        self._site = site
        self._pending: dict[tuple[str, Channel], _Pending] = {}
        site.registry.news.listen(self._on_news)

    async def stop(self) -> None:
        tasks = [each.task for each in self._pending.values() if each.task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def battles_in_play(self, campaign: str) -> list[str]:
        """The newest battle unless it is over, and then any others that are played by post."""
        database = self._site.database
        newest = [battle for (battle,) in database.rows(battles.underway_in(campaign))]
        return list(dict.fromkeys([*newest, *database.read(schedules.of_campaign, campaign)]))

    def catch_up(self, campaign: str) -> None:
        """For a bot that has just connected. A battle that it followed may have ended since."""
        read = self._site.database.read
        last = [row.id for row in read(battles.of_campaign, campaign)[:1]]
        followed = [battle for battle in last if read(groups.announced, battle, Channel.QQ)]
        for battle in (*self.battles_in_play(campaign), *followed):
            self._note(battle, Channel.QQ)

    def ask(self, battle: str) -> None:
        """Has the battle posted to the QQ group."""
        self._note(battle, Channel.QQ).asked = True

    def _on_news(self, news: BattleNews) -> None:
        listening = {
            Channel.QQ: self.bots.of(news.campaign),
            Channel.APPRISE: self._site.database.rows(groups.addresses_of(news.campaign)),
        }
        for channel in filter(listening.get, Channel):
            pending = self._note(news.battle, channel)
            if news.running_out:
                pending.urgent.set()

    def _note(self, battle: str, channel: Channel) -> _Pending:
        pending = self._pending.setdefault((battle, channel), _Pending())
        pending.changed = True
        pending.task = pending.task or asyncio.create_task(self._run(battle, channel, pending))
        return pending

    async def _run(self, battle: str, channel: Channel, pending: _Pending) -> None:
        try:
            while pending.changed:
                await self._until_quiet(pending)
                asked, pending.asked, pending.changed = pending.asked, False, False
                pending.urgent.clear()
                if self._site.registry.campaign_of(battle) is None:  # It has been erased.
                    return
                live = self._site.registry.open(battle)
                await Posting(self._site, self.bots, live, live.state, channel).send(asked)
        except Exception:  # Nobody awaits this task.
            _log.exception("The news of battle %s was not posted", battle)
        finally:
            del self._pending[battle, channel]

    async def _until_quiet(self, pending: _Pending) -> None:
        """Waits until the battle stops changing, so that a run of steps makes one post."""
        for _ in range(_MOST_DELAYS):
            pending.changed = False
            with suppress(TimeoutError):
                await asyncio.wait_for(pending.urgent.wait(), self._site.settings.post_delay)
            if pending.asked or not pending.changed:
                return


async def _announcer_of(connection: HTTPConnection) -> Announcer:
    announcer: Announcer = connection.app.state.announcer
    return announcer


TheAnnouncer = Annotated[Announcer, Depends(_announcer_of)]
