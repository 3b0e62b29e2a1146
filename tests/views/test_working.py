"""The sum that the log shows for a hit, done as a reader would do it."""

import re
from fractions import Fraction
from math import floor

from app.locales.language import Language
from app.web.rendering import _environment
from tests.random_battles import sample_steps

SIGNS = str.maketrans({"×": "*", "÷": "/", "−": "-"})


def test_it_comes_to_the_damage_with_any_modifiers():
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
