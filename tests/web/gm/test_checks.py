import re

import pytest

from tests.battle_files import STRIKE, standoff
from tests.servers import at_once, awaited, next_frame, of_kind, refusal

DODGE = {"units": ["A", "b"], "attribute": "evasion", "dc": 13, "reason": "Falling rocks"}
DUEL = {"units": ["A", "b"], "attributes": ["evasion", "melee"]}


@pytest.fixture
def mei(campaign):
    return campaign.join("Mei")


@pytest.fixture
def battle(campaign, mei):
    """`A` is Mei's, `b` is masked and `c` is hidden."""
    return campaign.start(
        standoff(
            A={"owner": mei.id, "pilot": {"evasion": 12}},
            b={"masked": True, "pilot": {"melee": 17}},
            c={"hidden": True},
        )
    )


def call(campaign, battle, do="call_check", **fields):
    return campaign.gm.do(battle, do, **fields)["calls"][-1]["call"]


def test_a_unit_rolls_once_however_often_it_is_sent(campaign, mei, battle):
    asked = call(campaign, battle, **DODGE)

    answers = at_once(*3 * [lambda: mei.send(battle, "roll_check", call=asked, unit="A")])

    assert [refusal(each) for each in answers if each.is_error] == 2 * [(409, "already_rolled")]
    [made] = of_kind("checked", mei.log(battle))
    [die] = made["roll"]["faces"]
    assert (made["score"], made["total"], made["success"]) == (12, die + 12, True)
    assert mei.view(battle)["calls"][0]["awaited"] == ["b"]


def test_a_call_holds_up_no_play_and_outlasts_an_undo_with_its_dice(campaign, mei, battle):
    asked = call(campaign, battle, **DODGE)

    assert awaited(mei.do(battle, **STRIKE)) == ["b"]
    assert awaited(mei.do(battle, "roll_check", call=asked, unit="A")) == ["b"]
    campaign.gm.do(battle, "undo")

    assert refusal(mei.send(battle, "roll_check", call=asked, unit="A")) == (409, "already_rolled")


def test_a_call_outlasts_a_restart(start_server):
    campaign = start_server().campaign()
    battle = campaign.start(standoff())
    asked = call(campaign, battle, **DODGE)
    before = campaign.gm.do(battle, "roll_check", call=asked, unit="A")

    campaign.server.restart()

    assert campaign.gm.view(battle) == before
    assert campaign.gm.do(battle, "roll_check", call=asked, unit="b")["calls"] == []


def test_a_contest_is_won_by_the_higher_total_and_then_the_higher_attribute(campaign, mei, battle):
    asked = call(campaign, battle, "call_contest", **DUEL)
    mei.do(battle, "roll_check", call=asked, unit="A")
    campaign.gm.do(battle, "roll_check", call=asked, unit="b")

    ours, theirs = of_kind("checked", campaign.gm.log(battle))
    [won] = of_kind("contest_won", mei.log(battle))
    assert won["unit"] == ("A" if ours["total"] > theirs["total"] else "b")


def test_a_secret_dc_and_a_masked_score_reach_no_player(campaign, mei, battle):
    asked = call(campaign, battle, units=["A", "b"], attribute="melee", dc=87, secret=True)
    campaign.gm.do(battle, "roll_check", call=asked, unit="b")

    [called], [made] = (of_kind(kind, mei.log(battle)) for kind in ("called", "checked"))
    assert (called["dc"], mei.view(battle)["calls"][0]["dc"]) == (None, None)
    assert (made["score"], made["total"], made["success"]) == (None, None, False)
    assert made["roll"] == of_kind("checked", campaign.gm.log(battle))[0]["roll"]
    visitor = mei.visitor()
    with visitor.socket(f"/c/{campaign.id}/socket?battle={battle}") as socket:
        pushed = next_frame(socket, lambda frame: "html" in frame)["html"]
    secrets = r"DC 87|\+ ?17\b"
    for html in (visitor.get(f"/b/{battle}").text, pushed):
        assert "Failure" in html
        assert re.findall(secrets, html) == []
    assert set(re.findall(secrets, campaign.gm.visitor().get(f"/b/{battle}").text)) >= {
        "DC 87",
        "+ 17",
    }


def test_a_call_vanishes_with_a_unit_that_an_undo_hides_again(campaign, mei, battle):
    campaign.gm.do(battle, "reveal", unit="c")
    call(campaign, battle, units=["c"], attribute="melee", dc=10)

    campaign.gm.do(battle, "undo")

    assert (mei.view(battle)["calls"], of_kind("called", mei.log(battle))) == ([], [])
    assert mei.visitor().get(f"/b/{battle}").is_success


def test_a_withdrawn_call_cannot_be_rolled(campaign, mei, battle):
    asked = call(campaign, battle, **DODGE)

    assert campaign.gm.do(battle, "withdraw_call", call=asked)["calls"] == []
    assert refusal(mei.send(battle, "roll_check", call=asked, unit="A")) == (409, "not_called")


def test_a_player_only_rolls_and_only_for_their_own(campaign, mei, battle):
    asked = call(campaign, battle, **DODGE)

    answers = [
        mei.send(battle, "call_check", **DODGE),
        mei.send(battle, "call_contest", **DUEL),
        mei.send(battle, "withdraw_call", call=asked),
        mei.send(battle, "roll_check", call=asked, unit="b"),
    ]

    assert {refusal(answer) for answer in answers} == {(403, "not_yours")}


def test_nothing_may_follow_a_roll_that_could_take_it_back(campaign, mei, battle):
    roll = {"do": "roll_check", "call": call(campaign, battle, **DODGE), "unit": "A"}

    assert mei.visitor().submit(battle, roll, roll).status_code == 422
    assert of_kind("checked", mei.log(battle)) == []


@pytest.mark.parametrize(
    ("do", "fields", "refused"),
    [
        ("call_check", {**DODGE, "units": ["c"]}, (409, "still_hidden")),
        ("call_check", {**DODGE, "units": ["z"]}, (409, "unknown_unit")),
        ("call_check", {**DODGE, "units": []}, (422, "invalid")),
        ("call_check", {**DODGE, "dc": 0}, (422, "invalid")),
        ("call_contest", {**DUEL, "units": ["A", "A"]}, (409, "no_rival")),
        ("call_contest", {**DUEL, "units": ["A"]}, (422, "invalid")),
        ("roll_check", {"call": 1, "unit": "A"}, (409, "not_called")),
    ],
)
def test_what_makes_no_sense_is_refused(campaign, battle, do, fields, refused):
    assert refusal(campaign.gm.send(battle, do, **fields)) == refused
