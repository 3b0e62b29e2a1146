"""Ammo, the MP that a weapon needs, and an action's uses."""

import pytest

from app.rules.commands import AreaAttack, Attack, Counter, Dock, End, Evade, Use
from app.rules.ending import sides_out_of_energy
from app.rules.refusals import Reason
from app.rules.weapons import AreaWeapon, Shape
from tests.boards import GUN, HAWK, SHIP, armed, drawn, played, refusal, rookie
from tests.feats import special

STRIKE, MISS = Attack("A", "hawk", ("b",)), "1d20=1"
ONE_SHOT = {"machine": armed(HAWK, ammo=1)}
RING = AreaWeapon("ring", Shape.RING, reach=1, damage=10, en=0)


def test_an_attack_and_a_counter_each_use_one_even_if_they_miss():
    battle = played(drawn("Ab", A=ONE_SHOT, b=ONE_SHOT), STRIKE, Counter("b", "hawk"), MISS, MISS)
    assert refusal(battle, Attack("b", "hawk", ("A",))) is Reason.NO_AMMO
    assert refusal(played(battle, End("b")), STRIKE) is Reason.NO_AMMO
    assert sides_out_of_energy(battle) == ["blue", "red"]


def test_a_burst_at_two_targets_uses_one():
    battle = drawn("b.A.c", A={"machine": armed(GUN, ammo=3, shots=2, locks=2)})
    battle = played(battle, Attack("A", "gun", ("b", "c")), Evade("b"), Evade("c"), *[MISS] * 4)
    assert battle.units["A"].ammo_by_weapon == {"gun": 2}


def test_a_dropped_counter_uses_none():
    battle = drawn("Ab", b=ONE_SHOT | {"hp": 90})
    battle = played(battle, STRIKE, Counter("b", "hawk"), "1d20=19", "35d10=100")
    assert battle.units["b"].ammo_by_weapon == {"hawk": 1}


def test_an_area_weapon_has_both_limits():
    fire, firer = AreaAttack("A", "ring"), {"machine": armed(RING, ammo=1, min_mp=100)}
    assert refusal(drawn("Ab", A=firer | {"mp": 99}), fire) is Reason.NOT_ENOUGH_MP
    assert refusal(played(drawn("Ab", A=firer), fire, End("b")), fire) is Reason.NO_AMMO


def test_docking_refills_ammo_but_not_uses():
    unit = {"machine": armed(RING, ammo=1), "feats": (special("rush", uses=1),)}
    battle = drawn("AB...c ...... ...... ......", A=unit, B={"machine": SHIP})
    battle = played(battle, Use("A", "rush"), AreaAttack("A", "ring"), End("B"), End("c"))
    docked = played(battle, Dock("A", "B")).units["A"]
    assert (docked.ammo_by_weapon, docked.uses_by_action) == ({"ring": 1}, {"rush": 0})


@pytest.mark.parametrize(
    ("mp", "needs", "usable"),
    [(120, 120, True), (119, 120, False), (None, 100, True), (None, 101, False)],
)
def test_a_weapon_may_need_mp_and_a_grunt_counts_as_100(mp, needs, usable):
    unit = {"machine": armed(HAWK, min_mp=needs), "mp": mp, "pilot": rookie(named=bool(mp))}
    assert refusal(drawn("Ab", A=unit), STRIKE) is (None if usable else Reason.NOT_ENOUGH_MP)


def test_a_counter_needs_its_mp_only_when_it_is_declared():
    battle = drawn("Ab", b={"machine": armed(HAWK, min_mp=100)})
    battle = played(battle, STRIKE, Counter("b", "hawk"), "1d20=19", "35d10=100", MISS)
    assert battle.units["b"].en == 52


def test_an_action_can_be_used_so_many_times_a_battle():
    battle = drawn("A.b", A={"feats": (special("rush", uses=2),)})
    a_round = Use("A", "rush"), End("A"), End("b")
    assert refusal(played(battle, *a_round, *a_round), a_round[0]) is Reason.NO_USES_LEFT
