from dataclasses import replace
from random import Random

import pytest

from app.formats.battle_file import scenario_of
from app.formats.overrides import BringIn
from app.rules.machines import Size
from app.simulator.playouts import Playouts, SeededDice
from app.simulator.studies import Unscored, run_study, study_of
from app.simulator.tallies import Share
from app.simulator.trials import Wave, trial_of, variations
from app.table.steps import first_step, take_step
from tests.battle_files import battle_file

GRUNT = {"pilot": {"named": False}}
PUSHOVER = {"hp": 1, "en": 0}


def trial(picture, first_wave=3, **specs):
    return trial_of(scenario_of(battle_file(picture, **specs)), first_wave)


def test_a_seed_gives_one_result_however_many_workers_there_are():
    def tallies(seed, workers):
        study = study_of(trial("A..b  B..c", b=GRUNT), 23, seed, vary_grunts=True)
        return run_study(study, workers).tallies

    alone = tallies(7, workers=1)
    assert {change: tally.battles for change, tally in alone.items()} == {0: 23, -1: 6, 1: 6, 2: 6}
    assert alone == tallies(7, workers=3)
    assert alone != tallies(8, workers=1)


def test_sides_that_run_out_of_en_draw_at_the_last_round():
    ending = Playouts(trial("Ab", A={"en": 8}, b={"en": 8})).play_out("0")
    assert (ending.winner, ending.rounds, bool(ending.attacks)) == (None, 30, True)


def test_waves_arrive_in_turn_and_hold_off_a_victory():
    hidden = PUSHOVER | {"hidden": True}
    staged = trial("Ab.cd", b=PUSHOVER, c=hidden | {"wave": "first"}, d=hidden)
    assert staged.waves == (Wave(3, ("c",)), Wave(5, ("d",)))
    assert Playouts(staged).play_out("0").battle.hidden == {}
    assert trial("Ab.c", first_wave=None, c=hidden).battle.hidden == {}


def test_a_late_wave_is_given_time_to_fight():
    assert trial("Ab.c", first_wave=40, c={"hidden": True}).last_round == 50


def test_a_simulated_battle_is_one_that_a_table_could_play():
    staged = trial("A..b.c", A={"seat": True}, b={"masked": True}, c={"hidden": True})
    first, *steps = Playouts(staged).steps(SeededDice(Random(0)))
    dice = SeededDice(Random(0))
    state = first_step(staged.battle, staged.table, dice).after
    assert state == first.after
    for step in steps:
        state = take_step(state, step.command, dice).after
        assert state.battle == step.after.battle
    assert BringIn(("c",)) in [step.command for step in steps]


def test_a_wave_ends_a_stalemate_and_the_autopilot_goes_on():
    staged = trial("Abc", first_wave=20, A=PUSHOVER, b=PUSHOVER, c={"hidden": True})
    ending = Playouts(staged).play_out("0")
    assert ending.winner == "red"
    assert ending.rounds < 20


def test_a_unit_with_no_room_does_not_hold_back_its_wave():
    staged = trial("Ab.cd", b=PUSHOVER, c={"hidden": True}, d=PUSHOVER | {"hidden": True})
    hidden = staged.battle.hidden
    too_large = replace(hidden["c"], machine=replace(hidden["c"].machine, size=Size.SHIP))
    staged = replace(staged, battle=replace(staged.battle, hidden={**hidden, "c": too_large}))
    assert list(Playouts(staged).play_out("0").battle.hidden) == ["c"]


def test_an_attack_over_the_limit_on_dice_ends_the_turn_as_at_a_table(monkeypatch):
    monkeypatch.setattr("app.rules.targeting.MOST_DICE_IN_AN_ATTACK", 1)
    ending = Playouts(trial("Ab")).play_out("0")
    assert (ending.winner, ending.attacks) == (None, {})


def test_the_grunts_that_vary_are_those_against_the_seats():
    staged = trial("ABC.de", A=GRUNT, B=GRUNT, C=GRUNT, d=GRUNT | {"seat": True})
    sizes = {
        change: [unit.side for unit in varied.units].count("blue")
        for change, varied in variations(staged)
    }
    assert sizes == {-2: 1, -1: 2, 1: 4}  # There is room for only one more.


@pytest.mark.parametrize(
    ("picture", "why"), [("AB", Unscored.ONE_SIDE), ("A#####b", Unscored.NEVER_MEET)]
)
def test_what_is_no_fight_is_not_scored(picture, why):
    assert run_study(study_of(trial(picture), 5, 0, vary_grunts=True), 1).unscored is why


def test_the_interval_is_wilsons():
    assert Share(50, 100).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert Share(0, 10).interval == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize(
    ("specs", "side"),
    [
        ({}, "blue"),
        ({"C": {"side": "AEUG"}, "D": {"side": "AEUG"}}, "AEUG"),
        ({"a": {"seat": True}}, "red"),
        ({"a": {"owner": "mei"}}, "red"),
        ({"a": {"seat": True}, "C": {"seat": True}, "D": {"seat": True}}, "blue"),
        ({"a": {"owner": "gm"}, "b": {"owner": "gm"}, "C": {"seat": True}}, "blue"),
    ],
    ids=["nobody's", "no blue", "a seat", "an owner", "a spy", "seats before owners"],
)
def test_the_players_side_does_not_depend_on_who_was_listed_first(specs, side):
    trial = trial_of(scenario_of(battle_file("ab..CD", **specs)))
    assert (trial.side, trial.sides[0]) == (side, side)
