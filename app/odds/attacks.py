"""The odds of a whole attack, counters included (rules 6.3, 6.4)."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.odds.counters import CounterOdds, counter_odds
from app.odds.distribution import certain
from app.odds.fates import Fate, fates_after
from app.odds.limits import check_size
from app.odds.volleys import TargetOdds, volley_of
from app.rules.battle import Battle, OpenAttack
from app.rules.blows import line_up
from app.rules.resolution import counters_in_order

__all__ = ["AttackOdds", "CounterOdds", "Fate", "TargetOdds", "attack_odds"]


@dataclass(frozen=True, slots=True)
class AttackOdds:
    targets: Mapping[str, TargetOdds]
    counters: Mapping[str, CounterOdds]  # by the countering unit
    fates: Mapping[str, Fate]  # of every unit, hidden ones too


def attack_odds(battle: Battle, attack: OpenAttack) -> AttackOdds:
    """If it were rolled now, with the answers that it holds. Raises `TooLarge`."""
    check_size(battle, [attack])
    blows = line_up(battle, attack)
    volleys = {
        target: volley_of(battle, [blow for blow in blows if blow.target == target])
        for target in attack.targets
    }
    hp = {unit: certain(battle.units[unit].hp) for unit in attack.attackers}
    hp |= {volley.victim.id: volley.victim_hp for volley in volleys.values()}
    counters = {}
    for counter in counters_in_order(attack):
        [unit], [target] = counter.attackers, counter.targets
        states = volleys[unit].target_states
        counters[unit], hp[target] = counter_odds(battle, counter, states, hp[target])
    targets = {target: volley.odds for target, volley in volleys.items()}
    return AttackOdds(targets, counters, fates_after(battle, hp))
