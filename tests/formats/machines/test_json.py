import json

import pytest

from app.formats.machines import write_json
from app.formats.writing import machine_document
from tests.formats.machines.examples import HERON, WHALE, read, refusal, swapped
from tests.formats.skirmish import TEXT

BOTH = write_json([HERON, WHALE])


def test_one_machine_or_a_list():
    assert read(json.dumps(machine_document(HERON))) == [HERON]
    assert read(BOTH) == read(f"```json\n{BOTH}\n```") == [HERON, WHALE]


def test_a_battle_files_machines():
    names = [machine["name"] for machine in json.loads(TEXT)["machines"].values()]
    assert [machine.name for machine in read(TEXT)] == names


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (swapped(BOTH, "4200", "0"), "[1].hp: must be at least 1"),
        (swapped(TEXT, "35d10", "35d4"), "machines.zaku.weapons[0].dice: d4 is off the ladder"),
        (f"// mine\n{BOTH}", "line 1, column 1: not valid JSON"),
        ("[{", "line 1: the JSON stops"),
        ("[]", "no machine was found"),
    ],
    ids=["list", "battle file", "comment", "cut short", "empty"],
)
def test_a_refusal_names_the_place(text, start):
    assert refusal(text).startswith(start)
