"""Reactions and cover, chosen by the odds."""

from collections.abc import Iterator

from app.autopilot.estimate_cache import EstimateCache
from app.autopilot.estimates import Estimate, ExpectedLoss, together
from app.autopilot.fighters import Fighter
from app.autopilot.reserves import saves_last_shot
from app.autopilot.situation import is_unknown_prize, spares
from app.autopilot.tactics import Task
from app.formats.stances import Stance, Tactic
from app.rules.battle import Battle, Coverer, Reaction
from app.rules.commands import Answer, Counter, Cover, Decline, Evade, Shield
from app.rules.modifiers import modified_weapon
from app.rules.reactions import coverable
from app.rules.targeting import aimed_weapon

# A counter's damage counts extra: nobody guards against it, and it takes no turn
_COUNTER_WEIGHT = 3
_CAREFUL_COUNTER_WEIGHT = 1.5  # for a unit that must not fall
_COVER_RATIO = 4  # the least loss spared for each one taken. A shield alone gives about 2
_WARD_WEIGHT = 10  # how many times a guard values its ward over itself, or anyone a vital unit


def reaction(cache: EstimateCache, battle: Battle, unit: str, tactic: Tactic, task: Task) -> Answer:
    assert battle.attack
    me = cache.fighter(battle.units[unit])
    coverer = battle.attack.coverers.get(unit)
    # It values a coverer's safety as much as its own.
    victim = cache.fighter(battle.units[coverer.unit]) if coverer else me

    def expected_loss(reaction: Reaction) -> ExpectedLoss:
        return victim.expected_loss(_incoming(cache, battle, me, reaction, coverer))

    choices: list[tuple[float, Answer]] = [(-expected_loss(Reaction.EVADE).loss, Evade(unit))]
    if me.unit.machine.shield:
        choices.append((-expected_loss(Reaction.SHIELD).loss, Shield(unit)))
    loss, falls = expected_loss(Reaction.COUNTER)
    weight = _CAREFUL_COUNTER_WEIGHT if task.is_careful(victim.unit.id) else _COUNTER_WEIGHT
    for gain, counter in _counters(cache, battle, me, tactic, task):
        choices.append((weight * (1 - falls) * gain - loss, counter))
    return max(choices, key=lambda choice: choice[0])[1]


def cover(cache: EstimateCache, battle: Battle, unit: str, tactic: Tactic, task: Task) -> Answer:
    assert battle.attack
    me = cache.fighter(battle.units[unit])
    choices: list[tuple[float, Answer]] = [(0, Decline(unit))]
    for target_id in coverable(battle, me.unit):
        target = cache.fighter(battle.units[target_id])
        chosen = battle.attack.reactions.get(target_id)
        blow = _incoming(cache, battle, target, chosen)
        standing = target.unit.hp > 0
        spared = (
            target.expected_loss(blow).loss if standing else blow.chance * target.capabilities.worth
        )
        if target_id in task.vital or (tactic.stance is Stance.GUARD and tactic.ward == target_id):
            spared *= _WARD_WEIGHT
        coverer = Coverer(unit, me.unit.machine.shield)
        taken = me.expected_loss(_incoming(cache, battle, target, chosen, coverer)).loss
        # A unit with nothing left to fire covers more readily.
        margin = _COVER_RATIO if me.weapons else 1
        if unit in task.vital:
            margin *= _WARD_WEIGHT
        choices.append((spared - margin * taken, Cover(unit, target_id, coverer.shield)))
    return max(choices, key=lambda choice: choice[0])[1]


def _incoming(
    cache: EstimateCache,
    battle: Battle,
    target: Fighter,
    reaction: Reaction | None,
    coverer: Coverer | None = None,
) -> Estimate:
    assert battle.attack
    estimates = []
    for strike in battle.attack.strikes:
        unit = battle.units[strike.unit]
        estimates.append(
            cache.estimate(
                cache.fighter(unit),
                modified_weapon(battle.board, unit, aimed_weapon(unit, strike.weapon)),
                target,
                reaction,
                mercy=strike.mercy,
                joint=battle.attack.joint,
                coverer=cache.fighter(battle.units[coverer.unit]) if coverer else None,
                coverer_shields=coverer is not None and coverer.shield,
            )
        )
    return together(estimates)


def _counters(
    cache: EstimateCache, battle: Battle, me: Fighter, tactic: Tactic, task: Task
) -> Iterator[tuple[float, Counter]]:
    assert battle.attack
    for attacker in (cache.fighter(battle.units[each]) for each in battle.attack.attackers):
        distance, wastes = me.square.distance(attacker.square), cache.wastes(me, attacker)
        if attacker.unit.side == me.unit.side or attacker.unit.id in task.protected:
            continue
        for weapon in me.counters:
            if weapon.reaches(distance) and weapon.name in wastes:
                if saves_last_shot(cache, battle, task, me, weapon, attacker):
                    continue
                blow = cache.estimate(me, weapon, attacker, counter=True)
                mercy = spares(tactic.stance, task, attacker) and (
                    blow.could_destroy(attacker.unit.hp) or is_unknown_prize(task, attacker)
                )
                if mercy:
                    blow = cache.estimate(me, weapon, attacker, counter=True, mercy=True)
                gain = attacker.expected_loss(blow).loss - wastes[weapon.name]
                yield gain, Counter(me.unit.id, weapon.name, attacker.unit.id, mercy)
