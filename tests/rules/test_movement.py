import pytest

from app.rules import options
from app.rules.commands import Attack, Move
from app.rules.machines import Environment
from app.rules.refusals import Reason
from app.rules.turns import acting
from app.rules.units import Mode
from tests.boards import FLYER, LARGE, drawn, happened, played, refusal, zaku

JET = zaku(suited=(Environment.AIR,), half_suited=())


def destinations(battle, mode=Mode.WALK):
    return set(options.destinations(battle, battle.units["A"], mode))


def furthest(battle, mode=Mode.WALK):
    return max(x for x, _ in destinations(battle, mode))


def test_a_machine_goes_as_far_as_its_move():
    battle = drawn("A.......")
    assert played(battle, Move("A", (5, 0))).units["A"].at == (5, 0)
    assert refusal(battle, Move("A", (6, 0))) is Reason.NO_PATH


def test_steps_are_orthogonal():
    battle = drawn("... .A. ...", A={"machine": zaku(move=1)})
    assert destinations(battle) == {(1, 0), (0, 1), (2, 1), (1, 2)}


@pytest.mark.parametrize("hp", [864, 0])
def test_an_enemy_in_the_corridor_blocks_the_way_even_as_a_wreck(hp):
    assert destinations(drawn("A.b..", b={"hp": hp})) == {(1, 0)}


@pytest.mark.parametrize("hp", [864, 0])
def test_an_ally_can_be_passed_but_not_stopped_on_even_as_a_wreck(hp):
    battle = drawn("A.B.", B={"hp": hp})
    assert destinations(battle) == {(1, 0), (3, 0)}
    assert refusal(battle, Move("A", (2, 0))) is Reason.OCCUPIED


def test_a_move_finds_its_own_way_round_an_enemy():
    (moved,) = happened(drawn("Ab. ..."), Move("A", (2, 0)))
    assert moved.path == ((0, 0), (0, 1), (1, 1), (2, 1), (2, 0))


def test_not_even_a_flyer_enters_or_crosses_a_blocked_cell():
    battle = drawn("A#.", A={"machine": FLYER, "mode": Mode.FLY})
    assert refusal(battle, Move("A", (1, 0))) is Reason.BLOCKED
    assert refusal(battle, Move("A", (2, 0))) is Reason.NO_PATH


@pytest.mark.parametrize("to", [(-1, 0), (0, -1), (2, 0), (0, 1)])
def test_nobody_leaves_the_board(to):
    assert refusal(drawn("A."), Move("A", to)) is Reason.BLOCKED


def test_a_large_machine_does_not_fit_through_a_gap_of_one_cell():
    battle = drawn(
        """
        A..#..
        ......""",
        A={"machine": LARGE},
    )
    assert destinations(battle) == {(1, 0)}


def test_a_machine_neither_enters_nor_crosses_what_it_is_unsuited_to():
    battle = drawn("A^.")
    assert refusal(battle, Move("A", (1, 0))) is Reason.UNSUITED
    assert refusal(battle, Move("A", (2, 0))) is Reason.NO_PATH


def test_one_half_suited_cell_shortens_the_whole_path():
    assert furthest(drawn("A~.....")) == 3


def test_the_cell_that_a_path_starts_on_counts_too():
    assert furthest(drawn("A......", A={"under": "~"})) == 3


def test_water_beyond_the_shortened_allowance_cannot_be_entered():
    assert furthest(drawn("A...~..")) == 3


def test_a_longer_dry_path_is_legal_where_the_shorter_wet_one_is_not():
    battle = drawn(
        """
        A~~~~..
        .......""",
        A={"machine": zaku(move=7)},
    )
    assert (5, 0) in destinations(battle)
    assert (6, 1) in destinations(battle)
    assert (6, 0) not in destinations(battle)


def test_a_swimmer_moves_one_cell():
    assert furthest(drawn("A~~~", terrain="~"), Mode.FLOAT) == 1


def test_a_new_mode_is_taken_before_the_first_step():
    battle = drawn("A~~~~~~", terrain="~", A={"machine": FLYER})
    assert (furthest(battle, Mode.WALK), furthest(battle, Mode.FLY)) == (3, 5)
    assert played(battle, Move("A", (5, 0), Mode.FLY)).units["A"].mode is Mode.FLY


def test_a_new_mode_must_suit_the_spot_where_it_is_taken():
    assert refusal(drawn("A*"), Move("A", (1, 0), Mode.FLY)) is Reason.NO_PATH


def test_a_move_to_its_own_cell_is_legal_only_if_it_changes_the_mode():
    battle = drawn("A.", A={"machine": FLYER})
    assert refusal(battle, Move("A", (0, 0))) is Reason.GOING_NOWHERE
    assert refusal(battle, Move("A", (0, 0), Mode.WALK)) is Reason.GOING_NOWHERE
    assert refusal(battle, Move("A", (0, 0), Mode.FLY)) is None


def test_a_machine_that_cannot_move_may_still_change_its_mode():
    assert destinations(drawn("A.", A={"machine": zaku(move=0)}), Mode.FLOAT) == {(0, 0)}


def test_a_stranded_machine_takes_off_on_the_spot_and_that_is_its_whole_turn():
    battle = drawn(".Ab", A={"machine": JET})
    assert refusal(battle, Move("A", (0, 0), Mode.FLY)) is Reason.STRANDED
    assert acting(played(battle, Move("A", (1, 0), Mode.FLY))) == ["b"]


def test_a_machine_that_is_not_stranded_may_attack_after_taking_off():
    battle = played(drawn("Ab", A={"machine": FLYER}), Move("A", (0, 0), Mode.FLY))
    assert refusal(battle, Attack("A", "hawk", ("b",))) is None


def test_a_stranded_machine_that_cannot_fly_stays_down():
    battle = drawn("A", A={"machine": zaku(suited=(Environment.SPACE,))})
    assert refusal(battle, Move("A", (0, 0), Mode.FLY)) is Reason.STRANDED
