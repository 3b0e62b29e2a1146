"""Odds found the slow way: by playing a command through the real rules with every roll."""

from collections import Counter
from functools import cache
from itertools import product

import pytest

from app.odds.attacks import attack_odds, forecast
from app.rules.events import AttackRolled
from app.rules.play import carry_out, play
from app.rules.units import Status


class _Dictated:
    """Throws these totals, and then the lowest that there are."""

    def __init__(self, totals):
        self._totals = iter(totals)

    def throw(self, pool):
        face, higher = divmod(next(self._totals, pool.count), pool.count)
        return (face + 1,) * higher + (face,) * (pool.count - higher)


def every_outcome(battle, command, dictated=()):
    """Each way that the dice can fall, with its chance."""
    outcome = play(battle, command, _Dictated(dictated))
    throws = list(_throws(outcome))
    totals = [total for total, _ in throws]
    chance = 1.0
    for place, (total, chances) in enumerate(throws):
        chance *= chances[total]
        if place >= len(dictated):
            for other in sorted(chances.keys() - {total}):
                yield from every_outcome(battle, command, (*totals[:place], other))
    yield chance, outcome


def attacks_rolled(outcome):
    return [event for event in outcome.events if isinstance(event, AttackRolled)]


def check_against_every_roll(battle, command):
    outcomes = list(every_outcome(battle, command))
    attack = carry_out(battle, command).battle.attack
    odds = attack_odds(battle, attack)

    assert forecast(battle, command) == odds.fates
    for unit_id in battle.units:
        check_fate(odds.fates[unit_id], unit_id, outcomes)
    for target in attack.targets:
        check_target(odds.targets[target], target, outcomes)
    for unit_id in attack.counters:
        check_counter(odds.counters[unit_id], unit_id, outcomes)


def exactly(expected):
    """To within rounding, but nothing else will do for a 0."""
    return pytest.approx(expected, rel=1e-9, abs=0)


def hp_lost(event, victim):
    return sum(harm.before - harm.after for harm in event.harm if harm.unit == victim)


def check_fate(fate, unit_id, outcomes):
    ends = [(chance, outcome.battle.units[unit_id]) for chance, outcome in outcomes]
    assert fate.disabled == exactly(sum(p for p, end in ends if end.status is Status.DISABLED))
    assert fate.destroyed == exactly(sum(p for p, end in ends if end.status is Status.DESTROYED))
    assert fate.hp == exactly(sum(p * end.hp for p, end in ends))


def check_target(odds, target, outcomes):
    losses = Counter()
    for chance, outcome in outcomes:
        event = attacks_rolled(outcome)[0]
        if any(rolled.hits for rolled in event.blows if rolled.blow.target == target):
            losses[hp_lost(event, odds.victim)] += chance
    hit, mean = losses.total(), sum(lost * chance for lost, chance in losses.items())
    assert (odds.hit, odds.mean, odds.mean_on_hit) == exactly((hit, mean, mean / hit))
    assert odds.spread == exactly([losses[lost] / hit for lost in range(max(losses) + 1)])
    assert odds.step == 1


def check_counter(odds, unit_id, outcomes):
    fired = [
        (chance, event)
        for chance, outcome in outcomes
        for event in attacks_rolled(outcome)[1:]
        if event.blows[0].blow.attacker == unit_id
    ]
    stands = sum(chance for chance, _ in fired)
    hit = sum(chance for chance, event in fired if event.blows[0].hits)
    mean = sum(chance * hp_lost(event, odds.target) for chance, event in fired)
    assert (odds.stands, odds.hit, odds.mean_on_hit) == exactly((stands, hit / stands, mean / hit))


def _throws(outcome):
    """Each total that was thrown, with the chances of all that it could have been."""
    for event in attacks_rolled(outcome):
        for rolled in event.blows:
            shots = rolled.shots
            for group in [shots] if rolled.blow.dice_once else [[shot] for shot in shots]:
                for shot in group:
                    yield shot.d20.total, _d20_chances(rolled.blow)
                for dice in (shot.dice for shot in group if shot.dice):
                    yield dice.total, _dice_chances(len(dice.faces), dice.sides)


@cache
def _d20_chances(blow):
    """The lowest face with a verdict stands for all of them."""
    verdicts = [blow.verdict(face) for face in range(1, 21)]
    return {verdicts.index(verdict) + 1: n / 20 for verdict, n in Counter(verdicts).items()}


@cache
def _dice_chances(count, sides):
    totals = Counter(map(sum, product(range(1, sides + 1), repeat=count)))
    return {total: ways / sides**count for total, ways in totals.items()}
