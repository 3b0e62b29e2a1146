"""How one scene differs from the last, so that a push redraws only that."""

from dataclasses import dataclass

from app.views.scene import Scene
from app.views.units import UnitView


@dataclass(frozen=True, slots=True)
class Changes:
    line_up: bool  # who is on the board, or their order; the rest is then redrawn with it
    units: list[UnitView]
    attack: bool
    round: bool
    people: bool

    def __bool__(self) -> bool:
        return bool(self.line_up or self.units or self.attack or self.round or self.people)


def changes_since(was: Scene | None, now: Scene) -> Changes:
    if was is None or _line_up(was) != _line_up(now):
        return Changes(line_up=True, units=[], attack=True, round=True, people=True)
    return Changes(
        line_up=False,
        units=[unit for key, unit in now.units.items() if unit != was.units[key]],
        attack=any((was.attack, was.joint, now.attack, now.joint)),
        round=was.round != now.round,
        people=_seating(was) != _seating(now),
    )


def _line_up(scene: Scene) -> object:
    return scene.order, [(unit.id, unit.at is None) for unit in scene.units.values()]


def _seating(scene: Scene) -> object:
    units = [(unit.name, unit.owner, unit.fallen) for unit in scene.units.values()]
    return scene.people, units, scene.ending is None
