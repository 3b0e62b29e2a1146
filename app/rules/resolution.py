"""Rolling an attack, and then its counters (rules 6.3, 6.4)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from app.rules.accuracy import Verdict
from app.rules.battle import Battle, OpenAttack
from app.rules.blows import Blow, blows_of
from app.rules.damage import hp_after, with_hp
from app.rules.dice import D20, Dice, Purpose, roll
from app.rules.energy import after_paying, payment
from app.rules.events import (
    AttackRolled,
    CounterDropped,
    EnPaid,
    Harm,
    MpChange,
    Outcome,
    RolledBlow,
    Shot,
    outcome,
)
from app.rules.morale import confused, mp_after
from app.rules.ships import throw_passengers_clear
from app.rules.targeting import aimed_weapon
from app.rules.terms import Term, Terms
from app.rules.turns import with_turn_ended


def resolve(battle: Battle, dice: Dice) -> Outcome:
    """Rolls the open attack and its counters, once every answer is in."""
    attack = battle.attack
    assert attack
    attackers = (with_turn_ended(battle.units[unit]) for unit in attack.attackers)
    battle = replace(battle.with_units(*attackers), attack=None)
    result = _roll_attack(battle, attack, dice, counter=False)
    for counter in counters_in_order(attack):
        if counter_stands(result.battle, counter):
            result = result.then(_roll_attack(result.battle, counter, dice, counter=True))
        else:
            result = result.then(outcome(result.battle, CounterDropped(counter.attackers[0])))
    return result


def counters_in_order(attack: OpenAttack) -> list[OpenAttack]:
    return [attack.counters[target] for target in attack.targets if target in attack.counters]


def counter_stands(battle: Battle, counter: OpenAttack) -> bool:
    unit, target = battle.units[counter.attackers[0]], battle.units[counter.targets[0]]
    return unit.active and target.active and not confused(unit.mp)


def _roll_attack(before: Battle, attack: OpenAttack, dice: Dice, *, counter: bool) -> Outcome:
    rolled = _with_mercy(before, [_roll_blow(blow, dice) for blow in blows_of(before, attack)])
    battle, en = _pay(before, attack)
    battle, harm = _land(battle, rolled)
    battle, mp = _shift_morale(battle, rolled)
    landed = outcome(battle, AttackRolled(rolled, en, harm, mp, counter))
    return landed.then(throw_passengers_clear(before, battle))


def _roll_blow(blow: Blow, dice: Dice) -> RolledBlow:
    shots = _roll_shots(blow, dice)
    hits = sum(shot.verdict is not Verdict.MISS for shot in shots)
    dice_total = sum(shot.dice_total for shot in shots)
    damage = blow.formula.damage(dice_total, hits) if hits else 0
    return RolledBlow(blow, shots, hits, dice_total, damage, inflicted=damage)


def _roll_shots(blow: Blow, dice: Dice) -> tuple[Shot, ...]:
    if not blow.dice_once:
        return tuple(_with_dice(_roll_d20(blow, dice), blow, dice) for _ in range(blow.shots))
    shots = [_roll_d20(blow, dice) for _ in range(blow.shots)]
    best = max(shots, key=lambda shot: list(Verdict).index(shot.verdict))
    return tuple(_with_dice(shot, blow, dice) if shot is best else shot for shot in shots)


def _roll_d20(blow: Blow, dice: Dice) -> Shot:
    d20 = roll(dice, D20, blow.attacker, Purpose.HIT)
    return Shot(d20, blow.verdict(d20.total))


def _with_dice(shot: Shot, blow: Blow, dice: Dice) -> Shot:
    if shot.verdict is Verdict.MISS:
        return shot
    pool = blow.pool(critical=shot.verdict is Verdict.CRITICAL)
    if blow.super_strike:
        return Shot(shot.d20, shot.verdict, dice_total=pool.maximum, pool=pool)
    thrown = roll(dice, pool, blow.attacker, Purpose.DAMAGE)
    return Shot(shot.d20, shot.verdict, thrown, thrown.total, pool)


def _with_mercy(battle: Battle, rolled: Sequence[RolledBlow]) -> tuple[RolledBlow, ...]:
    """Limits each blow with mercy to the HP that the other blows leave."""
    hp = {each.blow.victim: battle.units[each.blow.victim].hp for each in rolled}
    blows = list(rolled)
    for index, each in sorted(enumerate(rolled), key=lambda pair: pair[1].blow.mercy):
        victim = each.blow.victim
        without_mercy, with_mercy = (0, each.damage) if each.blow.mercy else (each.damage, 0)
        left = hp_after(hp[victim], without_mercy, with_mercy)
        blows[index] = replace(each, inflicted=hp[victim] - left)
        hp[victim] = left
    return tuple(blows)


def _pay(battle: Battle, attack: OpenAttack) -> tuple[Battle, tuple[EnPaid, ...]]:
    paid = []
    for strike in attack.strikes:
        unit = battle.units[strike.unit]
        weapon = aimed_weapon(unit, strike.weapon)
        paid.append(payment(battle.board, unit, weapon, counter=attack.counter))
        if attack.counter:
            unit = replace(unit, counters_made=unit.counters_made + 1)
        battle = battle.with_units(after_paying(unit, weapon.name, paid[-1]))
    return battle, tuple(paid)


def _land(battle: Battle, rolled: Sequence[RolledBlow]) -> tuple[Battle, tuple[Harm, ...]]:
    harm = []
    for victim in dict.fromkeys(each.blow.victim for each in rolled if each.hits):
        lost = sum(each.inflicted for each in rolled if each.blow.victim == victim)
        before = battle.units[victim]
        after = with_hp(before, before.hp - lost)
        harm.append(Harm(victim, before.hp, after.hp, after.status, before.wreck))
        battle = battle.with_units(after)
    return battle, tuple(harm)


def _shift_morale(
    battle: Battle, rolled: Sequence[RolledBlow]
) -> tuple[Battle, tuple[MpChange, ...]]:
    terms: defaultdict[str, tuple[Term, ...]] = defaultdict(tuple)
    for each in rolled:
        felled = battle.rules.is_shot_down(battle.units[each.blow.victim])
        for unit_id, term in each.blow.mp_terms(hit=each.hits > 0, felled=felled):
            terms[unit_id] += (term,)
    return change_morale(battle, terms)


def change_morale(
    battle: Battle, terms: Mapping[str, Terms]
) -> tuple[Battle, tuple[MpChange, ...]]:
    changes = []
    for unit_id, own in terms.items():
        unit = battle.units[unit_id]
        if unit.mp is not None:
            changes.append(MpChange(unit_id, unit.mp, mp_after(unit.mp, own), own))
            battle = battle.with_units(replace(unit, mp=changes[-1].after))
    return battle, tuple(changes)
