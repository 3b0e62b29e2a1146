"""What a unit on autopilot is told to do, and the plan of commands that it makes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from app.formats.stances import Stance, Tactic
from app.rules.board import Cell
from app.rules.commands import UnitCommand

Plan = tuple[UnitCommand, ...]

ATTACK = Tactic(Stance.ATTACK)
FOLLOW_MISSION = Tactic(Stance.MISSION)  # for a unit that was given no stance

Tactics = Mapping[str, Tactic]  # of each unit that is on autopilot


def with_no_stance(units: Iterable[str]) -> dict[str, Tactic]:
    """For the start of a battle. A stance that the scenario gives one of them still holds."""
    return dict.fromkeys(units, FOLLOW_MISSION)


@dataclass(frozen=True, slots=True)
class Task:
    """What a unit's stance and its side's objectives ask of it. `table/tasks.py` works it out."""

    destination: frozenset[Cell] = frozenset()  # it goes there, and stays
    keep_clear: frozenset[Cell] = frozenset()  # it does not stop there
    hunted: frozenset[str] = frozenset()
    spared: frozenset[str] = frozenset()  # enemies that must not be destroyed
    protected: frozenset[str] = frozenset()  # those of another side that must not fall
    to_destroy: frozenset[str] = frozenset()  # enemies that it is not enough to disable
    vital: frozenset[str] = frozenset()  # its side's units whose loss could lose the battle
    escorted: frozenset[str] = frozenset()
    keeps_close: bool = False  # to those that it escorts, and does not seek the enemy out
    survives: bool = False  # its side has only to last
    guessed: frozenset[str] = frozenset()  # masked units, whose HP it does not know

    def is_careful(self, unit: str) -> bool:
        return self.survives or unit in self.vital


NO_TASK = Task()
