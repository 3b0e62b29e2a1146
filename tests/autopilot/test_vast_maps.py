"""What keeps a decision quick where a unit can go almost anywhere."""

from dataclasses import replace
from itertools import product

import pytest

from app.autopilot.estimate_cache import EstimateCache
from app.autopilot.places import MOST_PLACES, reachable_cells, steps_to_reach
from app.autopilot.situation import Situation
from app.autopilot.tactics import ATTACK
from app.rules.board import Board, Square
from tests.autopilot.playing import plan
from tests.boards import GUN, HAWK, drawn, zaku

SIDE = 60


def far_apart(weapon):
    rows = ["A" + "." * (SIDE - 1), *["." * SIDE] * (SIDE - 2), "." * (SIDE - 1) + "b"]
    return drawn(" ".join(rows), A={"machine": zaku(move=1000, weapons=(weapon,))})


def test_only_so_many_places_are_weighed():
    battle = far_apart(HAWK)
    [ground] = reachable_cells(Situation(EstimateCache(battle.board), battle, "A", ATTACK))
    assert MOST_PLACES / 2 < len(ground.cells) <= MOST_PLACES + 1  # with the one that it is on


@pytest.mark.parametrize("weapon", [HAWK, replace(GUN, range=(50, 55))])
def test_a_place_to_attack_from_is_still_among_them(weapon):
    battle = far_apart(weapon)
    move, attack = plan(battle, "A")
    assert attack.targets == ("b",)
    assert weapon.reaches(Square(*move.to).distance(battle.units["b"].square))


@pytest.mark.parametrize("span", [1, 2, 4])
def test_two_sweeps_find_what_measuring_to_each_square_would(span):
    board = Board(("." * 13,) * 11)
    goals = [(Square(0, 1), 0), (Square(9, 0, 4), 1), (Square(5, 9, 2), 3), (Square(12, 10), 0)]
    steps = steps_to_reach(board, span, goals)
    for x, y in product(range(board.width), range(board.height)):
        assert steps[y][x] == min(Square(x, y, span).distance(at) - reach for at, reach in goals)
