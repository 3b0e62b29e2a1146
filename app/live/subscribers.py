"""Tracks the open sockets of each campaign, and wakes them when something changes."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum
from time import monotonic

from app.campaign.chat.messages import ChatMessage
from app.rules.board import Cell
from app.table.viewer import Viewer

_CROWD = 16  # sockets of one campaign, above which they take turns
_SLICE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.005, 0.015
_PRESENCE_SECONDS = 1.0  # for which a crowd's arrivals are gathered, to be drawn together


class CloseCode(IntEnum):
    """Why a socket is closed, as its close code."""

    NEW_ROLE = 4001
    SEAT_LOST = 4002
    UPGRADED = 4003
    UNREADABLE = 4004


@dataclass(frozen=True, slots=True)
class Ping:
    member: str
    at: Cell


class Turns:
    """Spaces out a crowd's frames. All at once, they would hold up other campaigns' commands."""

    def __init__(self) -> None:
        self.sockets = 0
        self._lock = asyncio.Lock()
        self._resumed_at = 0.0

    async def take(self) -> None:
        """Each pause is as long as the frames before it, so a crowd has half of the event loop."""
        if self.sockets > _CROWD:
            async with self._lock:
                if (spent := monotonic() - self._resumed_at) > _SLICE_SECONDS:
                    await asyncio.sleep(min(spent, _LONGEST_PAUSE_SECONDS))
                    self._resumed_at = monotonic()


@dataclass(eq=False, slots=True)
class Subscriber:
    """One open socket. It has flags and no queue, so a slow client skips to the newest state."""

    viewer: Viewer
    battle: str | None  # None on a campaign's pages, which follow all of its battles
    turns: Turns = field(default_factory=Turns)
    pings: deque[Ping] = field(default_factory=lambda: deque(maxlen=8))
    news: asyncio.Event = field(default_factory=asyncio.Event)
    close_code: CloseCode | None = None  # set when the socket is to be closed
    campaign_news: bool = True  # Something other than a battle's step has changed.
    presence_news: bool = False  # A member has come online, or gone.
    chat_news: bool = True  # The chat has changed. Without this, each step would query it.
    removed_messages: dict[str, ChatMessage] = field(default_factory=dict)  # not yet sent, by id

    async def wait(self) -> None:
        await self.news.wait()
        await self.turns.take()
        self.news.clear()

    def take_campaign_news(self) -> bool:
        news, self.campaign_news = self.campaign_news, False
        return news

    def take_presence_news(self) -> bool:
        news, self.presence_news = self.presence_news, False
        return news


class Subscribers:
    def __init__(self) -> None:
        self._subscribers: defaultdict[str, set[Subscriber]] = defaultdict(set)
        self._gathering_arrivals: set[str] = set()  # campaigns

    @contextmanager
    def listening(self, viewer: Viewer, battle: str | None) -> Iterator[Subscriber]:
        others = self._subscribers[viewer.campaign]
        turns = next((each.turns for each in others), None) or Turns()
        subscriber = Subscriber(viewer, battle, turns)
        self._announce_presence(viewer)
        others.add(subscriber)
        turns.sockets = len(others)
        try:
            yield subscriber
        finally:
            others.remove(subscriber)
            turns.sockets = len(others)
            self._announce_presence(viewer)

    def wake(self, campaign: str, battle: str | None = None) -> None:
        for subscriber in self._subscribers[campaign]:
            subscriber.campaign_news |= battle is None
            if battle is None or subscriber.battle in (None, battle):
                subscriber.news.set()

    def announce_message(self, campaign: str) -> None:
        for subscriber in self._subscribers[campaign]:
            subscriber.chat_news = True
            subscriber.news.set()

    def announce_removal(self, campaign: str, message: ChatMessage) -> None:
        for subscriber in self._subscribers[campaign]:
            subscriber.removed_messages[message.id] = message
        self.announce_message(campaign)

    def dismiss(self, campaign: str, member: str | None, why: CloseCode) -> None:
        """Closes a member's sockets, or everyone's. A socket keeps the role that it opened with."""
        for subscriber in self._subscribers[campaign]:
            if member in (None, subscriber.viewer.member):
                subscriber.close_code = why
        self.wake(campaign)

    def ping(self, campaign: str, battle: str, ping: Ping) -> None:
        for subscriber in self._at(campaign, battle):
            subscriber.pings.append(ping)
            subscriber.news.set()

    def online(self, campaign: str) -> set[str]:
        """Iterates over a copy, since a page may be rendered in a thread while somebody joins."""
        return {
            subscriber.viewer.member for subscriber in tuple(self._subscribers.get(campaign, ()))
        }

    def sockets_of(self, viewer: Viewer) -> int:
        subscribers = self._subscribers.get(viewer.campaign, ())
        return sum(subscriber.viewer.member == viewer.member for subscriber in subscribers)

    def anyone_is_at(self, campaign: str, battle: str) -> bool:
        return bool(self._at(campaign, battle))

    def member_is_at(self, campaign: str, battle: str, member: str) -> bool:
        return any(subscriber.viewer.member == member for subscriber in self._at(campaign, battle))

    def gm_is_at(self, campaign: str, battle: str) -> bool:
        return any(subscriber.viewer.is_gm for subscriber in self._at(campaign, battle))

    def _announce_presence(self, viewer: Viewer) -> None:
        """Only a member's first socket and their last change what others see."""
        campaign = viewer.campaign
        if self.sockets_of(viewer) or campaign in self._gathering_arrivals:
            return
        if len(self._subscribers[campaign]) > _CROWD:
            self._gathering_arrivals.add(campaign)
            asyncio.get_running_loop().call_later(_PRESENCE_SECONDS, self._tell_presence, campaign)
        else:
            self._tell_presence(campaign)

    def _tell_presence(self, campaign: str) -> None:
        self._gathering_arrivals.discard(campaign)
        for subscriber in self._subscribers[campaign]:
            subscriber.presence_news = True
            subscriber.news.set()

    def _at(self, campaign: str, battle: str) -> list[Subscriber]:
        return [
            subscriber for subscriber in self._subscribers[campaign] if subscriber.battle == battle
        ]
