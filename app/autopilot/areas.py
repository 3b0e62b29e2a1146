"""The best use of an area weapon: one from which the enemy suffers more than friends do."""

from collections.abc import Iterator
from typing import NamedTuple

from app.autopilot.estimates import WRECK_SHARE, certain
from app.autopilot.fighters import Fighter, affordable
from app.autopilot.reserves import is_now_or_never
from app.autopilot.situation import Situation, is_unknown_prize
from app.rules.area import aims, area_of
from app.rules.board import Square
from app.rules.commands import AreaAttack
from app.rules.modifiers import modified_weapon
from app.rules.play import allowed
from app.rules.units import DESTROYED_AT
from app.rules.weapons import AreaWeapon, Shape

_FRIENDLY_FIRE = 1.5  # the weight of a friend's loss, against an enemy's
_VITAL_FRIEND = 10  # how many times more the loss of a vital friend weighs
_MOST_AIMS = 400


class AreaAttackOption(NamedTuple):
    preferred: bool  # whether it catches an enemy that its task puts before any other
    value: float
    command: AreaAttack


def best_area_attack(situation: Situation) -> AreaAttackOption | None:
    unit = situation.me.unit
    weapons = affordable(situation.battle.board, unit, unit.machine.area_weapons)
    options = (option for weapon in weapons for option in _options(situation, weapon))
    option = max(options, key=lambda each: (each.preferred, each.value), default=None)
    return option if option and allowed(situation.battle, option.command) else None


def _options(situation: Situation, weapon: AreaWeapon) -> Iterator[AreaAttackOption]:
    me = situation.me
    furthest = weapon.range[1] + weapon.reach
    near = [each for each in situation.others if me.square.distance(each.square) <= furthest]
    if all(each.unit.side == me.unit.side for each in near):
        return
    values = {each: _value(situation, each, weapon.damage) for each in near}
    # The more of its EN a shot takes, the more it must beat an aimed attack by.
    thrift = 1 - modified_weapon(situation.battle.board, me.unit, weapon).en / (me.unit.en + 1) / 2
    for aim in aims(situation.battle.board, me.unit, weapon, _MOST_AIMS):
        caught = _caught(situation, weapon, aim, near)
        harm = sum(
            min(weapon.damage, each.unit.hp) * (-1 if each.unit.side == me.unit.side else 1)
            for each in caught
            if each.unit.hp > 0
        )
        value = sum(values[each] for each in caught)
        if harm > 0 and value > 0:
            preferred = any(each.unit.id in situation.preferred for each in caught)
            if preferred or not _saves_last_shot(situation, weapon, caught):
                yield AreaAttackOption(preferred, value * thrift, aim)


def _saves_last_shot(situation: Situation, weapon: AreaWeapon, caught: list[Fighter]) -> bool:
    """A unit with another weapon saves its last shot to hit two enemies, while two are left."""
    me = situation.me
    if me.unit.ammo_left(weapon) != 1 or not me.weapons or is_now_or_never(situation.battle, me):
        return False
    return sum(each in situation.enemies for each in caught) < min(2, len(situation.enemies))


def _caught(
    situation: Situation, weapon: AreaWeapon, aim: AreaAttack, near: list[Fighter]
) -> list[Fighter]:
    if weapon.shape is Shape.LINE:
        cells = set(area_of(situation.battle, aim))
        return [each for each in near if not cells.isdisjoint(each.square.cells)]
    centre = Square(*aim.at) if aim.at else situation.me.square
    return [each for each in near if centre.distance(each.square) <= weapon.reach]


def _value(situation: Situation, victim: Fighter, damage: int) -> float:
    unit = victim.unit
    friend, destroyed = unit.side == situation.me.unit.side, unit.hp - damage <= DESTROYED_AT
    at_risk = destroyed or is_unknown_prize(situation.task, victim)
    if unit.id in situation.task.protected or (at_risk and not friend and situation.spares(victim)):
        return -float("inf")
    if unit.hp <= 0:
        wanted = victim in situation.targets
        return destroyed * WRECK_SHARE * victim.capabilities.worth * (1 if wanted else -1)
    loss = victim.expected_loss(certain(damage)).loss
    if not friend:
        return loss
    return -_FRIENDLY_FIRE * loss * (_VITAL_FRIEND if unit.id in situation.task.vital else 1)
