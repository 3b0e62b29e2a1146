"""How large an attack may be for its odds to be worked out.

The work is a series of tables of chances. Time goes with their total length and memory with the
longest, and both can be told from the sheets before any table is made.
"""

from collections.abc import Iterable, Iterator, Sequence

from app.rules.battle import Battle, OpenAttack
from app.rules.blows import Blow, line_up
from app.rules.resolution import counters_in_order
from app.rules.units import DESTROYED_AT

LONGEST_TABLE = 2**23
MOST_ENTRIES = 20_000_000
TABLE_OVERHEAD = 500  # what even the shortest table costs, in entries


class TooLarge(Exception):
    """The exact odds would take too much time or memory."""


def check_size(battle: Battle, attacks: Iterable[OpenAttack]) -> None:
    """Raise `TooLarge` unless all of these attacks together are within the budget."""
    entries = 0
    for attack in attacks:
        for length in _tables(battle, attack):
            entries += length + TABLE_OVERHEAD
            if length > LONGEST_TABLE or entries > MOST_ENTRIES:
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
        yield from 2 * [_dice_totals(blow), 2 * min(most_lost, hp_range)]


def _volley_tables(blows: Sequence[Blow]) -> Iterator[int]:
    sums, most_lost = 1, 0
    for earlier, blow in enumerate(blows):
        yield _dice_totals(blow)
        most_lost += _most_damage(blow)
        sums = min(sums * (_dice_totals(blow) + 1), most_lost + 1)
        yield from earlier * [sums]  # one for each number of earlier hits


def _dice_totals(blow: Blow) -> int:
    """How many there are, for each number of shots that may land."""
    pool = blow.pool(critical=True)
    return sum(hits * (pool.maximum - pool.count) + 1 for hits in range(1, blow.shots + 1))


def _most_damage(blow: Blow) -> int:
    most = blow.pool(critical=True).maximum
    return max(blow.formula.damage(most * hits, hits) for hits in (1, blow.shots))
