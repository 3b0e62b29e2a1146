from dataclasses import replace

import pytest

from app.odds.attacks import attack_odds
from app.odds.limits import TooLarge
from app.rules.battle import OpenAttack, Strike
from app.rules.dice import Pool
from app.rules.weapons import Effect
from tests.boards import GUN, drawn, zaku


def barrage(attackers, targets, *, dice, shots, attack):
    """Like machines with a beam against a defense of 1. Every target counters."""
    beam = replace(GUN, effect=Effect.BEAM, dice=dice, shots=shots, locks=100, crit=20)
    spec = {"machine": zaku(hp=100_000, attack=attack, defense=1, weapons=(beam,))}
    battle = drawn(attackers + targets, **dict.fromkeys(attackers + targets, spec))
    strikes = tuple(Strike(unit, "gun") for unit in attackers)
    counters = {unit: OpenAttack((Strike(unit, "gun"),), ("A",)) for unit in targets}
    return battle, OpenAttack(strikes, tuple(targets), counters=counters)


def test_the_largest_plausible_attack_is_still_exact():
    odds = attack_odds(*barrage("A", "stuvwxyz", dice=Pool(200, 20), shots=10, attack=50))
    assert odds.fates["z"].hp == pytest.approx(100_000 - 10 * 0.7 * 200 * 10.5 * 50, abs=1e-6)


def test_huge_damage_from_few_dice_is_no_trouble():
    odds = attack_odds(*barrage("AB", "z", dice=Pool(2, 20), shots=1, attack=1_000_000))
    assert odds.fates["z"].destroyed == pytest.approx(1 - 0.3**2)
    assert odds.targets["z"].mean == pytest.approx(2 * 0.7 * 21 * 1_000_000, abs=1e-6)


@pytest.mark.parametrize(
    ("attackers", "targets", "dice", "shots", "attack"),
    [
        ("A", "z", Pool(1000, 20), 100, 1),
        ("AB", "z", Pool(1000, 20), 1, 1_000_000),
        ("A", "abcdefghijklmnopqrstuvwxyz", Pool(200, 20), 10, 1),
    ],
    ids=["too many dice", "too many sums", "too many targets"],
)
def test_an_attack_past_the_budget_is_refused(attackers, targets, dice, shots, attack):
    with pytest.raises(TooLarge):
        attack_odds(*barrage(attackers, targets, dice=dice, shots=shots, attack=attack))
