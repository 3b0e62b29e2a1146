"""Tells the rest of the server what has happened in any battle, once it is on disk."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

from app.table.state import GameState
from app.table.waits import Wait

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class BattleNews:
    """New steps, or reminders, or both. Its states hold every secret."""

    campaign: str
    battle: str
    before: GameState | None  # none when the battle has just started
    after: GameState
    running_out: tuple[Wait, ...] = ()  # the decisions with a quarter of their time left


Listener = Callable[[BattleNews], None]


class News:
    def __init__(self) -> None:
        self._listeners: list[Listener] = []

    def listen(self, listener: Listener) -> None:
        """A listener is called on the event loop, so it must return at once."""
        self._listeners.append(listener)

    def tell(self, news: BattleNews) -> None:
        if news.after.table.solo_member:  # It is nobody else's business.
            return
        for listener in self._listeners:
            try:
                listener(news)
            except Exception:  # The steps are stored, so their sender must not see a failure.
                _log.exception("A listener failed on the news of battle %s", news.battle)
