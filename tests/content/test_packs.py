import json
from dataclasses import replace
from random import Random

import pytest

from app.content.packs import shipped_pack, shipped_pack_document
from app.content.scenarios import shipped_scenarios
from app.formats.overrides import Adjust
from app.formats.pack import read_pack
from app.formats.scaling import for_players
from app.rules.pilots import Attribute, cost_to_raise
from app.rules.weapons import Method
from app.simulator.playouts import SeededDice
from app.simulator.trials import trial_of
from app.table.driver import play_commands
from app.table.steps import first_step

PACK = shipped_pack()
LINES = [line for each in PACK.episodes for scene in each.scenes.values() for line in scene]


def after(episode, players, *commands):
    trial, dice = trial_of(for_players(PACK.battles[episode], players)), SeededDice(Random(0))
    state = first_step(trial.battle, replace(trial.table, flown=()), dice, trial.mission).after
    for command in commands:
        state = play_commands(state, [command], dice)[-1].after
    return state


def test_it_is_a_pack_that_any_gm_could_import():
    assert read_pack(json.dumps(shipped_pack_document()).encode()) == PACK


def test_six_episodes_have_every_scene_in_short_lines_of_both_languages():
    assert [all(episode.scenes.values()) for episode in PACK.episodes] == [True] * 6
    assert [line for line in LINES if len(line.text) > 130 or len(line.texts["zh"]) > 50] == []
    assert {line.speaker for line in LINES} == {None, *PACK.speakers}


def test_every_shipped_trigger_is_named_in_both_languages():
    scenarios = [*PACK.battles.values(), *(each.scenario for each in shipped_scenarios())]
    for trigger in (each for scenario in scenarios for each in scenario.mission.triggers):
        assert trigger.name[0].isalpha()
        assert not trigger.name_in("zh").isascii(), trigger.name


def test_a_ready_made_pilot_has_spent_just_what_a_new_one_may():
    pilots = [PACK.pilots[pick.pilot] for pick in PACK.ready_made]
    for pilot in pilots:
        steps = [step for score in map(pilot.score, Attribute) for step in range(5, score)]
        assert (sum(map(cost_to_raise, steps)), len(pilot.feats)) == (20, 2)
    assert len({pilot.feats for pilot in pilots}) == 4


def test_the_seats_hold_different_machines_that_the_players_have_by_then():
    owned = {PACK.machines[pick.machine] for pick in PACK.ready_made}
    for episode in PACK.episodes:
        battle = PACK.battles[episode.id]
        flown = {battle.machines[seat.machine] for seat in battle.seat_pieces}
        assert len(flown) == 4
        assert flown <= owned
        assert Method.AWAKENING in {w.method for machine in flown for w in machine.weapons}
        owned |= {PACK.machines[key] for key in episode.rewards.machines}
    assert len(owned) == 8


@pytest.mark.parametrize("key", PACK.battles)
def test_a_mission_names_all_the_seats_or_none_so_that_any_number_can_play(key):
    def seats_named(value):
        if isinstance(value, dict):
            return [named for each in value.values() for named in seats_named(each)]
        names = value if isinstance(value, list) else [value]
        inner = [named for each in names if isinstance(each, dict) for named in seats_named(each)]
        return [{seat for seat in seats if seat in names}, *inner]

    (battle,) = (
        each["battle"] for each in shipped_pack_document()["episodes"] if each["id"] == key
    )
    seats = set(PACK.battles[key].seats)
    orders = [{"to": [unit.get("ward"), unit.get("target")]} for unit in battle["units"]]
    named = seats_named([*battle["objectives"], *battle["triggers"], *orders])
    assert {frozenset(each) for each in named} == {frozenset(), frozenset(seats)}


def test_dawn_does_not_save_an_office_that_falls_on_the_last_blow():
    objectives = PACK.battles["open-until-dawn"].mission.objectives
    assert objectives[0].text == "The sorting office falls"


def test_no_machine_is_named_for_its_pilot_since_the_pages_add_that():
    assert [each.name for each in PACK.machines.values() if "'s " in each.name] == []


@pytest.mark.parametrize(("players", "boss"), [(1, "dim_lighthouse"), (4, "lighthouse")])
class TestTheLastLetter:
    def test_the_mask_comes_off_as_the_admiral_weakens(self, players, boss):
        assert after("by-hand", players).table.masked == (boss,)
        state = after("by-hand", players, Adjust((boss,), hp=2500))
        assert (state.table.masked, state.battle.units[boss].pilot.name) == ((), "Cadet Lin")

    def test_it_is_delivered_only_from_alongside(self, players, boss):
        worn_down = Adjust((boss,), hp=1000)
        state = after("by-hand", players, worn_down)
        assert not state.battle.over
        x, y = state.battle.units[boss].at
        alongside = Adjust(("rafe",), at=(x - 1, y))
        assert not after("by-hand", players, alongside).battle.over
        assert after("by-hand", players, worn_down, alongside).battle.winner == "blue"

    def test_no_blow_kills_the_addressee(self, players, boss):
        battle = after("by-hand", players, Adjust((boss,), hp=-500)).battle
        assert (battle.winner, battle.units[boss].status) == ("blue", "surrendered")
