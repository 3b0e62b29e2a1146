"""A replay's stops, which are the steps that one member may watch, and its slider.

A page refers to a stop by its position, since a gap in step numbers would reveal a secret step.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil

from app.rules.events import RoundBegan
from app.table.state import GameState, LoggedStep, Presence
from app.table.steps import FIRST_STEP
from app.table.viewer import Viewer
from app.table.visibility.log import VisibleStep, may_see_board, presence_at, visible_steps

# These get no stop, since the attack's own line says how it was answered.
_NOTHING_TO_SEE = frozenset({"reacted", "covered", "declined", "played_by_gm"})
_MOST_MARKS = 20
_ROOM_FOR_A_NUMBER = 5  # per cent of the slider


@dataclass(frozen=True, slots=True)
class Stop:
    step: int
    board: int  # the step whose board it shows
    undone: bool


@dataclass(frozen=True, slots=True)
class RoundMark:
    round: int
    position: int


@dataclass(frozen=True, slots=True)
class Timeline:
    with_undone: bool
    newest: int = 0  # the last step that was looked at
    board: int = FIRST_STEP
    presences: tuple[Presence, ...] = ()
    stops: tuple[Stop, ...] = ()  # the first is at position 1
    rounds: tuple[RoundMark, ...] = ()
    pictures: frozenset[str] = frozenset()  # of the units on its boards


def extended(
    timeline: Timeline,
    steps: Iterable[LoggedStep],
    new_presences: Iterable[Presence],
    now: GameState,
    viewer: Viewer,
) -> Timeline:
    """Adds the stops for the steps that have been taken since the timeline was made."""
    presences = (*timeline.presences, *new_presences)
    with_undone, board = timeline.with_undone, timeline.board
    stops, rounds, pictures = list(timeline.stops), list(timeline.rounds), set(timeline.pictures)
    for step in visible_steps(steps, now, viewer, presences):
        allowed = may_see_board(presence_at(presences, step.number), now, viewer)
        if step.undone and not (with_undone and allowed):
            continue
        # A pause or a check outlives an undo, but the board that was stored with it does not.
        if allowed and (with_undone or step.undoable):
            board = step.number
        if step.number == FIRST_STEP or _shows_something(step, with_undone=with_undone):
            stops.append(Stop(step.number, board, step.undone))
            pictures |= presence_at(presences, board).pictures
            begun = (event.round for event in step.events if isinstance(event, RoundBegan))
            rounds += [RoundMark(each, len(stops)) for each in begun if not step.undone]
    return Timeline(
        with_undone=with_undone,
        newest=now.step,
        board=board,
        presences=presences,
        stops=tuple(stops),
        rounds=tuple(rounds),
        pictures=frozenset(pictures),
    )


def _shows_something(step: VisibleStep, *, with_undone: bool) -> bool:
    kinds = {event.kind for event in step.events}
    return bool(kinds - _NOTHING_TO_SEE) and (with_undone or kinds.isdisjoint(("undone", "redone")))


@dataclass(frozen=True, slots=True)
class Mark:
    percent: float
    round: int | None  # None if there is no room for the number


@dataclass(frozen=True, slots=True)
class Slider:
    position: int
    last: int
    round_before: int  # the position where the previous round starts
    round_after: int  # and the next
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
