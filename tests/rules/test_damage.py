from dataclasses import replace

import pytest

from app.rules.commands import Attack, Cover, Evade, Shield
from app.rules.dice import Pool
from app.rules.units import Status
from app.rules.weapons import Effect
from tests.boards import GUN, SHIP, armed, drawn, played, zaku

SHOOT = Attack("A", "gun", ("b",))


def damage(*rolls, reaction=Evade, attack=13, defense=13, **weapon):
    attacker = replace(armed(GUN, **weapon), attack=attack)
    battle = drawn("A.b", A={"machine": attacker}, b={"machine": zaku(defense=defense)})
    return 864 - played(battle, SHOOT, reaction("b"), *rolls).units["b"].hp


def test_a_physical_hit_adds_ten_for_each_point_of_attack_over_defense():
    assert damage("1d20=15", "24d10=100", attack=16) == 130
    assert damage("1d20=15", "24d10=100", defense=16) == 70


def test_a_beam_is_multiplied_by_attack_over_defense():
    assert damage("1d20=15", "24d10=100", effect=Effect.BEAM, attack=20, defense=12) == 166


def test_a_shield_halves_the_damage_rounding_down():
    assert damage("1d20=15", "24d10=101", reaction=Shield, attack=15) == 60


def test_a_hit_deals_at_least_one():
    assert damage("1d20=15", "24d10=24", reaction=Shield, defense=30) == 1


def test_a_critical_climbs_the_die_one_step():
    assert damage("1d20=19", "24d12=288") == 288


def test_the_ladder_runs_from_d6_to_d20_and_stops_at_its_ends():
    sides = [Pool(3, 10).stepped(steps).sides for steps in range(-3, 7)]
    assert sides == [6, 6, 8, 10, 12, 14, 16, 18, 20, 20]


def test_each_shot_of_a_burst_rolls_its_own_d20_and_adds_seven_a_point_if_it_hits():
    rolls = "1d20=15", "24d10=100", "1d20=2", "1d20=20", "24d12=50"
    assert damage(*rolls, shots=3, attack=16) == 150 + 3 * 7 * 2


def test_a_burst_that_lands_one_shot_still_adds_only_seven_a_point():
    assert damage("1d20=2", "1d20=15", "24d10=100", shots=2, attack=16) == 121


def test_a_beam_burst_is_summed_before_it_is_multiplied():
    rolls = "1d20=15", "24d10=25", "1d20=15", "24d10=25"
    assert damage(*rolls, shots=2, effect=Effect.BEAM, attack=3, defense=2) == 75


def beside_a_ship(weak_point, **weapon):
    return drawn(
        """
        A.b...
        .c....
        ......
        ......""",
        A={"machine": armed(GUN, **weapon)},
        b={"machine": replace(SHIP, weak_points=(weak_point,), defense=26)},
        c={"hp": 0},
    )


@pytest.mark.parametrize(("weak_point", "lost"), [((2, 0), 140), ((1, 1), 140), ((2, 1), 70)])
def test_a_weak_point_doubles_the_damage_if_it_is_itself_in_range(weak_point, lost):
    battle = played(beside_a_ship(weak_point), SHOOT, Evade("b"), "1d20=15", "24d10=200")
    assert battle.units["b"].hp == 864 - lost


def test_damage_is_rounded_only_once_at_the_end():
    battle = beside_a_ship((0, 0), effect=Effect.BEAM)
    assert played(battle, SHOOT, Evade("b"), "1d20=15", "24d10=101").units["b"].hp == 864 - 101


def test_a_coverer_takes_no_double_damage_for_the_ships_weak_point():
    battle = beside_a_ship((0, 0))
    battle = battle.with_units(replace(battle.units["c"], hp=864))
    battle = played(battle, SHOOT, Evade("b"), Cover("c", "b"), "1d20=15", "24d10=200")
    assert (battle.units["b"].hp, battle.units["c"].hp) == (864, 664)


@pytest.mark.parametrize(
    ("left", "status", "at"),
    [
        (1, Status.ACTIVE, (2, 0)),
        (0, Status.DISABLED, (2, 0)),
        (-99, Status.DISABLED, (2, 0)),
        (-100, Status.DESTROYED, None),
        (-140, Status.DESTROYED, None),
    ],
)
def test_a_wreck_stays_on_the_board_and_a_destroyed_machine_leaves_it(left, status, at):
    rolls = "1d20=15", f"24d10={100 - left}"
    target = played(drawn("A.b", b={"hp": 100}), SHOOT, Evade("b"), *rolls).units["b"]
    assert (target.hp, target.status, target.at) == (left, status, at)


@pytest.mark.parametrize(("hp", "left"), [(500, 300), (10, 0)])
def test_mercy_cannot_take_hp_below_zero(hp, left):
    spare = replace(SHOOT, mercy=True)
    battle = played(drawn("A.b", b={"hp": hp}), spare, Evade("b"), "1d20=15", "24d10=200")
    assert battle.units["b"].hp == left


def test_mercy_takes_nothing_from_a_wreck():
    spare = replace(SHOOT, mercy=True)
    assert played(drawn("A.b", b={"hp": -30}), spare, "1d20=15", "24d10=200").units["b"].hp == -30
