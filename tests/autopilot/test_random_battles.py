from collections import Counter
from functools import cache
from random import Random

import pytest

from app.autopilot.estimate_cache import EstimateCache
from app.formats.stances import Stance, Tactic
from app.rules.dice import FairDice
from tests.autopilot.playing import played_out
from tests.fuzzing import seeds
from tests.random_battles import random_battle

SEEDS = seeds(60)
VERBS = {
    *("move", "launch", "use", "attack", "fire", "area_attack", "dock", "end"),
    *("counter", "shield", "evade", "cover", "decline"),
}


@cache
def commands_of(seed, *, remembering=True):
    """Odd seeds are played as at a table, where it thinks again after each command."""
    rng = Random(seed)
    battle = random_battle(rng)
    units = list(battle.units)
    tactics = {unit: Tactic(rng.choice(list(Stance)), rng.choice(units)) for unit in units}
    estimates = EstimateCache(battle.board) if remembering else None
    return list(played_out(battle, tactics, FairDice(rng), 8, estimates, one_at_a_time=seed % 2))


@pytest.mark.slow
def test_no_command_is_refused_and_no_turn_is_endless():
    for seed in SEEDS:
        given = Counter()
        for battle, command in commands_of(seed):
            assert command.do in VERBS, f"seed {seed}"
            if not battle.attack:
                what = battle.round, command.unit, command.do, getattr(command, "action", None)
                given[what] += 1
                assert given[what] == 1, f"seed {seed}"


def test_it_plays_the_whole_game():
    given = set()
    for seed in SEEDS:
        given |= {command.do for _, command in commands_of(seed)}
        if given >= VERBS:
            break
    assert given == VERBS


@pytest.mark.slow
def test_what_it_remembers_changes_no_decision():
    for seed in seeds(20):
        assert commands_of(seed) == commands_of(seed, remembering=False)
