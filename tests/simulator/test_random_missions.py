from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from app.formats.mission import Objective
from app.rules.units import Status
from app.simulator.playouts import Playouts, SeededDice
from app.simulator.trials import Trial
from tests.fuzzing import seeds
from tests.random_battles import random_battle
from tests.table.missions.test_undo import random_condition, random_mission

STEPS = 150


def random_trial(rng):
    battle = random_battle(rng)
    units = list(battle.everyone)

    def objective():
        fate = {"units": rng.sample(units, 2), "status": rng.sample(list(Status), 2)}
        parts = [fate, random_condition(rng, battle), {"round": 4}]
        return Objective(winner=rng.choice(["blue", "red", None]), text="Aim", when={"all": parts})

    mission = replace(random_mission(rng, battle), objectives=(objective(), objective()))
    players, masked = tuple(rng.sample(units, 2)), tuple(rng.sample(units, 1))
    return Trial(battle, players=players, masked=masked, mission=mission)


@pytest.mark.slow
def test_no_command_is_refused_and_play_goes_on():
    for seed in seeds(10):
        rng = Random(seed)
        *_, last = islice(Playouts(random_trial(rng)).steps(SeededDice(rng)), STEPS)
        state = last.after
        assert state.step >= STEPS or state.battle.over or state.battle.round > 4, f"seed {seed}"
