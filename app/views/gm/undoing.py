"""What the GM's Undo would take back."""

from dataclasses import dataclass

from app.formats.commands import verbs
from app.table.moment import LoggedStep
from app.table.overrides.commands import Override
from app.views.log import units_named
from app.views.units import Cast, UnitView

_OVERRIDES = verbs(Override)


@dataclass(frozen=True, slots=True)
class Undoing:
    verb: str
    units: list[UnitView]  # who acted, or who was overruled


def undoing_of(verb: str, step: LoggedStep, cast: Cast) -> Undoing:
    own_events = tuple(event for event in step.events if event.kind == step.events[0].kind)
    named = list(dict.fromkeys(units_named(own_events)))
    return Undoing(verb, cast.of(named if verb in _OVERRIDES else named[:1]))
