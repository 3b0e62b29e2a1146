"""The odds under each switch, on terrain and with limited weapons, against every roll."""

from dataclasses import replace
from random import Random

import pytest

from app.odds.attacks import forecast
from app.rules.board import Direction
from app.rules.commands import Attack, Counter, Cover, End, Evade, Fire, Shield
from app.rules.dice import Pool
from app.rules.house_rules import BurstDice, DelayLasts
from app.rules.machines import Size
from app.rules.morale import Morale
from app.rules.weapons import Effect
from tests.boards import GUN, drawn, played, zaku
from tests.feats import OF_A_BLOW, gifted, modifier, random_modifier, terrain
from tests.odds.oracle import check_against_every_roll

DART = replace(GUN, name="dart", dice=Pool(1, 6), range=(1, 9), locks=2, ammo=1, min_mp=10)
BURST = replace(DART, name="burst", shots=3, crit=15)
RAYS = replace(BURST, name="rays", effect=Effect.BEAM, shots=2)
ONCE, ONLY_DESTROYING = {"burst_dice": BurstDice.ONCE}, {"disabling_counts": False}
# An attacker with this shows the odds of its own MP in those of the counter.
BOLD = modifier("ac", 9, morale=(Morale.HIGH,))
WOODS = {
    "1": terrain(modifier("ac", 3), modifier("damage_taken", -30, percent=True)),
    "2": terrain(modifier("damage_dealt", 4, hp_up_to=1), modifier("ab", 6, morale=(Morale.LOW,))),
}


def unit(*modifiers, hp=10, mp=100, under=".", **machine):
    sheet = zaku(weapons=(DART, BURST, RAYS), **machine)
    return gifted(*modifiers, machine=sheet, hp=hp, mp=mp, under=under)


def attack(weapon, *targets, by="A", **how):
    return Attack(by, weapon, targets or ("z",), **how)


DUEL = [attack("dart"), Counter("z", "dart")]
COVERED = [attack("dart"), Cover("y", "z"), Counter("z", "dart")]
CASES = {
    "dice once, with criticals and attack over defense": (
        drawn("Az", A=unit(attack=15), z=unit(hp=35), rules=ONCE),
        [attack("burst"), Evade("z")],
    ),
    "dice once in a beam, on a shield": (
        drawn("Az", A=unit(attack=200), z=unit(hp=7, defense=11), rules=ONCE),
        [attack("rays"), Shield("z")],
    ),
    "dice once in a super strike": (
        drawn("Az", A=unit(mp=200), z=unit(hp=8), rules=ONCE),
        [attack("burst"), Counter("z", "dart")],
    ),
    "dice once in a counter": (
        drawn("Az", A=unit(hp=6, mp=200), z=unit(), rules=ONCE),
        [attack("dart"), Counter("z", "rays")],
    ),
    "dice once where every hit is critical": (
        drawn("Az", A=unit(modifier("crit", 19)), z=unit(hp=7), rules=ONCE),
        [attack("burst"), Evade("z")],
    ),
    "dice once in a joint attack": (
        drawn("ABz", A=unit(mp=200), B=unit(), z=unit(hp=12), rules=ONCE),
        [attack("rays", joint=True), attack("rays", by="B", joint=True), Fire("A"), Evade("z")],
    ),
    "only destroying the coverer raises the attacker's morale": (
        drawn(
            "Azy", A=unit(BOLD, mp=120, attack=23), z=unit(), y=unit(hp=4), rules=ONLY_DESTROYING
        ),
        COVERED,
    ),
    "nor does disabling the first of two targets": (
        drawn("y.A.z", A=unit(BOLD, mp=120), y=unit(hp=3), z=unit(), rules=ONLY_DESTROYING),
        [attack("dart", "y", "z"), Evade("y"), Counter("z", "dart")],
    ),
    "the last counter of the round": (
        drawn(
            "Az",
            A=unit(hp=4),
            z=unit(hp=5),
            rules={"counters_per_round": 1, "en_per_round": 50, "delay_lasts": DelayLasts.ROUND},
        ),
        DUEL,
    ),
    "a counter whose MP the hit has taken": (drawn("Az", A=unit(), z=unit(mp=15)), DUEL),
    "both in cover": (
        drawn("Az", A=unit(hp=4, under="1"), z=unit(hp=3, under="1"), terrains=WOODS),
        DUEL,
    ),
    "a coverer in cover": (
        drawn("Azy", A=unit(), z=unit(), y=unit(hp=3, under="1"), terrains=WOODS),
        COVERED,
    ),
    "terrain that reads HP and morale": (
        drawn("Az", A=unit(hp=8), z=unit(hp=12, mp=55, under="2"), terrains=WOODS),
        DUEL,
    ),
    "a weak point that facing has turned into range": (
        drawn(
            "A........z... ............. ............. .............",
            A=unit(),
            z=unit(size=Size.SHIP, weak_points=((3, 3),)) | {"facing": Direction.WEST},
        ),
        [attack("dart"), Evade("z")],
    ),
}


@pytest.mark.parametrize(("start", "steps"), CASES.values(), ids=CASES)
def test_the_odds_are_those_of_playing_every_roll(start, steps):
    check_against_every_roll(played(start, *steps[:-1]), steps[-1])


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.slow
def test_so_they_are_on_any_terrain_under_any_switches(seed):
    rng = Random(seed)
    terrains = {
        sign: terrain(*(random_modifier(rng, OF_A_BLOW) for _ in range(12))) for sign in "123"
    }
    units = {
        name: unit(hp=rng.randint(4, 20), mp=rng.choice([55, 120, 145, 190]), under=sign)
        for name, sign in zip("Azy", terrains, strict=True)
    }
    rules = ONCE | {"disabling_counts": seed % 2 == 0}
    battle = played(
        drawn("Azy", terrains=terrains, rules=rules, **units), attack("rays"), COVERED[1]
    )
    check_against_every_roll(battle, COVERED[2])


def test_a_forecast_stops_before_the_round_turns():
    def fates(*modifiers):
        battle = drawn("Az", order="zA", A=unit(), z=unit(*modifiers))
        return forecast(played(battle, End("z"), attack("dart")), Evade("z"))

    assert fates(modifier("hp_per_round", 500)) == fates()
