"""How large an attack may be for its odds to be worked out.

The work is a series of tables of chances. Time goes with their total cost and memory with the
largest, and both can be told from the sheets before any table is made. The unit of cost is one
entry in a table of sums.
"""

from collections.abc import Iterable, Iterator, Sequence

from app.rules.battle import Battle, OpenAttack
from app.rules.blows import Blow, line_up
from app.rules.resolution import counters_in_order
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
    blows = line_up(battle, attack)
    for target in attack.targets:
        yield from _volley_tables([blow for blow in blows if blow.target == target])
    most_lost = 0
    for counter in counters_in_order(attack):
        [blow] = line_up(battle, counter)
        most_lost += _most_damage(blow)
        hp_range = battle.units[blow.target].hp - DESTROYED_AT
        # Twice, since being hit and being missed may leave its pilot with different dice.
        yield from 2 * [COST_OF_A_DICE_TOTAL * _dice_totals(blow), 2 * min(most_lost, hp_range)]


def _volley_tables(blows: Sequence[Blow]) -> Iterator[int]:
    sums, most_lost = 1, 0
    for earlier, blow in enumerate(blows):
        totals = _dice_totals(blow)
        yield COST_OF_A_DICE_TOTAL * totals
        most_lost += _most_damage(blow)
        sums = min(sums * (totals + 1), most_lost + 1)
        yield from earlier * [sums]  # one for each number of earlier hits


def _dice_totals(blow: Blow) -> int:
    """How many there are, for each number of shots that may land."""
    pool = blow.pool(critical=True)
    return sum(hits * (pool.maximum - pool.count) + 1 for hits in range(1, blow.shots + 1))


def _most_damage(blow: Blow) -> int:
    most = blow.pool(critical=True).maximum
    return max(blow.formula.damage(most * hits, hits) for hits in (1, blow.shots))
