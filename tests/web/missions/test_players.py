"""What players are shown of a mission."""

import json
import re

import pytest

from tests.drivers.debriefs import confirm
from tests.drivers.forms import form_in
from tests.drivers.replays import every_frame, log_of, report
from tests.missions import LOST, OUT, drive_out, escort
from tests.servers import of_kind, refusal


def banners(frame):
    beats = (effect for (effect, *_) in frame["effects"] if effect["kind"] == "banner")
    return [(each["banner"], each["title"], each["subtitle"]) for each in beats]


def test_each_side_reads_the_objectives_from_its_own_side(play):
    game = play()
    bo = game.campaign.join("Bo")
    game.gm_does("assign", unit="d", owner=bo.id)

    assert "Get both trucks out0/2 Defeat: Both trucks are lost0/2" in game.text(game.ann)
    assert "Both trucks are lost0/2 Defeat: Get both trucks out0/2" in game.text(bo)
    assert "Round 1/6" in game.text(bo)


def test_progress_is_pushed_with_a_banner_and_an_undo_has_none(play):
    game = play()

    out = game.pushed(**drive_out("B"))
    assert re.search(r'id="objective".*?1/2', out["html"], re.DOTALL)
    assert banners(out) == [("objective", "Pilot B gets away", "Get both trucks out 1/2")]
    assert re.search(r'<li id="order-1" class="away', out["html"])
    assert "fallen" not in out["html"]

    lost = game.pushed("set", units=["C"], hp=0)
    assert banners(lost) == [("warning", "Danger", "Both trucks are lost 1/2")]
    game.gm_does("set", units=["C"], hp=9)
    assert banners(game.pushed("undo")) == []


def test_a_change_to_the_mission_reaches_an_open_page(play):
    game = play()
    zones = {"exit": {"cells": [[0, 0]], "labels": {"en": "West gate"}}}

    frame = game.pushed("edit_mission", zones=zones, objectives=[OUT | {"text": "Go west"}])

    assert "West gate" in frame["html"]
    assert banners(frame) == [("objective", "Objective", "Go west 0/2")]


def test_the_objective_is_under_the_banner_of_a_round(play):
    frame = play().pushed("set_turn", units=["A", "B", "C", "d"], finished=True)
    assert banners(frame) == [("round", "Round 2", "Get both trucks out 0/2")]


def test_the_opening_waits_for_a_player_who_comes_later(play):
    game = play()
    game.gm_does("say", text="Later")
    page = game.ann.visitor(headers={"Accept-Language": "zh"}).get(f"/b/{game.id}").text

    (line,), (banner,) = json.loads(re.search("data-opening='(.*?)'", page)[1])

    assert (line["name"], line["text"], line["mirrored"]) == ("Pilot B", "掩护我们！", False)
    assert banner["subtitle"] == "护送卡车到出口 0/2"


def test_the_story_is_in_the_log_the_replay_and_the_report(play):
    game = play()
    (line,), *_ = game.pushed("say", unit="d", text="<b>Halt</b>")["effects"]
    assert (line["kind"], line["text"], line["mirrored"]) == ("line", "<b>Halt</b>", True)
    game.gm_does(**drive_out("B"))
    ending = game.pushed(**drive_out("C"))
    assert banners(ending) == [("victory", "Victory", "Get both trucks out")]

    page = game.ann.visitor()
    stops = every_frame(page, f"/b/{game.id}/replay")
    assert banners(stops[2]) == [("objective", "Pilot B gets away", "Get both trucks out 1/2")]
    assert "Blue wins · Get both trucks out" in stops[-1]["html"]
    for told in game.text(game.ann), log_of(stops[-1]), report(page, game.id):
        for part in "Cover us!", "<b>Halt</b>", "Pilot C gets away.", "battle: Get both trucks out":
            assert part in told
        assert "GM's word" not in told
        assert "trigger" not in told


def test_nobody_is_told_that_a_side_has_won_while_its_objective_remains(play):
    game = play()
    game.gm_does("leave", units=["d"], how="retreated")
    for member in game.ann, game.campaign.gm:
        assert "still in action" not in game.text(member, "/console")

    game.gm_does("edit_mission", objectives=[])
    for member in game.ann, game.campaign.gm:
        assert "Only Blue is still in action" in game.text(member, "/console")


