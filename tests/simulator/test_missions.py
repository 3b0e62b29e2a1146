from collections import Counter

import pytest

from app.formats.battle_file import scenario_of
from app.simulator.outcomes import Cause, Ending
from app.simulator.playouts import Playouts
from app.simulator.studies import study_of
from app.simulator.tallies import Tally, tally_of
from app.simulator.trials import trial_of, variations
from tests.battle_files import GUN, HAWK
from tests.games import gone, mission_file, objective, trigger

TRUCK = {"machine": {"weapons": [], "move": 3}}
PUSHOVER = {"hp": 1, "en": 0}
GRUNT = {"pilot": {"named": False}}
DESTROY_ALL = [objective("blue", gone("red")), objective("red", gone("blue"))]


def trial(picture, **parts):
    return trial_of(scenario_of(mission_file(picture, **parts)))


def played(picture, **parts):
    return Playouts(trial(picture, **parts)).play_out("0")


def test_the_objectives_decide_even_if_nobody_attacks():
    staged = trial("A#b", objectives=[objective("blue", {"round": 21})], A=TRUCK, b=TRUCK)
    playout = Playouts(staged).play_out("0")
    assert (playout.ending, playout.rounds) == (Ending("blue", Cause.OBJECTIVE, 0), 20)
    assert study_of(staged, 0, 0, vary_grunts=False).unscored is None


@pytest.mark.parametrize("seat", [False, True])
def test_a_side_alone_runs_for_its_exit(seat):
    leave = {"do": "leave", "units": "matching", "how": "retreated"}
    playout = played(
        "A.........",
        zones={"exit": [[9, 0]]},
        objectives=[objective("blue", {"units": ["A"], "status": ["retreated"]})],
        triggers=[trigger({"side": "blue", "in": "exit"}, leave, every="unit")],
        A=TRUCK | {"seat": seat},
    )
    assert (playout.winner, playout.rounds) == ("blue", 3)


def test_no_wave_comes_unless_a_trigger_brings_it():
    parts = {"objectives": DESTROY_ALL, "b": PUSHOVER, "c": PUSHOVER | {"hidden": True}}
    assert list(played("Ab.c", **parts).battle.hidden) == ["c"]
    wave = trigger(gone("red"), {"do": "bring_in", "units": ["c"]})
    assert not played("Ab.c", triggers=[wave], **parts).battle.units["c"].in_action


@pytest.mark.parametrize(
    "effect", [{"do": "bring_in", "units": ["c"]}, {"do": "reveal", "unit": "c"}]
)
def test_with_no_objectives_a_wave_is_still_left_to_its_trigger(effect):
    wave = trigger({"round": 9}, effect)
    staged = trial("Abcd", triggers=[wave], c={"hidden": True}, d={"hidden": True})
    assert [wave.units for wave in staged.waves] == [("d",)]


def test_what_a_trigger_adds_or_holds_is_flown_all_the_same():
    add = {"do": "add", "machine": "A", "pilot": "A", "side": "red", "at": [3, 0]}
    effects = add, {"do": "hold_autopilot"}, {"do": "autopilot", "units": ["A"], "on": False}
    playout = played("A...", objectives=DESTROY_ALL, triggers=[trigger({"round": 1}, *effects)])
    assert {side for side, _ in playout.attacks} == {"blue", "red"}


def test_units_keep_the_stances_of_the_file():
    holding = {"stance": "hold"}
    playout = played("A.......b", objectives=DESTROY_ALL, A=holding, b=holding)
    assert (playout.ending, playout.rounds) == (Ending(None, Cause.STALEMATE), 30)


def test_a_mission_that_runs_past_round_30_is_played_to_its_end():
    playout = played("A#b", objectives=[objective("blue", {"round": 41})], A=TRUCK, b=TRUCK)
    assert (playout.ending, playout.rounds) == (Ending("blue", Cause.OBJECTIVE, 0), 40)


@pytest.mark.parametrize(("named", "last"), [(5, 30), (35, 45), (999, 200)])
def test_a_trigger_leaves_ten_rounds_to_finish_up_to_a_limit(named, last):
    late = trigger({"all": [{"round": named}]}, {"do": "hold_autopilot"})
    assert trial("Ab", objectives=DESTROY_ALL, triggers=[late]).last_round == last


def test_waiting_for_en_is_no_stalemate():
    slow = {"en": 0, "machine": {"en": 100, "weapons": [HAWK | {"en": 12}]}}
    assert played("Ab", rules={"en_per_round": 1}, A=slow, b=TRUCK | {"hp": 1}).winner == "blue"


def test_saving_a_last_shot_is_no_stalemate():
    saver = {"stance": "hold", "machine": {"weapons": [HAWK, GUN | {"dice": "60d10", "ammo": 1}]}}
    ace = {"stance": "hold", "en": 0, "machine": {"hp": 9000}}
    assert played("A.b......c", A=saver, b={"stance": "hold", "en": 0}, c=ace).attacks


def test_a_grunt_that_the_mission_names_is_not_varied():
    leader = objective("blue", {"units": ["c"], "status": ["disabled", "destroyed"]})
    staged = trial("A.bc ....", objectives=[leader], b=GRUNT | {"stance": "hold"}, c=GRUNT)
    varied = dict(variations(staged))
    assert list(varied[-1].battle.units) == ["A", "c"]
    assert varied[1].tactics["b+1"].stance == "hold"


def test_mopping_up_is_the_rounds_after_the_losers_last_shot():
    strong = {"machine": {"en": 500, "hp": 9000, "weapons": [HAWK]}}
    playout = played("Ab", objectives=DESTROY_ALL, A=strong, b={"en": 8})
    assert playout.mopping_up == playout.rounds - 1 > 0
    assert played("Ab", A=strong, b={"machine": {"en": 500}}).mopping_up == 0
    drawn = tally_of(played("Ab", A={"en": 0}, b={"en": 0}))
    assert (tally_of(playout) + drawn).mean_mopping_up == playout.mopping_up


def test_each_weapon_has_its_share_of_its_sides_attacks():
    gunner = {"machine": {"weapons": [GUN]}, "stance": "hold"}
    assert tally_of(played("A..b", A=gunner, b=TRUCK)).weapon_shares("blue") == {"gun": 1}
    attacks = Counter({("blue", "gun"): 1, ("blue", "hawk"): 3, ("red", "gun"): 4})
    assert list(Tally(attacks=attacks).weapon_shares("blue").items()) == [
        ("hawk", 0.75),
        ("gun", 0.25),
    ]
