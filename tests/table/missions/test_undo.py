"""An undo takes back all that a command set off, and a reloaded mission plays the same."""

from collections import Counter
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cache
from random import Random

from pydantic_core import to_jsonable_python

from app.formats.mission import Mission, Objective, Trigger
from app.rules.dice import FairDice
from app.rules.refusals import Refusal
from app.store import snapshots
from app.table.commands import Undo
from app.table.steps import first_step, take_step
from app.table.table import Table
from app.table.undo import ACTIONS
from tests.boards import ROOKIE, ZAKU
from tests.games import Game, gone, mission, trigger
from tests.random_battles import random_battle, random_command
from tests.rulings import ZONES, random_override, sheets

UNMASK = {"do": "mask", "units": ["b"], "masked": False}
HUNT = {"do": "autopilot", "units": ["b"], "on": True, "stance": "hunt", "target": "A"}


def test_an_undo_takes_back_a_triggers_masks_and_stances_but_not_the_gms():
    game = mission("A.bc", b={"masked": True}, triggers=[trigger({"round": 2}, UNMASK, HUNT)])
    before = game.state.table
    game.end_round().do("mask", units=["c"])
    after = game.state.table
    assert (after.masked, after.flown, after.tactics["b"].target) == (("c",), ("b",), "A")
    assert game.do("undo").state.table == replace(before, masked=("c", "b"))
    assert game.do("redo").state.table == after
    assert game.do("undo").end_round().told("trigger_fired")


def test_players_see_a_line_taken_back_but_not_an_edit_of_the_mission():
    game = mission("A.b", triggers=[trigger({"round": 2})])
    assert game.do("say", text="Oops").do("undo").told("undone", "unseen") == [False]
    game.do("switch_trigger", trigger="t", on=False)
    assert game.do("undo").told("undone", "unseen") == [True]
    assert not game.state.mission.triggers[0].off


def random_condition(rng, battle, depth=0):
    units = rng.sample(list(battle.everyone), 2)
    who = rng.choice([{"units": units}, {"side": "red"}]) | rng.choice([{}, {"at_least": 1}])
    tests = [{"hp_up_to": 60}, {"in": "corner"}, {"near": units[0]}, {"status": ["disabled"]}]
    simple = [who | rng.choice(tests), {"round": rng.randint(1, 3)}, {"fired": "0"}]
    if depth == 2 or rng.random() < 0.6:
        return rng.choices(simple, [4, 2, 1])[0]
    parts = [random_condition(rng, battle, depth + 1) for _ in range(2)]
    return rng.choice([{"all": parts}, {"any": parts}, {"not": parts[0]}])


def random_effect(rng, battle):
    units = rng.choice([["u0"], "matching"])
    override = to_jsonable_python(asdict(random_override(battle, rng)))
    mask = {"do": "mask", "units": units, "masked": rng.random() < 0.7}
    stance = {"do": "autopilot", "units": units, "stance": rng.choice(["hold", "cruel"])}
    add = {"do": "add", "side": "red", "at": [3, 3], **sheets(ZAKU, ROOKIE)}
    return rng.choices([override, mask, stance, add], [4, 2, 2, 1])[0]


def random_mission(rng, battle):
    triggers = (
        Trigger(
            name=str(number),
            every=rng.choice([None, "round", "unit"]),
            when=random_condition(rng, battle),
            then=[random_effect(rng, battle) for _ in range(2)],
        )
        for number in range(6)
    )
    objectives = (Objective(winner="blue", text="Win", when=gone("red")),)
    return Mission(ZONES, objectives, tuple(triggers))


@cache
def games():
    played = []
    for seed in range(20):
        rng = Random(seed)
        battle = random_battle(rng)
        first = first_step(battle, Table(), FairDice(rng), random_mission(rng, battle))
        game = Game(first.after)
        for _ in range(30):
            if command := random_command(game.battle, rng):
                with suppress(Refusal):
                    game.submit([command], Random(game.state.step))
        played.append(game)
    return played


def test_the_random_missions_do_many_things():
    kinds = Counter(event.kind for game in games() for step in game.steps for event in step.events)
    assert all(
        kinds[kind] > 2 for kind in ("masked", "stance", "added", "effect_skipped", "attack")
    )


def test_an_undo_and_then_the_same_command_and_dice_give_the_same_battle():
    def comparable(state):
        table = state.table
        return state.battle, state.progress, set(table.masked), table.tactics, table.paused

    for played in games():
        for number, step in enumerate(played.steps, start=1):
            if step.command.do in ACTIONS and step.member:
                game = Game(played.states[0])
                game.states, game.steps = played.states[: number + 1], played.steps[:number]
                game.submit([Undo()], Random(0))
                assert comparable(game.state) == comparable(played.states[number - 1])
                again = take_step(game.state, step.command, FairDice(Random(number)))
                assert comparable(again.after) == comparable(step.after)


def test_a_reloaded_twin_plays_the_same():
    version = snapshots.VERSION
    for game in games():
        for before, step in zip(game.states, game.steps, strict=False):
            setup, snapshot = snapshots.pack_setup(before), snapshots.pack_snapshot(before)
            twin = snapshots.unpack_state((version, setup), (version, snapshot))
            one, other = (take_step(s, step.command, FairDice(Random(1))) for s in (before, twin))
            assert one == other
            assert snapshots.unpack_events(version, snapshots.pack_events(one.events)) == one.events
