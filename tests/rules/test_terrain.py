"""The GM's terrain, and facing."""

from dataclasses import replace
from random import Random

import pytest

from app.rules.board import STEPS, Direction, Terrain
from app.rules.commands import AreaAttack, Attack, Cover, Evade, Move
from app.rules.footing import allowance, footing_at, footing_of
from app.rules.modifiers import move_of
from app.rules.movement import routes
from app.rules.refusals import Reason
from app.rules.units import Mode
from app.rules.weapons import AreaWeapon, Shape
from tests.boards import FLYER, LARGE, SHIP, armed, drawn, happened, played, refusal, zaku
from tests.feats import modifier, terrain
from tests.random_battles import random_battle

COSTS = {"2": terrain(cost=2), "9": terrain(cost=9), "3": terrain(base="^", cost=3)}
COVER = {"1": terrain(modifier("ac", 2), modifier("damage_taken", -50, percent=True))}
IN_COVER = {"under": "1"}
STRIKE = Attack("A", "hawk", ("b",))


def furthest(picture, mode=Mode.WALK, **spec):
    battle = drawn(picture, terrains=COSTS, A={"mode": mode, **spec})
    return max((x for x, _ in routes(battle, battle.units["A"], mode)), default=0)


@pytest.mark.parametrize(
    ("picture", "spec", "column"),
    [
        ("A222....", {}, 2),
        ("A22.....", {}, 3),
        ("A.......", {"under": "9"}, 5),
        ("A9......", {}, 1),
        ("A.9.....", {}, 1),
        ("A9......", {"machine": zaku(move=0)}, 0),
        ("A2~~....", {}, 2),
        ("A....... ..2.....", {"machine": LARGE}, 3),
        ("A999....", {"machine": FLYER, "mode": Mode.FLY}, 5),
        ("A33.....", {"machine": FLYER, "mode": Mode.FLY}, 1),
    ],
)
def test_how_far_a_unit_gets(picture, spec, column):
    assert furthest(picture, **spec) == column


def test_a_move_takes_the_cheapest_path():
    (moved,) = happened(drawn("A9. ...", terrains=COSTS), Move("A", (2, 0)), kind="moved")
    assert moved.path == ((0, 0), (0, 1), (1, 1), (2, 1), (2, 0))


def test_a_blocked_base_blocks():
    battle = drawn("A1.", terrains={"1": terrain(base="#")}, A={"machine": FLYER})
    assert refusal(battle, Move("A", (2, 0), Mode.FLY)) is Reason.NO_PATH


def by_trying_every_path(battle, unit, mode):
    board, others = battle.board, [each for each in battle.on_board if each.id != unit.id]
    machine = replace(unit.machine, move=move_of(board, replace(unit, mode=mode)))
    enemies = {cell for other in others if other.side != unit.side for cell in other.cells}

    def cost(cell):
        custom = board.custom_terrain(cell)
        above = custom and mode is Mode.FLY and custom.base in (Terrain.GROUND, Terrain.WATER)
        return custom.move_cost if custom and not above else 1

    def ends(path, spent, limit):
        square = unit.square_at(path[-1])
        if not board.fits(square) or enemies & set(square.cells):
            return
        limit = min(limit, allowance(machine, footing_at(board, machine, path[-1], mode)))
        spent += max(map(cost, square.cells)) if path[1:] else 0
        if spent <= limit or (len(path) == 2 and limit >= 1):
            yield path[-1]
            for dx, dy in STEPS.values():
                if (cell := (square.x + dx, square.y + dy)) not in path:
                    yield from ends([*path, cell], spent, limit)

    reached = set(ends([unit.at], 0, machine.move)) - {unit.at}
    return {cell for cell in reached if battle.is_free(unit.square_at(cell), unit.id)}


def test_the_legal_cells_are_those_of_trying_every_path():
    battles = (random_battle(Random(seed)) for seed in range(40))
    overgrown = [battle for battle in battles if battle.board.terrains]
    assert len(overgrown) > 10
    for battle in overgrown:
        for unit in (each for each in battle.on_board if footing_of(battle.board, each).may_move):
            for mode in Mode:
                found = set(routes(battle, unit, mode)) - {unit.at}
                assert found == by_trying_every_path(battle, unit, mode)


def blow_at(battle, *answers):
    (attack,) = happened(battle, STRIKE, *answers, "1d20=19", "35d10=200", kind="attack")
    (rolled,) = attack.blows
    return "Forest" in [term.name for term in rolled.blow.ac], rolled.damage


def test_its_modifiers_are_terms_named_for_it():
    assert blow_at(drawn("Ab", terrains=COVER, b=IN_COVER), Evade("b")) == (True, 100)


@pytest.mark.parametrize(("under", "expected"), [("1.", (True, 100)), (".1", (False, 200))])
def test_only_the_top_left_cell_counts(under, expected):
    large = {"machine": LARGE, "under": under[0]}
    battle = drawn(f"Ab{under[1]} .{under[1] * 2}", terrains=COVER, b=large)
    assert blow_at(battle, Evade("b")) == expected


def test_a_flying_unit_and_a_wreck_have_no_cover():
    flying = {"machine": FLYER, "mode": Mode.FLY}
    battle = drawn("Ab", terrains=COVER, A=flying, b=flying | IN_COVER)
    assert blow_at(battle, Evade("b")) == (False, 200)
    assert blow_at(drawn("Ab", terrains=COVER, b=IN_COVER | {"hp": 0})) == (False, 200)


@pytest.mark.parametrize(("sheltered", "expected"), [("b", (True, 200)), ("c", (False, 100))])
def test_a_coverer_takes_damage_by_its_own_terrain(sheltered, expected):
    battle = drawn("Abc", terrains=COVER, **{sheltered: IN_COVER})
    assert blow_at(battle, Evade("b"), Cover("c", "b")) == expected


def test_an_area_weapon_ignores_it():
    firer = {"machine": armed(AreaWeapon("ring", Shape.RING, reach=1, damage=300, en=0))}
    battle = drawn("Ab", terrains=COVER, A=firer, b=IN_COVER)
    assert played(battle, AreaAttack("A", "ring")).units["b"].hp == 564


@pytest.mark.parametrize(
    ("facing", "point"), [("east", (3, 2)), ("south", (1, 3)), ("west", (0, 1)), ("north", (2, 0))]
)
def test_facing_turns_the_weak_points_clockwise(facing, point):
    ship = {"machine": replace(SHIP, weak_points=((3, 2),)), "facing": Direction(facing)}
    battle = drawn(".b... A.... ..... .....", b=ship)
    assert battle.units["b"].weak_points == (point,)
    assert blow_at(battle, Evade("b"))[1] == (400 if facing == "west" else 200)
