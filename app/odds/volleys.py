"""A volley is all of an attack's blows at one target. No two volleys share a unit."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import fsum

from app.odds.blows import by_band, damage_on_hit, hp_on_hit, mp_terms_for, shots_of
from app.odds.distribution import Distribution, Weighted, certain, chance_that, mix
from app.odds.lazy_numpy import np
from app.rules.battle import Battle
from app.rules.blows import Blow
from app.rules.damage import with_hp
from app.rules.morale import mp_changed_by
from app.rules.terms import total
from app.rules.units import Unit

LONGEST_SPREAD = 10_000


@dataclass(frozen=True, slots=True)
class TargetOdds:
    victim: str  # the target, or its coverer
    hit: float
    mean_on_hit: float
    mean: float
    spread: tuple[float, ...]  # [n]: the chance, given a hit, that HP lost // step is n
    step: int


@dataclass(frozen=True, slots=True)
class VolleyPath:
    """One way that a volley's blows can hit or miss, ignoring damage."""

    hit: bool = False
    mp_change: int = 0  # the target's
    tracked_hit: bool = False

    def then(self, blow: Blow, *, hit: bool, tracked: bool) -> "VolleyPath":
        change = self.mp_change + total(mp_terms_for(blow.target, blow, hit=hit))
        return VolleyPath(self.hit or hit, change, hit if tracked else self.tracked_hit)


@dataclass(frozen=True, slots=True)
class VolleyOutcome:
    """A representative state after a volley."""

    target: Unit
    tracked_hit: bool
    felled: bool


Paths = dict[VolleyPath, Weighted[Distribution]]


@dataclass(frozen=True, slots=True)
class Volley:
    battle: Battle
    target: Unit
    victim: Unit
    paths: Paths  # each with its chance, and the victim's HP after it

    @property
    def victim_hp(self) -> Distribution:
        return mix(self.paths.values())

    @property
    def odds(self) -> TargetOdds:
        paths = [(chance, path) for path, (chance, _) in self.paths.items()]
        hit = chance_that(paths, lambda path: path.hit)
        left = mix(case for path, case in self.paths.items() if path.hit)
        lost = certain(self.victim.hp) - left
        step = lost.highest // LONGEST_SPREAD + 1
        spread = np.minimum(np.bincount(lost.values // step, lost.chances), 1).tolist()
        return TargetOdds(self.victim.id, hit, lost.mean, hit * lost.mean, tuple(spread), step)

    @property
    def outcomes(self) -> list[Weighted[VolleyOutcome]]:
        """One for each MP that the target may be left with, and each band of the victim's HP."""
        outcomes = []
        for path, (chance, hp) in self.paths.items():
            target = self.target
            if target.mp is not None:
                target = replace(target, mp=mp_changed_by(target.mp, path.mp_change))
            for share, part in by_band(self.battle.board, self.victim, hp):
                left = with_hp(target, part.highest) if self.victim.id == target.id else target
                felled = self.battle.rules.is_shot_down(with_hp(self.victim, part.highest))
                outcomes.append((chance * share, VolleyOutcome(left, path.tracked_hit, felled)))
        return outcomes


def volley_of(battle: Battle, blows: Sequence[Blow], tracked: Blow | None = None) -> Volley:
    """Paths record whether the `tracked` blow hits, because that changes its attacker's MP."""
    target, victim = battle.units[blows[0].target], battle.units[blows[0].victim]
    paths = {VolleyPath(): (1.0, certain(victim.hp))}
    # Damage without mercy counts first.
    for blow in sorted(blows, key=lambda blow: blow.mercy):
        paths = _after_blow(paths, blow, victim, tracked=blow is tracked)
    return Volley(battle, target, victim, paths)


def _after_blow(paths: Paths, blow: Blow, victim: Unit, *, tracked: bool) -> Paths:
    shots = shots_of(blow)
    misses, damage = shots.chance_of(hits=0), damage_on_hit(shots)
    ways: defaultdict[VolleyPath, list[Weighted[Distribution]]] = defaultdict(list)
    for path, (chance, hp) in paths.items():
        struck = hp_on_hit(victim, hp, damage, mercy=blow.mercy)
        ways[path.then(blow, hit=True, tracked=tracked)].append((chance * (1 - misses), struck))
        ways[path.then(blow, hit=False, tracked=tracked)].append((chance * misses, hp))
    return {path: (fsum(chance for chance, _ in cases), mix(cases)) for path, cases in ways.items()}
