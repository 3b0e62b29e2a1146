"""Nobody has to go back to the home to learn that a battle is on."""

import pytest

from tests.battle_files import battle_file
from tests.servers import next_frame

CALL = "A new battle has begun"


@pytest.mark.parametrize("page", ["pilots", "pilots/new", "hangar", "feats", "journal", "members"])
def test_a_campaigns_pages_lead_to_the_battle_until_it_is_over(campaign, page):
    mei = campaign.join("Mei").visitor()
    battle = campaign.start(battle_file("Ab"))
    way_in = f'href="/b/{battle}"'
    assert way_in in mei.get(f"/c/{campaign.id}/{page}").text
    campaign.gm.do(battle, "finish", winner="blue")
    assert way_in not in mei.get(f"/c/{campaign.id}/{page}").raise_for_status().text


def test_a_player_who_waits_among_the_pilots_is_told_of_the_start(campaign):
    with campaign.join("Mei").visitor().socket(f"/c/{campaign.id}/pilots/socket") as socket:
        assert "Enter the battle" not in next_frame(socket)["html"]
        battle = campaign.start(battle_file("Ab"))
        told = next_frame(socket, lambda frame: "Enter the battle" in frame.get("html", ""))
    assert f'href="/b/{battle}"' in told["html"]


@pytest.mark.parametrize("path", ["socket", "pilots/socket", "members/socket", "underway/socket"])
def test_a_page_is_called_to_any_battle_but_the_one_that_it_knows_of(campaign, path):
    known, mei = campaign.start(battle_file("Ab")), campaign.join("Mei").visitor()
    with mei.socket(f"/c/{campaign.id}/{path}?known={known}") as socket:
        assert CALL not in next_frame(socket)["html"]
        campaign.start(battle_file("Ab") | {"title": "Saltgate"})
        next_frame(socket, lambda frame: f"{CALL}: Saltgate" in frame.get("html", ""))


def test_an_unfinished_battle_calls_away_only_those_who_did_not_know_of_the_newer(campaign):
    old, new = (campaign.start(battle_file("Ab")) for _ in range(2))
    mei = campaign.join("Mei").visitor()
    assert f'data-known="{new}"' in mei.get(f"/b/{old}").text
    for known, called in (old, True), (new, False):
        with mei.socket(f"/c/{campaign.id}/socket?battle={old}&known={known}") as socket:
            assert (CALL in next_frame(socket)["html"]) is called


def test_a_player_whose_every_unit_has_fallen_is_told_so(campaign):
    mei = campaign.join("Mei")
    file = battle_file("ABCd", order="dABC", A={"owner": mei.id}, B={"owner": mei.id})
    battle = campaign.start(file)
    with mei.visitor().socket(f"/c/{campaign.id}/socket?battle={battle}") as socket:
        for unit, told in ("A", False), ("B", True):
            step = campaign.gm.do(battle, "set", units=[unit], hp=0)["step"]
            frame = next_frame(socket, lambda frame, step=step: frame.get("step") == step)
            assert ("You are out of the fight" in frame["console"]) is told
