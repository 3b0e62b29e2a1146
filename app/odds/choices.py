"""Ranking the answers to an attack by risk, for standing orders and for the pages' suggestions.

None of these raises `TooLarge`: past the budget they go by a rough estimate.
"""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from app.odds.attacks import attack_odds
from app.odds.blows import shots_of
from app.odds.limits import BUDGET, TooLarge, check_size
from app.rules.battle import Battle, OpenAttack, Strike
from app.rules.blows import Blow, blows_of
from app.rules.commands import Answer, Counter, Cover, Decline
from app.rules.modifiers import modified_weapon
from app.rules.options import answers
from app.rules.reactions import Question, answer, coverable, question_for
from app.rules.targeting import aimed_weapon
from app.rules.units import DESTROYED_AT, Unit

# Less than for odds that one person asks for, because the whole table waits for a choice.
COMPARISON_BUDGET = BUDGET // 4

NEGLIGIBLE = 1e-6

Option = TypeVar("Option")


@dataclass(frozen=True, slots=True)
class Risk:
    falls: float  # for a wreck, the chance that it is destroyed
    destroyed: float
    hp_lost: float


def risks(battle: Battle, threats: Sequence[tuple[OpenAttack, str]]) -> list[Risk]:
    """The risk to each unit from its attack: all exact, or all rough if that is too much work."""
    try:
        check_size(battle, (attack for attack, _ in threats), COMPARISON_BUDGET)
    except TooLarge:
        return [_rough_risk(battle, attack, battle.units[unit]) for attack, unit in threats]
    return [_exact_risk(battle, attack, battle.units[unit]) for attack, unit in threats]


def _exact_risk(battle: Battle, attack: OpenAttack, unit: Unit) -> Risk:
    fate = attack_odds(battle, attack).fates[unit.id]
    falls = fate.destroyed if unit.wreck else fate.destroyed + fate.disabled
    return Risk(falls, fate.destroyed, unit.hp - fate.hp)


def _rough_risk(battle: Battle, attack: OpenAttack, unit: Unit) -> Risk:
    """The share of its HP that it can expect to lose stands in for its chance of falling."""
    attacks = attack, *attack.counters.values()
    blows = (blow for each in attacks for blow in blows_of(battle, each) if blow.victim == unit.id)
    lost = sum(map(_rough_damage, blows))
    destroyed = min(1, lost / (unit.hp - DESTROYED_AT))
    return Risk(destroyed if unit.wreck else min(1, lost / unit.hp), destroyed, lost)


def _rough_damage(blow: Blow) -> float:
    """As if every shot landed with average dice, scaled by the share of them that do."""
    pool = blow.pool(critical=False)
    dice_total = pool.maximum if blow.super_strike else (pool.count + pool.maximum) // 2
    shots = shots_of(blow)
    if blow.dice_once:
        lands = 1 - shots.chance_of(hits=0)
        return lands * blow.formula.damage(dice_total, round(blow.shots * shots.hit_chance / lands))
    return shots.hit_chance * blow.formula.damage(dice_total * blow.shots, blow.shots)


def safest_answer(
    battle: Battle, unit_id: str, *, weapon: str | None = None, mercy: bool = False
) -> Answer:
    """The answer that is safest for whoever takes the hit: by falling, destruction, then HP lost.

    A tie goes to a counter, which is the `best_counter` for that weapon and mercy.
    """
    assert battle.attack
    if question_for(battle, battle.units[unit_id]) is Question.COVER:
        return Decline(unit_id)
    coverer = battle.attack.coverers.get(unit_id)
    victim = coverer.unit if coverer else unit_id
    legal = answers(battle, battle.units[unit_id])
    # All counters leave the unit equally exposed, so only the best is compared.
    counter = best_counter(battle, unit_id, weapon=weapon, mercy=mercy)
    options: list[Answer] = [counter] if counter else []
    options += [each for each in legal if not isinstance(each, Counter)]
    threats = [(_without_counters(_answered(battle, each)), victim) for each in options]
    ranks = [(risk.falls, risk.destroyed, risk.hp_lost) for risk in risks(battle, threats)]
    return _lowest(dict(zip(options, ranks, strict=True)))


