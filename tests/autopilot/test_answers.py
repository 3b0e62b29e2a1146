import pytest

from app.autopilot.estimates import estimate_of
from app.autopilot.tactics import ATTACK
from app.autopilot.turns import units_to_play
from app.rules.accuracy import Verdict
from app.rules.blows import blows_of
from app.rules.commands import Attack, Counter, Cover, Decline, Evade, Shield
from tests.autopilot.playing import plan
from tests.boards import GUN, armed, drawn, played, zaku


def attacked(picture, **specs):
    return played(drawn(picture, **specs), Attack("A", "hawk", ("b",)))


def test_it_counters_when_it_can_take_the_blow():
    assert plan(attacked("Ab"), "b") == (Counter("b", "hawk", "A"),)


def test_it_shields_when_the_blow_would_fell_it_first():
    assert plan(attacked("Ab", b={"hp": 150}), "b") == (Shield("b"),)


def test_it_evades_when_even_half_the_blow_would_fell_it():
    assert plan(attacked("Ab", b={"hp": 20}), "b") == (Evade("b"),)


def test_with_no_en_and_no_shield_it_evades():
    assert plan(attacked("Ab", b={"en": 0, "machine": zaku(shield=False)}), "b") == (Evade("b"),)


def test_a_capturing_counter_shows_mercy():
    assert plan(attacked("Ab", A={"hp": 100}), "b", "capture")[0].mercy


def test_it_covers_a_friend_in_danger_or_its_ward_but_not_just_anyone():
    covering = (Cover("c", "b", shield=True),)
    assert plan(attacked("Abc", b={"hp": 150}), "c") == covering
    assert plan(attacked("Abc"), "c", "guard", "b") == covering
    assert plan(attacked("Abc"), "c") == (Decline("c"),)


@pytest.mark.parametrize(
    ("hp", "shield", "answer"),
    [(864, False, "counter"), (60, True, "evade"), (150, True, "counter"), (150, False, "evade")],
)
def test_it_does_not_counter_at_the_cost_of_its_coverer(hp, shield, answer):
    battle = played(attacked("Abc", c={"hp": hp}), Cover("c", "b", shield))
    assert plan(battle, "b")[0].do == answer


def test_cover_is_settled_before_the_reaction():
    assert units_to_play(attacked("Abc"), {"b": ATTACK, "c": ATTACK}) == ["c", "b"]


def test_a_joint_attack_that_a_person_opened_is_left_for_them_to_fire():
    strikes = (Attack(unit, "hawk", ("c",), joint=True) for unit in "AB")
    assert units_to_play(played(drawn("AcB"), *strikes), {"B": ATTACK}) == []


def test_an_estimate_has_the_mean_that_the_dice_have():
    battle = played(drawn("A.b", A={"machine": armed(GUN, shots=3)}), Attack("A", "gun", ("b",)))
    (blow,) = blows_of(battle, battle.attack)
    verdicts = [blow.verdict(face) for face in range(1, 21)]
    a_shot = verdicts.count(Verdict.HIT) * 24 * 5.5 + verdicts.count(Verdict.CRITICAL) * 24 * 6.5
    assert estimate_of(blow).mean == pytest.approx(3 * a_shot / 20)
    assert estimate_of(blow).chance == pytest.approx(1 - 0.3**3)
