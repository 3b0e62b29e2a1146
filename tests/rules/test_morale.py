import pytest

from app.rules.commands import Attack, Counter, Cover, End, Evade, Fire, Shield
from app.rules.dice import Pool
from app.rules.refusals import Reason
from app.rules.turns import acting
from tests.boards import GUN, HAWK, armed, drawn, played, refusal, rookie

CHOP = Attack("A", "hawk", ("b",))
SHOOT = Attack("A", "gun", ("b",))
SHOOT_BOTH = Attack("A", "gun", ("b", "c"))
HIT = "1d20=15", "35d10=64"
MISS = "1d20=2"


def mp(battle, units="Ab"):
    return [battle.units[unit].mp for unit in units]


def test_a_hit_gains_ten_and_costs_whoever_takes_it_ten():
    assert mp(played(drawn("Ab"), CHOP, Evade("b"), *HIT)) == [110, 90]


@pytest.mark.parametrize("dice", ["35d10=50", "35d10=300"], ids=["disabled", "destroyed"])
def test_shooting_a_machine_down_gains_forty_instead(dice):
    assert mp(played(drawn("Ab", b={"hp": 50}), CHOP, Evade("b"), "1d20=15", dice)) == [140, 90]


@pytest.mark.parametrize("reaction", [Evade, Shield])
def test_a_miss_costs_twenty_and_gains_the_target_ten_whatever_its_reaction(reaction):
    assert mp(played(drawn("Ab"), CHOP, reaction("b"), MISS)) == [80, 110]


def test_a_coverer_loses_for_a_hit_and_the_target_gains_for_a_miss():
    battle = played(drawn("Abc", c={"hp": 10}), CHOP, Cover("c", "b"))
    assert mp(played(battle, Evade("b"), *HIT), "Abc") == [140, 100, 90]
    assert mp(played(battle, Evade("b"), MISS), "Abc") == [80, 110, 100]


def test_a_grunt_has_no_mp():
    grunt = {"pilot": rookie(named=False)}
    assert mp(played(drawn("Ab", b=grunt), CHOP, Evade("b"), *HIT)) == [110, None]
    assert mp(played(drawn("Ab", A=grunt), CHOP, Evade("b"), *HIT)) == [None, 90]


def test_mp_is_kept_from_zero_to_two_hundred():
    battle = drawn("AbC", A={"mp": 5}, b={"mp": 195})
    assert mp(played(battle, CHOP, Evade("b"), MISS)) == [0, 200]


def test_a_burst_is_one_hit_or_one_miss():
    battle = played(drawn("Ab", A={"machine": armed(HAWK, shots=3)}), CHOP)
    assert mp(played(battle, Evade("b"), *HIT, MISS, *HIT)) == [110, 90]
    assert mp(played(battle, Evade("b"), MISS, MISS, MISS)) == [80, 110]


def test_a_multi_lock_counts_only_its_first_target_for_the_attacker():
    battle = drawn("A.bc", A={"machine": armed(GUN, locks=2)}, c={"hp": 1})
    battle = played(battle, SHOOT_BOTH, Evade("b"), Evade("c"), MISS, "1d20=15", "24d10=24")
    assert mp(battle, "Abc") == [80, 110, 90]


def jointly(battle):
    joins = [Attack(unit, "hawk", ("x",), joint=True) for unit in "ABC"]
    return played(battle, *joins, Fire("A"))


def test_every_hitter_of_a_joint_attack_gains_for_the_kill():
    battle = played(jointly(drawn("AxB .C.", x={"hp": 100})), Evade("x"), *HIT, MISS, *HIT)
    assert mp(battle, "ABCx") == [140, 80, 140, 90]


def test_the_changes_from_one_attack_are_summed_before_they_are_kept_in_range():
    battle = played(jointly(drawn("AxB .C.", x={"mp": 5})), Evade("x"), *HIT, MISS, MISS)
    assert mp(battle, "x") == [15]


