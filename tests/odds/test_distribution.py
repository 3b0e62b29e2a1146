from collections import Counter
from itertools import product

import pytest

from app.odds.distribution import certain, chance_that, mix, uniform


def table(distribution):
    return dict(zip(distribution.values.tolist(), distribution.chances.tolist(), strict=True))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([1, 2, 3], [-1, 0, 4]),
        ([0, 10**12], [0, 7, 10**12]),
        (range(0, 900, 3), range(-600, 600, 6)),
    ],
    ids=["short", "sparse", "long with gaps"],
)
def test_a_sum_has_every_value_that_two_can_make_and_no_other(first, second):
    ways = Counter(map(sum, product(first, second)))
    expected = {value: count / ways.total() for value, count in ways.items()}
    assert table(uniform(first) + uniform(second)) == pytest.approx(expected)


def test_a_chance_too_small_for_a_float_is_still_above_zero():
    rare = mix([(1, certain(0)), (1e-200, certain(1))])
    assert table(rare + rare + rare)[3] > 0
    assert chance_that([(1, "usual"), (1e-200 * 1e-200, "rare")], lambda case: case == "rare") > 0


def test_a_split_gives_each_run_with_its_chance():
    parts = uniform([-4, -3, 0, 5]).split(lambda value: (value > 0) - (value < 0))
    assert [(chance, table(part)) for chance, part in parts] == [
        (0.5, {-4: 0.5, -3: 0.5}),
        (0.25, {0: 1}),
        (0.25, {5: 1}),
    ]


def test_condensing_keeps_the_mean():
    assert table(uniform([-9, -2, -1, 3]).condensed()) == pytest.approx({-3: 0.25, -2: 0.75})
