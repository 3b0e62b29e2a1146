"""What the console says of ammo, uses, counters left and an area weapon's MP."""

from dataclasses import replace

from app.rules.commands import Attack
from app.rules.house_rules import DelayLasts
from app.rules.weapons import AreaWeapon, Shape
from tests.boards import GUN, HAWK, armed, drawn, played, rookie, zaku
from tests.feats import special
from tests.views.consoles import Playing

RING = AreaWeapon("ring", Shape.RING, reach=1, damage=300, en=0)


def test_the_lists_say_what_is_left_and_why_something_cannot_be_used():
    weapons = replace(HAWK, ammo=4), replace(GUN, ammo=1), replace(RING, min_mp=120)
    unit = {
        "machine": zaku(weapons=weapons),
        "pilot": rookie(feats=("rush", "dash")),
        "feats": (special("rush", uses=3), special("dash", uses=1)),
        "ammo_spent": (("hawk", 1), ("gun", 1)),
        "uses_spent": (("rush", 1), ("dash", 1)),
    }
    playing = Playing(drawn("A.b", A=unit))
    left = "Ammo 3/4", "Uses 2/3"
    for text in *left, "Out of ammo.", "Not enough MP: 100, needs 120.", "No uses are left":
        assert text in playing.text
    for text in *left, "Ammo 0/1", "Needs MP 120", "Uses 0/1":
        assert text in playing.pick(look="A").text


def test_an_answer_says_how_many_counters_and_shots_are_left():
    def asked(made):
        unit = {"machine": armed(HAWK, ammo=4), "counters_made": made}
        battle = drawn("Ab", order="bA", A=unit, rules={"counters_per_round": 2})
        return Playing(played(battle, Attack("b", "hawk", ("A",)))).text

    assert "1 left this round" in asked(1)
    assert "Ammo 4" in asked(1)
    assert "No counters are left in this round." in asked(2)


def test_an_area_attacks_preview_has_its_mp_unless_a_mask_hides_it():
    battle = drawn("bAc", A={"machine": armed(RING)}, b={"hp": 1})
    assert Playing(battle).choose("ring").panel.area_mp == {"A": 40, "b": -10, "c": -10}
    assert "MP +40" in Playing(battle).choose("ring").text
    assert Playing(battle, masked=("b",)).choose("ring").panel.area_mp == {"c": -10}


def test_delaying_says_how_long_it_lasts():
    for lasts in DelayLasts:
        text = Playing(drawn("A.b", rules={"delay_lasts": lasts})).pick(delaying=True).text
        assert ("For this round only." in text) is (lasts is DelayLasts.ROUND)
