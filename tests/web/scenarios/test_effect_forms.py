"""Every effect that a file can give has a form in the mission editor."""

import re

from tests.battle_files import battle_file
from tests.drivers.scenarios import EditorDriver
from tests.every_effect import EFFECTS, every_effect


def test_every_effect_has_a_control_besides_those_that_move_or_remove_it(campaign):
    editor = EditorDriver.imported(campaign, every_effect())

    html = editor.get("selection", params={"opened": "triggers.0"}).json()["html"]

    editable = set(map(int, re.findall(r' name="triggers\.0\.then\.(\d+)\.', html)))
    assert [each for index, each in enumerate(EFFECTS) if index not in editable] == []


def test_a_reveal_changes_its_unit_and_a_hold_is_added_and_released(campaign):
    file = battle_file("A.bcd", b={"hidden": True}, c={"hidden": True})
    file["triggers"] = [{"when": {"round": 2}, "then": [{"do": "reveal", "unit": "c"}]}]
    editor = EditorDriver.imported(campaign, file)

    for address, value in ("0.unit", "b"), ("add", "hold_autopilot"), ("1.held", "off"):
        editor.edit("mission", **{f"triggers.0.then.{address}": value})

    assert editor.file["triggers"][0]["then"] == [
        {"do": "reveal", "unit": "b"},
        {"do": "hold_autopilot", "held": False},
    ]
