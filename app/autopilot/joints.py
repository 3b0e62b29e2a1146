"""Joint attacks, which leave the target one counter for all of the strikes."""

from app.autopilot.attacks import Opening, best, openings
from app.autopilot.estimates import together
from app.autopilot.places import Ground, safest
from app.autopilot.plans import Plan
from app.autopilot.situation import Situation
from app.autopilot.tactics import Flown, Stance
from app.rules.modifiers import wielded
from app.rules.targeting import aimed_weapon
from app.rules.turns import group

_LIKELY = 0.5  # a chance of falling at which a target needs no more strikes
_GOOD_ENOUGH = 0.5  # of the best that it could do alone


def invites_others(situation: Situation, opening: Opening, flown: Flown) -> bool:
    """Only others on autopilot are counted on, so that no person is kept waiting or hurried."""
    exchange = opening.exchanges[0]
    target = exchange.target
    alone = len(opening.exchanges) > 1 or situation.stance is Stance.CAPTURE
    if alone or exchange.falls(opening.weapon) > _LIKELY or not _better_jointly(situation, opening):
        return False
    acting = group(situation.battle)
    return any(
        mate.square.distance(target.square) <= mate.form.move + mate.reach
        for mate in situation.friends
        if mate.weapons and mate.unit.id in acting and mate.unit.id in flown
    )


def joining(situation: Situation, within: list[Ground]) -> Plan:
    """Nothing, if the target will fall without it or it has much better things to do."""
    joint = situation.battle.joint
    assert joint
    found = openings(situation, within)
    at_target = [
        each
        for each in found
        if len(each.exchanges) == 1 and each.exchanges[0].target.unit.id == joint.targets[0]
    ]
    opening, otherwise = best(at_target), best(found)
    if not (opening and otherwise) or _doomed(situation):
        return ()
    if otherwise.value - opening.value > (1 - _GOOD_ENOUGH) * abs(otherwise.value):
        return ()
    moves = safest(situation, [opening.ground]).moves(situation.me.unit)
    return *moves, opening.command(joint=True)


def _better_jointly(situation: Situation, opening: Opening) -> bool:
    """A shield halves every strike at once, so against one it takes a better reason."""
    exchange, estimate = opening.exchanges[0], situation.reckoner.estimate
    me, target = exchange.me, exchange.target
    distance = opening.ground.square(opening.ground.cells[0]).distance(target.square)
    loss, falls = exchange.counter(distance)
    jointly = estimate(me, opening.weapon, target, joint=True)
    stronger_jointly = jointly.mean > estimate(me, opening.weapon, target).mean
    return stronger_jointly or (falls if target.unit.machine.shield else loss) > 0


def _doomed(situation: Situation) -> bool:
    reckoner, battle = situation.reckoner, situation.battle
    assert battle.joint
    target = reckoner.fighter(battle.units[battle.joint.targets[0]])
    estimates = []
    for strike in battle.joint.strikes:
        unit = battle.units[strike.unit]
        weapon = wielded(unit, aimed_weapon(unit, strike.weapon))
        estimates.append(reckoner.estimate(reckoner.fighter(unit), weapon, target))
    return target.unit.hp <= 0 or target.toll(together(estimates)).falls > _LIKELY
