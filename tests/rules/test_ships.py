from dataclasses import replace

import pytest

from app.rules.commands import AreaAttack, Attack, Delay, Dock, End, Launch, Move
from app.rules.machines import Environment
from app.rules.refusals import Reason
from app.rules.turns import acting
from app.rules.units import Mode, Status
from app.rules.weapons import AreaWeapon, Shape
from tests.boards import FLYER, HAWK, LARGE, SHIP, drawn, played, refusal, rookie, zaku

HARBOUR = """
    AS....x
    .......
    .......
    .......
    .#^B..."""
BOMB = AreaWeapon("bomb", Shape.RING, reach=2, damage=2000, en=0)


def harbour(**specs):
    return drawn(HARBOUR, **{"S": {"machine": SHIP}} | specs)


def aboard(battle, units):
    return battle.with_units(*(replace(battle.units[unit], at=None, aboard="S") for unit in units))


def test_docking_takes_a_unit_off_the_board_restores_it_and_finishes_its_turn():
    battle = played(harbour(A={"hp": 1, "en": 0, "mp": 200}), Dock("A", "S"))
    unit = battle.units["A"]
    assert (unit.status, unit.at, unit.hp, unit.en, unit.mp) == (Status.DOCKED, None, 864, 60, 100)
    assert acting(battle) == ["B", "S"]


def test_docking_gives_a_grunt_no_mp():
    assert played(harbour(A={"pilot": rookie(named=False)}), Dock("A", "S")).units["A"].mp is None


def test_a_unit_may_dock_after_moving_and_a_ship_holds_any_number():
    battle = played(harbour(), Dock("B", "S"), Move("A", (0, 2)), Dock("A", "S"))
    assert [battle.units[unit].aboard for unit in "AB"] == ["S", "S"]


def test_a_unit_docks_only_from_beside_the_ship():
    battle = played(harbour(), Move("A", (0, 4)))
    assert refusal(battle, Dock("A", "S")) is Reason.NOT_BESIDE_SHIP


@pytest.mark.parametrize(
    "host", [{"machine": SHIP, "hp": 0}, {"machine": SHIP, "side": "red"}, {"machine": LARGE}]
)
def test_a_unit_docks_only_in_an_active_allied_ship(host):
    assert refusal(harbour(S=host), Dock("A", "S")) is Reason.NOT_ITS_SHIP


def test_ships_do_not_dock():
    battle = drawn("A...S... ........ ........ ........", A={"machine": SHIP}, S={"machine": SHIP})
    assert refusal(battle, Dock("A", "S")) is Reason.SHIPS_DO_NOT_DOCK


def test_a_passenger_may_stay_inside_or_delay_but_not_move_or_attack():
    battle = aboard(harbour(), "A")
    assert [refusal(battle, command) for command in (End("A"), Delay("A", "x"))] == [None, None]
    for command in Move("A", (0, 0)), Attack("A", "gun", ("x",)), Dock("A", "S"):
        assert refusal(battle, command) is Reason.DOCKED


def test_a_passenger_is_no_target():
    battle = aboard(harbour(order="xABS"), "A")
    assert refusal(battle, Attack("x", "gun", ("A",))) is Reason.NOT_A_TARGET


@pytest.mark.parametrize(
    ("to", "reason"),
    [
        ((5, 3), None),
        ((5, 4), Reason.NOT_BESIDE_SHIP),
        ((2, 2), Reason.NOT_BESIDE_SHIP),
        ((1, -1), Reason.BLOCKED),
        ((1, 4), Reason.BLOCKED),
        ((2, 4), Reason.UNSUITED),
        ((3, 4), Reason.OCCUPIED),
    ],
)
def test_a_passenger_launches_onto_a_free_cell_beside_the_ship_that_suits_it(to, reason):
    assert refusal(aboard(harbour(), "A"), Launch("A", to)) is reason


def test_only_a_passenger_launches():
    assert refusal(harbour(), Launch("A", (0, 1))) is Reason.NOT_DOCKED


