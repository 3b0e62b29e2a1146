"""What a unit on autopilot is told to do, and the plan of commands that it makes."""

from collections.abc import Iterable, Mapping

from app.formats.stances import Tactic
from app.rules.commands import UnitCommand

Plan = tuple[UnitCommand, ...]


ATTACK = Tactic()

Flown = Mapping[str, Tactic]  # the units that are on autopilot


def attacking(units: Iterable[str]) -> dict[str, Tactic]:
    return dict.fromkeys(units, ATTACK)