def best_counter(
    battle: Battle, unit_id: str, *, weapon: str | None = None, mercy: bool = False
) -> Counter | None:
    """The counter most likely to fell its target; then by most damage, then by least EN.

    A weapon that is named is used whenever it can be.
    """
    unit = battle.units[unit_id]
    legal = answers(battle, unit)
    counters = [replace(each, mercy=mercy) for each in legal if isinstance(each, Counter)]
    counters = [each for each in counters if each.weapon == weapon] or counters
    if len(counters) <= 1:
        return counters[0] if counters else None
    attacks = [_answered(battle, counter) for counter in counters]
    threats = [(attack, attack.counters[unit_id].targets[0]) for attack in attacks]
    pairs = zip(counters, risks(battle, threats), strict=True)
    return _lowest(
        {each: _rank(battle, unit, each.weapon, risk, counter=True) for each, risk in pairs}
    )


def best_cover(battle: Battle, unit_id: str) -> Cover:
    """Covers the target most at risk, behind a shield if the unit has one."""
    assert battle.attack
    unit = battle.units[unit_id]
    targets = coverable(battle, unit)
    threats = [(_without_counters(battle.attack), target) for target in targets]
    ranks = [(-risk.falls, -risk.destroyed, -risk.hp_lost) for risk in risks(battle, threats)]
    return Cover(unit_id, _lowest(dict(zip(targets, ranks, strict=True))), unit.machine.shield)


def could_fall(battle: Battle, unit_id: str) -> bool:
    """Whether the open attack could bring a target down, if it neither shields nor evades."""
    assert battle.attack
    if unit_id in battle.attack.coverers:
        return False
    [risk] = risks(battle, [(_without_counters(battle.attack), unit_id)])
    return risk.falls > NEGLIGIBLE


def saving_cover(battle: Battle, unit_id: str, vital: Container[str] = ()) -> Cover | None:
    """Cover for a vital target or the likeliest to fall, unless the unit could fall instead."""
    assert battle.attack
    unit = battle.units[unit_id]
    covers = [Cover(unit_id, target, unit.machine.shield) for target in coverable(battle, unit)]
    theirs = risks(battle, [(_without_counters(battle.attack), each.target) for each in covers])
    ranks = {
        cover: (cover.target not in vital, -risk.falls, -risk.destroyed)
        for cover, risk in zip(covers, theirs, strict=True)
        if risk.falls > NEGLIGIBLE or cover.target in vital
    }
    own = risks(battle, [(_without_counters(_answered(battle, each)), unit_id) for each in ranks])
    safe = [each for each, risk in zip(ranks, own, strict=True) if risk.falls <= NEGLIGIBLE]
    return _lowest({cover: ranks[cover] for cover in safe}) if safe else None


def best_weapon(battle: Battle, unit_id: str, target_id: str, weapons: Sequence[str]) -> str:
    """Ranked as counters are, against a target that does not react."""
    unit = battle.units[unit_id]
    attacks = [OpenAttack((Strike(unit_id, weapon),), (target_id,)) for weapon in weapons]
    pairs = zip(weapons, risks(battle, [(attack, target_id) for attack in attacks]), strict=True)
    return _lowest(
        {weapon: _rank(battle, unit, weapon, risk, counter=False) for weapon, risk in pairs}
    )


def _answered(battle: Battle, command: Answer) -> OpenAttack:
    attack = answer(battle, command).battle.attack
    assert attack
    return attack


def _without_counters(attack: OpenAttack) -> OpenAttack:
    """Counters are no danger to a target, so their odds need not be computed."""
    return replace(attack, counters={})


def _rank(
    battle: Battle, unit: Unit, weapon: str, risk: Risk, *, counter: bool
) -> tuple[float, ...]:
    return (
        -risk.falls,
        -risk.hp_lost,
        modified_weapon(battle.board, unit, aimed_weapon(unit, weapon), counter=counter).en,
    )


def _lowest(ranks: Mapping[Option, Sequence[float]]) -> Option:
    """The first option with the lowest rank, ignoring negligible differences."""
    left = list(ranks)
    for place in range(len(ranks[left[0]])):
        least = min(ranks[option][place] for option in left)
        left = [option for option in left if ranks[option][place] <= least + NEGLIGIBLE]
    return left[0]
