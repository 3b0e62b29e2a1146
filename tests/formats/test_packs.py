import json
import re
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from app.campaign.story.battles import episode_battle
from app.formats.battle_file import read_scenario, scenario_of
from app.formats.battle_writing import mission_document, write_scenario
from app.formats.pack import pack_of, read_pack, write_pack
from app.formats.problems import Problem
from app.formats.scaling import for_players
from tests.packs import DOWN, battle, small_pack


def test_the_documented_example_is_playable_by_one_or_two():
    page = (Path(__file__).parents[2] / "docs/packs.md").read_text("utf-8")
    pack = read_pack(re.search("```json(.*?)```", page, re.DOTALL)[1].encode())
    for players, units in (1, ["Kai", "Grunt"]), (2, ["Kai", "Ren", "Grunt", "Grunt"]):
        written = write_scenario(episode_battle(pack, "pass", players, pack.ready_made[::-1]))
        flying = read_scenario(written.encode()).battle.units.values()
        assert [unit.pilot.name for unit in flying] == units


def test_a_written_pack_reads_back_the_same():
    pack = pack_of(small_pack(), lambda _: "p1")
    assert read_pack(write_pack(pack, pack.pictures.get)) == pack


@pytest.mark.parametrize(
    ("place", "value", "error"),
    [
        (["version"], 2, "newer Sortie"),
        (["format"], "sortie-campaign", "not an adventure pack"),
        (["members"], [], "members: unknown key"),
        (["episodes"], [], "episodes: must not be empty"),
        (["episodes", 0, "id"], "ravine", 'episodes[1].id: the id "ravine" is taken'),
        (["episodes", 0, "id"], "end", 'episodes[0].id: the id "end" is taken'),
        (["episodes", 0, "on_loss"], "x", 'episodes[0].on_loss: the file does not define "x"'),
        (["episodes", 0, "before", 0, "speaker"], "x", "episodes[0].before[0].speaker: the file"),
        (["episodes", 0, "rewards", "parts"], ["x"], "episodes[0].rewards.parts[0]: the file"),
        (["episodes", 2, "battle", "units", 2, "at"], [9, 9], "episodes[2].battle.units[2].at: "),
        (["episodes", 0, "battle", "units", 3, "max_players"], 1, "must be at least 2, not 1"),
        (["episodes", 0, "battle", "units", 2, "min_players"], 2, "with 1 playing, no unit is on"),
        (["ready_made", 1, "pilot"], "ren", 'ready_made[1].pilot: "ren" is listed twice'),
        (["pictures"], {}, 'speakers.oda.portrait: the file does not define "oda"'),
        (["pictures", "oda"], "甲", "pictures.oda: this is not Base64"),
        (["pictures", "oda"], "PHN2Zz4=", "pictures.oda: SVG drawings cannot be used"),
    ],
)
def test_a_fault_is_refused_with_its_place(place, value, error):
    pack = small_pack()
    reduce(getitem, place[:-1], pack)[place[-1]] = value
    with pytest.raises(Problem, match=re.escape(error)):
        read_pack(json.dumps(pack).encode())


def test_a_battle_file_is_named_as_one():
    with pytest.raises(Problem, match="is a battle file"):
        pack_of(battle("Loose"))


def alone(*triggers):
    """What is left of these triggers for one player, who meets only `a`."""
    sheets = {kind: small_pack()[kind] for kind in ("machines", "pilots", "feats")}
    scenario = for_players(scenario_of(battle("Test") | sheets | {"triggers": triggers}), 1)
    assert not list(scenario.problems_of_mission())
    return mission_document(scenario.mission)["triggers"]


SAY = {"do": "say", "text": "Go"}
B_DOWN = {"units": ["b"], "status": DOWN}


@pytest.mark.parametrize(
    ("written", "left"),
    [
        (
            {"units": ["one", "two"], "hp_up_to": 50, "at_least": 2},
            {"units": ["one"], "hp_up_to": 50, "at_least": 1},
        ),
        ({"all": [{"round": 2}, B_DOWN]}, {"all": [{"round": 2}]}),
        ({"any": [{"round": 2}, {"not": B_DOWN}]}, {"any": [{"round": 2}]}),
        (B_DOWN, None),
        ({"side": "blue", "near": "b"}, None),
    ],
)
def test_a_condition_forgets_absent_units(written, left):
    assert [each["when"] for each in alone({"when": written, "then": [SAY]})] == [left] * bool(left)


def test_an_effect_forgets_absent_units():
    effects = [SAY | {"unit": "b"}, {"do": "set", "units": ["a", "b"], "hp": 5}]
    (trigger,) = alone({"when": {"round": 2}, "then": effects})
    assert trigger["then"] == [{"do": "set", "units": ["a"], "hp": 5}]


def test_a_trigger_goes_with_the_one_that_it_waits_for_or_the_units_that_it_matches():
    matching = {"do": "set", "units": "matching", "hp": 5}
    assert not alone(
        {"name": "third", "when": {"fired": "second"}, "then": [SAY]},
        {"name": "second", "when": {"fired": "first"}, "then": [SAY]},
        {"name": "first", "when": B_DOWN, "then": [SAY]},
        {"when": {"all": [{"round": 2}, B_DOWN]}, "then": [matching]},
    )
