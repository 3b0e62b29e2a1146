from dataclasses import replace

import pytest

from app.formats.mission import Mission, Trigger
from app.rules.refusals import Reason, Refusal
from app.table.triggers import MOST_EFFECTS_AT_ONCE
from tests.battle_files import STRIKE, ZAKU
from tests.games import PLAYER, gone, mission, objective, say, trigger

START = {"round": 1}
LEAVE = {"do": "leave", "units": "matching", "how": "retreated"}


def move(unit, x, y=0):
    return {"do": "move", "unit": unit, "to": [x, y]}


def test_they_are_tried_in_order_and_again_from_the_top():
    triggers = [
        trigger({"fired": "second"}, name="first"),
        trigger(START, name="second"),
        trigger({"fired": "second"}, name="third"),
    ]
    assert mission("A.b", triggers=triggers).told("said", "text") == ["second", "third", "first"]


def test_one_fires_once_and_another_once_in_each_round():
    game = mission("A.b", triggers=[trigger(START), trigger(START, name="each", every="round")])
    assert game.do("end", unit="A").told("said") == []
    assert game.do("end", unit="b").told("said", "text") == ["each"]


def test_one_for_every_unit_fires_once_for_each_whatever_at_least_says():
    when = {"side": "blue", "in": "pit", "at_least": 3}
    hurt = trigger(when, {"do": "set", "units": "matching", "hp": "-64"}, every="unit")
    game = mission("AB.C..d", zones={"pit": [[0, 0], [1, 0], [2, 0]]}, triggers=[hurt])
    assert game.told("adjusted", "unit") == ["A", "B"]
    assert game.send(move("C", 2)).told("adjusted", "unit") == ["C"]
    assert [unit.hp for unit in game.battle.units.values()] == [800, 800, 800, 864]


def test_matching_is_only_the_units_that_passed():
    when = {"all": [{"side": "red", "hp_up_to": 50, "at_least": 1}, {"not": gone("blue")}]}
    game = mission("A.bc", c={"hp": 9}, triggers=[trigger(when, LEAVE)])
    assert game.told("departed", "unit") == ["c"]


def test_none_is_tried_while_an_attack_is_open():
    game = mission("Ab", triggers=[trigger({"units": ["b"], "hp_up_to": 99})]).send(STRIKE)
    assert game.do("set", units=["b"], hp=800).told("said") == []
    assert game.do("evade", unit="b").told("said", "text") == ["t"]


@pytest.mark.parametrize("hp", [-20, -500])
def test_a_rival_gets_away_with_1_hp_even_from_a_lucky_hit(hp):
    game = mission(
        "A.b",
        triggers=[trigger({"units": ["b"], "hp_up_to": 30}, LEAVE)],
        objectives=[objective("blue", gone("red"))],
    ).do("set", units=["b"], hp=hp)
    rival = game.battle.units["b"]
    assert (rival.status, rival.hp, game.battle.winner) == ("retreated", 1, "blue")
    assert game.battle.captured == ()


def test_reinforcements_come_before_the_objectives_are_tried():
    wave = trigger(gone("red"), {"do": "bring_in", "units": ["h"]})
    game = mission(
        "A.bh", h={"hidden": True}, triggers=[wave], objectives=[objective("blue", gone("red"))]
    )
    assert not game.do("set", units=["b"], hp=0).battle.over
    assert game.do("set", units=["h"], hp=0).battle.captured == ("b", "h")


def test_an_effect_that_cannot_be_done_is_passed_over():
    effects = [{"do": "bring_in", "units": ["b"]}, LEAVE, say("still")]
    when = {"any": [START, {"units": ["b"], "hp_up_to": 1}]}
    game = mission("A.b", triggers=[trigger(when, *effects)])
    assert game.told("effect_skipped", "reason") == [Reason.NOT_HIDDEN, Reason.UNKNOWN_UNIT]
    assert game.told("said", "text") == ["still"]


def test_so_is_one_that_cannot_be_read():
    game = mission("A.b")
    broken = Trigger(**trigger({"round": 2}, {"units": []}, say("still")))
    game.states[-1] = replace(game.state, mission=Mission(triggers=(broken,)))
    assert game.end_round().told("effect_skipped", "reason") == [Reason.UNREADABLE_EFFECT]
    assert game.told("said", "text") == ["still"]


def test_an_added_unit_has_the_files_sheets_and_an_id_for_conditions():
    add = {"do": "add", "machine": "b", "pilot": "A", "side": "red", "at": [1, 0]}
    triggers = [
        trigger(START, add | {"id": "late"}, add, add),
        trigger({"units": ["late"], "near": "A"}, name="met"),
    ]
    game = mission("A....b", b={"machine": {"name": "Gouf"}}, triggers=triggers)
    assert game.told("arrived", "unit") == ["late", "Gouf t.1", "Gouf t.2"]
    assert game.battle.units["late"].pilot.name == "Pilot A"
    assert game.told("said", "text") == ["met"]


def test_a_fresh_machine_keeps_the_pilot_the_place_and_the_turn():
    swap = {"do": "refit", "unit": "A", "machine": ZAKU | {"hp": 2000}, "fresh": True}
    game = mission(
        "A...b",
        A={"hp": 5, "mp": 130},
        zones={"bay": [[1, 0]]},
        triggers=[trigger({"units": ["A"], "in": "bay"}, swap)],
    )
    unit = game.send(move("A", 1)).battle.units["A"]
    assert (unit.hp, unit.mp, unit.at, unit.pilot.name) == (2000, 130, (1, 0), "Pilot A")
    assert unit.turn.moved


