"""When a weapon's last shot, or an action's last use, is worth spending."""

from app.autopilot.estimate_cache import EstimateCache
from app.autopilot.fighters import Fighter
from app.autopilot.tactics import Task
from app.rules.battle import Battle
from app.rules.weapons import Weapon

SAVING_ROUNDS = 10  # after which no better moment is waited for
_HARD_PRESSED = 0.5  # of its HP, below which it may not live to see a better moment
_STRONGER = 1.25  # how many times another's worth makes an enemy the stronger
# The shares of a unit's worth that spending must gain.
_NOTICEABLE = 0.01
DECISIVE = 0.15


def is_now_or_never(battle: Battle, me: Fighter) -> bool:
    return battle.round > SAVING_ROUNDS or me.unit.hp < _HARD_PRESSED * me.unit.machine.hp


def is_worth_spending_on(
    cache: EstimateCache, battle: Battle, task: Task, me: Fighter, target: Fighter, gain: float
) -> bool:
    """Saves a last use for the hunted or the strongest enemy, or among equals a decisive blow."""
    worth = target.capabilities.worth
    enemies = [unit for unit in battle.on_board if unit.active and unit.side != me.unit.side]
    others = [cache.fighter(unit) for unit in enemies if unit.id != target.unit.id]
    if not others or target.unit.id in task.hunted or is_now_or_never(battle, me):
        return gain > _NOTICEABLE * worth
    if any(
        other.capabilities.worth > _STRONGER * worth or other.unit.id in task.hunted
        for other in others
    ):
        return False
    stands_out = any(worth > _STRONGER * other.capabilities.worth for other in others)
    return gain > (_NOTICEABLE if stands_out else DECISIVE) * worth


def saves_last_shot(
    cache: EstimateCache, battle: Battle, task: Task, me: Fighter, weapon: Weapon, target: Fighter
) -> bool:
    """Only a weapon that is better than the unit's others is saved."""
    if weapon.ammo is None or me.unit.ammo_left(weapon) != 1 or is_now_or_never(battle, me):
        return False
    able = cache.wastes(me, target)
    spare = [each for each in me.weapons if each.name in able and me.unit.ammo_left(each) != 1]
    last, *others = (cache.estimate(me, each, target) for each in (weapon, *spare))
    if not others or any(other.mean >= last.mean for other in others):
        return False
    if target.unit.hp <= 0:
        return True
    gain = target.expected_loss(last).loss - max(target.expected_loss(each).loss for each in others)
    return not is_worth_spending_on(cache, battle, task, me, target, gain)
