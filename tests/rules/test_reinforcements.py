import pytest

from app.rules.commands import Attack, Delay, End, Move, Reveal
from app.rules.refusals import Reason
from app.rules.turns import acting
from tests.boards import FLYER, drawn, played, refusal

HIDDEN = {"hidden": True}


def test_a_hidden_unit_is_not_in_the_battle_yet():
    battle = drawn("Az.b", z=HIDDEN)
    assert battle.order == ("A", "b")
    assert refusal(battle, Move("A", (1, 0))) is None
    assert refusal(battle, Attack("A", "hawk", ("z",))) is Reason.UNKNOWN_UNIT
    assert refusal(battle, End("z")) is Reason.UNKNOWN_UNIT


@pytest.mark.parametrize(("result", "order"), [(90, "zAb"), (50, "Azb"), (10, "Abz")])
def test_a_reinforcement_rolls_for_its_place_when_it_arrives(result, order):
    battle = played(drawn("Az.b", z=HIDDEN), Reveal("z"), f"1d100={result}")
    assert "".join(battle.order) == order
    assert battle.units["z"].at == (1, 0)
    assert battle.hidden == {}


@pytest.mark.parametrize(("its_roll", "order"), [(60, "Azb"), (40, "Abz")])
def test_a_reinforcement_that_ties_rolls_off_with_its_rival(its_roll, order):
    battle = drawn("Az.b", z=HIDDEN)
    tie = f"1d100={battle.units['b'].initiative}"
    assert "".join(played(battle, Reveal("z"), tie, "1d100=50", f"1d100={its_roll}").order) == order


def test_a_delayed_unit_is_rolled_against_at_its_new_place():
    battle = played(drawn("Az.b", z=HIDDEN), Delay("A", "b"), Reveal("z"), "1d100=50")
    assert battle.order == ("z", "b", "A")


def test_a_reinforcement_acts_this_round_if_its_place_is_still_to_come():
    battle = played(drawn("Az.B", z=HIDDEN), Reveal("z"), "1d100=50", End("A"))
    assert (battle.round, acting(battle)) == (1, ["z"])


def test_a_reinforcement_whose_place_has_gone_by_waits_for_the_next_round():
    battle = played(drawn("Az.b", z=HIDDEN), Reveal("z"), "1d100=99")
    assert acting(battle) == ["A"]
    battle = played(battle, End("A"), End("b"))
    assert (battle.round, acting(battle)) == (2, ["z"])


def test_a_reinforcement_whose_cell_is_taken_arrives_on_the_nearest_that_suits_it():
    battle = played(drawn("A.z^b", z=HIDDEN), Move("A", (2, 0)), Reveal("z"), "1d100=1")
    assert battle.units["z"].at == (1, 0)


def test_a_reinforcement_needs_room():
    battle = drawn("Az", z=HIDDEN, A={"under": "^", "machine": FLYER})
    assert refusal(played(battle, Move("A", (1, 0))), Reveal("z")) is Reason.NO_ROOM


def test_only_a_hidden_unit_can_be_revealed():
    assert refusal(drawn("A.b"), Reveal("b")) is Reason.NOT_HIDDEN


@pytest.mark.parametrize(
    ("joint", "reason"), [(False, Reason.ATTACK_OPEN), (True, Reason.JOINT_OPEN)]
)
def test_nobody_arrives_in_the_middle_of_an_attack(joint, reason):
    battle = played(drawn("Abz", z=HIDDEN), Attack("A", "hawk", ("b",), joint=joint))
    assert refusal(battle, Reveal("z")) is reason
