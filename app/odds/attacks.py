"""The odds of a whole attack, counters included (rules 6.3, 6.4)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import fsum

from app.odds.blows import mp_left
from app.odds.counters import CounterOdds, Duel, Exposed, counter_odds, countered, watched_blow
from app.odds.distribution import Distribution, Weighted, certain, mix
from app.odds.fates import FateOdds, fates_after
from app.odds.limits import check_size
from app.odds.volleys import TargetOdds, Volley, volley_of
from app.rules.battle import Battle, OpenAttack
from app.rules.blows import Blow, line_up
from app.rules.resolution import counters_in_order
from app.rules.units import Unit


@dataclass(frozen=True, slots=True)
class AttackOdds:
    targets: Mapping[str, TargetOdds]
    counters: Mapping[str, CounterOdds]  # by the countering unit
    fates: Mapping[str, FateOdds]  # of every unit, hidden ones too


def attack_odds(battle: Battle, attack: OpenAttack) -> AttackOdds:
    """If it were rolled now, with the answers that it holds. Raises `TooLarge`."""
    check_size(battle, [attack])
    blows = line_up(battle, attack)
    watched = watched_blow(battle, attack, blows)
    volleys = {
        target: volley_of(battle, [blow for blow in blows if blow.target == target], watched)
        for target in attack.targets
    }
    hp = {unit: certain(battle.units[unit].hp) for unit in attack.attackers}
    hp |= {volley.victim.id: volley.victim_hp for volley in volleys.values()}
    counters: dict[str, CounterOdds] = {}
    if attacker := countered(battle, attack):
        counters, hp[attacker.id] = _counters(battle, attack, volleys, attacker, watched)
    targets = {target: volley.odds for target, volley in volleys.items()}
    return AttackOdds(targets, counters, fates_after(battle, hp))


def _counters(
    battle: Battle,
    attack: OpenAttack,
    volleys: Mapping[str, Volley],
    attacker: Unit,
    watched: Blow | None,
) -> tuple[dict[str, CounterOdds], Distribution]:
    """The odds of each, and the attacker's HP after them all."""
    first = _first_duels(volleys[attack.targets[0]], attacker, watched)
    left = [(fsum(chance for chance, _ in states), exposed) for exposed, states in first]
    odds = {}
    for counter in counters_in_order(attack):
        [unit] = counter.attackers
        duels = first if unit == attack.targets[0] else _later_duels(volleys[unit], left)
        odds[unit], left = counter_odds(battle, counter, duels)
    return odds, mix((chance, exposed.hp) for chance, exposed in left)


def _first_duels(volley: Volley, attacker: Unit, watched: Blow | None) -> list[Duel]:
    """The same dice decide the attacker's MP and the state of its first target."""
    by_mp: defaultdict[int | None, list[Weighted[Unit]]] = defaultdict(list)
    for chance, upshot in volley.upshots:
        mp = attacker.mp
        if watched:
            mp = mp_left(attacker, watched, hit=upshot.watched_hit, felled=upshot.felled)
        by_mp[mp].append((chance, upshot.target))
    return [(Exposed(mp, certain(attacker.hp)), states) for mp, states in by_mp.items()]


def _later_duels(volley: Volley, left: Sequence[Weighted[Exposed]]) -> list[Duel]:
    """What befell any other target is independent of what has befallen the attacker."""
    upshots = volley.upshots
    return [
        (exposed, [(share * chance, upshot.target) for chance, upshot in upshots])
        for share, exposed in left
    ]
