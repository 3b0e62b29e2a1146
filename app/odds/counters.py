"""The odds of a counter, which depend on the attack before it and on any earlier counters.

A blow depends on HP only by its band, and on its target's MP only through the target's modifiers.
So one example of each band is enough, and most targets' MP need not be tracked.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import fsum

from app.odds.blows import by_band, damage_on_hit, hp_on_hit, mp_left, shots_of
from app.odds.distribution import LEAST_CHANCE, Distribution, Weighted, mix
from app.rules.battle import Battle, OpenAttack
from app.rules.blows import Blow, blows_of
from app.rules.damage import hp_after, with_hp
from app.rules.modifiers import depends_on_morale
from app.rules.resolution import counter_stands
from app.rules.units import Status, Unit


@dataclass(frozen=True, slots=True)
class CounterOdds:
    target: str
    stands: float
    hit: float  # given that it stands
    mean_on_hit: float


@dataclass(frozen=True, slots=True)
class CounterTarget:
    """The attacker that is countered: one MP that it may have, and its HP in that case."""

    mp: int | None
    hp: Distribution


# The attacker, and each state of the countering unit with the chance of the two together.
Duel = tuple[CounterTarget, Sequence[Weighted[Unit]]]


def countered(battle: Battle, attack: OpenAttack) -> Unit | None:
    """The countered unit. There is at most one, since an attack has one attacker or one target."""
    return next((battle.units[each.targets[0]] for each in attack.counters.values()), None)


def tracked_blow(battle: Battle, attack: OpenAttack, blows: Sequence[Blow]) -> Blow | None:
    """The blow that changes the countered attacker's MP, if a counter may depend on that MP."""
    attacker = countered(battle, attack)
    if attacker is None or not depends_on_morale(battle.board, attacker):
        return None
    return next(blow for blow in blows if blow.attacker == attacker.id)


def counter_odds(
    battle: Battle, counter: OpenAttack, duels: Iterable[Duel]
) -> tuple[CounterOdds, list[Weighted[CounterTarget]]]:
    """The counter's odds, and the states in which it may leave its target."""
    target = battle.units[counter.targets[0]]
    fired, dropped = _fired_and_dropped(battle, counter, duels)
    if not fired:
        return CounterOdds(target.id, stands=0.0, hit=0.0, mean_on_hit=0.0), _by_mp(dropped)

    tracks_mp = depends_on_morale(battle.board, target)

    def mp_after(blow: Blow, mp: int | None, *, hit: bool) -> int | None:
        return mp_left(replace(target, mp=mp), blow, hit=hit) if tracks_mp else mp

    missed, struck, mean_losses = [], [], []
    for (blow, before), weight in fired.items():
        shots = shots_of(blow)
        misses = shots.chance_of(hits=0)
        hp = _hp_on_hit(target, before.hp, damage_on_hit(shots), mercy=blow.mercy)
        missed.append(
            (weight * misses, CounterTarget(mp_after(blow, before.mp, hit=False), before.hp))
        )
        struck.append(
            (weight * (1 - misses), CounterTarget(mp_after(blow, before.mp, hit=True), hp))
        )
        mean_losses.append(weight * (1 - misses) * (before.hp.mean - hp.mean))
    stands = _total(missed + struck)
    odds = CounterOdds(
        target.id,
        stands=stands / (stands + _total(dropped)),
        hit=_total(struck) / stands,
        mean_on_hit=fsum(mean_losses) / _total(struck),
    )
    return odds, _by_mp(dropped + missed + struck)


def _fired_and_dropped(
    battle: Battle, counter: OpenAttack, duels: Iterable[Duel]
) -> tuple[dict[tuple[Blow, CounterTarget], float], list[Weighted[CounterTarget]]]:
    target = battle.units[counter.targets[0]]
    dropped = []
    fired: defaultdict[tuple[Blow, CounterTarget], float] = defaultdict(float)
    for counter_target, states in duels:
        for share, part in by_band(battle.board, target, counter_target.hp):
            example = with_hp(replace(target, mp=counter_target.mp), part.highest)
            # Nothing more happens to a fallen unit, so only its mean HP is needed.
            before = CounterTarget(counter_target.mp, part if example.active else part.condensed())
            for chance, unit in states:
                state, weight = battle.with_units(unit, example), max(share * chance, LEAST_CHANCE)
                if counter_stands(state, counter):
                    [blow] = blows_of(state, counter)
                    fired[blow, before] += weight
                else:
                    dropped.append((weight, before))
    return fired, dropped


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


def _by_mp(cases: Iterable[Weighted[CounterTarget]]) -> list[Weighted[CounterTarget]]:
    alike: defaultdict[int | None, list[Weighted[Distribution]]] = defaultdict(list)
    for weight, counter_target in cases:
        alike[counter_target.mp].append((weight, counter_target.hp))
    return [(_total(hp), CounterTarget(mp, mix(hp))) for mp, hp in alike.items()]


def _total(cases: Sequence[Weighted[object]]) -> float:
    return fsum(weight for weight, _ in cases)
