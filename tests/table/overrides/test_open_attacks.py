import pytest

from app.rules.commands import Attack, Counter, Cover, Evade
from app.rules.reactions import waiting
from app.rules.turns import acting
from tests.boards import drawn, played
from tests.rulings import ruled

FIELD = """
    Ab..
    Dc.."""


@pytest.fixture
def declared():
    return played(drawn(FIELD, order="ADbc"), Attack("A", "hawk", ("b",)))


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("set", {"units": ["b"], "at": [3, 0]}),
        ("set", {"units": ["b"], "hp": -100}),
        ("set", {"units": ["b"], "side": "blue"}),
        ("set", {"units": ["A"], "en": 7}),
        ("set", {"units": ["A"], "mp": 0}),
        ("leave", {"units": ["b"], "how": "surrendered"}),
        ("set_turn", {"units": ["A"], "finished": True}),
        ("reorder", {"units": ["c"], "before": "A"}),
        ("paint", {"cells": [[0, 0]], "terrain": "^"}),
    ],
)
def test_an_attack_that_is_no_longer_possible_is_cancelled_and_the_log_says_so(
    declared, do, fields
):
    battle, events = ruled(declared, do, **fields)
    assert "attack_cancelled" in events
    assert (battle.attack, battle.units["A"].en) == (None, fields.get("en", 60))
    assert acting(battle)


def test_an_attack_that_is_still_possible_keeps_its_answers(declared):
    answered = played(declared, Evade("b"))
    battle, events = ruled(answered, "set", units=["b"], hp="-120")
    assert (battle.attack, events) == (answered.attack, ["adjusted"])


def test_an_answer_that_is_no_longer_possible_is_asked_for_again(declared):
    battle, events = ruled(played(declared, Counter("b", "hawk")), "set", units=["b"], en=0)
    assert (waiting(battle), events) == (
        {"b": "reaction", "c": "cover"},
        ["adjusted", "answer_voided"],
    )


def test_a_coverer_that_is_moved_away_covers_nobody(declared):
    battle, _ = ruled(played(declared, Cover("c", "b")), "set", units=["c"], at=[3, 1])
    assert battle.attack.coverers == {}


def test_the_attack_is_rolled_once_nobody_is_left_to_ask(declared):
    battle, events = ruled(played(declared, Evade("b")), "set", "1d20=1", units=["c"], hp=0)
    assert (battle.attack, events) == (None, ["adjusted", "attack_settled", "attack"])


def test_a_joint_attack_that_is_gathering_is_cancelled_too():
    battle = played(drawn(FIELD, order="ADbc"), Attack("A", "hawk", ("b",), joint=True))
    battle, events = ruled(battle, "leave", units=["A"], how="retreated")
    assert (battle.joint, acting(battle), events) == (None, ["D"], ["departed", "attack_cancelled"])
