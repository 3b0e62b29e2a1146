from dataclasses import replace
from math import sqrt
from random import Random
from statistics import fmean, stdev

import pytest

from app.odds.attacks import FateOdds, forecast
from app.rules.commands import AreaAttack, Attack, Counter, End, Fire, Move, Reveal
from app.rules.dice import FairDice
from app.rules.events import RoundChanges
from app.rules.play import play
from app.rules.units import Status
from app.rules.weapons import AreaWeapon, Shape
from tests.boards import GUN, drawn, played, zaku
from tests.odds.oracle import attacks_rolled
from tests.random_battles import random_steps

UNHARMED = FateOdds(0, 0, 864)


@pytest.mark.parametrize(
    "command",
    [Move("A", (0, 1)), Attack("A", "hawk", ("z",)), Reveal("h"), End("z"), End("nobody")],
    ids=["a move", "an attack that waits", "an arrival", "a refusal", "an unknown unit"],
)
def test_a_step_that_harms_nobody_leaves_everyone_where_they_stand(command):
    battle = drawn("Az.w ...h", w={"hp": -5}, h={"hidden": True})
    expected = {"A": UNHARMED, "z": UNHARMED, "w": FateOdds(1, 0, -5), "h": UNHARMED}
    assert forecast(battle, command) == expected


def test_an_area_attack_is_certain():
    machine = zaku(weapons=(AreaWeapon("nova", Shape.RING, reach=1, damage=150, en=0),))
    battle = drawn("xAy .z.", A={"machine": machine}, x={"hp": 50}, y={"hp": 51})
    assert forecast(battle, AreaAttack("A", "nova")) == {
        "A": UNHARMED,
        "x": FateOdds(0, 1, -100),
        "y": FateOdds(1, 0, -99),
        "z": FateOdds(0, 0, 714),
    }


def test_a_hidden_unit_is_in_the_forecast_of_an_attack():
    battle = played(drawn("Azh", h={"hidden": True}), Attack("A", "hawk", ("z",)))
    assert forecast(battle, Counter("z", "hawk"))["h"] == UNHARMED


def figures(unit):
    return unit.status is Status.DISABLED, unit.status is Status.DESTROYED, unit.hp


def is_near(sample, mean, *, deviation):
    return abs(fmean(sample) - mean) <= 4 * deviation / sqrt(len(sample))


def volleys():
    machine = zaku(weapons=(replace(GUN, shots=3, locks=3, range=(1, 4)),))
    spec = {"machine": machine, "hp": 400}
    return drawn("x.A.y ..B.. ..z..", **dict.fromkeys("ABxyz", spec))


@pytest.mark.parametrize(
    "steps",
    [
        [Attack("A", "gun", ("x", "y", "z")), *(Counter(unit, "gun") for unit in "xyz")],
        [
            *(Attack(unit, "gun", ("z",), joint=True) for unit in "AB"),
            Fire("A"),
            Counter("z", "gun"),
        ],
    ],
    ids=["multi-lock", "joint"],
)
def test_fair_dice_bear_out_the_forecast_of_large_bursts(steps):
    battle, dice = played(volleys(), *steps[:-1]), FairDice(Random(1))
    endings = [play(battle, steps[-1], dice).battle for _ in range(300)]
    for unit, fate in forecast(battle, steps[-1]).items():
        disabled, destroyed, hp = zip(*(figures(end.units[unit]) for end in endings), strict=True)
        for chance, seen in (fate.disabled, disabled), (fate.destroyed, destroyed):
            assert is_near(seen, chance, deviation=sqrt(chance * (1 - chance)))
        assert is_near(hp, fate.hp, deviation=stdev(hp))


def test_random_battles_go_as_forecast():
    surprises = []
    for seed in range(8):
        for battle, command, outcome in random_steps(seed, 30):
            after = outcome.battle.everyone
            fates = forecast(battle, command)
            if any(isinstance(event, RoundChanges) for event in outcome.events):
                continue  # A forecast stops before the round's repairs and drains.
            if not attacks_rolled(outcome):
                assert fates == {key: FateOdds(*figures(unit)) for key, unit in after.items()}
                continue
            for key, fate in fates.items():
                disabled, destroyed, _ = figures(after[key])
                assert 0 <= fate.disabled <= 1
                assert 0 <= fate.destroyed <= 1
                assert fate.disabled != (not disabled), "the impossible happened"
                assert fate.destroyed != (not destroyed), "the impossible happened"
            surprises.append(sum(after[key].hp - fate.hp for key, fate in fates.items()))
    assert len(surprises) > 30
    assert is_near(surprises, 0, deviation=stdev(surprises))
