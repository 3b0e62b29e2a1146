"""A campaign's switches: setting them, the battles that they reach, and reading them."""

import json
from dataclasses import asdict

import pytest

from app.rules.house_rules import DEFAULT_RULES
from app.store.codes import new_id
from tests.battle_files import battle_file
from tests.drivers.archives import exported, imported
from tests.drivers.forms import form_in
from tests.drivers.house_rules import house_rules_form, set_house_rules
from tests.drivers.scenarios import EditorDriver, start_lined_up

USUAL = asdict(DEFAULT_RULES)
OURS = {"burst_dice": "once", "counters_per_round": 1, "en_per_round": 10}


@pytest.fixture
def ruled(campaign):
    assert set_house_rules(campaign, **OURS).status_code == 303
    return campaign


def rules_of(campaign, battle):
    return campaign.gm.view(battle)["rules"]


def test_they_reach_a_battle_however_it_is_started(ruled):
    def started_at(path, **files):
        answer = ruled.gm.visitor().post(
            f"/c/{ruled.id}/{path}", data={"once": new_id()}, files=files
        )
        return answer.headers["location"].rpartition("/")[2]

    file = battle_file("A.b")
    battles = [
        ruled.start(file),
        start_lined_up(ruled, EditorDriver.imported(ruled, file).id),
        started_at("first-sortie"),
        started_at("scenarios/first-sortie/alone"),
        started_at("battles", file=("battle.json", json.dumps(file))),
    ]
    assert [rules_of(ruled, battle) for battle in battles] == [USUAL | OURS] * len(battles)


def test_a_battle_keeps_those_that_it_began_with(ruled):
    battle = ruled.start(battle_file("A.b"))
    set_house_rules(ruled, **USUAL)
    assert ruled.gm.do(battle, "end", unit="A")["rules"] == USUAL | OURS
    assert rules_of(ruled, ruled.start(battle_file("A.b"))) == USUAL


def test_a_scenario_can_differ_and_follow_the_campaign_again(ruled):
    editor = EditorDriver.imported(ruled, battle_file("A.b"))
    assert editor.file["rules"] == OURS
    editor.edit("rules", counters_per_round="None")
    editor.edit("rules", area_morale="False")
    editor.edit("rules", en_per_round="０％")
    own = {"counters_per_round": None, "area_morale": False, "en_per_round": 0}
    assert editor.file["rules"] == OURS | own
    assert rules_of(ruled, start_lined_up(ruled, editor.id)) == USUAL | OURS | own

    assert (
        "at most 100" in editor.send("rules", en_per_round="101").json()["errors"]["en_per_round"]
    )
    editor.edit("undo")
    editor.edit("rules", counters_per_round="")
    assert editor.file["rules"] == OURS | {"area_morale": False}


def test_a_bad_value_or_a_stale_form_saves_nothing(campaign):
    stale = house_rules_form(campaign)
    refused = set_house_rules(campaign, en_per_round=101, delay_lasts="round")
    assert (refused.status_code, "must be at most 100, not 101" in refused.text) == (422, True)
    assert form_in(refused, "house-rules")["delay_lasts"] == ["round"]
    assert house_rules_form(campaign) == stale

    set_house_rules(campaign, burst_dice="once")
    conflict = set_house_rules(campaign, stale, en_per_round=5)
    assert (conflict.status_code, "Now saved: Rolled once" in conflict.text) == (409, True)
    assert house_rules_form(campaign)["en_per_round"] == ["0"]


def test_an_export_carries_them(ruled):
    copy = imported(ruled.server, exported(ruled))
    assert rules_of(copy, copy.start(battle_file("A.b"))) == USUAL | OURS


def test_members_read_the_campaigns_and_from_a_battle_its_own(ruled):
    def switched(visitor, path):
        return visitor.get(path).raise_for_status().text.count('class="switched"')

    mei = ruled.join("Mei").visitor()
    battle = ruled.start(battle_file("A.b") | {"rules": {"burst_dice": "each_hit"}})
    assert switched(mei, "/rules") == switched(mei, f"/c/{ruled.id}/rules") == 3
    assert switched(mei, f"/b/{battle}/rules") == 2
    assert switched(ruled.server.visitor(), "/rules") == 0
    editor = f"/c/{ruled.id}/house-rules"
    assert editor in ruled.gm.visitor().get("/rules").text
    assert editor not in mei.get("/rules").text
