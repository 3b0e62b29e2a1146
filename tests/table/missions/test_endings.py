import pytest

from app.rules.refusals import Refusal
from app.table.driver import is_decided
from tests.battle_files import GUN, HAWK
from tests.games import gone, mission, objective, trigger

DESTROY_ALL = [objective("blue", gone("red")), objective("red", gone("blue"))]
DRY = {"A": {"en": 0}, "b": {"en": 0}}
RUN = objective("blue", {"units": ["A"], "in": "exit"})
EXIT = {"exit": [[0, 0]]}


def test_the_first_objective_that_holds_wins():
    game = mission("A.b", objectives=[objective(side, {"round": 2}) for side in ("red", "blue")])
    assert game.end_round().battle.winner == "red"
    assert game.told("objective_met", "text") == ["red wins"]


def test_a_draw_takes_no_captures():
    game = mission("A.bc", c={"hp": 0}, objectives=[objective(None, {"round": 2})]).end_round()
    assert (game.battle.over, game.battle.winner, game.battle.captured) == (True, None, ())
    assert game.state.prompts == ()


def test_with_no_objectives_only_the_gm_finishes_it():
    game = mission("A.b", **DRY).do("set", units=["b"], hp=0)
    assert not game.battle.over
    assert game.do("finish", winner=None).battle.drawn


def test_one_side_alone_plays_on_while_an_objective_can_come():
    game = mission(".A.b", zones=EXIT, objectives=[RUN]).do("set", units=["b"], hp=-100)
    assert not is_decided(game.state)
    assert game.do("move", unit="A", to=[0, 0]).battle.winner == "blue"


def test_playing_on_switches_off_the_objective_that_ended_it():
    game = mission("A.b", objectives=[objective("red", {"round": n}) for n in (2, 3)]).end_round()
    assert not game.do("play_on").battle.over
    assert [prompt.unit for prompt in game.state.prompts] == ["A"]
    with pytest.raises(Refusal, match="not_over"):
        game.do("play_on")
    assert game.end_round().state.progress.ended_by == 1


def test_playing_on_after_a_deadlock_is_not_drawn_again():
    assert not mission("A.b", objectives=DESTROY_ALL, **DRY).do("play_on").end_round().battle.over


def machine(**changes):
    return {"machine": changes}


WALKERS = machine(weapons=[HAWK], half_suited=[])
SPENT = machine(weapons=[HAWK | {"min_mp": 120}])


@pytest.mark.parametrize(
    ("picture", "parts"),
    [
        ("A.b", DRY),
        ("A.b", {"A": SPENT, "b": SPENT}),
        ("A~b", {"A": WALKERS, "b": WALKERS}),
        ("A....b", {"A": machine(move=0), "b": machine(move=0)}),
        (".#A.b", DRY | {"zones": EXIT, "objectives": [RUN]}),
        ("A.b", DRY | {"triggers": [trigger(gone("red"))]}),
        ("A.b", DRY | {"triggers": [trigger({"round": 5}, off=True)]}),
        ("A.b", DRY | {"objectives": [objective("red", {"not": {"round": 1}})]}),
    ],
)
def test_it_is_a_draw_when_nothing_can_happen(picture, parts):
    game = mission(picture, **{"objectives": DESTROY_ALL} | parts)
    assert game.battle.drawn
    assert game.told("deadlocked")


@pytest.mark.parametrize(
    ("picture", "parts"),
    [
        ("A.b", {"A": {"en": 0}}),
        ("A.b", DRY | {"rules": {"en_per_round": 5}}),
        ("A~b", {"A": machine(weapons=[GUN], half_suited=[]), "b": WALKERS}),
        ("..A.b", DRY | {"zones": EXIT, "objectives": [RUN]}),
        ("A.b", DRY | {"triggers": [trigger({"round": 5})]}),
        ("A.b", DRY | {"triggers": [trigger({"units": ["A"], "near": "b"})]}),
        ("A.b", DRY | {"objectives": [objective("blue", {"round": 6})]}),
        (
            "A.b",
            {
                "b": {"hp": 0},
                "objectives": [objective("blue", {"side": "red", "status": ["destroyed"]})],
            },
        ),
        ("S...Ab ...... ...... ......", DRY | {"S": machine(size="ship", weapons=[])}),
    ],
)
def test_it_goes_on_while_something_can(picture, parts):
    assert not mission(picture, **{"objectives": DESTROY_ALL} | parts).battle.over


def test_the_last_shot_brings_the_draw():
    game = mission(
        "Ab", objectives=DESTROY_ALL, A=machine(weapons=[HAWK | {"ammo": 1}]), b={"en": 0}
    )
    game.do("attack", unit="A", weapon="hawk", targets=["b"])
    assert game.do("evade", unit="b").battle.drawn
