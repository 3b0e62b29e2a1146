from dataclasses import replace

import pytest

from app.rules.board import Direction, Square
from app.rules.commands import AreaAttack, Attack, Counter, Move
from app.rules.machines import Size
from app.rules.refusals import Reason
from app.rules.turns import acting
from app.rules.units import Mode
from app.rules.weapons import AreaWeapon, Shape
from tests.boards import SHIP, drawn, happened, played, refusal, zaku

LINE = AreaWeapon("line", Shape.LINE, reach=2, damage=300, en=20)
BLAST = AreaWeapon("blast", Shape.BLAST, reach=1, damage=300, en=20, range=(2, 3))
RING = AreaWeapon("ring", Shape.RING, reach=2, damage=300, en=20)
BOMBER = zaku(weapons=(LINE, BLAST, RING))
FIRER = {"machine": BOMBER}
LARGE_FIRER = {"machine": replace(BOMBER, size=Size.LARGE)}


def area(battle, command):
    """The board, with an o on each cell of the area."""
    (fired,) = happened(battle, command, kind="area_attack")
    columns, rows = range(battle.board.width), range(battle.board.height)
    return ["".join("o" if (x, y) in fired.cells else "." for x in columns) for y in rows]


@pytest.mark.parametrize(
    ("direction", "expected"),
    [
        (Direction.NORTH, [".oo...", "......", "......", "......"]),
        (Direction.EAST, ["......", "...oo.", "...oo.", "......"]),
        (Direction.SOUTH, ["......", "......", "......", ".oo..."]),
        (Direction.WEST, ["......", "o.....", "o.....", "......"]),
    ],
)
def test_a_line_runs_straight_out_as_wide_as_the_machine(direction, expected):
    battle = drawn("...... .A.#.. ...... ......", A=LARGE_FIRER)
    assert area(battle, AreaAttack("A", "line", direction)) == expected


def test_a_blast_covers_the_cells_within_reach_of_the_chosen_one():
    battle = drawn("..... A.... .....", A=FIRER)
    assert area(battle, AreaAttack("A", "blast", at=(2, 1))) == ["..o..", ".ooo.", "..o.."]


def test_a_ring_covers_the_cells_within_reach_of_the_machine():
    battle = drawn("A.... ..... ..... ..... .....", A=LARGE_FIRER)
    assert area(battle, AreaAttack("A", "ring")) == ["..oo.", "..oo.", "ooo..", "oo...", "....."]


@pytest.mark.parametrize(
    ("at", "reason"),
    [
        ((1, 0), Reason.OUT_OF_RANGE),
        ((3, 0), None),
        ((4, 0), Reason.OUT_OF_RANGE),
        ((0, 2), Reason.NEEDS_CELL),
        (None, Reason.NEEDS_CELL),
    ],
)
def test_a_blast_is_aimed_at_a_cell_of_the_board_within_range(at, reason):
    assert refusal(drawn("A....", A=FIRER), AreaAttack("A", "blast", at=at)) is reason


def test_a_line_needs_a_direction():
    assert refusal(drawn("A.", A=FIRER), AreaAttack("A", "line")) is Reason.NEEDS_DIRECTION


def test_friend_foe_and_wreck_take_the_fixed_damage_with_no_roll_or_reaction():
    tough = {"machine": zaku(defense=99)}
    battle = drawn("dBAc.e", A=FIRER | {"mp": 200}, c=tough, d={"hp": 0})
    units = played(battle, AreaAttack("A", "ring")).units.values()
    assert [unit.hp for unit in units] == [864, 564, 564, -300, 864]


@pytest.mark.parametrize(
    ("picture", "specs", "mp"),
    [
        ("bAc", {}, [110, 90, 90]),
        ("bAc", {"b": {"hp": 300}, "c": {"hp": 1}}, [140, 90, 90]),
        ("BA..c", {"B": {"hp": 1}}, [100, 90, 100]),
        ("bA..c", {"b": {"hp": 0}}, [100, 100, 100]),
        ("bAc", {"A": FIRER | {"mp": 200}}, [200, 90, 90]),
        ("bAc", {"b": {"hp": 300}, "rules": {"disabling_counts": False}}, [110, 90, 90]),
        ("bAc", {"b": {"hp": 200}, "rules": {"disabling_counts": False}}, [140, 90, 90]),
        ("bAc", {"b": {"hp": 1}, "rules": {"area_morale": False}}, [100, 100, 100]),
    ],
    ids=["hits", "kills", "friend", "wreck", "super strike", "disabled", "destroyed", "off"],
)
def test_the_firer_gains_mp_once_and_each_active_victim_loses_10(picture, specs, mp):
    battle = played(drawn(picture, **{"A": FIRER} | specs), AreaAttack("A", "ring"))
    assert [unit.mp for unit in battle.units.values()] == mp


def test_the_firer_is_never_caught_in_its_own_blast():
    battle = drawn("A.b", A={"machine": zaku(weapons=(replace(BLAST, reach=3),))})
    units = played(battle, AreaAttack("A", "blast", at=(2, 0))).units
    assert (units["A"].hp, units["b"].hp) == (864, 564)


def test_a_ship_is_hit_once_however_many_cells_and_weak_points_are_in_the_area():
    ship = replace(SHIP, weak_points=tuple(Square(0, 0, 4).cells))
    battle = drawn("Ab... ..... ..... .....", A=FIRER, b={"machine": ship})
    assert played(battle, AreaAttack("A", "ring")).units["b"].hp == 564


def test_an_area_attack_costs_its_en_and_finishes_the_turn_even_if_the_area_is_empty():
    battle = played(drawn("A...b", A=FIRER), AreaAttack("A", "line", Direction.NORTH))
    assert (battle.units["A"].en, acting(battle)) == (40, ["b"])


def test_an_area_weapon_cannot_follow_a_move():
    battle = played(drawn("A.b", A=FIRER), Move("A", (1, 0)))
    assert refusal(battle, AreaAttack("A", "ring")) is Reason.NOT_AFTER_MOVING


@pytest.mark.parametrize(
    ("state", "reason"),
    [({"en": 19}, Reason.NOT_ENOUGH_EN), ({"under": "~", "mode": Mode.FLOAT}, Reason.SWIMMING)],
)
def test_an_area_weapon_needs_en_and_footing_like_any_other(state, reason):
    assert refusal(drawn("Ab", A=FIRER | state), AreaAttack("A", "ring")) is reason


def test_an_area_weapon_cannot_counter_or_join():
    attacked = played(drawn("Ab", b=FIRER), Attack("A", "hawk", ("b",)))
    assert refusal(attacked, Counter("b", "ring")) is Reason.AREA_WEAPON
    joining = Attack("A", "ring", ("b",), joint=True)
    assert refusal(drawn("Ab", A=FIRER), joining) is Reason.AREA_WEAPON


def test_an_aimed_weapon_makes_no_area_attack():
    assert refusal(drawn("Ab"), AreaAttack("A", "hawk")) is Reason.NOT_AN_AREA_WEAPON
