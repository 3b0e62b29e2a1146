"""The GM's named modifiers, on some units or on a whole side."""

from dataclasses import replace

from app.rules.battle import Battle
from app.rules.feats import Influence
from app.rules.influences import influenced
from app.rules.refusals import Reason, require
from app.rules.units import Unit
from app.table.overrides.commands import Impose, Lift
from app.table.overrides.events import Imposed, Lifted, Ruling
from app.table.overrides.reach import any_unit, apart, with_unit


def impose(battle: Battle, command: Impose) -> Ruling:
    """It takes the place of an earlier one of the same name."""
    units = battle.everyone.values()
    require(command.units or command.sides, Reason.UNKNOWN_UNIT)
    require({unit.side for unit in units}.issuperset(command.sides), Reason.UNKNOWN_SIDE)
    named = {any_unit(battle, unit).id for unit in command.units}
    bearers = [unit for unit in units if unit.id in named or unit.side in command.sides]
    influence = Influence(
        command.name,
        tuple(entry.modifier() for entry in command.modifiers),
        None if command.rounds is None else battle.round + command.rounds - 1,
    )
    ids = [unit.id for unit in bearers]
    events = tuple(Imposed(group, influence) for group in apart(battle, ids))
    for unit in bearers:
        own = replace(influence, side_wide=unit.side in command.sides)
        battle = with_unit(battle, influenced(unit, own))
    return Ruling(battle, events)


def lift(battle: Battle, command: Lift) -> Ruling:
    units = (any_unit(battle, unit) for unit in dict.fromkeys(command.units))
    borne = {
        unit.id: each for unit in units for each in unit.influences if each.name == command.name
    }
    events = tuple(Lifted(group, borne[group[0]]) for group in apart(battle, borne))
    for unit in [any_unit(battle, key) for key in borne]:
        battle = with_unit(battle, replace(unit, influences=_without(unit, command.name)))
    return Ruling(battle, events)


def side_wide(battle: Battle, side: str) -> tuple[Influence, ...]:
    """What a unit that is added to this side comes under."""
    allies = (unit for unit in battle.units.values() if unit.side == side)
    found = {each.name: each for unit in allies for each in unit.influences if each.side_wide}
    return tuple(found.values())


def _without(unit: Unit, name: str) -> tuple[Influence, ...]:
    return tuple(each for each in unit.influences if each.name != name)
