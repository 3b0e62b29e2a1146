"""A battle file whose mission has every kind of condition and effect."""

from tests.battle_files import battle_file

GONE = ["disabled", "destroyed", "retreated", "surrendered"]
SLOWED = [{"changes": "move", "by": -1, "when": {"hp_up_to": 50, "morale": ["low"]}}]
EFFECTS = [
    {"do": "say", "unit": "b", "text": "<Halt>", "texts": {"en": "<Halt>", "zh": "站住"}},
    {"do": "say", "name": "HQ", "labels": {"zh": "司令部"}, "text": "Go"},
    {"do": "say", "text": "Rain falls"},
    {"do": "bring_in", "units": ["c"]},
    {"do": "reveal", "unit": "c"},
    {"do": "discard", "units": ["c"]},
    {"do": "leave", "units": "matching", "how": "retreated"},
    {"do": "extra_turn", "units": ["b"]},
    {"do": "set_turn", "units": ["b"], "finished": True},
    {"do": "set", "units": ["b"], "hp": "+50", "en": 10, "at": [1, 1], "side": "blue"},
    {"do": "set", "units": ["b"], "mode": "fly", "facing": "north"},
    {"do": "reorder", "units": ["b"], "before": "A"},
    {"do": "reorder", "units": ["b"], "before": None},
    {"do": "refit", "unit": "A", "machine": "b", "fresh": True},
    {"do": "refit", "unit": "A", "pilot": "b"},
    {"do": "add", "machine": "b", "pilot": "b", "side": "red", "at": [3, 1], "id": "late"},
    {"do": "paint", "cells": [[0, 1], [1, 1]], "terrain": "~"},
    {"do": "paint", "cells": [[0, 1]], "terrain": {"name": "Crater", "base": "."}},
    {"do": "impose", "name": "Mud", "modifiers": SLOWED, "zones": ["exit"], "rounds": 2},
    {"do": "lift", "name": "Mud", "units": ["A"], "sides": ["red"]},
    {"do": "mask", "units": ["late"], "masked": False},
    {"do": "autopilot", "units": ["b"], "on": True, "stance": "hunt", "target": "A"},
    {"do": "side_autopilot", "side": "red", "stance": "go", "zone": "exit"},
    {"do": "hold_autopilot"},
    {"do": "finish", "winner": None},
]
CONDITION = {
    "all": [
        {"any": [{"round": 3}, {"fired": "story"}]},
        {"not": {"units": ["A"], "near": "b", "within": 2}},
        {"side": "blue", "in": "exit", "at_least": 1},
        {"units": ["A", "b"], "status": ["disabled", "destroyed"]},
    ]
}


def every_effect():
    return battle_file("A.bc ....", c={"hidden": True}) | {
        "zones": {"exit": {"cells": [[3, 1]], "labels": {"en": "Gate", "zh": "大门"}}},
        "objectives": [
            {"winner": "blue", "text": "Win", "when": {"side": "red", "status": GONE}},
            {"winner": None, "text": "Odd", "when": CONDITION, "secret": True},
        ],
        "triggers": [{"name": "story", "when": {"units": ["b"], "hp_up_to": 30}, "then": EFFECTS}],
    }
