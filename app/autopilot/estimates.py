"""An estimate of a blow's damage, and of what that damage would cost its victim."""

from collections.abc import Sequence
from functools import lru_cache
from math import hypot, prod, sqrt
from typing import NamedTuple

from app.rules.accuracy import Verdict, verdict
from app.rules.blows import Blow
from app.rules.dice import D20, Pool
from app.rules.terms import total
from app.rules.units import DESTROYED_AT

# The share of a unit's worth that it keeps until it falls. The rest follows the root of its HP, so
# the wounded are the best targets, and take the most care of themselves.
STANDING_SHARE = 0.3
WRECK_SHARE = 0.35  # the share of its worth that a wreck still has: a pilot's life, or a prize
_DEVIATIONS_ACROSS = 3.5  # damage is taken to be spread evenly over this many


class ExpectedLoss(NamedTuple):
    loss: float  # the worth that the victim can expect to lose
    falls: float  # the chance that it does fall


class Estimate(NamedTuple):
    chance: float  # that anything hits
    damage: float  # the mean, if it does
    deviation: float
    most: int

    @property
    def mean(self) -> float:
        return self.chance * self.damage

    def could_destroy(self, hp: int) -> bool:
        return hp - self.most <= DESTROYED_AT

    def loss_share(self, hp: int, full_hp: int) -> tuple[float, float]:
        """The share of its worth that the victim can expect to lose, and its chance to fall."""
        chance, damage, deviation, _ = self
        falls = 0.5 + (damage - hp) / (_DEVIATIONS_ACROSS * deviation + 1)
        falls = 0.0 if falls < 0 else 1.0 if falls > 1 else falls
        left = hp - damage if hp - damage > deviation else min(deviation, hp / 2)
        before, after = health(hp, full_hp), health(left, full_hp)
        return chance * (before - (1 - falls) * after), chance * falls


def health(hp: float, full_hp: int) -> float:
    """The share of its worth that a standing unit has."""
    return STANDING_SHARE + (1 - STANDING_SHARE) * sqrt(hp / full_hp)


def certain(damage: int) -> Estimate:
    return Estimate(1, damage, 0, damage)


def estimate_of(blow: Blow) -> Estimate:
    landing, critical = _faces(total(blow.ab), total(blow.ac), blow.crit)
    plain, best = blow.pool(critical=False), blow.pool(critical=True)
    dice = (1 - critical) * _mean(plain, blow) + critical * _mean(best, blow)

    each = landing / D20.sides
    chance = 1 - (1 - each) ** blow.shots
    hits = blow.shots * each / chance
    if blow.dice_once:
        return _with_dice_once(blow, each, each * critical)
    times, plus, over = blow.formula.as_fraction(1)
    a_shot = (dice * times + plus) / over
    of_dice = 0 if blow.super_strike else sqrt(hits * plain.count / 12) * plain.sides * times / over
    of_hits = a_shot * sqrt((blow.shots - 1) * each * (1 - each))
    most = max(blow.formula.damage(best.maximum * count, count) for count in (1, blow.shots))
    return Estimate(chance, max(1, hits * a_shot), hypot(of_dice, of_hits), most)


@lru_cache(maxsize=1024)
def _faces(ab: int, ac: int, crit: int) -> tuple[int, float]:
    """How many faces of the d20 hit, and the share of those that are critical."""
    verdicts = [verdict(face, ab, ac, crit) for face in range(1, D20.sides + 1)]
    landing = D20.sides - verdicts.count(Verdict.MISS)
    return landing, verdicts.count(Verdict.CRITICAL) / landing


def _with_dice_once(blow: Blow, hit: float, critical: float) -> Estimate:
    """For a burst whose dice are rolled once. The two chances are those of each shot."""
    chance = 1 - (1 - hit) ** blow.shots
    stepped_up = (1 - (1 - critical) ** blow.shots) / chance
    plain, best = blow.pool(critical=False), blow.pool(critical=True)
    dice = (1 - stepped_up) * _mean(plain, blow) + stepped_up * _mean(best, blow)
    times, plus, over = blow.formula.as_fraction(0)
    a_hit = (blow.formula.as_fraction(1)[1] - plus) / over
    damage = (dice * times + plus) / over + a_hit * blow.shots * hit / chance
    of_dice = 0 if blow.super_strike else sqrt(plain.count / 12) * plain.sides * times / over
    of_hits = a_hit * sqrt((blow.shots - 1) * hit * (1 - hit))
    most = max(blow.formula.damage(best.maximum, count) for count in (1, blow.shots))
    return Estimate(chance, max(1, damage), hypot(of_dice, of_hits), most)


def together(estimates: Sequence[Estimate]) -> Estimate:
    """Combines the estimates of a joint attack's strikes."""
    if len(estimates) == 1:
        return estimates[0]
    chance = 1 - prod(1 - each.chance for each in estimates)
    variance = sum(
        each.chance * (each.deviation**2 + (1 - each.chance) * each.damage**2) for each in estimates
    )
    damage = sum(each.mean for each in estimates) / chance
    return Estimate(chance, damage, sqrt(variance), sum(each.most for each in estimates))


def _mean(pool: Pool, blow: Blow) -> float:
    return pool.maximum if blow.super_strike else pool.count * (pool.sides + 1) / 2
