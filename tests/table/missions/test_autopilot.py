from dataclasses import replace

import pytest

from app.rules.commands import Attack, End, Move
from app.table.autopilot import is_stalemate, plan_for
from app.table.visibility.state import visible
from app.views.console.console import console_of
from app.views.console.plan import Plan
from app.views.units import unit_views
from tests.battle_files import HAWK
from tests.games import PLAYER, gone, mission, objective, trigger

TRUCK = {"machine": {"weapons": [], "move": 3}}
OWNED = {"owner": PLAYER.member}
FALLEN = ["disabled", "destroyed"]
LEAVE = {"do": "leave", "units": "matching", "how": "retreated"}


def status(units, *statuses):
    return {"units": list(units), "status": list(statuses)}


def escort(truck, zone="gate"):
    return {
        "objectives": [
            objective("blue", status(truck, "retreated")),
            objective("red", status(truck, *FALLEN)),
        ],
        "triggers": [trigger({"units": [truck], "in": zone}, LEAVE)],
    }


def escape(zone):
    parts = escort("A", zone)
    return parts | {"objectives": parts["objectives"][:1]}


def plan(picture, unit="A", **parts):
    state = mission(picture, **parts).state
    state = replace(state, battle=replace(state.battle, order=(unit,)))
    return plan_for(state, unit, {unit: state.table.tactic_of(unit)})


def suggestion(picture, **parts):
    seen = visible(mission(picture, **parts).state, PLAYER)
    units = unit_views(seen, {})
    asked = replace(console_of(seen, units, Plan()).plan, suggest=True)
    return console_of(seen, units, asked).plan


def test_go_fires_only_when_that_costs_no_ground():
    going = {"zones": {"gate": [[11, 0]]}, "A": {"stance": "go", "zone": "gate"}}
    assert plan("bA..........", **going) == (Move("A", (6, 0)), End("A"))
    on_the_way = plan(".A.......... ......b.....", **going)
    assert on_the_way == (Move("A", (6, 0)), Attack("A", "hawk", ("b",)))


def test_go_takes_the_way_round_a_wall():
    going = {"zones": {"gate": [[2, 0]]}, "A": TRUCK | {"stance": "go", "zone": "gate"}}
    assert plan("A#. .#. .#. ...", **going)[0] == Move("A", (0, 3))


def test_hunt_passes_an_easier_target():
    hunter = {"stance": "hunt", "target": "c"}
    assert plan("bA...c", A=hunter, b={"hp": 1})[-1].targets == ("c",)
    assert plan("bA............c", A=hunter, b={"hp": 1})[0] == Move("A", (6, 0))


@pytest.mark.parametrize(("stance", "target"), [(None, "c"), ("capture", "c"), ("attack", "b")])
def test_it_goes_for_the_leader_unless_told_just_to_attack(stance, target):
    leader = [objective("blue", status("c", *FALLEN))]
    chosen = plan("bA...c", objectives=leader, A={"stance": stance}, b={"hp": 1})
    assert chosen[-1].targets == (target,)


def test_a_convoy_runs_its_escort_keeps_up_and_the_enemy_goes_for_it():
    parts = escort("B") | {"zones": {"gate": [[0, 0]]}, "B": TRUCK}
    assert plan("......B.A.........c", "B", **parts)[0] == Move("B", (3, 0))
    assert plan("......B...A...........c", **parts)[0] == Move("A", (7, 0))
    assert plan("......B..cA", "c", **parts, A={"hp": 1})[-1].targets == ("B",)


def test_an_escort_does_not_park_in_the_exit():
    parts = escort("B") | {"zones": {"gate": [[0, 0]]}, "B": TRUCK}
    assert plan("AB..........c", **parts)[0] == Move("A", (2, 0))


def test_the_nearest_holds_a_zone_and_stays_in_it():
    held = {"all": [{"round": 5}, {"side": "blue", "in": "hill", "at_least": 1}]}
    parts = {"zones": {"hill": [[0, 0]]}, "objectives": [objective("blue", held)]}
    assert plan("..A..B.........c", **parts)[0] == Move("A", (0, 0))
    assert plan("A....B.c", **parts) == (End("A"),)
    assert plan("A....B.c", "B", **parts)[-1].targets == ("c",)


