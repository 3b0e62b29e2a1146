"""The editor knows the group: how many seats it needs, and who would take them."""

from app.campaign.pilots.pilot import CampaignPilot
from app.rules.pilots import Pilot
from app.store.shelves import PILOTS
from tests.drivers.debriefs import Shelves
from tests.drivers.scenarios import Workbench


def test_the_editor_offers_a_seat_for_each_player_who_has_no_unit(campaign):
    players = [campaign.join(name) for name in ("Mei", "Bo", "Ann")]
    bench = Workbench.new(campaign)
    assert "Add seats for the players: 3" in bench.get().text

    bench.add(pilot="stand-in", side="blue")
    bench.edit("change", unit=bench.add(side="blue"), owner=players[0].id)
    assert "Add seats for the players: 1" in bench.get().text

    bench.add(2, pilot="stand-in", side="blue")
    assert "Add seats" not in bench.get().text


def test_the_editor_asks_how_hard_it_is_for_the_players_pilots_once_there_are_any(campaign):
    mei, bench = campaign.join("Mei"), Workbench.new(campaign)
    bench.add(pilot="stand-in", side="blue")
    bench.add()
    assert "/difficulty?squad=1" in bench.get().text
    assert "keep their stand-ins" in bench.get("difficulty?squad=1").text

    Shelves(campaign).add(PILOTS, CampaignPilot(Pilot("Lin", 5, 5, 5, 5), owner=mei.id))
    assert "pilots take the seats" in bench.get("difficulty?squad=1").text
    assert "keep their stand-ins" in bench.get("difficulty").text
