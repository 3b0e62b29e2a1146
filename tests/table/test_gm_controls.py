from tests.battle_files import STRIKE, battle_file, standoff
from tests.servers import refusal


def test_a_pause_holds_the_players_but_not_the_gm(campaign):
    gm, ann = campaign.gm, campaign.join("Ann")
    battle = campaign.start(standoff(A={"owner": ann.id}))
    gm.do(battle, "pause")

    assert (ann.view(battle)["paused"], ann.view(battle)["prompts"]) == (True, [])
    assert refusal(ann.send(battle, **STRIKE)) == (409, "paused")
    gm.do(battle, "move", unit="A", to=[0, 1])
    gm.do(battle, "pause", paused=False)
    assert ann.do(battle, "end", unit="A")["acting"] == ["b", "c"]


def test_a_lent_unit_is_offered_back_when_its_owner_returns(campaign):
    gm, ann, bo = campaign.gm, campaign.join("Ann"), campaign.join("Bo")
    battle = campaign.start(standoff(A={"owner": ann.id}))
    gm.do(battle, "hand_over", units=["A"], owner=bo.id, lend=True)
    bo.do(battle, "move", unit="A", to=[0, 1])

    def offered():
        return "Give Pilot A back" in gm.visitor().get(f"/b/{battle}/console").text

    assert not offered()
    with ann.stream(battle) as socket:
        socket.recv()
        assert offered()
        gm.do(battle, "assign", unit="A", owner=ann.id)
        assert not offered()


def test_a_dismissed_reminder_returns_only_with_its_trouble(campaign):
    gm, battle = campaign.gm, campaign.start(battle_file("A.b", b={"under": "^"}))
    falling = {"unit": "b", "trouble": "falling"}
    assert gm.view(battle)["reminders"] == [falling]
    assert gm.do(battle, "dismiss", **falling)["reminders"] == []
    assert gm.do(battle, "end", unit="A")["reminders"] == []
    gm.do(battle, "set", units=["b"], at=[1, 0])
    assert gm.do(battle, "set", units=["b"], at=[2, 0])["reminders"] == [falling]
