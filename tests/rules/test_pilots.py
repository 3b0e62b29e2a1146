import pytest

from app.rules.commands import Attack
from app.rules.pilots import cost_to_raise, points_spent
from app.rules.refusals import Reason
from app.rules.weapons import Method
from tests.boards import GUN, ROOKIE, armed, drawn, refusal, rookie


def test_an_attribute_costs_more_to_raise_the_higher_it_is():
    costs = [cost_to_raise(score) for score in range(5, 20)]
    assert costs == [1, 1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]


def test_a_trained_pilot_has_spent_nothing():
    assert points_spent(ROOKIE) == 0


def test_from_five_to_twenty_is_forty_five_points():
    assert points_spent(rookie(shooting=20)) == 45


def test_the_points_of_all_four_attributes_add_up():
    assert points_spent(rookie(melee=6, shooting=10, evasion=11, awakening=13)) == 1 + 5 + 7 + 12


@pytest.mark.parametrize(
    ("feats", "reason"),
    [
        (("newtype",), None),
        (("cyber_newtype",), None),
        (("ace",), Reason.NOT_AWAKENED),
        ((), Reason.NOT_AWAKENED),
    ],
)
def test_only_a_newtype_may_use_an_awakening_weapon(feats, reason):
    funnels = armed(GUN, method=Method.AWAKENING)
    battle = drawn("A.b", A={"machine": funnels, "pilot": rookie(awakening=20, feats=feats)})
    assert refusal(battle, Attack("A", "gun", ("b",))) is reason
