"""What one blow may do: whether it lands, its damage, and the HP that it leaves."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import comb

from app.odds.distribution import Distribution, Weighted, certain, mix, tallied, uniform
from app.rules.accuracy import Verdict
from app.rules.blows import Blow
from app.rules.board import Board
from app.rules.damage import LEAST_DAMAGE, Formula, hp_after, with_hp
from app.rules.dice import D20, Pool
from app.rules.modifiers import hp_thresholds
from app.rules.morale import mp_after
from app.rules.terms import Terms
from app.rules.units import Unit

SMALL_TABLE = 4000  # dice totals. Many tables up to this size are cached, but few larger


@dataclass(frozen=True, slots=True)
class Shots:
    """The parts of a blow that affect its damage. It is a cache key, shared by similar blows."""

    count: int
    faces: tuple[tuple[int, Pool], ...]  # the d20's faces that land with each pool, criticals last
    super_strike: bool
    formula: Formula
    dice_once: bool

    @property
    def hit_chance(self) -> float:
        return sum(faces for faces, _ in self.faces) / D20.sides

    def chance_of(self, hits: int) -> float:
        lands = self.hit_chance
        return comb(self.count, hits) * lands**hits * (1 - lands) ** (self.count - hits)


def shots_of(blow: Blow) -> Shots:
    verdicts = Counter(map(blow.verdict, range(1, D20.sides + 1)))
    faces = tuple(
        (count, blow.pool(critical=verdict is Verdict.CRITICAL))
        for verdict, count in verdicts.items()
        if verdict is not Verdict.MISS
    )
    return Shots(blow.shots, faces, blow.super_strike, blow.formula, blow.dice_once)


def damage_on_hit(shots: Shots) -> Distribution:
    """The damage, given that at least one shot hits."""
    most = shots.count * max(pool.maximum for _, pool in shots.faces)
    return (_small_table_cache if most <= SMALL_TABLE else _large_table_cache)(shots)


def _damage_on_hit(shots: Shots) -> Distribution:
    by_pool = [
        (faces, certain(pool.maximum) if shots.super_strike else total_of(pool))
        for faces, pool in shots.faces
    ]
    one_shot = mix(by_pool)
    totals, cases = certain(0), []
    for hits in range(1, shots.count + 1):
        totals = _thrown_once(by_pool, hits) if shots.dice_once else totals + one_shot
        times, plus, over = shots.formula.as_fraction(hits)
        damage = ((totals.values * times + plus) // over).clip(min=LEAST_DAMAGE)
        cases.append((shots.chance_of(hits), tallied(damage, totals.chances)))
    return mix(cases)


def _thrown_once(by_pool: Sequence[tuple[int, Distribution]], hits: int) -> Distribution:
    """The dice total of a burst that throws its dice once, a step up if any hit is critical."""
    (plain_faces, plain), (_, critical) = by_pool[0], by_pool[-1]
    none_critical = (plain_faces / sum(faces for faces, _ in by_pool)) ** hits
    return mix([(none_critical, plain), (1 - none_critical, critical)]) if by_pool[1:] else plain


_small_table_cache = lru_cache(maxsize=128)(_damage_on_hit)
_large_table_cache = lru_cache(maxsize=4)(_damage_on_hit)  # one can run to megabytes


@lru_cache(maxsize=128)
def total_of(pool: Pool) -> Distribution:
    if pool.count == 1:
        return uniform(range(1, pool.sides + 1))
    half = pool.count // 2
    return total_of(Pool(half, pool.sides)) + total_of(Pool(pool.count - half, pool.sides))


def clear_caches() -> None:
    """Lets a benchmark time the odds with cold caches."""
    for table in _small_table_cache, _large_table_cache, total_of:
        table.cache_clear()


def hp_on_hit(victim: Unit, hp: Distribution, damage: Distribution, *, mercy: bool) -> Distribution:
    """`hp_after`, for an HP and a damage that are both uncertain."""
    if not mercy:
        return hp - damage
    return mix((chance, _hp_after_mercy(part, damage)) for chance, part in by_status(victim, hp))


def by_status(unit: Unit, hp: Distribution) -> list[Weighted[Distribution]]:
    return list(hp.split(lambda value: with_hp(unit, value).status))


def by_band(board: Board, unit: Unit, hp: Distribution) -> list[Weighted[Distribution]]:
    """Splits HP into bands, within each of which the status and the modifiers are the same."""
    marks = hp_thresholds(board, unit)
    return list(
        hp.split(lambda value: (with_hp(unit, value).status, sum(value <= at for at in marks)))
    )


def mp_terms_for(unit: str, blow: Blow, *, hit: bool, felled: bool = False) -> Terms:
    return tuple(term for whose, term in blow.mp_terms(hit=hit, felled=felled) if whose == unit)


def mp_left(unit: Unit, blow: Blow, *, hit: bool, felled: bool = False) -> int | None:
    """The unit's MP after the blow, if it takes part in no other blow of the attack."""
    terms = mp_terms_for(unit.id, blow, hit=hit, felled=felled)
    return None if unit.mp is None else mp_after(unit.mp, terms)


def _hp_after_mercy(hp: Distribution, damage: Distribution) -> Distribution:
    """HP after damage with mercy. All values have one status, so they stop at the same floor."""
    floor = hp_after(hp.highest, 0, with_mercy=abs(hp.highest))
    return hp if floor == hp.highest else (hp - damage).at_least(floor)
