import pytest

from app.rules.accuracy import Verdict, ab_terms, ac_terms, verdict
from app.rules.commands import Attack, Evade, Shield
from app.rules.machines import Size
from app.rules.terms import total
from app.rules.weapons import Method
from tests.boards import GUN, armed, drawn, happened, played, rookie, zaku

ACE = rookie(melee=7, shooting=11, evasion=9, awakening=19)
METHODS = Method.MELEE, Method.SHOOTING, Method.AWAKENING


def alone(**spec):
    battle = drawn("A... .... .... ....", A={"pilot": ACE, **spec})
    return battle.board, battle.units["A"]


def ab_by_method(mercy=False, **spec):
    _, unit = alone(**spec)
    weapons = [armed(GUN, method=method, ab=-2).weapons[0] for method in METHODS]
    return [total(ab_terms(unit, weapon, mercy=mercy)) for weapon in weapons]


def ac_by_method(evading=False, **spec):
    return [total(ac_terms(*alone(**spec), method, evading=evading)) for method in METHODS]


def test_ab_is_the_attribute_and_the_weapon_and_for_melee_and_shooting_a_tenth_of_awakening():
    assert ab_by_method() == [7 - 2 + 1, 11 - 2 + 1, 19 - 2]


@pytest.mark.parametrize(("awakening", "bonus"), [(9, 0), (10, 1), (20, 2)])
def test_the_tenth_of_awakening_is_rounded_down(awakening, bonus):
    pilot = rookie(awakening=awakening)
    assert ab_by_method(pilot=pilot)[0] == 3 + bonus
    assert ac_by_method(pilot=pilot)[0] == 10 + bonus


def test_a_large_machine_loses_four_ab_but_not_with_awakening_weapons():
    assert ab_by_method(machine=zaku(size=Size.LARGE)) == [2, 6, 17]


def test_a_ship_loses_eight_ab_with_anything():
    assert ab_by_method(machine=zaku(size=Size.SHIP)) == [-2, 2, 9]


def test_mercy_costs_four_ab():
    assert ab_by_method(mercy=True) == [2, 6, 13]


def test_ac_comes_from_evasion_but_from_awakening_against_awakening_weapons():
    assert ac_by_method() == [(9 + 16) // 2 + 1, (9 + 16) // 2 + 1, (19 + 16) // 2]


def test_ac_uses_the_halved_mobility_of_poor_footing():
    assert ac_by_method(under="~") == [9, 9, 13]


def test_a_large_machine_loses_four_ac_and_a_ship_eight():
    assert ac_by_method(machine=zaku(size=Size.LARGE)) == [9, 9, 13]
    assert ac_by_method(machine=zaku(size=Size.SHIP)) == [5, 5, 9]


def test_a_wreck_has_no_ac_and_its_size_makes_that_negative():
    assert ac_by_method(hp=0) == [0, 0, 0]
    assert ac_by_method(hp=0, machine=zaku(size=Size.SHIP)) == [-8, -8, -8]


def test_evading_adds_four_ac():
    battle = played(drawn("Ab"), Attack("A", "hawk", ("b",)))
    assert played(battle, Evade("b"), "1d20=8").units["b"].hp == 864
    assert played(battle, Evade("b"), "1d20=9", "35d10=64").units["b"].hp == 800


def test_a_tie_hits():
    assert [verdict(face, ab=5, ac=10, crit=20) for face in (4, 5)] == [Verdict.MISS, Verdict.HIT]


def test_a_natural_one_always_misses():
    assert verdict(1, ab=50, ac=0, crit=1) is Verdict.MISS


def test_a_natural_twenty_always_hits_and_is_critical():
    assert verdict(20, ab=0, ac=50, crit=20) is Verdict.CRITICAL


def test_a_wider_critical_range_counts_only_on_a_hit():
    assert verdict(18, ab=0, ac=10, crit=19) is Verdict.HIT
    assert verdict(19, ab=0, ac=10, crit=19) is Verdict.CRITICAL
    assert verdict(19, ab=0, ac=20, crit=19) is Verdict.MISS


@pytest.mark.parametrize(
    ("weapon", "picture", "percent"),
    [("hawk", "Ab", 80), ("grenade", "A..b", 30), ("gun", "A..b", 70), ("bazooka", "A..b", 55)],
)
def test_the_hit_chances_between_two_rookies_in_zakus(weapon, picture, percent):
    steps = Attack("A", weapon, ("b",)), Shield("b"), "1d20=1"
    (attack,) = happened(drawn(picture), *steps, kind="attack")
    blow = attack.blows[0].blow
    assert total(blow.ac) == 10
    assert sum(5 for face in range(1, 21) if blow.verdict(face) is not Verdict.MISS) == percent
