"""Works out which parts of a page have changed, so that a push redraws only those."""

from collections.abc import Collection, Iterable

from msgspec import Struct
from msgspec.structs import astuple, replace

from app.table.events import Assigned
from app.table.visibility.log import VisibleStep
from app.views.scene import Scene
from app.views.units import UnitView

# These strike out earlier lines, change what those may show, or rename the units in them.
_REWRITING = frozenset({"undone", "redone", "masked", "arrived", "refitted", "discarded"})
_REPAINTING = frozenset({"undone", "redone", "painted", "zone_modifier", "influence_ended"})


class Changes(Struct, frozen=True):
    line_up: bool  # who is on the board, or their order; if so, everything is redrawn
    units: list[UnitView]
    attack: bool
    round: bool
    people: bool
    state: bool  # paused, under way or over
    calls: bool
    objectives: bool
    zones: bool
    entries: tuple[str, ...] = ()  # those of `units` that look different in the turn order

    def __bool__(self) -> bool:
        return any(astuple(self))


def changes_since(was: Scene | None, now: Scene) -> Changes:
    state = was is None or _progress(was) != _progress(now)
    calls = was is None or was.calls != now.calls
    objectives = was is None or was.objectives != now.objectives
    zones = was is None or was.state.zones != now.state.zones
    everything = Changes(
        line_up=True,
        units=[],
        attack=True,
        round=True,
        people=True,
        state=state,
        calls=calls,
        objectives=objectives,
        zones=zones,
    )
    if was is None or (was.order, list(was.units)) != (now.order, list(now.units)):
        return everything
    pairs = zip(was.units.values(), now.units.values(), strict=True)
    changed = [(old, new) for old, new in pairs if old is not new and old != new]
    if any((old.at is None) != (new.at is None) for old, new in changed):
        return everything
    reassigned = any(_ownership(old) != _ownership(new) for old, new in changed)
    return replace(
        everything,
        line_up=False,
        units=[new for _, new in changed],
        attack=any((was.attack, was.joint, now.attack, now.joint)),
        round=(was.round, was.objectives.last_round) != (now.round, now.objectives.last_round),
        people=reassigned or (was.people, was.ending is None) != (now.people, now.ending is None),
        entries=tuple(new.id for old, new in changed if _order_entry(old) != _order_entry(new)),
    )


def log_needs_redraw(steps: Iterable[VisibleStep], masked: Collection[str]) -> bool:
    """Whether these steps change log lines that a page already shows."""
    return any(
        event.kind in _REWRITING or (isinstance(event, Assigned) and event.unit in masked)
        for step in steps
        for event in step.events
    )


def terrain_needs_redraw(steps: Iterable[VisibleStep]) -> bool:
    return any(event.kind in _REPAINTING for step in steps for event in step.events)


def _progress(scene: Scene) -> object:
    return scene.paused, scene.halt, scene.ending


def _order_entry(unit: UnitView) -> object:
    looks = unit.name, unit.side, unit.machine, unit.silhouette, unit.portrait, unit.hidden
    return looks, unit.fallen, unit.got_away, unit.finished, unit.in_acting_run


def _ownership(unit: UnitView) -> object:
    return unit.name, unit.owner, unit.lender, unit.fallen
