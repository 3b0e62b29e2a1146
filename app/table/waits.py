"""A decision that a battle by post is waiting for, with its clock."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from app.rules.reactions import Question
from app.table.viewer import Viewer


@dataclass(frozen=True, slots=True)
class Wait:
    decision: str  # its key in `decisions`
    unit: str
    question: Question
    member: str | None  # none for the GM
    since: datetime
    seconds: int | None = None  # the table's deadline
    idle: float = 0  # the seconds for which its clock has stood still
    extra: float = 0  # the seconds that it was given after falling due unseen
    stopped_at: datetime | None = None
    reminded: bool = False

    @property
    def due(self) -> datetime | None:
        """None with no deadline, and while its clock is stopped."""
        if self.seconds is None or self.stopped_at:
            return None
        return self.since + timedelta(seconds=self.seconds + self.idle + self.extra)

    @property
    def remind_at(self) -> datetime | None:
        """When a quarter of its time is left, until that has been announced."""
        if self.due is None or self.seconds is None or self.reminded:
            return None
        return self.due - timedelta(seconds=self.seconds / 4)

    def stopped(self, now: datetime) -> "Wait":
        return self if self.stopped_at else replace(self, stopped_at=now)

    def resumed(self, now: datetime) -> "Wait":
        if self.stopped_at is None:
            return self
        idle = self.idle + (now - self.stopped_at).total_seconds()
        return replace(self, idle=idle, stopped_at=None)


def most_pressing(waits: Iterable[Wait], viewer: Viewer) -> Wait | None:
    """Of the decisions that this member can make now, the one that falls due first."""
    theirs = (viewer.member, None) if viewer.is_gm else (viewer.member,)
    running = (wait for wait in waits if wait.member in theirs and not wait.stopped_at)
    return min(running, key=lambda wait: wait.due or wait.since, default=None)
