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

    def __bool__(self) -> bool:
        return any(getattr(self, each.name) for each in fields(self))


def changes_since(was: Scene | None, now: Scene) -> Changes:
    state = was is None or (was.paused, was.ending) != (now.paused, now.ending)
    calls = was is None or was.calls != now.calls
    if was is None or _line_up(was) != _line_up(now):
        return Changes(True, [], attack=True, round=True, people=True, state=state, calls=calls)
    return Changes(
        line_up=False,
        units=[unit for key, unit in now.units.items() if unit != was.units[key]],
        attack=any((was.attack, was.joint, now.attack, now.joint)),
        round=was.round != now.round,
        people=_seating(was) != _seating(now),
        state=state,
        calls=calls,
    )


def _line_up(scene: Scene) -> object:
    return scene.order, [(unit.id, unit.at is None) for unit in scene.units.values()]


def _seating(scene: Scene) -> object:
    units = [(unit.name, unit.owner, unit.lender, unit.fallen) for unit in scene.units.values()]
    return scene.people, units, scene.ending is None
