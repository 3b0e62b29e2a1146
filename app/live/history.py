"""A battle's past steps: the newest in memory, and the rest read from disk as they are needed."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from app.store import battles
from app.store.database import Database
from app.table.commands import Redo, Undo
from app.table.state import GameState, LoggedStep, Step
from app.table.undo import ACTIONS, UNDOABLE, History, PastCommand

_PAGE = 200
_MOST_RECENT = 16


@dataclass(frozen=True, slots=True)
class StoredHistory(History):
    database: Database
    battle: str
    newest: int

    def newest_first(self) -> Iterator[PastCommand]:
        for before in range(self.newest + 1, 1, -_PAGE):
            yield from self.database.read(battles.past_commands, self.battle, before, _PAGE)

    def state_at(self, step: int) -> GameState:
        return self.database.read(battles.state_at, self.battle, step)


class RecentSteps:
    """Caches the end of the log, which every page needs for every push."""

    def __init__(self) -> None:
        self._steps: deque[LoggedStep] = deque(maxlen=_MOST_RECENT)
        self.last_action: PastCommand | None = None  # None: read it from the stored log
        self.last_sent: dict[str, PastCommand] | None = None  # by member; likewise

    def add(self, steps: Iterable[Step], time: datetime) -> None:
        for step in steps:
            if isinstance(step.command, Undo | Redo):
                self._steps.clear()  # Only the stored log says which of them are now undone.
                self.last_action = self.last_sent = None
            elif step.command and step.command.do in ACTIONS:
                sender = step.member if step.key else None
                self.last_action = PastCommand(step.after.step, step.command.do, None, sender)
                if sender and self.last_sent is not None:
                    self.last_sent[sender] = self.last_action
            undoable = step.command is not None and step.command.do in UNDOABLE
            logged = LoggedStep(
                step.after.step, time, step.events, undoable=undoable, automatic=step.member is None
            )
            self._steps.append(logged)

    def between(self, after: int, until: int) -> list[LoggedStep] | None:
        """None unless all of those steps are cached."""
        steps = [step for step in tuple(self._steps) if after < step.number <= until]
        return steps if len(steps) == until - after else None
