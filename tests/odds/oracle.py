"""Odds found the slow way: by playing a command through the real rules with every roll."""

from collections import Counter
from functools import cache
from itertools import product

from app.rules.events import AttackRolled
from app.rules.play import play


class _Dictated:
    """Throws these totals, and then the lowest that there are."""

    def __init__(self, totals):
        self._totals = iter(totals)

    def throw(self, pool):
        face, higher = divmod(next(self._totals, pool.count), pool.count)
        return (face + 1,) * higher + (face,) * (pool.count - higher)


def every_outcome(battle, command, dictated=()):
    """Each way that the dice can fall, with its chance."""
    outcome = play(battle, command, _Dictated(dictated))
    throws = list(_throws(outcome))
    totals = [total for total, _ in throws]
    chance = 1.0
    for place, (total, chances) in enumerate(throws):
        chance *= chances[total]
        if place >= len(dictated):
            for other in sorted(chances.keys() - {total}):
                yield from every_outcome(battle, command, (*totals[:place], other))
    yield chance, outcome


def attacks_rolled(outcome):
    return [event for event in outcome.events if isinstance(event, AttackRolled)]


def _throws(outcome):
    """Each total that was thrown, with the chances of all that it could have been."""
    for event in attacks_rolled(outcome):
        for rolled in event.blows:
            for shot in rolled.shots:
                yield shot.d20.total, _d20_chances(rolled.blow)
                if shot.dice:
                    yield shot.dice.total, _dice_chances(len(shot.dice.faces), shot.dice.sides)


@cache
def _d20_chances(blow):
    """The lowest face with a verdict stands for all of them."""
    verdicts = [blow.verdict(face) for face in range(1, 21)]
    return {verdicts.index(verdict) + 1: n / 20 for verdict, n in Counter(verdicts).items()}


@cache
def _dice_chances(count, sides):
    totals = Counter(map(sum, product(range(1, sides + 1), repeat=count)))
    return {total: ways / sides**count for total, ways in totals.items()}
