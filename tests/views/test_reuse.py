"""What is kept from one step or member to the next never shows in what is drawn."""

import itertools
import json
from dataclasses import asdict
from itertools import product

import pytest

from app.rules.movement import routes
from app.rules.options import destinations, local_battle
from app.rules.reminders import reminders
from app.rules.turns import acting_group
from app.rules.units import Mode
from app.table.commands import COMMANDS
from app.table.visibility.state import visible
from app.views.api.cache import ViewCache
from app.views.people import people_from
from app.views.scene import SceneCache, scene_of
from tests.random_battles import offered_but_moves
from tests.random_tables import GM, VIEWERS, random_table


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.slow
def test_a_view_is_the_same_whatever_was_written_before_it(seed):
    writer, steps = ViewCache(), random_table(seed)
    for earlier, step in itertools.pairwise(steps):
        # A command's answer may be written after the next step has been pushed.
        for state, viewers in (step.after, VIEWERS), (earlier.after, VIEWERS[1:2]):
            for viewer in viewers:
                assert writer.json(visible(state, viewer)) == ViewCache().json(
                    visible(state, viewer)
                )


def _people(online):
    roll = tuple((each.member, each.member.title(), each.role, None) for each in VIEWERS)
    return people_from(roll, frozenset(online))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.slow
def test_a_scene_is_the_same_whatever_was_drawn_before_it(seed):
    scenes = SceneCache()
    for step in random_table(seed):
        comings = [["gm"], ["gm", "mei"]] if step.after.step % 10 == 0 else [["gm"]]
        for people, viewer in product(map(_people, comings), VIEWERS):
            assert scenes.of(step.after, viewer, people) == scene_of(
                visible(step.after, viewer), people
            )


def test_a_turns_options_are_those_of_the_whole_battle():
    narrowed = 0
    for state in (step.after for seed in range(8) for step in random_table(seed)):
        battle = state.battle
        for prompt in json.loads(ViewCache().json(visible(state, GM)))["prompts"]:
            if prompt["for"] != "turn":
                continue
            unit = battle.units[prompt["unit"]]
            options = [COMMANDS.read(each) for each in prompt["options"]]
            assert options == offered_but_moves(battle, unit)
            for mode in Mode:
                listed = [tuple(cell) for cell in prompt["moves"].get(mode, [])]
                assert listed == sorted(destinations(battle, unit, mode))
            near = local_battle(battle, unit)
            narrowed += near is not None and len(near.units) < len(battle.units)
    assert narrowed > 100


def test_the_reminders_are_the_same_whatever_was_written_before():
    reminded = 0
    for seed in range(8):
        writer = ViewCache()
        for state in (step.after for step in random_table(seed)):
            listed = json.loads(writer.json(visible(state, GM)))["reminders"]
            assert listed == [asdict(each) for each in reminders(state.battle)]
            reminded += len(listed)
    assert reminded


def test_the_acting_group_read_from_the_prompts_is_the_rules_own():
    for state in (step.after for seed in range(8) for step in random_table(seed)):
        assert set(visible(state, VIEWERS[1]).acting_group) == set(acting_group(state.battle))


def test_a_search_that_stops_at_its_goal_finds_the_same_path():
    for battle in (random_table(seed)[-1].after.battle for seed in range(8)):
        for unit, mode in product(battle.on_board, Mode):
            for goal, path in routes(battle, unit, mode).items():
                assert routes(battle, unit, mode, goal)[goal] == path
