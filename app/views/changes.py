"""How one scene differs from the last, so that a push redraws only that."""

from dataclasses import dataclass, fields

from app.views.scene import Scene
from app.views.units import UnitView


@dataclass(frozen=True, slots=True)
class Changes:
    line_up: bool  # who is on the board, or their order; the rest is then redrawn with it
    units: list[UnitView]
    attack: bool
    round: bool
    people: bool
    state: bool  # paused, under way or over
    calls: bool
    entries: tuple[str, ...] = ()  # those of `units` that look different in the turn order

    def __bool__(self) -> bool:
        return any(getattr(self, each.name) for each in fields(self))


def changes_since(was: Scene | None, now: Scene) -> Changes:
    state = was is None or _state(was) != _state(now)
    calls = was is None or was.calls != now.calls
    if was is None or (was.order, list(was.units)) != (now.order, list(now.units)):
        return _everything(state, calls)
    pairs = zip(was.units.values(), now.units.values(), strict=True)
    changed = [(old, new) for old, new in pairs if old is not new and old != new]
    if any((old.at is None) != (new.at is None) for old, new in changed):
        return _everything(state, calls)
    reseated = any(_seating(old) != _seating(new) for old, new in changed)
    return Changes(
        line_up=False,
        units=[new for _, new in changed],
        attack=any((was.attack, was.joint, now.attack, now.joint)),
        round=was.round != now.round,
        people=reseated or (was.people, was.ending is None) != (now.people, now.ending is None),
        state=state,
        calls=calls,
        entries=tuple(new.id for old, new in changed if _entry(old) != _entry(new)),
    )


def _everything(state: bool, calls: bool) -> Changes:
    return Changes(True, [], attack=True, round=True, people=True, state=state, calls=calls)


def _state(scene: Scene) -> object:
    return scene.paused, scene.halt, scene.ending


def _entry(unit: UnitView) -> object:
    looks = unit.name, unit.side, unit.machine, unit.silhouette, unit.hidden
    return looks, unit.fallen, unit.finished, unit.in_acting_run


def _seating(unit: UnitView) -> object:
    return unit.name, unit.owner, unit.lender, unit.fallen
