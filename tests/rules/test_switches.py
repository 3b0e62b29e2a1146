"""The switches. `area_morale` is in test_area.py, and `en_per_round` in test_per_round.py."""

from dataclasses import replace

import pytest

from app.rules.commands import Attack, Counter, Delay, End, Evade
from app.rules.dice import Pool
from app.rules.house_rules import BurstDice, DelayLasts
from app.rules.refusals import Reason
from tests.boards import GUN, armed, drawn, happened, played, refusal

SHOOT, STRIKE, MISS = Attack("A", "gun", ("b",)), Attack("A", "hawk", ("b",)), "1d20=1"


def burst(*rolls, mp=100):
    gunner = {"machine": armed(GUN, dice=Pool(10, 10), shots=3, ab=10), "mp": mp}
    battle = drawn("A.b", A=gunner, rules={"burst_dice": BurstDice.ONCE})
    return played(battle, SHOOT, Evade("b"), *rolls).units["b"].hp


@pytest.mark.parametrize(
    ("rolls", "lost"),
    [
        (["1d20=10", MISS, "1d20=10", "10d10=50"], 50),
        (["1d20=10", MISS, "1d20=20", "10d12=110"], 110),
        ([MISS, MISS, MISS], 0),
    ],
)
def test_a_burst_can_roll_its_dice_once_after_every_d20(rolls, lost):
    assert burst(*rolls) == 864 - lost


def test_a_super_strike_then_counts_its_dice_once():
    assert burst("1d20=10", "1d20=10", "1d20=10", mp=200) == 864 - 100


def test_attack_over_defense_still_counts_for_each_hit():
    gunner = {"machine": replace(armed(GUN, dice=Pool(10, 10), shots=2, ab=10), attack=16)}
    battle = drawn("A.b", A=gunner, rules={"burst_dice": BurstDice.ONCE})
    after = played(battle, SHOOT, Evade("b"), "1d20=10", "1d20=10", "10d10=50")
    assert after.units["b"].hp == 864 - (50 + 3 * 7 * 2)


@pytest.mark.parametrize(
    ("counts", "hp", "mp"), [(True, 101, 140), (False, 101, 110), (False, 100, 140)]
)
def test_disabling_can_be_a_hit_like_any_other(counts, hp, mp):
    battle = drawn("Ab", b={"hp": hp}, rules={"disabling_counts": counts})
    assert played(battle, STRIKE, Evade("b"), "1d20=19", "35d10=200").units["A"].mp == mp


def test_destroying_a_wreck_still_gives_nothing():
    battle = drawn("Ab", b={"hp": 0}, rules={"disabling_counts": False})
    assert played(battle, STRIKE, "1d20=19", "35d10=200").units["A"].mp == 100


@pytest.mark.parametrize(
    ("lasts", "order"), [(DelayLasts.BATTLE, "CbAd"), (DelayLasts.ROUND, "AbCd")]
)
def test_delays_can_last_only_for_the_round(lasts, order):
    start = drawn("A.b.C.d", rules={"delay_lasts": lasts})
    delayed = played(start, Delay("A", "C"), Delay("b", "C"))
    assert "".join(delayed.order) == "CbAd"
    after = played(delayed, *map(End, "CbAd"))
    assert (after.round, "".join(after.order)) == (2, order)
    assert (after.units == start.units) is (lasts is DelayLasts.ROUND)


def test_counters_can_be_limited_for_each_round():
    battle = drawn("AbC", order="ACb", rules={"counters_per_round": 1})
    second = Attack("C", "hawk", ("b",))
    battle = played(battle, STRIKE, Counter("b", "hawk"), MISS, MISS, second)
    assert refusal(battle, Counter("b", "hawk")) is Reason.NO_COUNTERS_LEFT
    battle = played(battle, Evade("b"), MISS, End("b"), STRIKE)
    assert refusal(battle, Counter("b", "hawk")) is None


def test_a_limit_of_0_allows_no_counter():
    battle = played(drawn("Ab", rules={"counters_per_round": 0}), STRIKE)
    assert refusal(battle, Counter("b", "hawk")) is Reason.NO_COUNTERS_LEFT


def test_a_dropped_counter_does_not_count():
    battle = drawn("Ab.C", order="ACb", b={"mp": 10}, rules={"counters_per_round": 1})
    steps = STRIKE, Counter("b", "hawk"), "1d20=19", "35d10=100"
    assert happened(battle, *steps, kind="counter_dropped")
    assert played(battle, *steps).units["b"].counters_made == 0
