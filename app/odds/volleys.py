"""All the blows of an attack at one target. No volley touches the units of another."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import fsum

import numpy as np

from app.odds.blows import by_status, damage_on_hit, hp_on_hit, shots_of
from app.odds.distribution import Distribution, Weighted, certain, chance_that, mix
from app.rules.battle import Battle
from app.rules.blows import Blow
from app.rules.damage import with_hp
from app.rules.morale import mp_after
from app.rules.terms import Terms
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
class Course:
    """A way that a volley can go, damage aside."""

    hit: bool = False
    mp_terms: Terms = ()  # the target's

    def then(self, blow: Blow, *, hit: bool) -> "Course":
        # Felling counts only for the attacker's MP, which no counter reads.
        own = (term for unit, term in blow.mp_terms(hit=hit, felled=False) if unit == blow.target)
        # Sorted, so that n blows make n + 1 courses and not 2 ** n.
        terms = sorted((*self.mp_terms, *own), key=lambda term: term.name)
        return Course(self.hit or hit, tuple(terms))


Courses = dict[Course, Weighted[Distribution]]


@dataclass(frozen=True, slots=True)
class Volley:
    target: Unit
    victim: Unit
    courses: Courses  # each with its chance, and the victim's HP after it

    @property
    def victim_hp(self) -> Distribution:
        return mix(self.courses.values())

    @property
    def odds(self) -> TargetOdds:
        courses = [(chance, course) for course, (chance, _) in self.courses.items()]
        hit = chance_that(courses, lambda course: course.hit)
        left = mix(case for course, case in self.courses.items() if course.hit)
        lost = certain(self.victim.hp) - left
        step = lost.highest // LONGEST_SPREAD + 1
        spread = np.minimum(np.bincount(lost.values // step, lost.chances), 1).tolist()
        return TargetOdds(self.victim.id, hit, lost.mean, hit * lost.mean, tuple(spread), step)

    @property
    def target_states(self) -> list[Weighted[Unit]]:
        """The target afterwards: an example of each MP and status that it may be left with."""
        states = []
        for course, (chance, hp) in self.courses.items():
            target = self.target
            if target.mp is not None:
                target = replace(target, mp=mp_after(target.mp, course.mp_terms))
            own_hp = hp if self.victim.id == target.id else certain(target.hp)
            for share, part in by_status(target, own_hp):
                states.append((chance * share, with_hp(target, part.highest)))
        return states


def volley_of(battle: Battle, blows: Sequence[Blow]) -> Volley:
    target, victim = battle.units[blows[0].target], battle.units[blows[0].victim]
    courses = {Course(): (1.0, certain(victim.hp))}
    # Damage without mercy counts first.
    for blow in sorted(blows, key=lambda blow: blow.mercy):
        courses = _after_blow(courses, blow, victim)
    return Volley(target, victim, courses)


def _after_blow(courses: Courses, blow: Blow, victim: Unit) -> Courses:
    shots = shots_of(blow)
    misses, damage = shots.chance_of(hits=0), damage_on_hit(shots)
    ways: defaultdict[Course, list[Weighted[Distribution]]] = defaultdict(list)
    for course, (chance, hp) in courses.items():
        struck = hp_on_hit(victim, hp, damage, mercy=blow.mercy)
        ways[course.then(blow, hit=True)].append((chance * (1 - misses), struck))
        ways[course.then(blow, hit=False)].append((chance * misses, hp))
    return {
        course: (fsum(chance for chance, _ in cases), mix(cases)) for course, cases in ways.items()
    }
