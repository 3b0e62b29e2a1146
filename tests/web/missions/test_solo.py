"""Playing a shipped scenario alone."""

import re

import pytest

from app.content.scenarios import shipped_scenario, shipped_scenarios
from app.store.codes import new_id
from tests.battle_files import standoff
from tests.drivers.archives import exported, unzipped
from tests.drivers.seating import give_role

WITH_SECRETS = next(
    each.key for each in shipped_scenarios() if each.scenario.masked and each.scenario.battle.hidden
)


def play_alone(campaign, member, key="first-sortie"):
    address = f"/c/{campaign.id}/scenarios/{key}/alone"
    return member.visitor().post(address, data={"once": new_id()}).headers["location"][3:]


@pytest.mark.parametrize("role", ["gm", "player", "spectator"])
def test_any_member_plays_it_as_a_player_who_sees_no_secrets(campaign, role):
    member = give_role(campaign, campaign.join("Ann"), role)
    battle, scenario = play_alone(campaign, member, WITH_SECRETS), shipped_scenario(WITH_SECRETS)

    view = member.view(battle)

    assert view["you"]["role"] == "player"
    assert view["units"].keys() == scenario.battle.units.keys()
    assert {view["units"][key]["hp"] for key in scenario.masked if key in view["units"]} <= {None}
    own = {key for key, unit in view["units"].items() if unit["owner"] == member.id}
    assert own == set(scenario.seats)
    assert set(view["autopilot"]["units"]) == view["units"].keys() - own
    assert member.send(battle, "autopilot", units=list(own), on=True).is_success
    assert member.send(battle, "finish", winner="blue").status_code == 403
    assert member.visitor().get(f"/b/{battle}/gm").status_code == 403


def test_nobody_else_can_open_it(campaign):
    battle = play_alone(campaign, campaign.join("Ann"))
    for other in campaign.gm, campaign.join("Bo"):
        assert other.get(f"/api/battles/{battle}").status_code == 404
        assert other.visitor().get(f"/b/{battle}").status_code == 404


def test_it_changes_nothing_in_the_campaign(campaign):
    ann, real = campaign.join("Ann"), campaign.start(standoff())

    def everything():
        files = unzipped(exported(campaign))
        del files["manifest.json"]
        return files, campaign.gm.get(f"/api/campaigns/{campaign.id}/battles").json()

    before, battle = everything(), play_alone(campaign, ann)

    assert everything() == before
    page = campaign.gm.visitor().get(f"/c/{campaign.id}").text
    assert (real in page, battle in page) == (True, False)
    assert battle in ann.visitor().get(f"/c/{campaign.id}").text  # to continue


def test_the_ending_leads_to_the_same_scenario_or_the_next(start_server):
    campaign = start_server(autopilot_pace="0.001").campaign()
    gm, (first, second, *_) = campaign.gm, shipped_scenarios()
    battle = play_alone(campaign, gm)
    gm.do(battle, "autopilot", units=list(first.scenario.seats), on=True)

    with gm.visitor().socket(f"/c/{campaign.id}/socket?battle={battle}") as socket:
        while 'class=\\"block ending' not in socket.recv(timeout=30):
            pass

    ending = gm.visitor().get(f"/b/{battle}/console").text
    assert set(re.findall(r"scenarios/([\w-]+)/alone", ending)) == {first.key, second.key}
    assert "/result" not in ending
