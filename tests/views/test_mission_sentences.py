import json

import pytest
from markupsafe import Markup

from app.formats.battle_file import read_scenario
from app.formats.commands import verbs
from app.formats.mission import Effect
from app.locales.language import Language
from app.table.state import GameState
from app.table.table import Table
from app.table.viewer import Role, Viewer
from app.table.visibility.state import visible
from app.views.mission_names import MissionNames
from app.views.people import People
from app.views.units import unit_views
from app.web.rendering import Renderer
from tests.every_effect import EFFECTS, every_effect

GM = Viewer("gm", "campaign", Role.GM, Language.EN)


@pytest.fixture(scope="module")
def names():
    scenario = read_scenario(json.dumps(every_effect()).encode())
    state = visible(GameState(0, scenario.battle, Table(), ()), GM)
    units = unit_views(state, People())
    return MissionNames(scenario.starting_mission, units, scenario.board, Language.EN)


@pytest.fixture(scope="module")
def said(names):
    environment = Renderer(lambda *_, **__: "").environment(Language.EN)
    macros = environment.get_template("parts/mission.html").module
    return lambda macro, given: Markup(getattr(macros, macro)(given, names)).striptags()


def test_every_kind_of_effect_has_its_own_words(said, names):
    assert {each["do"] for each in EFFECTS} == verbs(Effect)
    assert [said("effect", each) for each in names.mission.effects] == [
        "Pilot b says “<Halt>”",
        "HQ says “Go”",
        "narrate “Rain falls”",
        "bring in Pilot c",
        "bring in Pilot c",
        "call off the arrival of Pilot c",
        "let the units that set this off retreat",
        "give Pilot b an extra turn",
        "end the turn of Pilot b",
        "change Pilot b: HP +50, EN → 10, to B2, over to Blue",
        "change Pilot b: Fly, facing North",
        "let Pilot b act before Pilot A",
        "let Pilot b act last",
        "switch Pilot A to Zaku II, at full strength",
        "switch Pilot A to Pilot b, keeping its damage",
        "add 1 × Zaku II to Red at D2",
        "turn A2 … B2 into Water",
        "turn A2 into Crater",
        "put “Mud” on Gate: Move −1 at morale: low, at 50% of HP or less (rounds: 2)",
        "lift “Mud” from Pilot A, Red",
        "show the sheet of Zaku II",
        "set the autopilot of Pilot b: on, Hunt Pilot A",
        "set the autopilot of Red: Go to Gate",
        "hold the autopilot",
        "end the battle in a draw",
    ]


def test_an_objective_reads_as_one_sentence(said, names):
    assert [said("objective", each) for each in names.mission.objectives] == [
        "Blue wins when all of Red are out of the battle.",
        "It is a draw when (round 3 has come, or “story” has fired), and it is not so that Pilot A"
        " is within 2 of Pilot b, and any of Blue is in Gate, and all of Pilot A, Pilot b are"
        " disabled or destroyed.",
    ]


def test_what_is_missing_or_unreadable_still_reads(said, names):
    then = ({"do": "bring_in", "units": []}, {"do": "extra_turn", "units": ["x9"]}, {"do": 1})
    assert said("trigger", names.mission.triggers[0].model_copy(update={"then": then})) == (
        "When Pilot b is at 30% of HP or less, then bring in …; give … an extra turn;"
        " something that cannot be read."
    )
