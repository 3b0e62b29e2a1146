"""What one blow may do: whether it lands, its damage, and the HP that it leaves."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, partial
from math import comb

from app.odds.distribution import Distribution, Weighted, certain, mix, uniform
from app.rules.accuracy import Verdict
from app.rules.blows import Blow
from app.rules.damage import hp_after, with_hp
from app.rules.dice import D20, Pool
from app.rules.units import Unit


def landing_faces(blow: Blow) -> Counter[Verdict]:
    """How many faces of the d20 give each verdict other than a miss."""
    verdicts = map(blow.verdict, range(1, D20.sides + 1))
    return Counter(verdict for verdict in verdicts if verdict is not Verdict.MISS)


def shot_chance(blow: Blow) -> float:
    return landing_faces(blow).total() / D20.sides


def miss_chance(blow: Blow) -> float:
    """That no shot of it lands."""
    return (1 - shot_chance(blow)) ** blow.shots


def damage_on_hit(blow: Blow) -> Distribution:
    """Given that at least one shot lands."""
    return mix(_damage_by_hits(blow))


def hp_on_hit(victim: Unit, hp: Distribution, damage: Distribution, *, mercy: bool) -> Distribution:
    """`hp_after`, for an HP and a damage that are both uncertain."""
    if not mercy:
        return hp - damage
    return mix((chance, _spared(part, damage)) for chance, part in by_status(victim, hp))


def by_status(unit: Unit, hp: Distribution) -> list[Weighted[Distribution]]:
    return list(hp.split(lambda value: with_hp(unit, value).status))


@lru_cache(maxsize=128)
def total_of(pool: Pool) -> Distribution:
    if pool.count == 1:
        return uniform(range(1, pool.sides + 1))
    half = pool.count // 2
    return total_of(Pool(half, pool.sides)) + total_of(Pool(pool.count - half, pool.sides))


def _damage_by_hits(blow: Blow) -> Iterator[Weighted[Distribution]]:
    lands = shot_chance(blow)
    one_shot = mix(
        (faces, _dice_of_shot(blow, verdict)) for verdict, faces in landing_faces(blow).items()
    )
    dice_total = certain(0)
    for hits in range(1, blow.shots + 1):
        dice_total += one_shot
        chance = comb(blow.shots, hits) * lands**hits * (1 - lands) ** (blow.shots - hits)
        yield chance, dice_total.map(partial(blow.formula.damage, hits=hits))


def _dice_of_shot(blow: Blow, verdict: Verdict) -> Distribution:
    pool = blow.pool(critical=verdict is Verdict.CRITICAL)
    return certain(pool.maximum) if blow.super_strike else total_of(pool)


def _spared(hp: Distribution, damage: Distribution) -> Distribution:
    """For HP of one status: mercy takes nothing from it, or stops at the same floor for all."""
    floor = hp_after(hp.highest, 0, merciful=abs(hp.highest))
    return hp if floor == hp.highest else (hp - damage).at_least(floor)
