"""Whether a mission's condition holds. It reads only the battle as it stands, never the log."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from app.formats.conditions import AllOf, AnyOf, Condition, Fired, Not, RoundReached, UnitTest
from app.formats.mission import Zone
from app.rules.battle import Battle
from app.rules.units import Unit


class Facts(NamedTuple):
    battle: Battle
    zones: Mapping[str, Zone]
    fired: Container[str]


def holds(condition: Condition, facts: Facts, granted: UnitTest | None = None) -> bool:
    """`granted` is a test that counts as holding, since one unit that passes it is enough."""
    match condition:
        case UnitTest():
            if condition is granted:
                return True
            wanted = needed(condition, facts.battle)
            return 0 < wanted <= len(passing(condition, facts))
        case RoundReached():
            return facts.battle.round >= condition.round
        case Fired():
            return condition.fired in facts.fired
        case AllOf():
            return all(holds(part, facts, granted) for part in condition.all)
        case AnyOf():
            return any(holds(part, facts, granted) for part in condition.any)
        case Not():
            return not holds(condition.not_, facts)


def tested(test: UnitTest, battle: Battle) -> list[Unit]:
    """Its units that are in the battle. One that is hidden, or not yet added, passes no test."""
    if test.units is None:
        return [unit for unit in battle.units.values() if unit.side == test.side]
    return [battle.units[key] for key in dict.fromkeys(test.units) if key in battle.units]


def needed(test: UnitTest, battle: Battle) -> int:
    """How many units must pass."""
    return test.at_least or len(tested(test, battle) if test.units is None else set(test.units))


def passing(test: UnitTest, facts: Facts) -> list[str]:
    units = tested(test, facts.battle)
    if (statuses := test.status) is not None:
        return [unit.id for unit in units if unit.status in statuses]
    if (percent := test.hp_up_to) is not None:
        return [unit.id for unit in units if unit.hp * 100 <= unit.machine.hp * percent]
    active = [unit for unit in units if unit.active]
    if test.in_ is not None:
        area = facts.zones[test.in_].area if test.in_ in facts.zones else frozenset()
        return [unit.id for unit in active if not area.isdisjoint(unit.cells)]
    other = facts.battle.units.get(test.near or "")
    if other is None or not other.active:
        return []
    return [unit.id for unit in active if unit.distance(other) <= test.within]
