"""Missions in battle files."""

import json

import pytest

from app.cli.play import play_script
from app.formats.battle_file import read_scenario, scenario_of
from app.formats.battle_writing import write_scenario
from app.formats.problems import Problem
from app.formats.script import read_script
from tests.battle_files import ZAKU
from tests.games import gone, mission_file, objective, say, trigger

START = {"round": 1}
EXIT = {"exit": [[1, 0]]}
ADD = {"do": "add", "machine": "A", "pilot": "A", "side": "red", "at": [1, 0]}
LEAVE = {"do": "leave", "units": "matching", "how": "retreated"}


def nested(depth):
    return START if depth == 1 else {"not": nested(depth - 1)}


def when(condition):
    return {"triggers": [trigger(condition)]}


def then(effect):
    return {"triggers": [trigger(START, effect)]}


@pytest.mark.parametrize(
    ("parts", "place", "cause"),
    [
        (when({"units": ["A", "x"], "in": "exit"}), "triggers[0].when.units[1]", 'the id "x"'),
        (when({"side": "pink", "in": "exit"}), "triggers[0].when.side", 'side "pink"'),
        (when({"not": {"side": "red", "in": "x"}}), "triggers[0].when.not.in", "no zone"),
        (when({"all": [START, {"fired": "x"}]}), "triggers[0].when.all[1].fired", "no trigger"),
        (when({"side": "red", "near": "x"}), "triggers[0].when.near", "no unit"),
        (when({"side": "red"}), "triggers[0].when", "exactly one test"),
        (when({"in": "exit"}), "triggers[0].when", "either units or a side"),
        (when({"rounds": 3}), "triggers[0].when.rounds", "unknown key"),
        (when({"round": "3"}), "triggers[0].when.round", "whole number"),
        (when("soon"), "triggers[0].when", "must be an object"),
        (when({"any": []}), "triggers[0].when.any", "must not be empty"),
        (when(nested(9)), "triggers[0].when" + ".not" * 8, "8 deep"),
        (then({"do": "dance"}), "triggers[0].then[0].do", "must be one of"),
        (then({"do": "end", "unit": "A"}), "triggers[0].then[0].do", "must be one of"),
        (then(LEAVE), "triggers[0].then[0].units", "exactly one test"),
        (then(LEAVE | {"units": ["x"]}), "triggers[0].then[0].units[0]", "no unit"),
        (then(say("Hi") | {"unit": "x"}), "triggers[0].then[0].unit", "no unit"),
        (then(ADD | {"machine": "x"}), "triggers[0].then[0].machine", 'not define "x"'),
        (then(ADD | {"id": "b"}), "triggers[0].then[0].id", "another unit"),
        (then(ADD | {"id": "n", "count": 2}), "triggers[0].then[0].id", "count must be 1"),
        (then(ADD | {"at": [9, 9]}), "triggers[0].then[0].at", "off the map"),
        (
            then({"do": "paint", "cells": [[0, 0]], "terrain": "f"}),
            "triggers[0].then[0].terrain",
            "not define",
        ),
        (
            then({"do": "autopilot", "units": ["b"], "stance": "go"}),
            "triggers[0].then[0].zone",
            "required",
        ),
        ({"triggers": [trigger(START, every="unit")]}, "triggers[0].every", "exactly one test"),
        ({"triggers": [trigger(START)] * 2}, "triggers[1].name", "also named"),
        ({"triggers": [trigger(START)] * 201}, "triggers", "at most 200"),
        ({"triggers": [trigger(START, *[say("Hi")] * 2001)]}, "triggers", "at most 2000 effects"),
        (when({"all": [START] * 4000}), "triggers", "at most 4000 conditions"),
        ({"objectives": [objective("pink", START)]}, "objectives[0].winner", 'side "pink"'),
        ({"objectives": [objective("red", START)] * 51}, "objectives", "at most 50"),
        ({"zones": {"exit": [[0, 0], [3, 0]]}}, "zones.exit.cells[1]", "off the map"),
        ({"zones": {str(n): [[0, 0]] for n in range(101)}}, "zones", "at most 100"),
        ({"b": {"stance": "hunt", "target": "x"}}, "units[1].target", "no unit"),
        ({"b": {"zone": "exit"}}, "units[1].zone", "only for the stance go"),
    ],
)
def test_a_fault_is_refused_with_its_place_and_cause(parts, place, cause):
    with pytest.raises(Problem) as refused:
        scenario_of(mission_file("A.b", **{"zones": EXIT} | parts))
    assert str(refused.value).startswith(f"{place}: ")
    assert cause in str(refused.value)


def test_a_mission_is_written_out_and_read_back_with_the_sheets_that_only_it_names():
    file = mission_file(
        "A.b",
        zones={"exit": {"cells": [[1, 0]], "labels": {"zh": "出口"}, "secret": True}},
        objectives=[objective(None, nested(8), texts={"zh": "平局"})],
        triggers=[{"when": {"side": "blue", "in": "exit"}, "then": [ADD | {"machine": "spare"}]}],
        b={"stance": "go", "zone": "exit"},
    )
    file["machines"]["spare"] = ZAKU | {"name": "Spare", "abilities": ["Thick"]}
    file["feats"] = {"Thick": {"modifiers": [{"changes": "ac", "by": 1}]}}
    scenario = scenario_of(file)
    assert read_scenario(write_scenario(scenario).encode()) == scenario
    sheets = scenario.starting_mission.sheets
    assert [each.name for each in (*sheets.machines.values(), *sheets.feats)] == ["Spare", "Thick"]


def test_sortie_play_plays_the_mission():
    escape = trigger({"units": ["A"], "in": "exit"}, LEAVE)
    file = mission_file(
        "A.b", zones=EXIT, triggers=[escape], objectives=[objective("blue", gone("blue"))]
    )
    file["steps"] = [{"do": "move", "unit": "A", "to": [1, 0]}]
    report = play_script(read_script(json.dumps(file).encode()))
    state = report["steps"][0]["state"]
    assert not report["start"]["over"]
    assert (state["over"], state["winner"], state["units"]["A"]["status"]) == (
        True,
        "blue",
        "retreated",
    )
