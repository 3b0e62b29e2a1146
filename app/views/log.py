"""The log, as far as one member may see it."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass, replace

from app.rules.battle import Battle
from app.table.events import AnyEvent, Undone
from app.table.moment import LoggedStep
from app.table.viewer import Viewer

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


def log_for(steps: Iterable[LoggedStep], battle: Battle, viewer: Viewer) -> list[LoggedStep]:
    """What names a hidden unit is left out, even if it was in the battle until an undo."""
    if viewer.is_gm:
        return list(steps)

    def seen(event: AnyEvent) -> bool:
        if isinstance(event, Undone):
            return not event.unseen
        return all(unit in battle.units for unit in units_named(event))

    return [replace(step, events=tuple(filter(seen, step.events))) for step in steps]


def units_named(value: object, field: str = "") -> Iterator[str]:
    if isinstance(value, str) and field in UNIT_FIELDS:
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from units_named(item, field)
    elif is_dataclass(value):
        for each in fields(value):
            yield from units_named(getattr(value, each.name), each.name)


def rewrites_the_past(steps: Iterable[LoggedStep]) -> bool:
    """Whether lines that a page already shows must be drawn again."""
    return any(event.kind in ("undone", "masked") for step in steps for event in step.events)


def repainted(steps: Iterable[LoggedStep]) -> bool:
    return any(event.kind in ("undone", "painted") for step in steps for event in step.events)