@pytest.mark.parametrize("rolls", [HIT, ("1d20=1",)])
def test_a_strike_at_a_wreck_changes_nobodys_mp_even_its_coverers(rolls):
    battle = played(drawn("Abc", b={"hp": 0}), CHOP, Cover("c", "b"), *rolls)
    assert mp(battle, "Abc") == [100, 100, 100]


@pytest.mark.parametrize(("spirit", "sides"), [(1, 8), (50, 8), (51, 10), (149, 10), (150, 12)])
def test_a_melee_die_is_a_step_up_at_high_morale_and_a_step_down_at_low(spirit, sides):
    battle = played(drawn("Ab", A={"mp": spirit}), CHOP, Evade("b"), "1d20=15", f"35d{sides}=64")
    assert battle.units["b"].hp == 800


@pytest.mark.parametrize("spirit", [1, 199])
def test_morale_does_not_change_a_guns_die(spirit):
    battle = played(drawn("A.b", A={"mp": spirit}), SHOOT, Evade("b"), "1d20=15", "24d10=64")
    assert battle.units["b"].hp == 800


def test_steps_add_up_before_they_stop_at_the_end_of_the_ladder():
    battle = drawn("Ab", A={"mp": 50, "machine": armed(HAWK, dice=Pool(20, 6))})
    assert played(battle, CHOP, Evade("b"), "1d20=20", "20d6=64").units["b"].hp == 800


@pytest.mark.parametrize(("d20", "sides"), [(15, 12), (20, 14)])
def test_a_super_strike_has_every_die_at_its_maximum_after_its_steps(d20, sides):
    battle = played(drawn("Ab", A={"mp": 200}), CHOP, Evade("b"), f"1d20={d20}")
    assert battle.units["b"].hp == 864 - 35 * sides
    assert mp(battle) == [100, 90]


def test_a_super_strike_is_spent_even_on_a_miss_or_on_a_wreck():
    assert mp(played(drawn("Ab", A={"mp": 200}), CHOP, Evade("b"), MISS)) == [100, 110]
    assert mp(played(drawn("Ab", A={"mp": 200}, b={"hp": 0}), CHOP, "1d20=15")) == [100, 100]


def test_mp_stays_at_two_hundred_until_the_super_strike():
    assert mp(played(drawn("Ab", b={"mp": 200}), CHOP, Evade("b"), *HIT)) == [110, 200]


def test_a_super_strike_covers_every_shot_of_a_burst_but_only_the_first_target():
    battle = drawn("A.bc", A={"mp": 200, "machine": armed(GUN, shots=2, locks=2)})
    battle = played(battle, SHOOT_BOTH, Evade("b"))
    battle = played(battle, Evade("c"), "1d20=15", "1d20=15", "1d20=15", "24d10=64", MISS)
    assert (battle.units["b"].hp, battle.units["c"].hp) == (864 - 2 * 240, 800)


def test_a_counter_uses_the_morale_that_the_attack_left():
    battle = played(drawn("Ab", b={"mp": 60}), CHOP)
    assert played(battle, Counter("b", "hawk"), *HIT, "1d20=15", "35d8=64").units["A"].hp == 800


def test_a_confused_pilot_may_shield_or_evade_but_not_counter():
    battle = played(drawn("Ab", b={"mp": 0}), CHOP)
    reasons = [refusal(battle, each) for each in (Shield("b"), Evade("b"), Counter("b", "hawk"))]
    assert reasons == [None, None, Reason.CONFUSED]


def test_mp_stays_at_zero_until_the_turn_is_lost_even_later_in_the_same_round():
    battle = played(drawn("AbC", order="ACb", b={"mp": 0}), CHOP, Evade("b"), MISS)
    assert mp(battle, "b") == [0]
    battle = played(battle, End("C"))
    assert (battle.round, acting(battle), mp(battle, "b")) == (2, ["A", "C"], [10])
