import pytest

from tests.battle_files import STRIKE, standoff
from tests.servers import of_kind, refusal


@pytest.mark.parametrize(
    "command",
    [
        {"do": "evade", "unit": "b"},
        {"do": "decline", "unit": "c"},
        {"do": "end", "unit": "nobody"},
        {"do": "orders", "unit": "b", "reaction": "evade"},
        {"do": "side_orders", "side": "blue", "reaction": "evade"},
        {"do": "assign", "unit": "A", "owner": None},
        {"do": "time_limit", "seconds": 5},
        {"do": "reveal", "unit": "A"},
        {"do": "finish", "winner": "blue"},
    ],
    ids=lambda command: command["do"],
)
def test_a_player_commands_only_their_own_units(campaign, command):
    ann, bo = campaign.join("Ann"), campaign.join("Bo")
    battle = campaign.start(standoff(A={"owner": ann.id}, b={"owner": bo.id}))
    before = ann.do(battle, **STRIKE)

    assert refusal(ann.send(battle, **command)) == (403, "not_yours")
    assert ann.view(battle) == before


def test_nobody_supplies_a_die(campaign):
    bo = campaign.join("Bo")
    battle = campaign.start(standoff(b={"owner": bo.id}))
    before = campaign.gm.do(battle, **STRIKE)
    evade = {"do": "evade", "unit": "b", "rolls": ["1d20=1"]}

    for member in (bo, campaign.gm):
        assert refusal(member.send(battle, **evade)) == (422, "invalid")
        assert member.visitor().submit(battle, evade).status_code == 422
    assert campaign.gm.view(battle) == before


def test_the_gm_may_decide_for_anyone_and_the_log_says_when_it_was_for_a_player(campaign):
    gm, bo = campaign.gm, campaign.join("Bo")
    battle = campaign.start(standoff(b={"owner": bo.id}))
    gm.do(battle, **STRIKE)
    gm.do(battle, "evade", unit="b")
    assert [event["unit"] for event in of_kind("played_by_gm", bo.log(battle))] == ["b"]


def test_a_unit_obeys_whoever_it_was_last_given_to(campaign):
    gm, ann, bo = campaign.gm, campaign.join("Ann"), campaign.join("Bo")
    battle = campaign.start(standoff(A={"owner": ann.id}))

    assert gm.do(battle, "assign", unit="A", owner=bo.id)["units"]["A"]["owner"] == bo.id
    assert ann.send(battle, "move", unit="A", to=[0, 1]).status_code == 403
    assert bo.send(battle, "move", unit="A", to=[0, 1]).status_code == 200

    assert gm.do(battle, "assign", unit="A", owner=None)["units"]["A"]["owner"] is None
    assert bo.send(battle, "end", unit="A").status_code == 403


def test_an_owner_from_another_campaign_is_refused_as_one_that_does_not_exist(server, campaign):
    gm, battle = campaign.gm, campaign.start(standoff())
    for owner in (server.campaign().join("Stranger").id, "nobody"):
        cause = f'owner: "{owner}" is no member of this campaign'
        assigned = gm.send(battle, "assign", unit="A", owner=owner)
        started = gm.post(f"/api/campaigns/{campaign.id}/battles", standoff(b={"owner": owner}))
        assert (assigned.status_code, assigned.json()["message"]) == (422, cause)
        assert (started.status_code, started.json()["message"]) == (422, f"units[1].{cause}")


def test_a_hidden_unit_obeys_its_owner_only_once_it_is_revealed(campaign):
    bo = campaign.join("Bo")
    battle = campaign.start(standoff(c={"owner": bo.id, "hidden": True}))
    assert bo.send(battle, "orders", unit="c", cover="never").status_code == 403

    campaign.gm.do(battle, "reveal", unit="c")

    assert "c" in bo.do(battle, "orders", unit="c", cover="never")["order"]
