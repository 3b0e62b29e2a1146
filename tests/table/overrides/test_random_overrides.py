"""Overrides and undos, mixed into random battles, never leave one stuck or invalid."""

from collections import Counter
from copy import copy
from functools import cache
from itertools import combinations
from random import Random
from typing import get_args

from app.formats.mission import Mission
from app.rules.machines import Size
from app.rules.refusals import Refusal
from app.rules.units import Status
from app.store import snapshots
from app.table.commands import Redo, Undo
from app.table.overrides.events import OverrideEvent
from app.table.state import GameState, prompts_after
from app.table.table import Table
from app.table.undo import steps_to_undo
from app.table.visibility.log import units_named
from tests.games import Game
from tests.random_battles import offered, random_battle, random_command
from tests.rulings import ZONES, random_override


def _meddling(battle):
    """Most of all in an attack that is half answered, where the most can go wrong."""
    if battle.attack and (battle.attack.reactions or battle.attack.coverers):
        return 0.95
    return 0.3


@cache
def games():
    played = []
    for seed in range(60):
        rng = Random(seed)
        battle = random_battle(rng)
        prompts = prompts_after((), None, battle, 1)
        game = Game(GameState(1, battle, Table(), prompts, mission=Mission(ZONES)))
        for _ in range(70):
            battle, chance = game.states[-1].battle, rng.random()
            if chance > _meddling(battle) and (command := random_command(battle, rng)):
                game.submit([command], rng)
                continue
            undo = Undo(rng.choice([None, None, None, rng.randint(1, len(game.states))]))
            try:
                game.submit([undo if chance < 0.06 else random_override(battle, rng)], rng)
            except Refusal:
                continue
        played.append(game)
    return played


def states():
    return [state for game in games() for state in game.states]


def test_every_kind_of_override_and_of_consequence_happens():
    happened = Counter(type(event) for game in games() for s in game.steps for event in s.events)
    assert [kind for kind in get_args(OverrideEvent) if not happened[kind]] == []
    assert sum(isinstance(step.command, Undo) for game in games() for step in game.steps) > 50


def test_somebody_can_always_play_on_while_anybody_is_in_action():
    for state in states():
        battle = state.battle
        can_play = any(offered(battle, battle.units[each.unit]) for each in state.open_prompts)
        assert can_play == any(unit.in_action for unit in battle.units.values())


def test_every_unit_is_in_one_proper_place_with_proper_figures():
    for battle in (state.battle for state in states()):
        assert sorted(battle.order) == sorted(battle.units)
        assert not battle.units.keys() & battle.hidden.keys()
        assert all(battle.board.fits(unit.square) for unit in battle.on_board)
        assert all(one.distance(other) > 0 for one, other in combinations(battle.on_board, 2))
        for unit in battle.units.values():
            assert (unit.at is not None) == (unit.status in (Status.ACTIVE, Status.DISABLED))
            assert (unit.aboard is not None) == (unit.status is Status.DOCKED)
            assert unit.hp <= unit.machine.hp
            assert 0 <= unit.en <= unit.machine.en
            assert 0 <= unit.mp <= 200 if unit.pilot.named else unit.mp is None
            if unit.aboard:
                ship = battle.units[unit.aboard]
                assert (ship.machine.size, ship.side) == (Size.SHIP, unit.side)
                assert ship.at is not None


def test_an_undo_gives_back_the_very_battle_with_new_tokens_if_players_see_it():
    for game in games():
        for step in (step for step in game.steps if isinstance(step.command, Undo)):
            assert step.after.battle == game.state_at(step.command.to - 1).battle
            if step.events[0].unseen:
                assert step.after.prompts == game.states[step.after.step - 2].prompts
                continue
            earlier = game.states[: step.after.step - 1]
            used = {prompt.token for state in earlier for prompt in state.prompts}
            assert used.isdisjoint(prompt.token for prompt in step.after.prompts)


def test_redoing_every_undo_gives_back_each_moment_and_what_an_undo_would_take_back():
    for seed, played in enumerate(games()[:20]):
        game, rng, before = copy(played), Random(seed), []
        game.steps, game.states = [*played.steps], [*played.states]
        while len(before) < 4 and (next_undo := steps_to_undo(game.newest_first())):
            before.append((game.states[-1].battle, next_undo))
            game.submit([Undo()], rng)
        assert before
        for expected in reversed(before):
            game.submit([Redo()], rng)
            assert (game.states[-1].battle, steps_to_undo(game.newest_first())) == expected


def test_a_unit_bears_no_modifier_of_another_side():
    borne = [
        each in state.battle.influences_on(unit.side)
        for state in states()
        for unit in state.battle.everyone.values()
        for each in unit.influences
        if each.side_wide
    ]
    assert set(borne) == {True}


def test_every_step_is_stored_whole():
    version = snapshots.VERSION
    for step in (step for game in games()[:8] for step in game.steps):
        setup, snapshot = snapshots.pack_setup(step.after), snapshots.pack_snapshot(step.after)
        assert snapshots.unpack_state((version, setup), (version, snapshot)) == step.after
        assert snapshots.unpack_events(version, snapshots.pack_events(step.events)) == step.events


def test_the_log_finds_every_unit_that_an_event_names():
    """When this fails, a new field of an event belongs in `UNIT_FIELDS`."""
    for step in (step for game in games() for step in game.steps):
        battle = step.after.battle
        discarded = [event.unit for event in step.events if event.kind == "discarded"]
        units = (*battle.units, *battle.hidden, *discarded)
        for event in step.events:
            named = {unit for unit in units if repr(unit) in repr(event)}
            assert set(units_named(event)) == named
