import pytest

from tests.battle_files import STRIKE, standoff
from tests.servers import awaited, next_frame, of_kind, refusal


def under_attack(campaign, seconds):
    battle = campaign.start(standoff())
    campaign.gm.do(battle, "time_limit", seconds=seconds)
    campaign.gm.do(battle, **STRIKE)
    return battle


def settled(view):
    return view.get("waiting") == []


def test_time_runs_only_while_the_gm_has_a_socket_on_that_battle(campaign):
    gm, ann = campaign.gm, campaign.join("Ann")
    unattended, left, lifted = (under_attack(campaign, 1) for _ in range(3))
    gm.do(left, "time_limit", seconds=2)
    gm.do(lifted, "time_limit", seconds=2)
    with gm.stream(left) as stream:
        next_frame(stream)

    home = gm.visitor().socket(f"/c/{campaign.id}/socket")
    with home, ann.stream(unattended), gm.stream(lifted):
        gm.do(lifted, "time_limit", seconds=None)
        # This clock starts last and is no shorter, so any other would have run out before it.
        with gm.stream(under_attack(campaign, 2)) as stream:
            next_frame(stream, settled)

    for battle in (unattended, left, lifted):
        assert awaited(gm.view(battle)) == ["b", "c"]


def test_when_time_is_up_whoever_has_yet_to_answer_gives_the_safest(campaign):
    gm, battle = campaign.gm, under_attack(campaign, 1)
    gm.do(battle, "counter", unit="b", weapon="hawk")

    with gm.visitor().socket(f"/c/{campaign.id}/socket?battle={battle}") as page:
        next_frame(page, lambda frame: "Time is up" in frame.get("html", ""))

    log = gm.log(battle)
    assert [event["unit"] for event in of_kind("timed_out", log)] == ["c"]
    assert [event["unit"] for event in of_kind("declined", log)] == ["c"]
    assert gm.view(battle)["acting"] == ["b", "c"]


@pytest.mark.parametrize("seconds", [0, -1, 86_401, 1.5, "30", True])
def test_a_limit_is_a_whole_number_of_seconds_up_to_a_day(campaign, seconds):
    answer = campaign.gm.send(campaign.start(standoff()), "time_limit", seconds=seconds)
    assert refusal(answer) == (422, "invalid")
