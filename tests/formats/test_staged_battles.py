"""What a battle file says beyond the bare game: its staging, seats, waves and pictures."""

import json

import pytest

from app.content.scenarios import shipped_scenarios
from app.formats.battle_file import read_scenario
from app.formats.battle_writing import write_scenario
from app.formats.problems import Problem
from app.formats.scenario import Backdrop, Staging
from app.rules.units import Status
from tests.battle_files import battle_file

SHIP = {"machine": {"size": "ship"}}
LINE = {"when": "attack", "text": "Go!", "labels": {"zh": "上！"}}
VOICED = {"portrait": "face1", "face": "ace", "lines": [LINE]}
ABOARD = {"at": None, "aboard": "S"}
BACKDROP = {"picture": "map1", "y": -0.5, "width": 6, "height": 4.25}


def harbour(whole=None, **specs):
    file = battle_file("A.S... ...... b..... ......", **{"S": SHIP, **specs}) | (whole or {})
    return read_scenario(json.dumps(file).encode())


def staged():
    machine = {"abilities": ["armour", "Glows."], "silhouette": "ace", "picture": "zaku1"}
    machine |= {"paint": "red"}
    return harbour(
        {
            "briefing": "Hold.\n坚守。",
            "briefings": {"zh": "坚守"},
            "backdrop": BACKDROP,
            "feats": {"armour": {"kind": "ability", "text": "Thick."}},
        },
        A={**ABOARD, "seat": True, "en": 0, "pilot": VOICED},
        b={"hidden": True, "wave": "第二波", "masked": True, "machine": machine},
    )


def test_the_staging_is_read():
    backdrop = Backdrop("map1", 0, -0.5, 6, 4.25)
    assert staged().staging == Staging("Hold.\n坚守。", (("zh", "坚守"),), backdrop)


def test_seats_waves_masks_and_passengers_are_read():
    scenario = staged()
    assert (scenario.seats, scenario.waves, scenario.masked) == (("A",), {"b": "第二波"}, ("b",))
    passenger = scenario.battle.units["A"]
    assert (passenger.status, passenger.aboard, passenger.at) == (Status.DOCKED, "S", None)


def test_a_sheet_may_have_pictures_and_abilities_with_or_without_a_definition():
    battle = staged().battle
    unit = battle.hidden["b"]
    assert (unit.machine.silhouette, unit.machine.picture) == ("ace", "zaku1")
    assert unit.machine.paint == "red"
    assert (unit.machine.abilities[1], [feat.text for feat in unit.feats]) == ("Glows.", ["Thick."])
    assert battle.units["A"].pilot.portrait == "face1"


@pytest.mark.parametrize("scenario", [staged(), *(each.scenario for each in shipped_scenarios())])
def test_what_is_written_is_read_back_equal(scenario):
    assert read_scenario(write_scenario(scenario).encode()) == scenario


@pytest.mark.parametrize(
    ("specs", "refusal"),
    [
        ({"A": {"at": None}}, "units[0].at: this is required"),
        ({"A": {"aboard": "S"}}, "units[0].at: a unit aboard a ship has no place on the map"),
        ({"A": ABOARD | {"aboard": "x"}}, 'units[0].aboard: the file does not define "x"'),
        ({"b": ABOARD}, 'units[2].aboard: "S" is on the side "blue", and this unit on "red"'),
        ({"A": ABOARD | {"aboard": "b"}}, 'units[0].aboard: "b" is no ship'),
        ({"A": ABOARD | SHIP}, "units[0].aboard: a ship cannot be aboard another"),
        ({"A": ABOARD | {"hp": 0}}, "units[0].aboard: a wreck cannot start aboard"),
        ({"A": ABOARD, "S": SHIP | {"hidden": True}}, 'units[0].aboard: "S" is hidden, so'),
        ({"b": {"wave": "late"}}, "units[2].wave: only a hidden unit belongs to a wave"),
        ({"A": {"seat": 1}}, "units[0].seat: must be true or false, not 1"),
        ({"b": {"masked": "yes"}}, "units[2].masked: must be true or false"),
        ({"b": {"machine": {"abilities": "big"}}}, "machines.b.abilities: must be a list"),
        ({"b": {"machine": {"picture": "../a"}}}, 'machines.b.picture: "../a" is not the id'),
        ({"b": {"pilot": {"portrait": "A B"}}}, 'pilots.b.portrait: "A B" is not the id'),
        ({"b": {"pilot": {"face": "elf"}}}, "pilots.b.face: must be one of rookie, ace"),
        (
            {"b": {"pilot": {"lines": [{"when": "hit", "text": "Ow"}] * 6}}},
            "pilots.b.lines[5]: at most 5 lines for one occasion",
        ),
        (
            {"b": {"pilot": {"lines": [{"when": "hit", "text": "a" * 61}]}}},
            "pilots.b.lines[0].text",
        ),
        ({"whole": {"briefing": 3}}, "briefing: must be text, not 3"),
        ({"whole": {"briefings": {"fr": "Tenez."}}}, "briefings.fr: must be one of en, zh"),
        (
            {"whole": {"backdrop": {"picture": "a", "width": 1}}},
            "backdrop.height: this is required",
        ),
        ({"whole": {"backdrop": BACKDROP | {"width": 0}}}, "backdrop.width: must be at least 0.1"),
        ({"whole": {"backdrop": BACKDROP | {"x": "1"}}}, 'backdrop.x: must be a number, not "1"'),
        ({"whole": {"feats": {"ace": {"bonus": 1}}}}, "feats.ace.bonus: unknown key"),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(specs, refusal):
    with pytest.raises(Problem) as refused:
        harbour(**specs)
    assert str(refused.value).startswith(refusal)
