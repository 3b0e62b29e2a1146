"""What the GM's Undo would take back."""

from dataclasses import dataclass

from app.formats.commands import verbs
from app.table.moment import LoggedStep
from app.table.overrides.commands import Override
from app.table.undo import PastCommand
from app.views.log import units_named
from app.views.units import Cast, UnitView

_OVERRIDES = verbs(Override)


@dataclass(frozen=True, slots=True)
class Undoing:
    step: int
    verb: str
    units: list[UnitView]  # who acted, or who was overruled
    sender: str | None  # a member


def undoing_of(action: PastCommand, step: LoggedStep, cast: Cast) -> Undoing:
    assert action.verb
    own_events = tuple(event for event in step.events if event.kind == step.events[0].kind)
    named = list(dict.fromkeys(units_named(own_events)))
    units = cast.of(named if action.verb in _OVERRIDES else named[:1])
    return Undoing(action.step, action.verb, units, action.sender)
