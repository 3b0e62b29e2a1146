"""Switches, terrains and limits in a battle file."""

import json

import pytest

from app.formats.battle_file import read_scenario
from app.formats.battle_writing import write_scenario
from app.formats.problems import Problem
from app.locales.language import Language
from app.rules.house_rules import BurstDice, DelayLasts, HouseRules
from tests.battle_files import HAWK, battle_file

SWITCHES = {
    "area_morale": False,
    "burst_dice": "once",
    "disabling_counts": False,
    "delay_lasts": "round",
    "counters_per_round": 0,
    "en_per_round": 100,
}
FOREST = {"name": "Forest", "base": ".", "move_cost": 2, "modifiers": [{"changes": "ac", "by": 2}]}
MEND = {"changes": "hp_per_round", "by": 10, "percent": True}


def read(file):
    return read_scenario(json.dumps(file).encode())


def with_keys(**keys):
    return battle_file("A.b") | keys


def with_weapon(**keys):
    return battle_file("A.b", A={"machine": {"weapons": [HAWK | keys]}})


def test_the_switches_are_read():
    expected = HouseRules(False, BurstDice.ONCE, False, DelayLasts.ROUND, 0, 100)
    assert read(with_keys(rules=SWITCHES)).battle.rules == expected


def test_a_file_is_written_back_with_all_of_it():
    spec = {"machine": {"weapons": [HAWK | {"ammo": 4, "min_mp": 120}], "abilities": ["mend"]}}
    file = battle_file("A.b", A=spec | {"facing": "north", "under": "f"}) | {
        "rules": {"counters_per_round": None, "area_morale": True},
        "terrains": {"f": FOREST},
        "feats": {"mend": {"action": {"uses": 2}, "modifiers": [MEND]}},
    }
    scenario = read_scenario(write_scenario(read(file)).encode())
    assert scenario == read(file)
    unit = scenario.battle.units["A"]
    assert (unit.ammo_by_weapon, unit.uses_by_action) == ({"hawk": 4}, {"mend": 2})
    assert (unit.facing, scenario.rules) == ("north", file["rules"])


@pytest.mark.parametrize(
    ("file", "refusal"),
    [
        (with_keys(rules={"area_moral": False}), "rules.area_moral: unknown key"),
        (with_keys(rules={"area_morale": "no"}), "rules.area_morale: must be true or false"),
        (with_keys(rules={"burst_dice": "twice"}), "rules.burst_dice: must be"),
        (with_keys(rules={"delay_lasts": 1}), "rules.delay_lasts: must be"),
        (
            with_keys(rules={"counters_per_round": -1}),
            "rules.counters_per_round: must be at least 0",
        ),
        (with_keys(rules={"en_per_round": 101}), "rules.en_per_round: must be at most 100"),
        (with_keys(rules={"en_per_round": 2.5}), "rules.en_per_round: must be a whole number"),
        (with_keys(terrains={"ff": FOREST}), "terrains.ff: a terrain's sign must be one letter"),
        (with_keys(terrains={"f": {"name": "Forest"}}), "terrains.f.base: this is required"),
        (with_keys(terrains={"f": FOREST | {"base": "f"}}), "terrains.f.base: must be"),
        (
            with_keys(terrains={"f": FOREST | {"move_cost": 0}}),
            "terrains.f.move_cost: must be at least 1",
        ),
        (
            with_keys(terrains={"f": FOREST | {"move_cost": 100}}),
            "terrains.f.move_cost: must be at most 99",
        ),
        (with_keys(terrains={"f": FOREST | {"base": "#"}}), "terrains.f.modifiers: no unit can be"),
        (with_keys(map=[".g."], terrains={"f": FOREST}), 'map[0][1]: "g" is no terrain'),
        (battle_file("A.b", A={"facing": "up"}), "units[0].facing: must be"),
        (with_weapon(ammo=0), "machines.A.weapons[0].ammo: must be at least 1"),
        (with_weapon(min_mp=201), "machines.A.weapons[0].min_mp: must be at most 200"),
        (
            with_keys(feats={"x": {"action": {"uses": 0}}}),
            "feats.x.action.uses: must be at least 1",
        ),
        (
            with_keys(feats={"x": {"modifiers": [MEND | {"when": {"method": "melee"}}]}}),
            "feats.x.modifiers[0].when.method: a new round is no attack",
        ),
    ],
)
def test_a_bad_value_is_refused_with_its_place_and_cause(file, refusal):
    with pytest.raises(Problem) as refused:
        read(file)
    assert refused.value.message.say(Language.EN).startswith(refusal)
