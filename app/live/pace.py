"""How often one member may do something."""

from collections import defaultdict, deque
from math import ceil

MINUTE = 60


class TooFast(Exception):
    def __init__(self, seconds: int) -> None:
        self.seconds = seconds  # until it is allowed again


class Pace:
    def __init__(self, most_a_minute: int | None) -> None:
        self._most = most_a_minute
        self._times: defaultdict[str, deque[float]] = defaultdict(deque)

    def count(self, member: str, now: float) -> None:
        """A refusal is not counted, so trying again never lengthens the wait."""
        if self._most is None:
            return
        times = self._times[member]
        while times and times[0] <= now - MINUTE:
            times.popleft()
        if len(times) >= self._most:
            raise TooFast(ceil(times[0] + MINUTE - now))
        times.append(now)
