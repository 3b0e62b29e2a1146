from dataclasses import replace

import pytest

from app.rules.commands import Attack, Counter, Decline, Evade, Shield
from app.rules.reactions import waiting
from app.rules.refusals import Reason
from app.rules.units import Mode, Status
from app.rules.weapons import Method
from tests.boards import FLYER, GUN, HAWK, SHIP, armed, drawn, happened, played, refusal, zaku

CHOP = Attack("A", "hawk", ("b",))
CHOP_BACK = Counter("b", "hawk")


def test_only_the_target_of_an_open_attack_may_react():
    battle = drawn("Ab.c")
    assert refusal(battle, Evade("b")) is Reason.NOT_ASKED
    battle = played(battle, CHOP)
    assert waiting(battle) == {"b": "reaction"}
    for command in Evade("A"), Evade("c"), Decline("b"):
        assert refusal(battle, command) is Reason.NOT_ASKED


def test_a_target_chooses_only_one_reaction():
    battle = played(drawn("Abc"), CHOP, Evade("b"))
    assert refusal(battle, Shield("b")) is Reason.NOT_ASKED


def test_a_wreck_is_not_asked():
    assert played(drawn("Ab", b={"hp": 0}), CHOP, "1d20=2", "35d10=40").units["b"].hp == -40


def test_only_a_machine_with_a_shield_may_use_one():
    battle = played(drawn("Ab", b={"machine": zaku(shield=False)}), CHOP)
    assert refusal(battle, Shield("b")) is Reason.NO_SHIELD


@pytest.mark.parametrize(
    ("specs", "reason"),
    [
        ({"b": {"en": 7}}, Reason.NOT_ENOUGH_EN),
        ({"b": {"machine": armed(HAWK, range=(2, 2))}}, Reason.OUT_OF_RANGE),
        ({"b": {"machine": armed(HAWK, method=Method.AWAKENING)}}, Reason.NOT_AWAKENED),
        ({"A": {"machine": FLYER, "mode": Mode.FLY}}, Reason.TARGET_IN_THE_AIR),
    ],
)
def test_a_counter_must_be_a_legal_attack(specs, reason):
    assert refusal(played(drawn("Ab", **specs), CHOP), CHOP_BACK) is reason


def test_a_counter_strikes_only_an_attacker():
    battle = played(drawn("AbC"), CHOP)
    assert refusal(battle, Counter("b", "hawk", "C")) is Reason.NOT_AN_ATTACKER


def test_a_counter_is_an_attack_of_its_own_that_nobody_reacts_to_or_covers_against():
    battle = played(drawn("CAb"), CHOP, CHOP_BACK, "1d20=5", "35d10=64", "1d20=20", "35d12=164")
    attacker, target = battle.units["A"], battle.units["b"]
    assert (attacker.hp, attacker.mp) == (700, 100 + 10 - 10)
    assert (target.hp, target.en, target.mp) == (800, 52, 100 - 10 + 10)
    assert waiting(battle) == {}


def test_a_counter_does_not_use_up_the_turn():
    battle = played(drawn("Ab"), CHOP, CHOP_BACK, "1d20=1", "1d20=1")
    assert refusal(battle, Attack("b", "hawk", ("A",))) is None


def test_a_counter_can_have_mercy():
    spare = Counter("b", "hawk", mercy=True)
    battle = played(drawn("Ab", A={"hp": 5}), CHOP)
    assert played(battle, spare, "1d20=1", "1d20=8").units["A"].hp == 5
    assert played(battle, spare, "1d20=1", "1d20=9", "35d10=300").units["A"].hp == 0


def test_a_counter_finds_the_weak_point_of_a_ship():
    ship = replace(SHIP, weak_points=((0, 0),))
    battle = drawn("bA... ..... ..... .....", A={"machine": ship})
    assert played(battle, CHOP, CHOP_BACK, "1d20=1", "1d20=9", "35d10=50").units["A"].hp == 764


@pytest.mark.parametrize("frail", [{"hp": 35}, {"mp": 10}])
def test_a_counter_is_dropped_at_no_cost_if_the_hit_fells_or_confuses(frail):
    battle, steps = drawn("Ab", b=frail), (CHOP, CHOP_BACK, "1d20=15", "35d10=35")
    assert [event.unit for event in happened(battle, *steps, kind="counter_dropped")] == ["b"]
    assert played(battle, *steps).units["b"].en == 60


def test_counters_come_in_the_order_of_the_targets_until_the_attacker_falls():
    battle = drawn("A.bc", A={"machine": armed(GUN, locks=2), "hp": 30})
    battle = played(battle, Attack("A", "gun", ("c", "b")), Counter("b", "gun"))
    battle = played(battle, Counter("c", "gun"), "1d20=1", "1d20=1", "1d20=15", "24d10=30")
    assert battle.units["A"].status is Status.DISABLED
    assert (battle.units["c"].en, battle.units["b"].en) == (52, 60)


def test_there_is_no_limit_on_reactions_in_a_round():
    misses = "1d20=1", "1d20=1"
    battle = played(drawn("AbC", order="ACb"), CHOP, CHOP_BACK, *misses)
    battle = played(battle, Attack("C", "hawk", ("b",)), CHOP_BACK, *misses)
    assert (battle.round, battle.units["b"].en) == (1, 44)
