"""A small escort mission, as a battle file."""

from tests.battle_files import battle_file

TRUCKS = ["B", "C"]
OUT = {
    "winner": "blue",
    "text": "Get both trucks out",
    "texts": {"zh": "护送卡车到出口"},
    "when": {"units": TRUCKS, "status": ["retreated"]},
}
LOST = {
    "winner": "red",
    "text": "Both trucks are lost",
    "texts": {"zh": "卡车全灭"},
    "when": {"units": TRUCKS, "status": ["disabled", "destroyed"]},
}
LATE = {"winner": None, "text": "Night falls", "when": {"round": 7}}
BRIEFING = {
    "name": "briefing",
    "when": {"round": 1},
    "then": [{"do": "say", "unit": "B", "text": "Cover us!", "texts": {"zh": "掩护我们！"}}],
}
ESCAPE = {
    "name": "escape",
    "every": "unit",
    "when": {"units": TRUCKS, "in": "exit"},
    "then": [{"do": "leave", "units": "matching", "how": "retreated"}],
}
AMBUSH = {"name": "ambush", "when": {"round": 3}, "then": [{"do": "bring_in", "units": ["e"]}]}


def escort(owner=None, **mission):
    """`B` and `C` are to reach the exit, in the top right corner. All of blue is to act."""
    picture = """
        .AB...
        ..C...
        ......
        d....e"""
    specs = {unit: {"owner": owner} for unit in "ABC"} | {"e": {"hidden": True}}
    zones = {
        "exit": {"cells": [[5, 0], [5, 1]], "labels": {"en": "Exit", "zh": "出口"}},
        "minefield": {"cells": [[2, 3], [3, 3]], "secret": True},
    }
    usual = {
        "zones": zones,
        "objectives": [OUT, LOST, LATE],
        "triggers": [BRIEFING, ESCAPE, AMBUSH],
    }
    return battle_file(picture, **specs) | usual | mission


def drive_out(truck):
    return {"do": "move", "unit": truck, "to": [5, 0]}
