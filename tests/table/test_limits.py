"""No command can make a list in a battle grow without bound."""

from dataclasses import replace

import pytest

from app.rules.commands import Use
from app.rules.feats import Action, Feat, Influence
from app.rules.refusals import Reason, Refusal
from app.table.checks import MOST_OPEN_CALLS
from app.table.commands import COMMANDS
from app.table.effects import MOST_UNITS_EVER
from app.table.overrides.influences import MOST_INFLUENCES, MOST_INFLUENCES_IN_ALL
from app.table.state import GameState
from app.table.steps import take_step
from app.table.table import Table
from tests.boards import ROOKIE, ZAKU, dice, drawn, played
from tests.rulings import ruled, sheets

CHECK = {"units": ["b"], "attribute": "melee", "dc": 10}


def start(battle):
    return GameState(1, battle, Table(), (), falls=())


def after(state, do, **fields):
    return take_step(state, COMMANDS.read({"do": do, **fields}), dice()).after


def imposed(battle, count, **bearers):
    for number in range(count):
        battle, _ = ruled(battle, "impose", name=f"Fog {number}", modifiers=[], **bearers)
    return battle


@pytest.fixture
def full_of_calls():
    state = start(drawn("AbC"))
    for _ in range(MOST_OPEN_CALLS):
        state = after(state, "call_check", **CHECK)
    return state


@pytest.mark.parametrize(
    "call",
    [
        {"do": "call_check", **CHECK},
        {"do": "call_contest", "units": ["A", "b"], "attributes": ["melee", "melee"]},
    ],
)
def test_one_check_too_many_is_refused_until_another_is_withdrawn(full_of_calls, call):
    with pytest.raises(Refusal, match=Reason.TOO_MANY_CALLS):
        after(full_of_calls, **call)
    state = after(after(full_of_calls, "withdraw_call", call=2), **call)
    assert len(state.table.calls) == MOST_OPEN_CALLS


def test_checks_whose_unit_was_undone_give_way(full_of_calls):
    state = replace(full_of_calls, battle=drawn("A.C"))
    assert len(after(state, "call_check", **CHECK | {"units": ["A"]}).table.calls) == 1


@pytest.mark.parametrize("bearers", [{"units": ["b"]}, {"sides": ["red"]}])
def test_one_modifier_too_many_is_refused_but_a_namesake_is_not(bearers):
    battle = imposed(drawn("Ab"), MOST_INFLUENCES, **bearers)
    with pytest.raises(Refusal, match=Reason.TOO_MANY_INFLUENCES):
        ruled(battle, "impose", name="Glare", modifiers=[], **bearers)
    assert len(imposed(battle, 1, **bearers).units["b"].influences) == MOST_INFLUENCES


def test_changing_sides_does_not_get_round_that():
    battle = imposed(drawn("Ab"), MOST_INFLUENCES, units=["b"])
    battle, _ = ruled(battle, "impose", name="Glare", modifiers=[], sides=["blue"])
    with pytest.raises(Refusal, match=Reason.TOO_MANY_INFLUENCES):
        ruled(battle, "set", units=["b"], side="blue")


def test_sides_that_nobody_is_on_count_towards_the_whole():
    fog = (Influence("Fog", (), side_wide=True),)
    sides = {f"side {number}": fog for number in range(MOST_INFLUENCES_IN_ALL - 1)}
    battle = imposed(replace(drawn("Ab"), side_influences=sides), 1, units=["A"])
    with pytest.raises(Refusal, match=Reason.TOO_MANY_INFLUENCES):
        imposed(battle, 1, units=["b"])


def test_a_battle_that_was_stored_past_the_limit_can_be_overruled():
    fogs = tuple(Influence(f"Fog {number}", ()) for number in range(2 * MOST_INFLUENCES))
    battle, _ = ruled(drawn("Ab", b={"influences": fogs}), "set", units=["b"], hp=5)
    battle, _ = ruled(battle, "lift", name="Fog 0", units=["b"])
    assert battle.units["b"].influences == fogs[1:]


def test_adding_and_removing_units_cannot_go_on_for_ever():
    wave = sheets(ZAKU, ROOKIE) | {"side": "red", "at": [2, 0], "hidden": True, "masked": True}
    gone = tuple(f"Zaku {number}" for number in range(MOST_UNITS_EVER - 3))
    state = after(replace(start(drawn("Ab.")), table=Table(masked=gone)), "add", **wave)
    state = after(state, "discard", units=list(state.battle.hidden))
    with pytest.raises(Refusal, match=Reason.TOO_MANY_ADDED):
        after(state, "add", **wave)


def test_only_a_units_last_fall_is_noted():
    state = start(drawn("Ab"))
    for hp in 0, 100, 0, 100, 0:
        state = after(state, "set", units=["b"], hp=hp)
    assert [fall.step for fall in state.falls] == [6]


def test_a_refit_forgets_the_use_of_actions_that_the_unit_no_longer_has():
    battle = drawn("Ab", A={"feats": (Feat("Smoke", action=Action()),)})
    battle, _ = ruled(played(battle, Use("A", "Smoke")), "refit", unit="A", **sheets(ZAKU, ROOKIE))
    assert battle.units["A"].turn.used == ()
