"""The bot programs that are connected, one for each campaign at most."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from starlette.websockets import WebSocket, WebSocketDisconnect

from app.formats.groups.onebot import group_post
from app.live.subscribers import Subscribers
from app.store.codes import new_id


@dataclass(eq=False, slots=True)
class Bot:
    campaign: str
    socket: WebSocket
    refusing: bool = False  # It answered that its last post failed.
    dismissed: asyncio.Event = field(default_factory=asyncio.Event)

    async def post(
        self, group: int, mentions: Iterable[int], text: str, png: bytes | None = None
    ) -> None:
        """It does not wait for the bot's answer, and a post that fails is not sent again."""
        with suppress(WebSocketDisconnect, RuntimeError):
            await self.socket.send_text(group_post(group, mentions, text, png, new_id()))


class Bots:
    def __init__(self, subscribers: Subscribers) -> None:
        self._subscribers = subscribers
        self._connected: dict[str, Bot] = {}

    def of(self, campaign: str) -> Bot | None:
        bot = self._connected.get(campaign)
        return None if bot is None or bot.dismissed.is_set() else bot

    @contextmanager
    def connected(self, bot: Bot) -> Iterator[None]:
        """It replaces any earlier one, whose connection may have died unnoticed."""
        self.dismiss(bot.campaign)
        self._connected[bot.campaign] = bot
        self._subscribers.wake(bot.campaign)
        try:
            yield
        finally:
            if self._connected.get(bot.campaign) is bot:
                del self._connected[bot.campaign]
                self._subscribers.wake(bot.campaign)

    def dismiss(self, campaign: str) -> None:
        """Its own task closes its socket, so that nobody waits for a bot that does not read."""
        if bot := self._connected.get(campaign):
            bot.dismissed.set()
        self._subscribers.wake(campaign)
