"""The GM edits a mission during play."""

import pytest

from tests.drivers.mission_forms import BattleMissionDriver, words_in
from tests.missions import escort


@pytest.fixture
def battle(campaign):
    return campaign.start(escort())


@pytest.fixture
def desk(campaign, battle):
    return BattleMissionDriver(campaign, battle)


def test_a_draft_warns_of_what_it_sets_off_and_acts_only_once_applied(campaign, battle, desk):
    step = campaign.gm.view(battle)["step"]
    html = desk.change("triggers.2.when.round", "1")
    assert "as soon as you apply it. ambush" in words_in(html, "findings")
    assert campaign.gm.view(battle)["step"] == step

    for _ in range(2):
        assert desk.send("apply", request="same").is_success

    view = campaign.gm.view(battle)
    assert view["step"] == step + 1
    assert "e" in view["order"]


def test_a_draft_with_no_change_is_no_step(campaign, battle, desk):
    step = campaign.gm.view(battle)["step"]
    desk.change("triggers.2.when.round", "3")
    assert desk.send("apply").is_success
    assert campaign.gm.view(battle)["step"] == step


def test_an_unfinished_draft_is_not_applied(desk):
    assert "does nothing yet" in words_in(desk.change("triggers.add"), "findings")
    refused = desk.send("apply")
    assert refused.status_code == 422
    assert "marked in red" in refused.text


def test_a_draft_replaces_another_change_only_if_it_insists(campaign, battle, desk):
    desk.change("objectives.0.text", "Run")
    campaign.gm.do(battle, "switch_trigger", trigger="ambush", on=False)
    assert desk.send("apply").status_code == 409
    assert desk.send("apply", regardless="on").is_success
    assert campaign.gm.view(battle)["objectives"][0]["text"] == "Run"


def test_an_effect_can_name_a_machine_that_the_battle_never_had(campaign, battle, desk):
    desk.change("triggers.2.then.add", "refit")
    desk.change("triggers.2.then.1.unit", "A")
    desk.change("triggers.2.then.1.machine", "shipped-gouf")
    assert desk.send("apply").is_success
    view = campaign.gm.do(battle, "fire_trigger", trigger="ambush")
    assert "Gouf" in view["machines"][view["units"]["A"]["machine"]]["name"]


@pytest.mark.parametrize("draft", ["", "[]", '{"triggers": [{"when": 3}]}'])
def test_an_unreadable_draft_is_refused(desk, draft):
    assert desk.send("", draft=draft).status_code == 422
