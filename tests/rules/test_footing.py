import pytest

from app.rules.board import Terrain
from app.rules.commands import Attack, Counter, Delay, End, Evade, Move
from app.rules.footing import Footing, allowance, environment, footing_of, mobility
from app.rules.machines import Environment
from app.rules.reactions import waiting
from app.rules.refusals import Reason
from app.rules.units import Mode
from tests.boards import LARGE, ZAKU, drawn, played, refusal, zaku

SPACE_ONLY = zaku(suited=(Environment.SPACE,), half_suited=())
DIVER = zaku(suited=(Environment.UNDERWATER,), half_suited=())


@pytest.mark.parametrize(
    ("terrain", "walking_floating_flying"),
    [
        ("*", ["space", "space", "space"]),
        ("^", ["air", "air", "air"]),
        (".", ["ground", "ground", "air"]),
        ("~", ["underwater", "surface", "air"]),
    ],
)
def test_terrain_and_mode_give_the_environment(terrain, walking_floating_flying):
    assert [environment(Terrain(terrain), mode) for mode in Mode] == walking_floating_flying


@pytest.mark.parametrize(
    ("machine", "under", "mode", "footing"),
    [
        (ZAKU, ".", Mode.WALK, Footing.FULL),
        (ZAKU, "~", Mode.WALK, Footing.HALF),
        (ZAKU, "~", Mode.FLOAT, Footing.SWIMMING),
        (DIVER, "~", Mode.FLOAT, Footing.SWIMMING),
        (SPACE_ONLY, ".", Mode.WALK, Footing.STRANDED),
        (SPACE_ONLY, "~", Mode.FLOAT, Footing.HELPLESS),
        (SPACE_ONLY, "~", Mode.WALK, Footing.HELPLESS),
        (ZAKU, "^", Mode.WALK, Footing.HELPLESS),
        (DIVER, "*", Mode.WALK, Footing.HELPLESS),
    ],
)
def test_suitability_gives_the_footing(machine, under, mode, footing):
    battle = drawn("A", A={"machine": machine, "under": under, "mode": mode})
    assert footing_of(battle.board, battle.units["A"]) is footing


@pytest.mark.parametrize(
    ("move", "from_best_to_worst"),
    [(5, [5, 3, 1, 0, 0]), (2, [2, 1, 1, 0, 0]), (0, [0, 0, 0, 0, 0])],
)
def test_worse_footing_shortens_a_move_and_never_lengthens_it(move, from_best_to_worst):
    assert [allowance(zaku(move=move), footing) for footing in Footing] == from_best_to_worst


@pytest.mark.parametrize(("under", "expected"), [(".", 17), ("~", 8), ("^", 8)])
def test_mobility_is_halved_and_rounded_down_on_any_but_full_footing(under, expected):
    battle = drawn("A", A={"machine": zaku(mobility=17), "under": under})
    assert mobility(battle.board, battle.units["A"]) == expected


def test_a_big_machine_has_the_worst_footing_of_its_cells():
    battle = drawn("A. .~", A={"machine": LARGE})
    assert footing_of(battle.board, battle.units["A"]) is Footing.HALF


def test_a_swimmer_cannot_attack():
    battle = drawn("Ab", A={"under": "~", "mode": Mode.FLOAT})
    assert refusal(battle, Attack("A", "hawk", ("b",))) is Reason.SWIMMING


def test_a_swimmer_may_evade_but_not_counter():
    battle = played(drawn("Ab", b={"under": "~", "mode": Mode.FLOAT}), Attack("A", "hawk", ("b",)))
    assert refusal(battle, Counter("b", "hawk")) is Reason.SWIMMING
    assert refusal(battle, Evade("b")) is None


def test_a_stranded_machine_fights_but_does_not_move():
    battle = drawn("*Ab", A={"machine": SPACE_ONLY})
    assert refusal(battle, Attack("A", "hawk", ("b",))) is None
    assert refusal(battle, Move("A", (0, 0))) is Reason.STRANDED


def test_a_helpless_machine_can_only_end_its_turn():
    battle = drawn(".Ab", A={"mode": Mode.FLY})
    for command in Attack("A", "hawk", ("b",)), Move("A", (1, 0), Mode.WALK), Delay("A", "b"):
        assert refusal(battle, command) is Reason.HELPLESS
    assert refusal(battle, End("A")) is None


def test_a_helpless_target_is_not_asked_to_react():
    battle = played(drawn("A.b", b={"under": "^"}), Attack("A", "gun", ("b",)), "1d20=1")
    assert waiting(battle) == {}
