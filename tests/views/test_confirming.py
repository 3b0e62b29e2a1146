"""What the gold button sends for several units, for a dive, and at the end of a turn."""

from random import Random

import pytest

from app.rules.commands import Attack, Counter, Cover, Decline, End, Evade, Move, Shield
from app.rules.dice import FairDice
from app.rules.machines import Environment
from app.rules.units import Mode
from app.table.submissions import StalePrompt, Submission, check_submission, submitted_steps
from app.views.console.answers import MOST_ANSWERED_TOGETHER
from app.views.console.plan import write_commands
from app.web.incoming.bodies import read_commands
from tests.boards import GUN, armed, drawn, played, zaku
from tests.views.consoles import PLAYER, Playing


def submission_of(playing):
    return Submission(read_commands(write_commands(playing.gold)), "key", playing.console.tokens)


def confirmed(playing):
    submission = submission_of(playing)
    check_submission(playing.state, PLAYER, submission)
    return submitted_steps(playing.state, PLAYER, submission, FairDice(Random(0)))[-1].after


def locked_on(targets="AC", picture="A.b.C"):
    gunner = {"machine": armed(GUN, locks=len(targets), range=(1, 20))}
    battle = drawn(picture, order=f"b{targets}", b=gunner)
    return Playing(played(battle, Attack("b", "gun", tuple(targets))), targets)


def flanked():
    battle = drawn("CAb .D.", order="bACD")
    return Playing(played(battle, Attack("b", "hawk", ("A",))), "ACD")


def cover(playing, unit):
    playing.pick(unit=unit)
    return playing.pick(answer=playing.panel.choices[0].key)


def test_one_confirmation_answers_for_every_target():
    playing = locked_on()
    assert playing.gold == (Shield("A"), Shield("C"))
    assert confirmed(playing).battle.attack is None


def test_each_unit_keeps_its_own_choice_while_another_is_shown():
    playing = locked_on()
    playing.pick(answer=playing.panel.choices[0].key, mercy=True)
    playing.tap(4).pick(answer="evade")
    assert (playing.console.unit.id, playing.plan.mercy) == ("C", False)
    playing.pick(unit="A")
    assert playing.gold == (Counter("A", "gun", "b", mercy=True), Evade("C"))
    assert playing.plan.mercy


def test_a_reaction_allows_for_the_cover_that_is_planned_with_it():
    playing = flanked()
    assert playing.gold == (Decline("C"), Decline("D"), Shield("A"))
    cover(playing, "C").pick(unit="A")
    assert playing.gold == (Decline("D"), Cover("C", "A", shield=True), Evade("A"))
    assert confirmed(playing).battle.attack is None


def test_a_second_cover_for_one_target_is_left_out_and_says_so():
    playing = cover(cover(flanked(), "C"), "D")
    assert playing.gold == (Cover("C", "A", shield=True), Evade("A"))
    assert "Not needed" in playing.text
    assert confirmed(playing).battle.attack is None


def test_nothing_is_sent_if_one_of_the_units_has_answered_meanwhile():
    playing = locked_on()
    submission = submission_of(playing)
    playing.meanwhile(Evade("C"))
    with pytest.raises(StalePrompt):
        check_submission(playing.state, PLAYER, submission)
    assert playing.gold == (Shield("A"),)


def test_units_past_the_limit_are_asked_afterwards():
    targets = "ACDEFGHIJKLMN"
    playing = locked_on(targets, "b" + targets)
    for unit in targets[:MOST_ANSWERED_TOGETHER]:
        playing.pick(unit=unit).pick(always=True)
    assert [prompt.unit for prompt in confirmed(playing).open_prompts] == ["N"]


def test_ending_a_turn_asks_only_while_an_attack_is_planned():
    question = "End the turn without attacking?"
    playing = Playing(drawn("A.b")).tap(1)
    assert question not in playing.pick(confirming_end=True).text

    playing.tap(2).pick(confirming_end=True)
    assert question in playing.text
    assert playing.gold == (Move("A", (1, 0), Mode.WALK), End("A"))

    assert playing.pick(confirming_end=False).gold[-1] == Attack("A", "hawk", ("b",))


def test_only_going_under_the_water_is_called_diving():
    diver = {"machine": zaku(suited=(Environment.GROUND, Environment.UNDERWATER))}
    playing = Playing(drawn("A.~~b", A=diver))
    assert "Dive" not in playing.tap(1).text
    assert "Dive to C1" in playing.tap(2).text
    assert "Dive to D1 and attack" in playing.tap(3).tap(4).text
    assert "Move to D1" in Playing(drawn("..A~b", A=diver | {"under": "~"})).tap(3).text
