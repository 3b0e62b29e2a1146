import pytest

from app.rules.commands import Attack, Counter, Cover, Decline, Evade, Shield
from app.rules.machines import Environment
from app.rules.reactions import waiting
from app.rules.refusals import Reason
from app.rules.units import Mode
from tests.boards import GUN, LARGE, SHIP, armed, drawn, played, refusal, zaku

CHOP = Attack("A", "hawk", ("b",))
COVER = Cover("c", "b")
TWO_LOCKS = {"machine": armed(GUN, locks=2)}


def hp(battle, units):
    return [battle.units[unit].hp for unit in units]


def test_an_ally_beside_the_target_is_asked_at_the_same_time_as_the_target():
    assert waiting(played(drawn("Abcd e.f."), CHOP)) == {"b": "reaction", "c": "cover"}


@pytest.mark.parametrize(
    ("ally", "asked"),
    [
        ({"machine": LARGE}, True),
        ({"machine": zaku(suited=(Environment.SPACE,))}, True),
        ({"machine": SHIP}, False),
        ({"hp": 0}, False),
        ({"mp": 0}, False),
        ({"under": "~", "mode": Mode.FLOAT}, False),
        ({"under": "^"}, False),
        ({"side": "green"}, False),
    ],
    ids=["large", "stranded", "ship", "wreck", "confused", "swimming", "helpless", "stranger"],
)
def test_a_coverer_is_an_active_ally_that_can_fight_and_is_no_ship(ally, asked):
    battle = played(drawn("Abc... ...... ...... ......", c=ally), CHOP)
    assert ("c" in waiting(battle)) is asked


def test_the_roll_is_against_the_targets_ac_and_the_damage_against_the_coverers_defense():
    battle = drawn("Abc", c={"machine": zaku(mobility=99, defense=15)})
    battle = played(battle, CHOP, COVER)
    assert hp(played(battle, Evade("b"), "1d20=8"), "bc") == [864, 864]
    assert hp(played(battle, Evade("b"), "1d20=9", "35d10=84"), "bc") == [864, 800]


@pytest.mark.parametrize(("own_shield", "left"), [(True, 764), (False, 664)])
def test_a_coverer_is_protected_by_its_own_shield_and_not_by_the_targets(own_shield, left):
    cover = Cover("c", "b", shield=own_shield)
    battle = played(drawn("Abc"), CHOP, Shield("b"), cover, "1d20=15", "35d10=200")
    assert hp(battle, "bc") == [864, left]


def test_a_coverer_without_a_shield_cannot_raise_one():
    battle = played(drawn("Abc", c={"machine": zaku(shield=False)}), CHOP)
    assert refusal(battle, Cover("c", "b", shield=True)) is Reason.NO_SHIELD
    assert refusal(battle, COVER) is None


def test_a_covered_target_still_counters():
    battle = played(drawn("Abc"), CHOP, COVER)
    battle = played(battle, Counter("b", "hawk"), "1d20=15", "35d10=64", "1d20=15", "35d10=164")
    assert hp(battle, "Abc") == [700, 864, 800]


def test_the_target_takes_the_hit_when_its_ally_declines():
    battle = played(drawn("Abc"), CHOP, Evade("b"), Decline("c"), "1d20=15", "35d10=64")
    assert hp(battle, "bc") == [800, 864]


def test_the_first_to_cover_takes_it_and_the_others_are_no_longer_asked():
    battle = played(drawn("Abc .d."), CHOP, COVER)
    assert waiting(battle) == {"b": "reaction"}
    assert refusal(battle, Cover("d", "b")) is Reason.NOT_ASKED


def test_a_coverer_covers_only_one_target():
    battle = played(drawn("A.bcd", A=TWO_LOCKS), Attack("A", "gun", ("b", "d")), COVER)
    assert waiting(battle) == {"b": "reaction", "d": "reaction"}


def test_an_ally_is_still_asked_while_an_uncovered_target_is_beside_it():
    battle = played(drawn("A.bed ..c..", A=TWO_LOCKS), Attack("A", "gun", ("b", "d")), COVER)
    assert refusal(battle, Cover("e", "b")) is Reason.CANNOT_COVER
    assert refusal(battle, Cover("e", "d")) is None


def test_one_target_cannot_cover_another():
    battle = played(drawn("A.bc", A=TWO_LOCKS), Attack("A", "gun", ("b", "c")), Evade("c"))
    assert waiting(battle) == {"b": "reaction"}


def test_a_wreck_can_be_covered():
    battle = played(drawn("Abc", b={"hp": 0}), CHOP, COVER, "1d20=2", "35d10=64")
    assert hp(battle, "bc") == [0, 800]


def test_nobody_covers_against_its_own_side():
    battle = played(drawn("ABC", B={"hp": 0}), Attack("A", "hawk", ("B",)), "1d20=2", "35d10=64")
    assert hp(battle, "BC") == [-64, 864]
