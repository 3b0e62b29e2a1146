from itertools import product

import pytest

from app.rules.board import Board, Square
from app.rules.commands import Attack
from app.rules.refusals import Reason
from tests.boards import LARGE, SHIP, drawn, refusal


def test_a_large_machine_covers_four_cells_and_a_ship_sixteen():
    battle = drawn("A.b... ...... ...... ......", A={"machine": LARGE}, b={"machine": SHIP})
    assert battle.units["A"].square.cells == [(0, 0), (1, 0), (0, 1), (1, 1)]
    assert set(battle.units["b"].square.cells) == set(product(range(2, 6), range(4)))


def test_distance_is_steps_across_plus_steps_down():
    assert Square(1, 1).distance(Square(6, 5)) == 9


def test_distance_between_big_machines_runs_from_nearest_cell_to_nearest_cell():
    for x, y, span, other_span in product(range(-6, 7), range(-6, 7), (1, 2, 4), (1, 2, 4)):
        one, other = Square(0, 0, span), Square(x, y, other_span)
        pairs = product(one.cells, other.cells)
        assert one.distance(other) == min(abs(a - c) + abs(b - d) for (a, b), (c, d) in pairs)


def test_minimum_range_counts_from_the_nearest_cell_too():
    battle = drawn("Ab. ...", b={"machine": LARGE})
    assert refusal(battle, Attack("A", "gun", ("b",))) is Reason.OUT_OF_RANGE


def test_there_is_no_line_of_sight():
    assert refusal(drawn("A#cb"), Attack("A", "gun", ("b",))) is None


@pytest.mark.parametrize("square", [Square(0, 0), Square(4, 3), Square(7, 1, 2), Square(2, 2, 4)])
def test_the_cells_around_a_square_are_those_at_that_distance_row_by_row(square):
    board = Board(("." * 9,) * 7)
    cells = [(x, y) for y in range(board.height) for x in range(board.width)]
    for nearest, furthest in product([0, 1, 2, 5, 1000], repeat=2):
        expected = [cell for cell in cells if nearest <= square.distance(Square(*cell)) <= furthest]
        assert list(board.around(square, nearest, furthest)) == expected
