"""A counter, whose pilot has just been shot at and whose target may have met other counters.

Those two pasts are independent. A blow reads HP only as a status, and MP only of the one striking,
so one example of each stands for all the rest.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum

from app.odds.blows import by_status, damage_on_hit, hp_on_hit, shots_of
from app.odds.distribution import LEAST_CHANCE, Distribution, Weighted, mix
from app.rules.battle import Battle, OpenAttack
from app.rules.blows import Blow, line_up
from app.rules.damage import hp_after, with_hp
from app.rules.resolution import counter_stands
from app.rules.units import Status, Unit


@dataclass(frozen=True, slots=True)
class CounterOdds:
    target: str
    stands: float
    hit: float  # given that it stands
    mean_on_hit: float


def counter_odds(
    battle: Battle, counter: OpenAttack, states: Sequence[Weighted[Unit]], hp: Distribution
) -> tuple[CounterOdds, Distribution]:
    """From the countering unit's states and its target's HP, the odds and that HP afterwards."""
    target = battle.units[counter.targets[0]]
    dropped: list[Weighted[Distribution]] = []
    fired: defaultdict[tuple[Blow, Distribution], float] = defaultdict(float)
    for share, part in by_status(target, hp):
        example = with_hp(target, part.highest)
        # Nothing more happens to the fallen, so their mean is all that need be carried on.
        before = part if example.active else part.condensed()
        for chance, unit in states:
            moment, weight = battle.with_units(unit, example), max(share * chance, LEAST_CHANCE)
            if counter_stands(moment, counter):
                [blow] = line_up(moment, counter)
                fired[blow, before] += weight
            else:
                dropped.append((weight, before))
    if not fired:
        return CounterOdds(target.id, stands=0.0, hit=0.0, mean_on_hit=0.0), hp

    missed, struck, mean_losses = [], [], []
    for (blow, before), weight in fired.items():
        shots = shots_of(blow)
        misses = shots.chance_of(hits=0)
        after = _hp_on_hit(target, before, damage_on_hit(shots), mercy=blow.mercy)
        missed.append((weight * misses, before))
        struck.append((weight * (1 - misses), after))
        mean_losses.append(weight * (1 - misses) * (before.mean - after.mean))
    stands = _total(missed + struck)
    odds = CounterOdds(
        target.id,
        stands=stands / (stands + _total(dropped)),
        hit=_total(struck) / stands,
        mean_on_hit=fsum(mean_losses) / _total(struck),
    )
    return odds, mix(dropped + missed + struck)


def _hp_on_hit(
    target: Unit, hp: Distribution, damage: Distribution, *, mercy: bool
) -> Distribution:
    """Damage that would destroy the target at any HP matters only for its mean."""

    def overkill(amount: int) -> bool:
        return with_hp(target, hp_after(hp.highest, amount)).status is Status.DESTROYED

    cases = []
    for chance, part in damage.split(overkill):
        dealt = part.condensed() if overkill(part.lowest) else part
        cases.append((chance, hp_on_hit(target, hp, dealt, mercy=mercy)))
    return mix(cases)


def _total(cases: Sequence[Weighted[Distribution]]) -> float:
    return fsum(weight for weight, _ in cases)
