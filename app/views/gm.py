"""What only the GM's battle page shows: hidden waves, modifiers, triggers and the next undo."""

from dataclasses import dataclass

from app.formats.commands import verbs
from app.formats.mission import Trigger
from app.formats.overrides import Override
from app.rules.board import ZoneInfluence
from app.rules.feats import Influence
from app.table.events import AnyEvent
from app.table.state import LoggedStep
from app.table.undo import PastCommand
from app.table.visibility.log import units_named
from app.views.mission_names import MissionNames
from app.views.scene import Scene
from app.views.units import UnitView, UnitViews

_OVERRIDES = verbs(Override)


@dataclass(frozen=True, slots=True)
class Dashboard:
    units: list[UnitView]  # in turn order, and then the hidden
    waves: dict[str | None, list[UnitView]]  # hidden units with no wave are under None
    influences: dict[tuple[Influence, str | None], list[UnitView]]  # with its side, if it has one
    on_zones: list[tuple[ZoneInfluence, str | None]]  # with its zone, unless that has been redrawn


def dashboard_of(scene: Scene) -> Dashboard:
    battle, table, units = scene.state.battle, scene.state.table, scene.units
    waves: dict[str | None, list[UnitView]] = {}
    for unit_id in battle.hidden:
        waves.setdefault(table.waves.get(unit_id), []).append(units[unit_id])
    influences: dict[tuple[Influence, str | None], list[UnitView]] = {
        (influence, side): [] for side, each in battle.side_influences.items() for influence in each
    }
    for unit in battle.everyone.values():
        for influence in unit.influences if unit.in_action else ():
            side = unit.side if influence in battle.influences_on(unit.side) else None
            influences.setdefault((influence, side), []).append(units[unit.id])
    on_zones = [(each, _zone_of(each, scene)) for each in battle.board.influences]
    return Dashboard(units.of((*battle.order, *battle.hidden)), waves, influences, on_zones)


def _zone_of(placed: ZoneInfluence, scene: Scene) -> str | None:
    zones = scene.state.zones.items()
    return next((name for name, zone in zones if zone.cells == placed.cells), None)


def dashboard_layout(scene: Scene) -> object:
    """Everything in the GM's list but its rows. While this is unchanged, only rows are redrawn."""
    units = [
        (each.id, each.name, each.side, each.hidden, each.fallen, each.hp <= 0)
        for each in scene.units.values()
    ]
    battle, table = scene.state.battle, scene.state.table
    influences = [each.influences for each in battle.everyone.values()], battle.side_influences
    zones = scene.state.zones, battle.board.influences
    return units, influences, zones, scene.order, table.waves, scene.people, scene.ending


@dataclass(frozen=True, slots=True)
class MissionPanel:
    names: MissionNames
    waiting: list[Trigger]  # with those that are switched off
    spent: list[Trigger]


def mission_panel(scene: Scene) -> MissionPanel:
    state, triggers = scene.state, scene.state.mission.triggers
    spent = {each.name for each in triggers if not each.every} & state.progress.fired.keys()
    return MissionPanel(
        MissionNames(state.mission, scene.units, scene.board, state.viewer.language),
        waiting=[each for each in triggers if each.name not in spent],
        spent=[each for each in triggers if each.name in spent],
    )


@dataclass(frozen=True, slots=True)
class UndoPreview:
    step: int
    verb: str
    units: list[UnitView]  # who acted, or who was overruled
    sender: str | None  # a member
    event: AnyEvent  # the first that it caused


def undo_preview(action: PastCommand, step: LoggedStep, views: UnitViews) -> UndoPreview:
    assert action.verb
    own_events = tuple(event for event in step.events if event.kind == step.events[0].kind)
    named = list(dict.fromkeys(units_named(own_events)))
    units = views.of(named if action.verb in _OVERRIDES else named[:1])
    return UndoPreview(action.step, action.verb, units, action.sender, step.events[0])
