"""The sums that the log shows for an attack, done as a reader would do them."""

import re
from fractions import Fraction
from math import floor
from random import Random

from app.locales.language import Language
from app.rules.commands import Attack, Evade, Shield
from app.rules.dice import FairDice
from app.rules.play import play
from app.web.rendering import _environment
from tests.boards import drawn, played
from tests.random_battles import sample_steps

SIGNS = str.maketrans({"×": "*", "÷": "/", "−": "-"})


def test_the_sum_for_a_hit_comes_to_the_damage_with_any_modifiers():
    environment = _environment(Language.EN, lambda route, **_: route)
    damage_dealt = environment.get_template("battle/log/attack.html").module.damage_dealt
    events = (event for _, _, outcome in sample_steps() for event in outcome.events)
    hits = [each for event in events for each in getattr(event, "blows", ()) if each.hits]
    assert any(each.blow.formula.added and each.blow.formula.effect == "beam" for each in hits)
    assert any(each.blow.formula.percentages for each in hits)

    for rolled in hits:
        shown = re.sub(r"<i>.*?</i>|<[^>]*>", "", str(damage_dealt(rolled)).partition("</p>")[0])
        arithmetic = " ".join(shown.partition("=")[0].translate(SIGNS).split())
        exact = re.sub(r"\d+", r"Fraction(\g<0>)", arithmetic).replace("%", "/ 100")
        assert max(1, floor(eval(exact, {"Fraction": Fraction}))) == rolled.damage, shown


def test_the_sum_for_ac_ends_in_its_total():
    environment = _environment(Language.EN, lambda route, **_: route)
    summed = environment.get_template("battle/log/attack.html").module.summed

    def shown(reaction):
        battle = played(drawn("Ab"), Attack("A", "hawk", ("b",)))
        [rolled] = next(
            event.blows
            for event in play(battle, reaction("b"), FairDice(Random(0))).events
            if event.kind == "attack"
        )
        return " ".join(re.sub("<[^>]*>", "", str(summed(rolled.blow.ac))).split())

    assert shown(Shield) == "(evasion 5 + mobility 16) ÷ 2 = 10"
    assert shown(Evade) == "(evasion 5 + mobility 16) ÷ 2 → 10, +4 evading = 14"
