from dataclasses import replace
from random import Random

import pytest

from app.formats.stances import SetAutopilot, SetSideAutopilot, Stance
from app.locales.language import Language
from app.rules.commands import Attack, End, Move
from app.rules.dice import FairDice
from app.rules.refusals import Reason, Refusal
from app.table.commands import Assign, Pause
from app.table.driver import autopilot_steps, due_steps, next_plan
from app.table.state import GameState, prompts_after
from app.table.steps import take_step
from app.table.table import FIGHT_BACK, Halt, Table
from app.table.viewer import Role, Viewer
from app.table.visibility.state import visible
from app.views.console.console import console_of
from app.views.console.plan import Plan
from app.views.units import unit_views
from tests.boards import drawn, zaku
from tests.random_battles import sample_steps

DICE = FairDice(Random(0))
GM = Viewer("gm", "campaign", Role.GM, Language.EN)


def at_table(battle, flown="", **table):
    return GameState(
        1, battle, Table(flown=tuple(flown), **table), prompts_after((), None, battle, 1)
    )


def after(state, *commands):
    for command in commands:
        state = take_step(state, command, DICE).after
    return state


def played(steps):
    return [step.command for step in steps]


def test_a_move_and_an_attack_are_two_beats_but_a_move_and_an_end_are_one():
    (move,) = autopilot_steps(at_table(drawn("A...b"), "A"), DICE)
    assert move.command == Move("A", (3, 0))
    assert played(autopilot_steps(move.after, DICE)) == [Attack("A", "hawk", ("b",))]
    far = at_table(drawn("A...........b"), "A")
    assert played(autopilot_steps(far, DICE)) == [Move("A", (5, 0)), End("A")]


def test_it_answers_at_once_and_before_any_standing_order():
    state = at_table(drawn("Ab", b={"hp": 150}), "b", orders={"b": FIGHT_BACK})
    attacked = after(state, Attack("A", "hawk", ("b",)))
    assert [command.do for command in played(due_steps(attacked, DICE))] == ["shield"]


def test_it_does_nothing_in_a_pause_or_with_nobody_left_to_fight():
    assert next_plan(after(at_table(drawn("Ab"), "A"), Pause())) == ()
    assert next_plan(at_table(drawn("Ab", b={"hp": 0}), "A")) == ()


def test_left_to_itself_it_stops_at_a_stalemate():
    battle = replace(drawn("Ab", A={"en": 0}, b={"en": 0}), round=9)
    (step,) = autopilot_steps(at_table(battle, "Ab"), DICE)
    assert step.after.table.halt is Halt.STALEMATE
    assert played(autopilot_steps(at_table(battle, "A"), DICE)) == [End("A")]


def test_with_no_gm_a_stalemate_is_a_draw():
    battle = replace(drawn("Ab", A={"en": 0}, b={"en": 0}), round=9)
    (step,) = autopilot_steps(at_table(battle, "Ab", solo_member="ann"), DICE)
    assert step.after.battle.drawn


def test_a_confused_pilot_who_will_fight_again_is_no_stalemate():
    battle = replace(drawn("Ab", A={"en": 0}, b={"mp": 0}), round=9)
    assert played(autopilot_steps(at_table(battle, "Ab"), DICE)) == [End("A")]


def test_a_players_unit_plans_alike_whatever_a_mask_hides():
    def plan(owners, **secret):
        return next_plan(at_table(drawn("b.A.c", c=secret), "A", owners=owners, masked=("b", "c")))

    frail = {"machine": zaku(hp=100)}
    assert plan({"A": "ann"}) == plan({"A": "ann"}, **frail)
    assert plan({}) != plan({}, **frail)


def test_a_unit_that_is_handed_over_comes_off_the_autopilot():
    state = after(at_table(drawn("Ab"), "Ab"), SetAutopilot(("A",), stance=Stance.CRUEL))
    table = after(state, Assign("A", "ann")).table
    assert (table.flown, table.tactics) == (("b",), {})


def test_a_side_can_be_told_to_guard_one_of_its_own():
    state = after(at_table(drawn("ABc")), SetSideAutopilot("blue", True, Stance.GUARD, "B"))
    assert state.table.flown == ("A", "B")
    assert [state.table.tactic_of(unit).ward for unit in "AB"] == ["B", None]


@pytest.mark.parametrize("ward", [None, "A", "c"])
def test_a_guard_needs_a_ward_of_its_own_side(ward):
    with pytest.raises(Refusal) as refused:
        after(at_table(drawn("ABc")), SetAutopilot(("A",), stance=Stance.GUARD, ward=ward))
    assert refused.value.reason is Reason.NEEDS_WARD


@pytest.mark.slow
def test_a_suggestion_puts_the_autopilots_own_turn_on_the_gold_button():
    kinds = set()
    for battle, _, _ in sample_steps()[::3]:
        state = at_table(battle)
        if battle.attack or battle.joint:
            continue
        units = unit_views(visible(state, GM), {})
        plan = console_of(visible(state, GM), units, Plan()).plan
        wanted = next_plan(at_table(battle, [plan.unit]))
        if wanted:
            panel = console_of(visible(state, GM), units, replace(plan, suggest=True)).panel
            offered = panel.commit.commands[: len(wanted)]
            assert after(state, *offered[:-1]).battle == after(state, *wanted[:-1]).battle
            assert offered[-1].do == wanted[-1].do
            assert wanted[-1].do in ("move", "launch") or offered[-1] == wanted[-1]
            kinds.add(wanted[-1].do)
    assert kinds >= {"attack", "area_attack", "dock", "end", "launch", "use"}
