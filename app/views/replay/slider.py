"""A replay's slider: where it stands, and where the rounds begin."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from math import ceil

from app.views.replay.timeline import Timeline

_MOST_MARKS = 20
_ROOM_FOR_A_NUMBER = 5  # per cent of the slider


@dataclass(frozen=True, slots=True)
class Mark:
    percent: float
    round: int | None  # none where there is no room to write it


@dataclass(frozen=True, slots=True)
class Slider:
    position: int
    last: int
    round_before: int  # a position, as is the next
    round_after: int
    marks: list[Mark]


def slider_of(timeline: Timeline, wanted: int) -> Slider:
    last, rounds = len(timeline.stops), timeline.rounds
    position = max(1, min(wanted, last))
    before = bisect_left(rounds, position, key=lambda mark: mark.position)
    after = bisect_right(rounds, position, key=lambda mark: mark.position)
    return Slider(
        position=position,
        last=last,
        round_before=rounds[before - 1].position if before else 1,
        round_after=rounds[after].position if after < len(rounds) else last,
        marks=_marks(timeline),
    )


def _marks(timeline: Timeline) -> list[Mark]:
    marks, free_from = [], 0.0
    for mark in timeline.rounds[:: ceil(len(timeline.rounds) / _MOST_MARKS) or 1]:
        percent = round(100 * (mark.position - 1) / max(1, len(timeline.stops) - 1), 2)
        marks.append(Mark(percent, mark.round if percent >= free_from else None))
        if percent >= free_from:
            free_from = percent + _ROOM_FOR_A_NUMBER
    return marks
