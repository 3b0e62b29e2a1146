from dataclasses import replace

import pytest

from app.rules.commands import Attack, End, Evade
from app.rules.machines import Environment, Size
from app.rules.refusals import Reason
from app.rules.units import Mode
from tests.boards import drawn, played, refusal, zaku

ALL_ROUNDER = zaku(suited=tuple(Environment), half_suited=())
PLACES = {
    "space": {"under": "*"},
    "air": {"mode": Mode.FLY},
    "ground": {},
    "surface": {"under": "~", "mode": Mode.FLOAT},
    "underwater": {"under": "~"},
}
OUT_OF_MELEE = {
    ("ground", "air"): Reason.TARGET_IN_THE_AIR,
    ("surface", "air"): Reason.TARGET_IN_THE_AIR,
    ("underwater", "air"): Reason.TARGET_IN_THE_AIR,
    ("underwater", "surface"): Reason.TARGET_ON_THE_SURFACE,
}


def test_an_ally_is_no_target():
    assert refusal(drawn("AB"), Attack("A", "hawk", ("B",))) is Reason.NOT_A_TARGET


def test_a_wreck_of_any_side_is_a_target():
    battle = drawn("BAc", B={"hp": 0}, c={"hp": -99})
    assert [refusal(battle, Attack("A", "hawk", (wreck,))) for wreck in "Bc"] == [None, None]


def test_a_destroyed_machine_is_no_target():
    battle = played(drawn("Ab", b={"hp": -99}), Attack("A", "hawk", ("b",)), "1d20=2", "35d10=35")
    assert refusal(battle, Attack("A", "hawk", ("b",))) is Reason.NOT_A_TARGET


def test_a_weapon_reaches_from_its_least_range_to_its_greatest():
    battle = drawn("Abcdef")
    reasons = [refusal(battle, Attack("A", "gun", (target,))) for target in "bcdef"]
    assert reasons == [Reason.OUT_OF_RANGE, None, None, None, Reason.OUT_OF_RANGE]


def test_a_hand_weapon_does_not_reach_a_diagonal_neighbour():
    assert refusal(drawn("A. .b"), Attack("A", "hawk", ("b",))) is Reason.OUT_OF_RANGE


def test_an_unknown_weapon_or_target_is_refused():
    assert refusal(drawn("Ab"), Attack("A", "saber", ("b",))) is Reason.UNKNOWN_WEAPON
    assert refusal(drawn("Ab"), Attack("A", "hawk", ("z",))) is Reason.UNKNOWN_UNIT


@pytest.mark.parametrize(("en", "reason"), [(8, None), (7, Reason.NOT_ENOUGH_EN)])
def test_the_machine_must_have_the_weapons_en(en, reason):
    assert refusal(drawn("Ab", A={"en": en}), Attack("A", "hawk", ("b",))) is reason


def test_en_is_paid_when_the_dice_are_rolled_even_for_a_miss_and_does_not_come_back():
    declared = played(drawn("Ab"), Attack("A", "hawk", ("b",)))
    assert declared.units["A"].en == 60
    assert played(declared, Evade("b"), "1d20=1", End("b")).units["A"].en == 52


@pytest.mark.parametrize("here", PLACES)
@pytest.mark.parametrize("there", PLACES)
def test_melee_cannot_reach_up_into_the_air_or_up_to_the_surface(here, there):
    machine = {"machine": ALL_ROUNDER}
    battle = drawn("Ab", A=machine | PLACES[here], b=machine | PLACES[there])
    assert refusal(battle, Attack("A", "hawk", ("b",))) is OUT_OF_MELEE.get((here, there))


def test_melee_from_underwater_reaches_a_target_that_is_only_swimming():
    battle = drawn("Ab", terrain="~", b={"mode": Mode.FLOAT})
    assert refusal(battle, Attack("A", "hawk", ("b",))) is None


def test_a_gun_reaches_the_air_from_the_ground():
    battle = drawn("A.b", b={"machine": ALL_ROUNDER, "mode": Mode.FLY})
    assert refusal(battle, Attack("A", "gun", ("b",))) is None


@pytest.mark.parametrize(("top_left", "reason"), [(".", None), ("^", Reason.TARGET_IN_THE_AIR)])
def test_a_big_machine_is_where_its_top_left_cell_is(top_left, reason):
    large = replace(ALL_ROUNDER, size=Size.LARGE)
    battle = drawn(".b^ A^.", b={"machine": large, "under": top_left})
    assert refusal(battle, Attack("A", "hawk", ("b",))) is reason
