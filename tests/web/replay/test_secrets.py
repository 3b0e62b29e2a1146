"""A secret changes no byte of a player's replay, nor of a report, nor how long either is."""

import json
import re

import pytest

from tests.battle_files import battle_file
from tests.drivers.replays import every_frame, log_of, places, report, shared
from tests.web.gm.test_masks import ACE
from tests.web.test_secrets import IDS_AND_TIMES

CLOCK = re.compile(r"\d\d:\d\d:\d\d|\d{4}/\d\d/\d\d")
MOVE = {"do": "move", "unit": "A", "to": [1, 0]}
LIMIT = {"do": "time_limit", "seconds": 30}
REVEAL = {"do": "reveal", "unit": "s"}
UNDO = {"do": "undo"}
WITH_SPY = battle_file("A..s ...b", s={"hidden": True})
WITHOUT_SPY = battle_file("A... ...b")


def retold(server, file, commands):
    campaign = server.campaign()
    page, battle = campaign.join("Ann").visitor(), campaign.start(file)
    replay, gm_page = f"/b/{battle}/replay", campaign.gm.visitor()
    for command in [*commands, {"do": "finish", "winner": "blue"}]:
        every_frame(page, replay)  # so that the server remembers what it showed
        campaign.gm.do(battle, **command)
    link, stranger = shared(gm_page, battle), server.visitor()
    texts = [page.get(replay).text, stranger.get(link).text]
    texts += map(json.dumps, every_frame(page, replay) + every_frame(stranger, link))
    texts += [report(gm_page, battle, each, arithmetic=True) for each in ("qq", "html")]
    return [CLOCK.sub("*", IDS_AND_TIMES.sub("*", text)) for text in texts]


@pytest.mark.parametrize(
    "secretly",
    [
        [],
        [{"do": "set", "units": ["s"], "hp": "-5"}, {"do": "set", "units": ["s"], "at": [2, 1]}],
        [{"do": "set", "units": ["s"], "hp": "-5"}, UNDO],
        [REVEAL, UNDO],
    ],
    ids=["waiting", "changed while hidden", "changed and undone", "revealed and undone"],
)
def test_a_hidden_unit_leaves_no_trace(server, secretly):
    assert retold(server, WITH_SPY, [*secretly, MOVE]) == retold(server, WITHOUT_SPY, [MOVE])


def test_a_step_that_outlives_an_undone_reveal_does_not_show_the_unit(server):
    assert retold(server, WITH_SPY, [REVEAL, LIMIT, UNDO]) == retold(server, WITHOUT_SPY, [LIMIT])


def test_a_mask_that_is_on_now_covers_the_past(server):
    def masked_late(sheet):
        mask = {"do": "mask", "units": ["b"], "masked": True}
        return retold(server, battle_file("A... ...b", b=sheet), [MOVE, mask])

    assert masked_late(ACE) == masked_late({})


def test_among_the_undone_steps_a_player_is_still_not_shown_an_undone_reveal(campaign):
    gm, battle = campaign.gm, campaign.start(WITH_SPY)
    for command in REVEAL, {"do": "set", "units": ["A"], "hp": "-1"}, LIMIT:
        gm.do(battle, **command)
    gm.do(battle, "undo", to=2)
    replay = f"/b/{battle}/replay"
    frames = every_frame(campaign.join("Ann").visitor(), replay, undone=True)
    assert [set(places(each)) for each in frames] == [{"A", "b"}] * 3
    assert "Pilot s" not in json.dumps(frames)
    assert "Pilot s arrives" in log_of(every_frame(gm.visitor(), replay, undone=True)[-1])


def test_what_befell_a_unit_before_it_arrived_stays_with_the_gm(campaign):
    gm, battle = campaign.gm, campaign.start(WITH_SPY)
    gm.do(battle, "set", units=["s"], hp="-5")
    gm.do(battle, **REVEAL)
    replay = f"/b/{battle}/replay"
    start, arrived = every_frame(campaign.join("Ann").visitor(), replay)
    assert ("s" in places(start), "s" in places(arrived)) == (False, True)
    assert "The GM sets" not in log_of(arrived) + report(gm.visitor(), battle)
    assert "The GM sets" in log_of(every_frame(gm.visitor(), replay)[1])
    assert "The GM sets" in report(gm.visitor(), battle, secrets=True)


def test_one_players_replay_tells_another_nothing_of_their_stance(campaign):
    ann, bob = campaign.join("Ann"), campaign.join("Bob")
    battle = campaign.start(battle_file("A...b", A={"owner": ann.id}))
    ann.do(battle, "autopilot", units=["A"], stance="hold")
    replay = f"/b/{battle}/replay"
    every_frame(ann.visitor(), replay)
    assert len(every_frame(bob.visitor(), replay)) == 1
    assert "New stance" in log_of(every_frame(campaign.gm.visitor(), replay)[1])


def test_an_objective_and_a_zone_that_are_secret_now_are_secret_in_the_past(campaign):
    def mission(secret):
        ambush = {"winner": "red", "text": "Spring the trap", "when": {"round": 9}}
        survive = {"winner": "blue", "text": "Hold out", "when": {"round": 8}}
        return {
            "zones": {"Minefield": {"cells": [[2, 0]], "secret": secret}},
            "objectives": [survive, {**ambush, "secret": secret}],
        }

    def shown():
        texts = [json.dumps(every_frame(page, f"/b/{battle}/replay")), report(page, battle, "html")]
        words = "Hold out", "Spring the trap", "Minefield"
        return [{word for word in words if word in text} for text in texts]

    page, battle = campaign.join("Ann").visitor(), campaign.start(WITHOUT_SPY | mission(False))
    campaign.gm.do(battle, **MOVE)
    both = {"Hold out", "Spring the trap"}
    assert shown() == [both | {"Minefield"}, both]
    campaign.gm.do(battle, "edit_mission", **mission(True))
    assert shown() == [{"Hold out"}, {"Hold out"}]
