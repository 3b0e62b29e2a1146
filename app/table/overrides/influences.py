"""The GM's named modifiers, on some units, a whole side or a zone.

A side's modifier is kept in `Battle.side_influences`, and each of its units has a copy.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from app.formats.mission import Zone
from app.formats.overrides import Impose, Lift
from app.formats.sheets import labels_of
from app.rules.battle import Battle
from app.rules.board import Cell, ZoneInfluence
from app.rules.feats import Influence
from app.rules.influences import with_influence, with_side_influences
from app.rules.refusals import Reason, require
from app.rules.units import Unit
from app.table.overrides.events import (
    Imposed,
    Lifted,
    LiftedFromSide,
    OverrideOutcome,
    ZoneChanged,
    override_outcome,
)
from app.table.overrides.lookup import any_unit, split_by_hidden, with_unit

MOST_INFLUENCES = 20  # on one unit or side
MOST_INFLUENCES_IN_ALL = 2000


def impose(battle: Battle, command: Impose, zones: Mapping[str, Zone]) -> OverrideOutcome:
    """Replaces any earlier influence of the same name."""
    units = battle.everyone.values()
    require(command.units or command.sides or command.zones, Reason.UNKNOWN_UNIT)
    require({unit.side for unit in units}.issuperset(command.sides), Reason.UNKNOWN_SIDE)
    named = {any_unit(battle, unit).id for unit in command.units}
    bearers = [unit for unit in units if unit.id in named or unit.side in command.sides]
    influence = Influence(
        command.name,
        tuple(entry.modifier() for entry in command.modifiers),
        None if command.rounds is None else battle.round + command.rounds - 1,
        labels_of(command.labels),
    )
    ids = [unit.id for unit in bearers]
    events = tuple(Imposed(group, influence) for group in split_by_hidden(battle, ids))
    side_wide = replace(influence, side_wide=True)
    for side in dict.fromkeys(command.sides):
        others = _without(battle.influences_on(side), command.name)
        battle = with_side_influences(battle, side, (*others, side_wide))
    for unit in bearers:
        own = side_wide if unit.side in command.sides else influence
        battle = with_unit(battle, with_influence(unit, own))
    placed = [ZoneInfluence(cells, influence) for cells in _cells_of(command.zones, zones)]
    if placed:
        replaced = _on_zones(battle, command, zones)
        kept = (each for each in battle.board.influences if each not in replaced)
        battle = replace(battle, board=replace(battle.board, influences=(*kept, *placed)))
    on_zones = (ZoneChanged(each.cells, influence, imposed=True) for each in placed)
    return override_outcome(battle, *events, *on_zones)


def lift(battle: Battle, command: Lift, zones: Mapping[str, Zone]) -> OverrideOutcome:
    require(command.units or command.sides or command.zones, Reason.UNKNOWN_UNIT)
    named = {any_unit(battle, unit).id for unit in command.units}
    sides = {*command.sides, *_sides_left_without(battle, command.name, named)}
    carried = {
        unit.id: each
        for unit in battle.everyone.values()
        for each in unit.influences
        if each.name == command.name
        if unit.id in named or (each.side_wide and unit.side in sides)
    }
    result = override_outcome(
        battle, *(Lifted(group, carried[group[0]]) for group in split_by_hidden(battle, carried))
    )
    freed = [any_unit(battle, key) for key in carried]
    for unit in freed:
        left = _without(unit.influences, command.name)
        result = result.then(
            OverrideOutcome(with_unit(result.battle, replace(unit, influences=left)))
        )
    for side in sorted(sides):
        logged = any(unit.side == side for unit in freed)
        result = result.then(_lift_from_side(result.battle, side, command.name, logged=logged))
    if lifted := _on_zones(battle, command, zones):
        kept = tuple(each for each in battle.board.influences if each not in lifted)
        after = replace(result.battle, board=replace(battle.board, influences=kept))
        events = (ZoneChanged(each.cells, each.influence, imposed=False) for each in lifted)
        result = result.then(override_outcome(after, *events))
    return result


def _cells_of(names: Iterable[str], zones: Mapping[str, Zone]) -> list[tuple[Cell, ...]]:
    require(zones.keys() >= set(names), Reason.UNKNOWN_ZONE)
    return list(dict.fromkeys(zones[name].cells for name in names))


def _on_zones(
    battle: Battle, command: Impose | Lift, zones: Mapping[str, Zone]
) -> list[ZoneInfluence]:
    """The command's modifier, wherever it lies on one of the command's zones."""
    areas = _cells_of(command.zones, zones)
    return [
        each
        for each in battle.board.influences
        if each.influence.name == command.name and each.cells in areas
    ]


def exchange_side_influences(battle: Battle, unit: Unit) -> OverrideOutcome:
    """For a unit that has changed sides: it loses the old side's, and gains the new side's."""
    gained = battle.influences_on(unit.side)
    lost = [each for each in unit.influences if each.side_wide and each not in gained]
    lifted = [Lifted((unit.id,), each) for each in lost]
    imposed = [Imposed((unit.id,), each) for each in gained if each not in unit.influences]
    unit = replace(unit, influences=tuple(each for each in unit.influences if each not in lost))
    for each in gained:
        unit = with_influence(unit, each)
    return override_outcome(with_unit(battle, unit), *lifted, *imposed)


def check_influence_limits(before: Battle, after: Battle) -> None:
    """Only growth is refused, so a battle that was stored past a limit can still be played."""
    was, now = _counts(before), _counts(after)
    on_each = all(count <= max(MOST_INFLUENCES, was.get(key, 0)) for key, count in now.items())
    in_all = sum(now.values()) <= max(MOST_INFLUENCES_IN_ALL, sum(was.values()))
    limits = {"most": MOST_INFLUENCES, "total": MOST_INFLUENCES_IN_ALL}
    require(on_each and in_all, Reason.TOO_MANY_INFLUENCES, **limits)


def _counts(battle: Battle) -> dict[tuple[str, str], int]:
    """Influences by unit or side, except those of special actions, which the sheets bound."""
    counts = {("side", side): len(each) for side, each in battle.side_influences.items()}
    counts["map", ""] = len(battle.board.influences)
    for unit in battle.everyone.values():
        names = {each.name for each in unit.influences}
        counts["unit", unit.id] = len(names - {feat.name for feat in unit.feats})
    return counts


def _sides_left_without(battle: Battle, name: str, freed: set[str]) -> set[str]:
    """Lifting a side's modifier from the last of its units in action lifts it from the side."""
    bearers = [
        unit
        for unit in battle.everyone.values()
        if any(each.side_wide and each.name == name for each in unit.influences)
    ]
    still_carried = {unit.side for unit in bearers if unit.in_action and unit.id not in freed}
    return {unit.side for unit in bearers if unit.id in freed} - still_carried


def _lift_from_side(battle: Battle, side: str, name: str, *, logged: bool) -> OverrideOutcome:
    on_side = battle.influences_on(side)
    events = [LiftedFromSide(side, each) for each in on_side if each.name == name and not logged]
    return override_outcome(with_side_influences(battle, side, _without(on_side, name)), *events)


def _without(influences: Iterable[Influence], name: str) -> tuple[Influence, ...]:
    return tuple(each for each in influences if each.name != name)
