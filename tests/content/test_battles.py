"""What holds for every shipped battle: the scenarios, and the campaign's episodes."""

import re

import pytest

from app.content.catalogue import shipped_terrains
from app.content.packs import shipped_pack
from app.content.scenarios import shipped_battles, shipped_scenarios
from app.formats.scaling import for_players
from app.rules.footing import footing_of
from app.simulator.outcomes import Cause
from app.simulator.playouts import Playouts
from app.simulator.studies import run_study, study_of
from app.simulator.tallies import Tally, tally_of
from app.simulator.trials import trial_of

BATTLES = shipped_battles()
HAN = "[一-鿿]"

every_battle = pytest.mark.parametrize("scenario", BATTLES.values(), ids=BATTLES)


def effects(scenario, do):
    return [effect for effect in scenario.mission.effects if effect["do"] == do]


def played(scenario, battles):
    playouts = Playouts(trial_of(scenario))
    return sum((tally_of(playouts.play_out(f"0/{n}")) for n in range(battles)), Tally())


@every_battle
def test_it_is_told_in_both_languages(scenario):
    assert scenario.title
    assert scenario.staging.briefing
    assert effects(scenario, "say")
    sheets = [*scenario.pilots.values(), *scenario.machines.values()]
    sheets += [weapon for machine in scenario.machines.values() for weapon in machine.weapons]
    sheets += [line for pilot in scenario.pilots.values() for line in pilot.lines]
    texts = [scenario.labels, scenario.staging.briefings, *(sheet.labels for sheet in sheets)]
    texts += [objective.texts for objective in scenario.mission.objectives]
    texts += [zone.labels for zone in scenario.mission.zones.values()]
    texts += [line["texts"] for line in effects(scenario, "say")]
    assert [each for each in texts if not re.search(HAN, dict(each).get("zh", ""))] == []


@every_battle
def test_any_group_is_blue_and_can_win_or_lose(scenario):
    for players in range(1, len(scenario.seats) + 1):
        scaled = for_players(scenario, players)
        assert {seat.side for seat in scaled.seat_pieces} == {"blue"}
        assert {each.winner for each in scaled.mission.objectives} == {"blue", "red"}
        assert not list(scaled.problems_of_mission())


@every_battle
def test_every_hidden_unit_arrives_by_itself(scenario):
    brought = {unit for effect in effects(scenario, "bring_in") for unit in effect["units"]}
    assert brought == set(scenario.battle.hidden) != set()


@every_battle
def test_its_terrains_are_the_shipped_ones(scenario):
    assert set() < set(scenario.board.terrains.values()) <= set(shipped_terrains().values())


@every_battle
def test_everyone_starts_on_full_footing(scenario):
    placed = [unit for unit in scenario.battle.everyone.values() if unit.at]
    assert {footing_of(scenario.board, unit) for unit in placed} == {"full"}


@pytest.mark.parametrize("key", shipped_pack().battles)
def test_an_episode_is_played_alone_to_one_of_its_objectives(key):
    (ending,) = played(for_players(BATTLES[key], 1), 1).endings
    assert ending.cause is Cause.OBJECTIVE


def check_the_pace(tally):
    assert tally.draws.times == 0
    assert 4 <= tally.mean_rounds <= 7
    assert tally.mean_mopping_up <= 1
    assert max(tally.weapon_shares("blue").values()) <= 0.6


@pytest.mark.slow
@pytest.mark.parametrize("key", shipped_pack().battles)
def test_an_episode_keeps_a_good_pace(key):
    check_the_pace(played(for_players(BATTLES[key], len(BATTLES[key].seats)), 8))


@pytest.mark.slow
@pytest.mark.parametrize("shipped", shipped_scenarios(), ids=lambda shipped: shipped.key)
def test_a_scenario_keeps_a_good_pace_and_is_won_as_often_as_it_says(shipped):
    trial = trial_of(shipped.scenario)
    tally = run_study(study_of(trial, battles=40, seed=0, vary_grunts=False)).tally
    check_the_pace(tally)
    least, most = tally.wins(trial.side).interval
    assert least <= shipped.chance <= most + 1e-9
