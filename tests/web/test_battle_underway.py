"""Nobody has to go back to the home to learn that a battle is on."""

import pytest

from tests.battle_files import battle_file
from tests.servers import next_frame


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
