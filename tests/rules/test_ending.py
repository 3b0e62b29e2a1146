from dataclasses import replace

import pytest

from app.rules.commands import Attack, End, Evade, Finish, Reveal
from app.rules.refusals import Reason
from app.rules.turns import acting
from tests.boards import SHIP, drawn, played, refusal


def test_a_battle_goes_on_without_enemies_until_the_gm_finishes_it():
    battle = played(drawn("Ab", b={"hp": 0}), End("A"))
    assert (battle.winner, battle.round, acting(battle)) == (None, 2, ["A"])


def test_the_wrecks_of_all_other_sides_are_captured():
    battle = drawn("AbCdef", b={"hp": 1}, C={"hp": 0}, d={"hp": 0}, e={"hp": -99, "side": "green"})
    battle = played(battle, Attack("A", "hawk", ("b",)), Evade("b"), "1d20=15", "35d10=200")
    assert played(battle, Finish("blue")).captured == ("d", "e")


@pytest.mark.parametrize(("hp", "captured"), [(0, ("p", "s")), (1, ())])
def test_a_wrecked_ship_is_captured_with_its_passengers(hp, captured):
    battle = drawn("As... p.... ..... .....", s={"machine": SHIP, "hp": hp})
    battle = battle.with_units(replace(battle.units["p"], at=None, aboard="s"))
    assert played(battle, Finish("blue")).captured == captured


def test_the_winner_must_be_one_of_the_sides():
    assert refusal(drawn("Ab"), Finish("green")) is Reason.UNKNOWN_SIDE


@pytest.mark.parametrize(
    ("joint", "reason"), [(False, Reason.ATTACK_OPEN), (True, Reason.JOINT_OPEN)]
)
def test_a_battle_cannot_be_finished_in_the_middle_of_an_attack(joint, reason):
    battle = played(drawn("Ab"), Attack("A", "hawk", ("b",), joint=joint))
    assert refusal(battle, Finish("blue")) is reason


def test_nobody_acts_after_the_finish():
    battle = played(drawn("Abz", z={"hidden": True}), Finish("red"))
    assert (battle.winner, acting(battle)) == ("red", [])
    for command in End("A"), Finish("blue"), Reveal("z"):
        assert refusal(battle, command) is Reason.BATTLE_OVER