def test_it_does_what_a_trigger_needs_if_an_objective_waits_for_it():
    parts = {
        "objectives": [objective("blue", {"all": [{"fired": "t"}, gone("red")]})],
        "triggers": [trigger({"units": ["A"], "near": "B"})],
    }
    assert plan("B...A.c", **parts)[0] == Move("A", (1, 0))


@pytest.mark.parametrize(
    "aim", [objective("blue", status("b", "disabled")), objective("red", status("b", "destroyed"))]
)
def test_it_shows_mercy_to_a_machine_that_must_be_captured(aim):
    assert not plan("Ab", b={"hp": 50}, objectives=[objective("blue", gone("red"))])[-1].mercy
    assert plan("Ab", b={"hp": 50}, objectives=[aim])[-1].mercy
    assert suggestion("Ab", A=OWNED, b={"hp": 50}, objectives=[aim]).mercy
    assert suggestion("Ab", A=OWNED, b={"masked": True}, objectives=[aim]).mercy


def test_it_counters_a_prize_with_mercy():
    game = mission("aB", a={"hp": 50}, objectives=[objective("blue", status("a", "disabled"))])
    game.do("autopilot", units=["B"], on=True).do("attack", unit="a", weapon="hawk", targets=["B"])
    assert [step.command.mercy for step in game.steps if step.command.do == "counter"] == [True]


def test_it_finishes_a_wreck_that_must_be_destroyed():
    parts = {"objectives": [objective("blue", status("b", "destroyed"))], "b": {"hp": 0}}
    assert plan("Ab", **parts)[-1].targets == ("b",)


def test_it_leaves_alone_a_third_side_that_must_not_fall():
    aims = [objective("blue", gone("red")), objective("red", status("b", *FALLEN))]
    assert plan("bA...c", objectives=aims, b={"side": "green", "hp": 1})[-1].targets == ("c",)


def test_a_side_that_has_only_to_last_fights_until_it_is_badly_hurt():
    lasting = [objective("blue", {"round": 5})]
    assert plan(".......A.b", objectives=lasting)[-1].do == "attack"
    hurt = {"hp": 100, "machine": {"weapons": [HAWK]}}
    assert plan(".......A.b", objectives=lasting, A=hurt)[0] == Move("A", (2, 0))


def test_a_players_unit_knows_nothing_of_a_secret_objective():
    parts = {"objectives": [objective("blue", status("c", *FALLEN), secret=True)], "b": {"hp": 1}}
    assert plan("bA...c", **parts)[-1].targets == ("c",)
    assert plan("bA...c", A=OWNED, **parts)[-1].targets == ("b",)
    assert suggestion("bA...c", A=OWNED, **parts).targets == ("b",)


@pytest.mark.parametrize("real", ["exit", "yard"])
def test_a_player_finds_the_exit_by_its_name_and_never_by_a_trigger(real):
    parts = escape(real) | {"zones": {"yard": [[0, 0]], "exit": [[10, 0]]}}
    assert plan(".....A.....", A=TRUCK, **parts)[0].to == ((8, 0) if real == "exit" else (2, 0))
    assert plan(".....A.....", A=TRUCK | OWNED, **parts)[0].to == (8, 0)
    assert suggestion(".....A.....", A=TRUCK | OWNED, **parts).to == (8, 0)


def test_a_player_does_not_find_a_secret_exit():
    parts = escape("gate") | {"zones": {"gate": {"cells": [[9, 0]], "secret": True}}}
    assert plan(".....A....", A=TRUCK | OWNED, **parts) == (End("A"),)


def test_triggers_that_wait_for_each_other_do_not_hang_it():
    loop = [trigger({"fired": "u"}), trigger({"fired": "t"}, name="u")]
    assert plan("Ab", objectives=[objective("blue", {"fired": "t"})], triggers=loop)


@pytest.mark.parametrize(("round_", "halts"), [(29, False), (30, True)])
def test_it_does_not_halt_while_a_trigger_waits_for_its_round(round_, halts):
    game = mission("Ab", triggers=[trigger({"round": 30})], A=TRUCK, b=TRUCK)
    state = game.do("autopilot", units=["A", "b"], on=True).state
    assert is_stalemate(replace(state, battle=replace(state.battle, round=round_))) == halts
