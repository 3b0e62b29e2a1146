"""Whether a mission can never end: nobody can attack again, and nothing else can still come.

When in doubt play goes on, so a battle is never drawn too soon.
"""

from app.formats.conditions import (
    AllOf,
    AnyOf,
    Condition,
    Fired,
    Not,
    RoundReached,
    UnitTest,
    sole_test,
)
from app.formats.mission import Mission, Trigger
from app.rules.battle import Battle
from app.rules.feats import Stat
from app.rules.machines import Size
from app.rules.modifiers import possible_modifiers
from app.rules.morale import STARTING_MP
from app.rules.reach import could_come_within, region_of
from app.rules.units import Status, Unit
from app.rules.weapons import AreaWeapon, Method, Weapon
from app.table.missions.conditions import Facts, holds, needed, passing, tested
from app.table.missions.progress import MissionProgress


def is_deadlocked(battle: Battle, mission: Mission, progress: MissionProgress) -> bool:
    return not (could_fight(battle) or could_still_come(battle, mission, progress))


def could_fight(battle: Battle) -> bool:
    """Whether any unit could ever attack an enemy."""
    units = [unit for unit in battle.units.values() if unit.in_action]
    for unit in units:
        reach = _reach(battle, unit)
        enemies = (other for other in units if other.side != unit.side)
        if reach is not None and any(could_come_within(battle, unit, e, reach) for e in enemies):
            return True
    return False


def could_still_come(battle: Battle, mission: Mission, progress: MissionProgress) -> bool:
    """Whether a trigger could fire or an objective be met, though no enemy is attacked again."""
    facts = Facts(battle, mission.zones, progress.fired)

    def could_fire(trigger: Trigger) -> bool:
        test = sole_test(trigger.when) if trigger.every == "unit" else None
        if test and set(_could_pass(test, facts)) <= set(progress.fired_for(trigger)):
            return False
        return _could_be(trigger.when, facts, wanted=True, granted=test)

    waiting = (each for each in mission.triggers if progress.may_fire(each, battle.round + 1))
    return any(map(could_fire, waiting)) or any(
        _could_be(each.when, facts, wanted=True) for each in mission.active_objectives
    )


def _could_be(
    condition: Condition, facts: Facts, *, wanted: bool, granted: UnitTest | None = None
) -> bool:
    match condition:
        case RoundReached():
            return wanted or not holds(condition, facts)
        case Fired():  # A trigger that could yet fire keeps the battle going by itself.
            return holds(condition, facts) == wanted
        case Not():
            return _could_be(condition.not_, facts, wanted=not wanted)
        case AllOf(all=parts) | AnyOf(any=parts):
            combine = all if isinstance(condition, AllOf) == wanted else any
            return combine(_could_be(p, facts, wanted=wanted, granted=granted) for p in parts)
        case UnitTest() if wanted:
            count = needed(condition, facts.battle)
            return condition is granted or 0 < count <= len(_could_pass(condition, facts))
        case UnitTest():
            now = set(passing(condition, facts))
            units = (unit for unit in tested(condition, facts.battle) if unit.id in now)
            return not holds(condition, facts) or any(
                _could_change(condition, unit, facts, passes=True) for unit in units
            )


def _could_pass(test: UnitTest, facts: Facts) -> list[str]:
    now = set(passing(test, facts))
    units = tested(test, facts.battle)
    return [u.id for u in units if u.id in now or _could_change(test, u, facts, passes=False)]


def _could_change(test: UnitTest, unit: Unit, facts: Facts, *, passes: bool) -> bool:
    """Whether the unit could stop passing the test, or start to."""
    battle = facts.battle
    if test.status is not None:
        return any((each in test.status) != passes for each in _later_statuses(battle, unit))
    if not unit.in_action:
        return False
    if test.hp_up_to is not None:
        mends = passes and _has_ship(battle, unit)
        return mends or _could_be_modified(battle, unit, Stat.HP_PER_ROUND, up=passes)
    if passes:
        return True
    if test.in_ is not None:
        zone = facts.zones.get(test.in_)
        return zone is not None and not zone.area.isdisjoint(region_of(battle, unit))
    other = battle.units.get(test.near or "")
    return bool(other and other.in_action and could_come_within(battle, unit, other, test.within))


def _later_statuses(battle: Battle, unit: Unit) -> list[Status]:
    if unit.wreck:
        armed = (_reach(battle, other) is not None for other in battle.units.values())
        return [Status.DESTROYED] if any(armed) else []
    if unit.in_action and _has_ship(battle, unit):
        return [Status.ACTIVE, Status.DOCKED]
    return [Status.ACTIVE] if unit.in_action else []


def _reach(battle: Battle, unit: Unit) -> int | None:
    """How far it could ever strike, or None if it could never fire again."""
    usable = (each for each in unit.machine.weapons if _could_use(battle, unit, each))
    reaches = [w.range[1] + (w.reach if isinstance(w, AreaWeapon) else 0) for w in usable]
    if not (reaches and unit.in_action):
        return None
    longer = (each for each in possible_modifiers(battle.board, unit) if each.changes is Stat.RANGE)
    return max(reaches) + sum(max(0, each.by) for each in longer)


def _could_use(battle: Battle, unit: Unit, weapon: Weapon | AreaWeapon) -> bool:
    if weapon.method == Method.AWAKENING and not unit.pilot.awakened:
        return False
    mp, min_mp = STARTING_MP if unit.mp is None else unit.mp, weapon.min_mp or 0
    if unit.ammo_left(weapon) != 0 and mp >= min_mp:
        regains = battle.rules.en_per_round or _could_be_modified(battle, unit, Stat.EN_PER_ROUND)
        cheaper = _could_be_modified(battle, unit, Stat.EN_COST, up=False)
        if weapon.en <= unit.en or regains or cheaper:
            return True
    return weapon.en <= unit.machine.en and min_mp <= STARTING_MP and _has_ship(battle, unit)


def _could_be_modified(battle: Battle, unit: Unit, stat: Stat, *, up: bool = True) -> bool:
    modifiers = possible_modifiers(battle.board, unit)
    return any(each.changes is stat and (each.by > 0) == up for each in modifiers)


def _has_ship(battle: Battle, unit: Unit) -> bool:
    """Whether it could dock, and so be resupplied."""
    return unit.machine.size is not Size.SHIP and any(
        ship.machine.size is Size.SHIP and ship.side == unit.side and ship.active
        for ship in battle.on_board
    )