def test_a_player_sees_the_autopilot_play_on_when_no_enemy_is_left(play):
    game = play()
    game.gm_does("leave", units=["d"], how="retreated")
    game.gm_does("autopilot", units=["A", "B", "C"], on=True)

    console = game.text(game.campaign.join("Bo"), "/console")

    assert "On autopilot" in console
    assert "to finish the battle" not in console


def test_a_draw_says_why_everywhere_and_has_a_result(play):
    game = play(objectives=[OUT, LOST | {"winner": None}])
    gm = game.campaign.gm.visitor()
    frame = game.pushed("set", units=["B", "C"], hp=0)

    assert banners(frame) == [("draw", "Draw", "Both trucks are lost")]
    assert "A draw Both trucks are lost" in game.text(game.ann, "/console")
    assert "A draw · Both trucks are lost" in game.text(game.ann, "/replay?at=9")
    assert "a draw in round 1" in gm.get(f"/c/{game.campaign.id}").text
    assert "a draw in round 1" in report(gm, game.id)
    assert form_in(gm.get(f"/b/{game.id}/result"))["verdict"] == ["drawn"]
    assert "Play on" in game.text(game.campaign.gm, "/console")

    assert confirm(gm, game.id).is_redirect
    assert "A draw Both trucks are lost" in game.text(game.ann, "/result")
    assert "Play on" not in game.text(game.campaign.gm, "/console")
    assert refusal(game.campaign.gm.send(game.id, "play_on")) == (409, "result_confirmed")


def test_the_api_has_the_mission_and_only_the_gm_its_secrets(play):
    game = play(objectives=[OUT, LOST | {"secret": True}])
    gm, ann = game.gm_does(**drive_out("B")), game.ann.view(game.id)

    assert ann["objectives"] == [
        {key: OUT[key] for key in ("winner", "text", "texts")}
        | {"met": False, "progress": {"counts": "units", "done": 1, "of": 2}}
    ]
    assert (list(ann["zones"]), list(gm["zones"])) == (["exit"], ["exit", "minefield"])
    assert (ann["over"], ann["rules"]["en_per_round"], "triggers" in ann) == (False, 0, False)
    assert [each["when"] for each in gm["objectives"]] == [OUT["when"], LOST["when"]]
    fired = {each["name"]: each.pop("fired") for each in gm["triggers"]}
    assert fired == {"briefing": True, "escape": True, "ambush": False}
    resent = game.campaign.gm.send(game.id, "edit_mission", triggers=gm["triggers"])
    assert refusal(resent) == (409, "no_change")
    (said,) = of_kind("said", game.ann.log(game.id))
    assert (said["unit"], said["text"]) == ("B", "Cover us!")


@pytest.mark.parametrize("pace", ["live", "post"])
def test_a_waiting_trigger_changes_no_byte_that_a_player_is_sent(campaign, pace):
    ann = campaign.join("Ann")
    trap = {
        "when": {"units": ["A"], "in": "minefield"},
        "then": [
            {"do": "add", "machine": "d", "pilot": "d", "side": "green", "at": [0, 1]},
            {"do": "say", "name": "Casval", "text": "Boom"},
        ],
    }

    def sent(*triggers):
        battle = campaign.start(escort(ann.id, triggers=list(triggers)))
        campaign.gm.do(battle, "pace", pace=pace, deadline=None)
        ann.do(battle, "move", unit="A", to=[0, 0])
        parts = ("", "/console", "/roster", "/visit", "/replay?at=2")
        pages = [ann.visitor().get(f"/b/{battle}{part}").raise_for_status().text for part in parts]
        whole = "".join([*pages, json.dumps(ann.view(battle))]).replace(battle, "")
        times_and_keys = r'\d{4}-\d\d-\d\dT[^"]+|value="\w{12,}"'
        return re.sub(times_and_keys, "", whole).splitlines()

    assert sent(trap) == sent()
