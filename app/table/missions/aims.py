"""A side's aims in a mission: the simple conditions that it wants to be true, or false."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from app.formats.conditions import AllOf, AnyOf, Fired, Not, RoundReached, UnitTest
from app.formats.mission import Mission, Objective


class Aim(NamedTuple):
    condition: UnitTest | RoundReached
    wanted: bool  # whether the side wants it to hold
    objective: Objective


def aims_of(side: str, mission: Mission, fired: Container[str]) -> Iterator[Aim]:
    """In the mission's order. A `fired` condition is replaced by that trigger's own."""
    waiting = {t.name: t.when for t in mission.triggers if not (t.off or t.name in fired)}
    for objective in mission.active_objectives:
        parts = [(objective.when, objective.winner == side)]
        while parts:
            condition, wanted = parts.pop()
            match condition:
                case AllOf(all=inner) | AnyOf(any=inner):
                    parts += ((each, wanted) for each in reversed(inner))
                case Not():
                    parts.append((condition.not_, not wanted))
                case Fired():
                    if condition.fired in waiting:  # Each counts once, as triggers can form a loop.
                        parts.append((waiting.pop(condition.fired), wanted))
                case _:
                    yield Aim(condition, wanted, objective)
