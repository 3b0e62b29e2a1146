import pytest

from tests.battle_files import battle_file, sturdy
from tests.servers import Server, awaited, next_frame, of_kind, refusal

DUEL = sturdy(battle_file("a...B"))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"), autopilot_pace="0.01")
    yield server
    server.close()


def on_autopilot(campaign, file=DUEL):
    battle = campaign.start(file)
    campaign.gm.do(battle, "side_autopilot", side="red", on=True)
    return battle


def asking_b(view):
    return "waiting" in view and awaited(view) == ["B"]


def let_it_have_time(campaign):
    """As long as it takes to play several beats in another battle."""
    with campaign.gm.stream(
        on_autopilot(campaign, sturdy(battle_file("a...........B", order="aB")))
    ) as s:
        next_frame(s, lambda view: view.get("acting") == ["B"])
    with campaign.gm.stream(on_autopilot(campaign)) as stream:
        next_frame(stream, asking_b)


def test_a_battle_made_through_the_api_has_no_autopilot(campaign):
    view = campaign.gm.view(campaign.start(DUEL))
    assert view["autopilot"] == {"units": [], "stances": {}, "halt": None}


def test_it_plays_only_while_somebody_is_connected_and_waits_for_their_answer(campaign):
    gm, battle = campaign.gm, on_autopilot(campaign)
    let_it_have_time(campaign)
    assert gm.view(battle)["step"] == 2
    with campaign.join("Ann").stream(battle) as stream:
        step = next_frame(stream, asking_b)["step"]
        let_it_have_time(campaign)
        assert gm.view(battle)["step"] == step


def test_a_round_of_six_grunts_costs_the_gm_no_command(campaign):
    picture = "abc.........  def........Z"
    battle = on_autopilot(campaign, sturdy(battle_file(picture)))
    campaign.gm.do(battle, "orders", unit="Z", reaction="shield")
    with campaign.gm.stream(battle) as stream:
        view = next_frame(stream, lambda view: view.get("acting") == ["Z"])
    assert all(view["units"][unit]["finished"] for unit in "abcdef")


def test_it_stops_for_a_pause_and_after_an_undo_until_the_gm_goes_on(campaign):
    gm, ann, battle = campaign.gm, campaign.join("Ann"), on_autopilot(campaign)
    gm.do(battle, "pause")
    with gm.stream(battle) as stream:
        let_it_have_time(campaign)
        assert gm.view(battle)["units"]["a"]["at"] == [0, 0]
        gm.do(battle, "pause", paused=False)
        next_frame(stream, asking_b)

        undone = gm.do(battle, "undo")
        assert undone["autopilot"] == {"units": ["a"], "stances": {}, "halt": "undo"}
        let_it_have_time(campaign)
        assert gm.view(battle)["step"] == undone["step"]
        assert refusal(ann.send(battle, "hold_autopilot", held=False))[0] == 403
        gm.do(battle, "hold_autopilot", held=False)
        next_frame(stream, asking_b)


def test_undoing_a_persons_slip_does_not_stop_it(campaign):
    gm, battle = campaign.gm, on_autopilot(campaign, sturdy(battle_file("a...B", order="Ba")))
    gm.do(battle, "end", unit="B")
    assert gm.do(battle, "undo")["autopilot"]["halt"] is None


def test_it_stops_waiting_when_the_gm_goes_further_back_to_a_persons_turn(campaign):
    gm, battle = campaign.gm, on_autopilot(campaign, sturdy(battle_file("a...B", order="Ba")))
    gm.do(battle, "end", unit="B")
    gm.do(battle, "end", unit="a")
    assert [gm.do(battle, "undo")["autopilot"]["halt"] for _ in range(2)] == ["undo", None]


def test_an_undo_does_not_start_it_when_the_gm_has_stopped_it(campaign):
    gm, battle = campaign.gm, on_autopilot(campaign, sturdy(battle_file("a...B", order="Ba")))
    gm.do(battle, "hold_autopilot", held=True)
    gm.do(battle, "end", unit="B")
    assert gm.do(battle, "undo")["autopilot"]["halt"] == "gm"


def test_it_carries_on_after_a_restart(start_server):
    server = start_server(autopilot_pace="0.01")
    campaign = server.campaign()
    battle = on_autopilot(campaign)
    server.restart()
    with campaign.gm.stream(battle) as stream:
        assert next_frame(stream, asking_b)["autopilot"]["units"] == ["a"]


def test_it_never_finishes_a_battle(campaign):
    gm, battle = campaign.gm, on_autopilot(campaign, battle_file("a...B", B={"hp": 0}))
    with gm.stream(battle):
        let_it_have_time(campaign)
    assert gm.view(battle)["step"] == 2


def test_once_a_unit_is_taken_over_it_does_no_more(campaign):
    gm, battle = campaign.gm, on_autopilot(campaign)
    gm.do(battle, "autopilot", units=["B"], on=True)
    with gm.stream(battle) as stream:
        next_frame(stream, lambda view: view.get("step", 0) > 4)
        step = gm.do(battle, "autopilot", units=["a", "B"], on=False)["step"]
        let_it_have_time(campaign)
        assert gm.view(battle)["step"] == step


def test_a_player_switches_only_their_own_and_learns_no_secret(campaign):
    gm, ann = campaign.gm, campaign.join("Ann")
    file = battle_file("a...Bc", B={"owner": ann.id}, c={"hidden": True})
    battle = on_autopilot(campaign, file)
    gm.do(battle, "side_autopilot", side="red", stance="cruel")
    for refused in (
        ann.send(battle, "autopilot", units=["B", "a"], on=False),
        ann.send(battle, "side_autopilot", side="blue", on=True),
    ):
        assert refusal(refused)[0] == 403
    hidden, unknown = (
        ann.send(battle, "autopilot", units=["B"], stance="guard", ward=ward) for ward in "cx"
    )
    assert (hidden.status_code, hidden.text) == (unknown.status_code, unknown.text)

    view = ann.do(battle, "autopilot", units=["B"], on=True, stance="hold")
    assert view["autopilot"]["units"] == ["a", "B"]
    assert view["autopilot"]["stances"] == {
        "B": {"stance": "hold", "ward": None, "zone": None, "target": None}
    }
    log = ann.log(battle)
    assert [event["units"] for event in of_kind("autopilot", log)] == [["a"], ["B"]]
    assert [event["units"] for event in of_kind("stance", log)] == [["B"]]
