"""The log, as far as one member may see it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from datetime import datetime

from app.table.checks.events import Called
from app.table.events import AnyEvent, Undone
from app.table.masks import veiled_for
from app.table.moment import LoggedStep, Moment
from app.table.viewer import Viewer
from app.views.veiled_events import SeenEvent, veiled

# Every field of an event, at any depth, that holds the id of a unit.
UNIT_FIELDS = frozenset(
    {
        "unit",
        "units",
        "attacker",
        "target",
        "targets",
        "victim",
        "ship",
        "after",
        "order",
        "captured",
    }
)


@dataclass(frozen=True, slots=True)
class SeenStep:
    number: int
    time: datetime
    events: tuple[SeenEvent, ...]
    undone: bool
    undoable: bool


def log_for(steps: Iterable[LoggedStep], moment: Moment, viewer: Viewer) -> list[SeenStep]:
    """What names a hidden unit is left out, even if it was in the battle until an undo."""
    masked = veiled_for(moment, viewer)

    def seen(events: Iterable[AnyEvent]) -> Iterator[SeenEvent]:
        for event in events:
            named = set() if viewer.is_gm else set(units_named(event))
            unseen = isinstance(event, Undone) and event.unseen and not viewer.is_gm
            if named <= moment.battle.units.keys() and not unseen:
                told = event if viewer.is_gm else _without_secret_dc(event)
                yield veiled(told, masked) if named & masked else told

    return [
        SeenStep(step.number, step.time, tuple(seen(step.events)), step.undone, step.undoable)
        for step in steps
    ]


def _without_secret_dc(event: AnyEvent) -> AnyEvent:
    return replace(event, dc=None) if isinstance(event, Called) and event.secret else event


def units_named(value: object, field: str = "") -> Iterator[str]:
    if isinstance(value, str) and field in UNIT_FIELDS:
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from units_named(item, field)
    elif is_dataclass(value):
        for each in fields(value):
            yield from units_named(getattr(value, each.name), each.name)


def rewrites_the_past(steps: Iterable[SeenStep]) -> bool:
    """Whether lines that a page already shows must be drawn again."""
    return any(event.kind in ("undone", "masked") for step in steps for event in step.events)


def repainted(steps: Iterable[SeenStep]) -> bool:
    return any(event.kind in ("undone", "painted") for step in steps for event in step.events)
