"""A mission's recipes, and what the editor finds wrong with a mission."""

from dataclasses import replace

import pytest

from app.campaign.scenarios.assets import CampaignAssets
from app.campaign.scenarios.edits import resized
from app.campaign.scenarios.missions.destroy_all import with_destroy_all
from app.campaign.scenarios.missions.findings import mission_faults, mission_warnings
from app.campaign.scenarios.missions.recipes import RECIPES, with_recipe
from app.campaign.scenarios.missions.references import with_seats_named
from app.campaign.scenarios.validation import faults
from app.formats.battle_file import read_scenario, scenario_of
from app.formats.battle_writing import write_scenario
from app.formats.problems import Problem
from app.formats.scaling import scaled
from app.locales.language import Language
from app.rules.board import Terrain
from tests.battle_files import battle_file
from tests.campaign.drafts import drafted
from tests.missions import AMBUSH, ESCAPE, LATE, OUT, escort

PICTURE = """
    A.....c.
    B.....d.
    ......e."""


@pytest.fixture
def draft():
    return with_destroy_all(drafted(PICTURE, B={"seat": False}, e={"hidden": True}))


def warned(file):
    found = mission_warnings(scenario_of(file))
    return {each.kind: [heading.name for heading in each.headings] for each in found}


@pytest.mark.parametrize("recipe", RECIPES)
def test_each_recipe_is_playable_as_it_comes(draft, recipe):
    after, _ = with_recipe(draft, recipe, [], Language.ZH)

    assert faults(after, CampaignAssets()) == []
    assert {each.kind for each in mission_warnings(after)} <= {"never_arrives"}
    assert read_scenario(write_scenario(after).encode()).mission.objectives
    assert (after == draft) == (recipe == "destroy_all")


def test_a_recipe_that_cannot_guess_asks_for_units():
    with pytest.raises(Problem, match="Select the units"):
        with_recipe(drafted("A.b"), "escort", [], Language.EN)


def test_reinforcements_hide_the_selected_units(draft):
    after, _ = with_recipe(draft, "reinforcements", ["d"], Language.EN)
    assert after.piece("d").hidden
    assert after.mission.triggers[0].then == ({"do": "bring_in", "units": ["d"]},)


def test_a_sound_mission_has_no_warnings():
    assert warned(escort()) == {}


def test_an_exit_behind_a_wall_can_never_be_reached():
    walled = battle_file("BC#. d.#.") | {"zones": {"exit": {"cells": [[3, 0]]}}}
    assert warned(walled | {"objectives": [OUT], "triggers": [ESCAPE]}) == {
        "cannot_be_won": [],
        "never_fires": ["escape"],
        "never_met": [OUT["text"]],
    }


def test_a_trigger_after_the_last_round_never_fires():
    late = AMBUSH | {"when": {"round": LATE["when"]["round"] + 1}}
    assert warned(escort(triggers=[ESCAPE, late])) == {"never_fires": ["ambush"]}


def test_an_objective_that_holds_from_the_start_is_pointed_out():
    at_once = OUT | {"when": {"round": 1}}
    found = warned(escort(objectives=[at_once], triggers=[ESCAPE, AMBUSH]))
    assert found["met_at_once"] == [OUT["text"]]


def test_a_zone_that_is_cut_off_the_map_must_be_painted_again():
    smaller = resized(scenario_of(escort()), 5, 4, Terrain.GROUND)
    [found] = mission_faults(smaller)
    assert (found.kind, found.headings[0].address) == ("no_cells", "zones.0")


def test_a_filled_seat_takes_the_part_of_an_empty_one():
    met, _ = with_recipe(drafted("AB.c"), "meeting", ["B", "c"], Language.EN)
    lined_up = with_seats_named(met.without("B"), {"A": "blue", "B": "blue"}, ["A"])
    assert lined_up.mission.triggers[0].when.units == ("A",)
    assert mission_faults(replace(lined_up, order=())) == []


def test_a_line_for_an_empty_seat_that_nobody_can_take_is_left_out():
    met, _ = with_recipe(drafted("AB.c"), "meeting", ["B", "c"], Language.EN)
    named = with_seats_named(met, {"A": "green", "B": "blue"}, ["A"])
    assert scaled(named, 1, empty_seats=["B"]).mission.triggers == ()
