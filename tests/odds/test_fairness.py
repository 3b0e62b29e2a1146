from collections import Counter
from random import Random

import pytest

from app.odds.fairness import FACES, FaceCounts, Luck


def test_a_few_rolls_are_never_judged():
    assert FaceCounts.of([1] * 19).luck(among=1) is Luck.TOO_FEW


@pytest.mark.parametrize(
    ("faces", "luck"),
    [
        ([*FACES] * 5, Luck.ORDINARY),
        ([*FACES] * 4 + [*range(15, 21)] * 3, Luck.LUCKY),
        ([*FACES] * 4 + [*range(1, 7)] * 3, Luck.UNLUCKY),
        ([*range(8, 21)] * 8, Luck.UNUSUAL),
        ([*FACES] * 4 + [1, 20] * 20, Luck.UNUSUAL),
    ],
    ids=["even", "high", "low", "loaded", "uneven with a fair mean"],
)
def test_verdicts(faces, luck):
    assert FaceCounts.of(faces).luck(among=6) is luck


@pytest.mark.parametrize("rolls", [20, 100, 400])
def test_fair_dice_raise_no_alarm(rolls):
    source = Random(rolls)
    tallies = (FaceCounts.of(source.choices(FACES, k=rolls)) for _ in range(3000))
    verdicts = Counter(tally.luck(among=6) for tally in tallies)
    assert verdicts[Luck.UNUSUAL] <= 2
    assert 0.93 < verdicts[Luck.ORDINARY] / 3000 < 0.97
