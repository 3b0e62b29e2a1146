from dataclasses import replace

import pytest

from app.rules.commands import Dock, End, Finish, Move
from app.rules.refusals import Reason, Refusal
from app.rules.turns import acting
from app.rules.units import Mode, Status
from app.table.commands import COMMANDS
from app.table.overrides.apply import apply_override
from tests.boards import FLYER, LARGE, ROOKIE, SHIP, ZAKU, dice, drawn, played, zaku
from tests.rulings import ruled, sheets

HARBOUR = """
    S...A
    .....
    .....
    ....b"""


def test_a_turn_is_given_back_whole_or_taken_away():
    battle = played(drawn("A.b"), Move("A", (1, 0)), End("A"))
    again, _ = ruled(battle, "set_turn", units=["A"], finished=False)
    assert acting(again) == ["A"]
    assert played(again, Move("A", (0, 0))).units["A"].at == (0, 0)
    assert acting(ruled(again, "set_turn", units=["A"], finished=True)[0]) == ["b"]


@pytest.mark.parametrize(
    ("units", "before", "order"),
    [(["d"], "A", "dAbC"), (["A"], None, "bCdA"), (["d", "A"], "C", "bdAC")],
)
def test_initiative_is_reordered_and_its_figures_still_fall(units, before, order):
    battle, _ = ruled(drawn("AbCd"), "reorder", units=units, before=before)
    assert battle.order == tuple(order)
    assert [battle.units[unit].initiative for unit in order] == [80, 60, 40, 20]


def test_added_units_take_the_nearest_places_and_roll_initiative():
    fields = sheets(ZAKU, ROOKIE) | {"side": "red", "at": [1, 0], "count": 2}
    battle, _ = ruled(drawn("Ab.. ...."), "add", "1d100=1", "1d100=2", **fields)
    assert battle.order == ("A", "b", "Zaku II 9.2", "Zaku II 9.1")
    assert [battle.units[unit].at for unit in battle.order[2:]] == [(1, 1), (2, 0)]


def test_a_unit_added_in_the_sky_or_over_water_flies_if_it_can():
    fields = sheets(replace(FLYER, half_suited=()), ROOKIE) | {"side": "red", "at": [2, 0]}
    battle, _ = ruled(drawn("Ab~"), "add", hidden=True, **fields)
    assert [(unit.at, unit.mode) for unit in battle.hidden.values()] == [((2, 0), Mode.FLY)]


def test_a_hidden_ship_brings_its_passengers_with_it():
    battle = drawn(HARBOUR, S={"machine": SHIP, "hidden": True}, A={"hidden": True})
    passenger = replace(battle.hidden["A"], at=None, aboard="S")
    battle = replace(battle, hidden={**battle.hidden, "A": passenger})
    battle, _ = ruled(battle, "bring_in", "1d100=2", "1d100=1", units=["A", "S"])
    assert (battle.order, battle.units["A"].status) == (("b", "S", "A"), Status.DOCKED)


def test_a_ship_retreats_with_its_passengers_and_none_is_captured():
    battle = played(drawn(HARBOUR, S={"machine": SHIP}, order="ASb"), Dock("A", "S"))
    battle, _ = ruled(battle, "leave", units=["S"], how="retreated")
    assert [battle.units[unit].status for unit in "AS"] == [Status.RETREATED] * 2
    assert (acting(battle), played(battle, Finish("red")).captured) == (["b"], ())


def test_who_surrenders_is_captured_unless_their_side_wins():
    battle, _ = ruled(drawn("Abc"), "leave", units=["b"], how="surrendered")
    assert played(battle, Finish("blue")).captured == ("b",)
    assert played(battle, Finish("red")).captured == ()


def test_a_unit_that_left_can_be_put_back():
    battle, _ = ruled(drawn("Ab."), "leave", units=["b"], how="retreated")
    assert ruled(battle, "set", units=["b"], at=[2, 0])[0].units["b"].status is Status.ACTIVE


@pytest.mark.parametrize(("full", "hp"), [(1000, 936), (50, 1)])
def test_a_refit_keeps_the_damage_but_fells_nobody(full, hp):
    battle, _ = ruled(
        drawn("Ab", A={"hp": 800}), "refit", unit="A", **sheets(zaku(hp=full), ROOKIE)
    )
    assert battle.units["A"].hp == hp


def test_a_machine_that_has_grown_finds_room():
    battle, _ = ruled(drawn("Ab.. ...."), "refit", unit="A", **sheets(LARGE, ROOKIE))
    assert battle.units["A"].at == (2, 0)


def test_a_wall_goes_up_around_whoever_stands_in_its_way():
    cells = [[0, 0], [1, 0], [2, 0]]
    assert ruled(drawn("A..b"), "paint", cells=cells, terrain="#")[0].board.rows == (".##.",)
    assert ruled(drawn("A..b"), "paint", cells=cells, terrain="~")[0].board.rows == ("~~~.",)
    with pytest.raises(Refusal, match=Reason.OCCUPIED):
        ruled(drawn("A..b"), "paint", cells=[[0, 0]], terrain="#")


def hiding(battle, *units):
    kept = {key: unit for key, unit in battle.units.items() if key not in units}
    hidden = {key: battle.units[key] for key in units}
    return replace(battle, units=kept, hidden=hidden, order=tuple(kept))


def test_hidden_units_that_are_placed_together_make_room_for_each_other():
    after, _ = ruled(hiding(drawn("Abcd...."), "c", "d"), "set", units=["c", "d"], at=[7, 0])
    assert [unit.at for unit in after.hidden.values()] == [(7, 0), (6, 0)]


def test_only_a_hidden_unit_can_be_removed_and_its_passengers_go_with_it():
    battle = played(drawn(HARBOUR, S={"machine": SHIP}, order="ASb"), Dock("A", "S"))
    after, events = ruled(hiding(battle, "S", "A"), "discard", units=["S"])
    assert (after.hidden, events) == ({}, ["discarded", "discarded"])
    with pytest.raises(Refusal) as refused:
        ruled(battle, "discard", units=["S"])
    assert refused.value.reason is Reason.NOT_HIDDEN


@pytest.mark.parametrize(
    ("command", "reaches"),
    [
        ({"do": "set_turn", "finished": True}, "Ab"),
        ({"do": "set_turn", "finished": False}, "Ab"),
        ({"do": "reorder", "before": None}, "Ab"),
        ({"do": "leave", "how": "retreated"}, "Ab"),
        ({"do": "discard"}, "s"),
        ({"do": "bring_in"}, "s"),
    ],
)
def test_a_command_for_a_whole_selection_passes_over_those_it_cannot_reach(command, reaches):
    battle = played(drawn("A.bcs", s={"hidden": True}), Move("A", (1, 0)))
    rolls = ["1d100=7"] * (command["do"] == "bring_in")

    def given_for(units):
        return apply_override(
            battle, COMMANDS.read(command | {"units": list(units)}), "9", dice(*rolls), {}
        )

    assert given_for("Abs") == given_for(reaches)
    with pytest.raises(Refusal, match="hidden"):
        given_for(set("Abs") - set(reaches))
    with pytest.raises(Refusal):
        given_for("Absz")
