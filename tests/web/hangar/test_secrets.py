import pytest

from app.campaign.hangar import Standing
from app.campaign.pilots.pilot import CampaignPilot
from app.rules.pilots import Pilot
from app.store.repositories import PILOTS
from tests.drivers.forms import form_in
from tests.drivers.hangars import HangarDriver

CHANGES = ["edit", "notes", "board", "leave", "repair", "clone", "delete", "restore"]


def test_no_secret_changes_a_byte_of_a_players_pages(bay, player):
    ours, met = bay.park(notes="Ours to read"), bay.park(standing=Standing.MET)
    paths = ["hangar", f"machines/{ours}", f"machines/{met}"]
    before = [player.get(bay.at(path)).text for path in paths]

    bay.park(standing=Standing.SECRET)
    bay.post(f"machines/{bay.park()}/delete")
    bay.records.add(PILOTS, CampaignPilot(Pilot("Char", 9, 9, 9, 9), machine=met, secret=True))
    notes = form_in(bay.get(f"machines/{ours}"), "notes-form") | {"gm_notes": "A bomb"}
    assert "A bomb" in bay.post(f"machines/{ours}/notes", notes, follow_redirects=True).text

    assert "Ours to read" in before[1]
    assert [player.get(bay.at(path)).text for path in paths] == before


@pytest.mark.parametrize(("page", "status"), [("", 404), ("/edit", 403)])
def test_a_secret_machine_answers_as_one_that_does_not_exist(bay, player, page, status):
    keys = bay.park(standing=Standing.SECRET), "nothing"
    answers = [player.get(bay.at(f"machines/{key}{page}")) for key in keys]
    assert [answer.status_code for answer in answers] == [status, status]
    assert answers[0].text.replace(*keys) == answers[1].text


def test_a_player_changes_nothing_and_does_not_browse_the_catalogue(bay, player):
    machine = bay.park(damage=1)
    form = bay.form(machine) | {"hp": "9", "once": "1"}
    paths = [f"machines/{machine}/{change}" for change in CHANGES]
    answers = [player.post(bay.at(path), data=form) for path in paths]
    answers += [player.post(bay.at(f"hangar/{to}"), data=form) for to in ("new", "catalogue/zaku")]
    answers += [player.get(bay.at(f"hangar/{page}")) for page in ("new", "catalogue")]
    assert {answer.status_code for answer in answers} == {403}


def test_another_campaigns_gm_cannot_reach_a_machine(server, bay):
    machine, stranger = bay.park(damage=1), HangarDriver(server.campaign())
    before, form = bay.machines, bay.form(machine) | {"hp": "9", "once": "1", "pilot": "x"}

    for change in CHANGES:
        assert stranger.post(f"machines/{machine}/{change}", form).status_code in (404, 409)

    assert stranger.get(f"machines/{machine}").status_code == 404
    assert (bay.machines, stranger.machines) == (before, {})