def test_a_passenger_travels_with_its_ship():
    battle = played(aboard(harbour(), "A"), Move("S", (0, 0)))
    assert refusal(battle, Launch("A", (5, 3))) is Reason.NOT_BESIDE_SHIP
    assert refusal(battle, Launch("A", (4, 3))) is None


@pytest.mark.parametrize(("named", "mode"), [(None, Mode.FLY), (Mode.WALK, Mode.WALK)])
def test_a_passenger_launches_in_the_mode_it_docked_in_or_one_that_it_names(named, mode):
    battle = aboard(harbour(A={"machine": FLYER, "mode": Mode.FLY}), "A")
    assert played(battle, Launch("A", (0, 0), named)).units["A"].mode is mode


def test_a_launched_unit_has_a_whole_turn_but_for_delaying_and_area_weapons():
    battle = aboard(harbour(A={"machine": zaku(weapons=(HAWK, BOMB))}), "A")
    battle = played(battle, Launch("A", (5, 1)))
    for command in Delay("A", "x"), AreaAttack("A", "bomb"):
        assert refusal(battle, command) is Reason.NOT_AFTER_MOVING
    assert refusal(played(battle, Move("A", (5, 0))), Attack("A", "hawk", ("x",))) is None


def test_a_passenger_may_launch_and_join_an_open_joint_attack():
    battle = played(aboard(harbour(), "A"), Attack("S", "gun", ("x",), joint=True))
    battle = played(battle, Launch("A", (5, 0)), Attack("A", "hawk", ("x",), joint=True))
    assert battle.joint.attackers == ("S", "A")


def test_a_disabled_ship_still_lets_its_passengers_launch():
    battle = aboard(harbour(S={"machine": SHIP, "hp": -99}), "A")
    assert played(battle, Launch("A", (0, 0))).units["A"].status is Status.ACTIVE


def sunk(passengers, terrain=".", **specs):
    """The units after `x` has blown up the ship."""
    rows = ["xS" + terrain * 3, *["." + terrain * 4] * 3, passengers.ljust(5, ".")]
    battle = drawn(
        " ".join(rows),
        order="xS" + passengers[::-1],
        x={"machine": zaku(weapons=(BOMB,))},
        S={"machine": SHIP, "under": terrain},
        **specs,
    )
    return played(aboard(battle, passengers), AreaAttack("x", "bomb")).units


def test_the_passengers_of_a_destroyed_ship_take_its_cells_row_by_row_unharmed():
    units = sunk("ABCD", B={"machine": LARGE}, D={"machine": LARGE})
    assert [units[unit].at for unit in "ABCD"] == [(1, 0), (2, 0), (4, 0), (1, 2)]
    assert {(units[unit].status, units[unit].hp) for unit in "ABCD"} == {(Status.ACTIVE, 864)}


def test_a_passenger_that_fits_nowhere_is_destroyed():
    units = sunk("ABCDE", **{unit: {"machine": LARGE} for unit in "ABCD"})
    assert (units["E"].status, units["E"].hp, units["E"].at) == (Status.DESTROYED, -100, None)


@pytest.mark.parametrize(
    ("suited", "own", "taken"),
    [
        ("air", Mode.WALK, Mode.FLY),
        ("air surface underwater", Mode.FLY, Mode.FLY),
        ("surface underwater", Mode.FLY, Mode.WALK),
        ("air surface", Mode.WALK, Mode.FLOAT),
    ],
)
def test_a_passenger_thrown_clear_takes_the_best_mode_and_on_a_tie_its_own(suited, own, taken):
    machine = zaku(suited=tuple(map(Environment, suited.split())))
    assert sunk("A", "~", A={"machine": machine, "mode": own})["A"].mode is taken


def test_an_aimed_weapon_throws_passengers_clear_too():
    battle = aboard(harbour(order="xABS", S={"machine": SHIP, "hp": -99}), "AB")
    battle = played(battle, Attack("x", "gun", ("S",)), "1d20=2", "24d10=24")
    assert [battle.units[unit].at for unit in "AB"] == [(1, 0), (2, 0)]
