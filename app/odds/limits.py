"""How large an attack may be for its odds to be worked out.

The work is a series of tables of chances. Time goes with their total cost and memory with the
largest, and both can be told from the sheets before any table is made. The unit of cost is one
entry in a table of sums.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from math import prod

from app.odds.blows import mp_terms_for
from app.odds.counters import tracked_blow
from app.rules.battle import Battle, OpenAttack
from app.rules.blows import Blow, blows_of
from app.rules.modifiers import hp_thresholds
from app.rules.morale import MOST_MP
from app.rules.resolution import counters_in_order
from app.rules.terms import total
from app.rules.units import DESTROYED_AT

BUDGET = 32_000_000
LARGEST_TABLE = 2**23
COST_OF_A_TABLE = 1000
COST_OF_A_DICE_TOTAL = 4  # each is convolved, put through the formula and tallied


class TooLarge(Exception):
    """The exact odds would take too much time or memory."""


def check_size(battle: Battle, attacks: Iterable[OpenAttack], budget: int = BUDGET) -> None:
    """Raise `TooLarge` unless all of these attacks together are within the budget."""
    spent = 0
    for attack in attacks:
        for cost in _tables(battle, attack):
            spent += cost + COST_OF_A_TABLE
            if cost > LARGEST_TABLE or spent > budget:
                raise TooLarge


def _tables(battle: Battle, attack: OpenAttack) -> Iterator[int]:
    blows = blows_of(battle, attack)
    tracked = tracked_blow(battle, attack, blows)
    for target in attack.targets:
        volley = [blow for blow in blows if blow.target == target]
        for _ in range(2 if tracked in volley else 1):
            yield from _volley_tables(volley)
    most_lost = 0
    for earlier, counter in enumerate(counters_in_order(attack)):
        [blow] = blows_of(battle, counter)
        most_lost += _most_damage(blow)
        hp_range = battle.units[blow.target].hp - DESTROYED_AT
        bands = prod(
            len(hp_thresholds(battle.board, battle.units[unit])) + 1
            for unit in (blow.attacker, blow.target)
        )
        # The attack leaves its attacker with one of three MPs, and each counter doubles them.
        mps = min(3 * 2**earlier, MOST_MP + 1) if tracked else 1
        # Twice, since being hit and being missed may leave its pilot with different dice.
        for _ in range(2 * bands * mps):
            yield from (COST_OF_A_DICE_TOTAL * _dice_totals(blow), 2 * min(most_lost, hp_range))


def _volley_tables(blows: Sequence[Blow]) -> Iterator[int]:
    sums, most_lost, mp_changes = 1, 0, {0}
    for earlier, blow in enumerate(blows):
        totals = _dice_totals(blow)
        yield COST_OF_A_DICE_TOTAL * totals
        most_lost += _most_damage(blow)
        sums = min(sums * (totals + 1), most_lost + 1)
        # One for each number of earlier hits, or for each change of MP that they may add up to.
        yield from repeat(sums, max(earlier, len(mp_changes) - 1))
        steps = [total(mp_terms_for(blow.target, blow, hit=hit)) for hit in (True, False)]
        mp_changes = {change + step for change in mp_changes for step in steps}


def _dice_totals(blow: Blow) -> int:
    """The number of possible dice totals, summed over each number of shots that may hit."""
    pool = blow.pool(critical=True)
    return sum(hits * (pool.maximum - pool.count) + 1 for hits in range(1, blow.shots + 1))


def _most_damage(blow: Blow) -> int:
    most = blow.pool(critical=True).maximum
    return max(blow.formula.damage(most * hits, hits) for hits in (1, blow.shots))
