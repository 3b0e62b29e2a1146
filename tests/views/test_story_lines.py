"""The log tells what a trigger does as the story, and what the GM does as the GM's doing."""

from random import Random

import pytest

from app.formats.battle_file import scenario_of
from app.rules.dice import FairDice
from app.table.commands import COMMANDS
from app.table.state import LoggedStep
from app.table.steps import first_step, table_for, take_step
from app.table.visibility.log import visible_steps
from app.table.visibility.state import visible
from app.views.scene import scene_of
from tests.battle_files import ZAKU
from tests.missions import escort
from tests.random_tables import VIEWERS
from tests.views.test_random_pages import NOON, PEOPLE, RENDERER

FOG = {"name": "Fog", "sides": ["red"], "zones": ["exit"]}
EFFECTS = [
    {"do": "set", "units": ["d"], "hp": 5, "at": [0, 2], "side": "green"},
    {"do": "set_turn", "units": ["A"], "finished": True},
    {"do": "set_turn", "units": ["A"], "finished": False},
    {"do": "extra_turn", "units": ["A"]},
    {"do": "reorder", "units": ["A"], "before": None},
    {"do": "mask", "units": ["d"]},
    {"do": "set", "units": ["d"], "hp": 7, "side": "red"},
    {"do": "impose", "modifiers": [{"changes": "ab", "by": 1}], **FOG},
    {"do": "lift", **FOG},
    {"do": "refit", "unit": "A", "machine": ZAKU | {"hp": 900}},
    {"do": "refit", "unit": "A", "machine": ZAKU, "fresh": True},
    {"do": "leave", "units": ["B"], "how": "retreated"},
    {"do": "leave", "units": ["C"], "how": "surrendered"},
]


@pytest.mark.parametrize("triggered", [True, False])
def test_every_event_has_a_line_that_names_the_gm_only_for_an_override(triggered):
    trigger = {"name": "all", "when": {"round": 9}, "then": EFFECTS}
    scenario, dice = scenario_of(escort(triggers=[trigger])), FairDice(Random(1))
    state = first_step(scenario.battle, table_for(scenario), dice, scenario.starting_mission).after
    events = []
    for command in [{"do": "fire_trigger", "trigger": "all"}] if triggered else EFFECTS:
        step = take_step(state, COMMANDS.read(command), dice)
        state, events = step.after, [*events, *step.events]
    assert "effect_skipped" not in {event.kind for event in events}

    player = VIEWERS[1]
    scene = scene_of(visible(state, player), PEOPLE)
    steps = visible_steps([LoggedStep(2, NOON, tuple(events))], state, player)
    context = {"viewer": player, "battle_id": "b", "scene": scene, "steps": steps}
    lines = RENDERER.render("battle/log/steps.html", player.language, context).split("<li")[1:]

    assert len(lines) == len(steps[0].events) > len(EFFECTS)
    assert {"GM" in line for line in lines} == {not triggered}
