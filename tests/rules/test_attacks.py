"""Multi-lock and joint attacks."""

import pytest

from app.rules.commands import Attack, Cancel, Counter, Cover, Delay, End, Evade, Fire, Move, Shield
from app.rules.machines import Environment
from app.rules.reactions import waiting
from app.rules.refusals import Reason
from app.rules.turns import acting
from app.rules.units import Mode
from tests.boards import GUN, armed, drawn, played, refusal, zaku

TWO_LOCKS = {"machine": armed(GUN, locks=2)}


def join(unit, target="x", **how):
    return Attack(unit, "hawk", (target,), joint=True, **how)


@pytest.mark.parametrize(
    ("targets", "reason"),
    [
        ("c", None),
        ("cd", None),
        ("", Reason.TARGET_COUNT),
        ("cde", Reason.TARGET_COUNT),
        ("cc", Reason.REPEATED_TARGET),
        ("cb", Reason.OUT_OF_RANGE),
    ],
)
def test_a_multi_lock_takes_up_to_that_many_different_targets_each_in_reach(targets, reason):
    assert refusal(drawn("Abcde", A=TWO_LOCKS), Attack("A", "gun", tuple(targets))) is reason


def test_an_ordinary_weapon_takes_one_target():
    assert refusal(drawn("A.bc"), Attack("A", "gun", ("b", "c"))) is Reason.TARGET_COUNT


def test_a_multi_lock_pays_once_and_rolls_for_its_targets_in_the_order_named():
    battle = played(
        drawn("A.bc", A=TWO_LOCKS),
        *(Attack("A", "gun", ("c", "b")), Shield("b"), Evade("c")),
        *("1d20=15", "24d10=64", "1d20=15", "24d10=200"),
    )
    assert (battle.units["c"].hp, battle.units["b"].hp, battle.units["A"].en) == (800, 764, 52)


def test_a_joint_attack_has_one_target_even_with_a_multi_lock():
    both = Attack("A", "gun", ("b", "c"), joint=True)
    assert refusal(drawn("A.bc", A=TWO_LOCKS), both) is Reason.TARGET_COUNT


def test_a_joint_attack_is_rolled_in_the_order_joined_against_one_reaction():
    battle = drawn("AxB", B={"machine": armed(GUN, range=(1, 1))})
    battle = played(battle, Attack("B", "gun", ("x",), joint=True), join("A"), Fire("A"))
    assert waiting(battle) == {"x": "reaction"}
    battle = played(battle, Shield("x"), "1d20=15", "24d10=101", "1d20=15", "35d10=201")
    assert battle.units["x"].hp == 864 - 50 - 100
    assert [battle.units[unit].en for unit in "AB"] == [52, 52]
    assert acting(battle) == ["x"]


def test_every_strike_of_a_joint_attack_reads_the_target_as_it_was_before_the_first_die():
    battle = played(drawn("AxB", x={"hp": 1}), join("A"), join("B"), Fire("A"))
    assert played(battle, Evade("x"), "1d20=15", "35d10=50", "1d20=8").units["x"].hp == -49


@pytest.mark.parametrize(("ruthless", "left"), [(60, 0), (130, -30)])
def test_damage_without_mercy_counts_first(ruthless, left):
    battle = played(drawn("AxB", x={"hp": 100}), join("A", mercy=True), join("B"), Fire("B"))
    battle = played(battle, Evade("x"), "1d20=15", "35d10=300", "1d20=15", f"35d10={ruthless}")
    assert battle.units["x"].hp == left


def test_one_coverer_takes_all_of_a_joint_attack():
    battle = played(drawn("AxB .y."), join("A"), join("B"), Fire("A"), Evade("x"))
    battle = played(battle, Cover("y", "x"), "1d20=15", "35d10=64", "1d20=15", "35d10=100")
    assert (battle.units["x"].hp, battle.units["y"].hp) == (864, 700)


@pytest.mark.parametrize(("named", "struck"), [(None, "B"), ("A", "A")])
def test_a_counter_strikes_the_first_who_joined_unless_it_names_another(named, struck):
    battle = played(drawn("AxB"), join("B"), join("A"), Fire("A"))
    battle = played(battle, Counter("x", "hawk", named), "1d20=1", "1d20=1", "1d20=15", "35d10=64")
    assert [unit.id for unit in battle.units.values() if unit.hp == 800] == [struck]


def test_a_joint_attack_may_be_fired_by_one_unit_alone():
    assert waiting(played(drawn("AxB"), join("A"), Fire("A"))) == {"x": "reaction"}


def test_a_cancelled_joint_attack_costs_nothing():
    before = drawn("AxB")
    assert played(before, join("A"), join("B"), Cancel("B")) == before


def test_those_who_have_joined_may_only_fire_or_cancel():
    battle = played(drawn(".AxB"), join("A"))
    for command in Move("A", (0, 0)), End("A"), join("A"):
        assert refusal(battle, command) is Reason.ALREADY_JOINED


def test_the_other_members_may_only_move_or_join():
    battle = played(drawn("AxB."), join("A"))
    assert acting(battle) == ["A", "B"]
    assert refusal(battle, Move("B", (3, 0))) is None
    for command in End("B"), Delay("B", "x"), Attack("B", "hawk", ("x",)):
        assert refusal(battle, command) is Reason.JOINT_OPEN
    for command in Fire("B"), Cancel("B"):
        assert refusal(battle, command) is Reason.NOT_JOINED


def test_all_who_join_strike_the_same_target():
    assert refusal(played(drawn("AxBy"), join("A")), join("B", "y")) is Reason.NOT_THE_JOINT_TARGET


def test_only_members_of_the_acting_group_may_join():
    assert refusal(played(drawn("AxZ"), join("A")), join("Z")) is Reason.NOT_ITS_TURN


def test_there_is_nothing_to_fire_until_somebody_opens_a_joint_attack():
    assert refusal(drawn("Ax"), Fire("A")) is Reason.NOT_JOINED


def test_nobody_loses_a_turn_to_confusion_until_the_joint_attack_is_over():
    stranded = {"machine": zaku(suited=(Environment.AIR,))}
    battle = played(drawn("ABCx", A=stranded, B={"mp": 0}), join("C"), Move("A", (0, 0), Mode.FLY))
    assert battle.units["B"].mp == 0
    assert played(battle, Cancel("C")).units["B"].mp == 10
