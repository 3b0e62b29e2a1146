"""Modifiers that read HP and morale tie a counter to the dice that came before it."""

from dataclasses import replace
from random import Random

import pytest

from app.odds.limits import TooLarge, check_size
from app.rules.battle import OpenAttack, Strike
from app.rules.commands import Attack, Counter, Cover, Decline, Evade, Fire, Shield
from app.rules.dice import Pool
from app.rules.morale import Morale
from app.rules.weapons import Effect
from tests.boards import GUN, drawn, played, zaku
from tests.feats import OF_A_BLOW, gifted, modifier, random_modifier
from tests.odds.oracle import check_against_every_roll

# A hit is always critical, and so has only one kind of die to list.
DART = replace(GUN, name="dart", dice=Pool(1, 6), range=(1, 9), locks=2, crit=1)
RAYS = replace(DART, name="rays", effect=Effect.BEAM, shots=2)
SMALL_DIE = modifier("die", -1)
HIGH, LOW = (Morale.HIGH, Morale.SUPER), (Morale.LOW,)


def unit(*modifiers, hp=10, mp=100):
    return gifted(SMALL_DIE, *modifiers, machine=zaku(hp=hp, weapons=(DART, RAYS)), mp=mp)


def attack(*targets, by="A", weapon="dart", **how):
    return Attack(by, weapon, targets, **how)


DUEL = [attack("z"), Counter("z", "dart")]
JOINT = [attack("z", joint=True), attack("z", by="B", joint=True, mercy=True), Fire("A")]
LOCKS = [attack("y", "z"), Counter("y", "dart"), Counter("z", "dart")]

CASES = {
    "a counter that is fiercer once its pilot is hurt": (
        drawn("Az", A=unit(), z=unit(modifier("damage_dealt", 5, hp_up_to=70))),
        DUEL,
    ),
    "a counter that is fiercer once a modifier has lowered its pilot's morale": (
        drawn("Az", A=unit(), z=unit(modifier("mp_was_hit", -45), modifier("ab", 9, morale=LOW))),
        DUEL,
    ),
    "an attacker whose hit raises the morale that protects it": (
        drawn("Az", A=unit(modifier("ac", 9, morale=HIGH), mp=145), z=unit(hp=4)),
        DUEL,
    ),
    "an attacker whose morale rises only by felling a coverer": (
        drawn("Azy", A=unit(modifier("ac", 9, morale=HIGH), mp=120), z=unit(), y=unit(hp=4)),
        [attack("z"), Cover("y", "z"), Counter("z", "dart")],
    ),
    "a counter at the second of a joint attack, whose own hit decides its morale": (
        drawn("ABz", A=unit(), B=unit(modifier("damage_taken", 4, morale=LOW), mp=60), z=unit()),
        [*JOINT, Counter("z", "dart", "B")],
    ),
    "a second counter at an attacker whom the first has hurt and shaken": (
        drawn(
            "y.A.z",
            A=unit(modifier("ac", 6, hp_up_to=60), modifier("damage_taken", 3, morale=LOW), mp=50),
            y=unit(),
            z=unit(),
        ),
        LOCKS,
    ),
    "a counter from the second target alone, after the first has decided the attacker's morale": (
        drawn("y.A.z", A=unit(modifier("ac", 9, morale=HIGH), mp=120), y=unit(hp=3), z=unit()),
        [attack("y", "z"), Evade("y"), Counter("z", "dart")],
    ),
    "percentages on both sides of a beam burst, rounded once": (
        drawn(
            "Az",
            A=unit(modifier("damage_dealt", 35, percent=True), modifier("damage_dealt", 3)),
            z=unit(modifier("damage_taken", -15, percent=True), hp=6),
        ),
        [attack("z", weapon="rays"), Shield("z")],
    ),
}

SHAPES = [
    ("Az", DUEL),
    ("Azy", [attack("z"), Cover("y", "z", shield=True), Counter("z", "dart", mercy=True)]),
    ("Azy", [attack("z", mercy=True), Decline("y"), Evade("z")]),
    ("ABz", [*JOINT, Counter("z", "dart", "B")]),
    ("y.A.z", [attack("y", "z"), Shield("y"), Counter("z", "dart")]),
]


@pytest.mark.parametrize(("start", "steps"), CASES.values(), ids=CASES)
def test_the_odds_are_those_of_playing_every_roll(start, steps):
    check_against_every_roll(played(start, *steps[:-1]), steps[-1])


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.slow
def test_so_they_are_with_any_feats(seed):
    rng, (picture, steps) = Random(seed), SHAPES[seed % len(SHAPES)]
    units = {
        name: unit(
            *(random_modifier(rng, OF_A_BLOW) for _ in range(20)),
            hp=rng.randint(8, 40),
            mp=rng.choice([20, 55, 120, 145, 155, 190]),
        )
        for name in picture.replace(".", "")
    }
    check_against_every_roll(played(drawn(picture, **units), *steps[:-1]), steps[-1])


def test_many_bands_of_hp_count_against_the_budget():
    counter = OpenAttack((Strike("z", "dart"),), ("A",), counter=True)
    duel = OpenAttack((Strike("A", "dart"),), ("z",), counters={"z": counter})
    banded = unit(*(modifier("ab", 1, hp_up_to=share) for share in range(1, 101)), hp=1000)
    check_size(drawn("Az", A=unit(hp=1000), z=banded), [duel])
    with pytest.raises(TooLarge):
        check_size(drawn("Az", A=banded, z=banded), [duel])