def test_a_boss_acts_twice_even_as_the_last_of_the_round():
    twice = trigger(START, {"do": "extra_turn", "units": ["b"]}, every="round")
    game = mission("A.b", triggers=[twice])
    for round_ in 1, 2:
        assert game.do("end", unit="A").do("end", unit="b").battle.round == round_
        assert game.do("end", unit="b").battle.round == round_ + 1


def test_a_zone_harms_whoever_stands_in_it_until_it_wears_off():
    modifiers = [{"changes": "hp_per_round", "by": -64}]
    fire = {"do": "impose", "name": "Fire", "zones": ["pit"], "modifiers": modifiers, "rounds": 2}
    game = mission("A.b", zones={"pit": [[0, 0]]}, triggers=[trigger(START, fire)])
    assert [unit.hp for unit in game.end_round().battle.units.values()] == [800, 864]
    assert game.end_round().told("influence_ended", "name") == ["Fire"]
    assert game.battle.units["A"].hp == 800


def test_triggers_that_feed_each_other_pause_the_battle():
    endless = trigger(
        START, {"do": "set_turn", "units": ["A", "b"], "finished": True}, every="round"
    )
    game = mission("A.b", triggers=[endless])
    assert game.state.table.paused
    assert game.told("triggers_stopped", "effects") == [MOST_EFFECTS_AT_ONCE]


def test_fewer_effects_pause_it_too_if_they_are_costly():
    field = "A.b" + "." * 197 + ("\n" + "." * 200) * 199
    paints = [{"do": "paint", "cells": [[9, 9]], "terrain": sign} for sign in "~." * 50]
    game = mission(field, triggers=[trigger(START, *paints)])
    assert game.state.table.paused
    assert len(game.told("painted")) < len(paints)


def test_the_gm_fires_switches_off_and_edits_them():
    game = mission("A.b", triggers=[trigger({"round": 2}, name=name) for name in "xy"])
    assert game.do("fire_trigger", trigger="x").told("said", "text") == ["x"]
    assert game.do("switch_trigger", trigger="y", on=False).end_round().told("said") == []
    assert game.do("edit_mission", triggers=[trigger(START)]).told("said", "text") == ["t"]
    with pytest.raises(Refusal, match="unknown_trigger"):
        game.do("fire_trigger", trigger="x")


def ambush(*effects):
    sprung = trigger({"units": ["A"], "in": "trap"}, *effects)
    units = {"A": {"owner": PLAYER.member}, "h": {"hidden": True}}
    return mission("A.b..h", zones={"trap": [[1, 0]]}, triggers=[sprung], **units)


def test_an_attack_sent_with_a_move_goes_on_after_a_trigger_that_rolls_dice():
    game = ambush({"do": "bring_in", "units": ["h"]}).send(move("A", 1), STRIKE, by=PLAYER)
    assert game.told("arrived")
    assert game.battle.attack


def test_the_move_stands_if_its_trigger_spoils_the_attack():
    game = ambush(LEAVE | {"units": ["b"]}).send(move("A", 1), STRIKE, by=PLAYER)
    assert (game.battle.units["A"].at, game.battle.attack) == ((1, 0), None)


def test_commands_that_were_never_legal_cannot_probe_for_a_trigger():
    with pytest.raises(Refusal, match="unknown_weapon"):
        ambush(say("Ha!")).send(move("A", 1), STRIKE | {"weapon": "none"}, by=PLAYER)


def test_the_rest_of_a_wave_arrives_when_the_gm_has_removed_one_of_it():
    wave = trigger({"round": 2}, {"do": "bring_in", "units": ["c", "d"]})
    game = mission("Ab.cd", triggers=[wave], c={"hidden": True}, d={"hidden": True})
    game.do("discard", units=["c"]).end_round()
    assert (game.told("arrived", "unit"), game.told("effect_skipped")) == (["d"], [])


@pytest.mark.parametrize("bearers", [{"zones": ["all"]}, {"sides": ["red"]}])
def test_modifiers_on_a_side_or_a_zone_count_as_work_by_its_size(bearers, monkeypatch):
    monkeypatch.setattr("app.table.triggers._MOST_WORK", 100)
    impose = {"do": "impose", "name": "Fog", "modifiers": [{"changes": "ab", "by": -1}]}
    zones = {"all": [[x, y] for x in range(8) for y in range(6)]}
    picture = "Abcdefgh" + " ........" * 5
    triggers = [trigger(START, *[impose | bearers] * 4)]
    assert mission(picture, zones=zones, triggers=triggers).told("triggers_stopped")


@pytest.mark.parametrize(("hp", "leaving"), [(864, ["b", "c"]), (1, ["c"])])
def test_fired_by_hand_it_is_for_those_that_pass_or_else_for_all_that_could(hp, leaving):
    rivals = trigger({"units": ["b", "c"], "hp_up_to": 30}, LEAVE)
    game = mission("A.bc", triggers=[rivals], c={"hp": hp})
    assert game.do("fire_trigger", trigger="t").told("departed", "unit") == leaving
