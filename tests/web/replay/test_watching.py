import pytest

from tests.battle_files import STRIKE, battle_file, standoff
from tests.drivers.chat import send
from tests.drivers.replays import every_frame, frame, log_of, mark, places
from tests.servers import of_kind


@pytest.fixture
def walk(campaign):
    """`A` and `b` each move once in round 1, and round 2 begins."""
    battle = campaign.start(battle_file("A.... ....b"))
    for unit, to in ("A", [1, 0]), ("b", [3, 1]):
        campaign.gm.do(battle, "move", unit=unit, to=to)
        campaign.gm.do(battle, "end", unit=unit)
    return battle, campaign.join("Ann").visitor(), f"/b/{battle}/replay"


def test_each_stop_shows_the_board_and_the_log_of_its_time(walk):
    _, page, replay = walk
    frames = every_frame(page, replay)
    assert [places(each)["A"] for each in frames] == ["0,0", "1,0", "1,0", "1,0", "1,0"]
    assert [places(each)["b"] for each in frames] == ["4,1", "4,1", "4,1", "3,1", "3,1"]
    assert log_of(frames[1]).endswith("Pilot A moves to B1.")
    assert frames[1]["effects"] == [[{"kind": "slide", "unit": "A", "path": [[0, 0], [1, 0]]}]]


def test_a_stop_knows_where_the_rounds_around_it_begin(campaign, walk):
    battle, page, replay = walk
    campaign.gm.do(battle, "move", unit="A", to=[2, 0])
    jumps = [(mark(f, "round-before"), mark(f, "round-after")) for f in every_frame(page, replay)]
    assert jumps == [(1, 5), (1, 5), (1, 5), (1, 5), (1, 6), (5, 6)]


def test_a_battle_that_goes_on_grows_and_an_undo_shortens_it(campaign, walk):
    battle, page, replay = walk
    assert len(every_frame(page, replay)) == 5
    campaign.gm.do(battle, "move", unit="A", to=[2, 0])
    assert places(every_frame(page, replay)[5])["A"] == "2,0"
    campaign.gm.do(battle, "undo")
    assert len(every_frame(page, replay)) == 5


def test_undone_steps_can_be_watched_too(campaign, walk):
    battle, page, replay = walk
    campaign.gm.do(battle, "move", unit="A", to=[2, 0])
    campaign.gm.do(battle, "undo")
    *_, moved, undone = every_frame(page, replay, undone=True)
    assert (places(moved)["A"], places(undone)["A"]) == ("2,0", "1,0")
    assert log_of(moved).endswith("Undone: Pilot A moves to C1.")


def test_a_step_that_outlives_an_undo_does_not_bring_back_the_undone_board(campaign, walk):
    battle, page, replay = walk
    campaign.gm.do(battle, "move", unit="A", to=[2, 0])
    campaign.gm.do(battle, "time_limit", seconds=30)
    campaign.gm.do(battle, "undo")
    last = every_frame(page, replay)[-1]
    assert "30 seconds" in log_of(last)
    assert places(last)["A"] == "1,0"


def test_an_attack_is_told_with_the_dice_that_were_rolled(campaign):
    gm, battle = campaign.gm, campaign.start(standoff())
    gm.do(battle, **STRIKE)
    gm.do(battle, "evade", unit="b")
    gm.do(battle, "decline", unit="c")
    gm.do(battle, "pause", paused=True)
    face = of_kind("attack", gm.log(battle))[0]["blows"][0]["shots"][0]["d20"]["total"]
    _, declared, rolled, paused = every_frame(gm.visitor(), f"/b/{battle}/replay")
    assert "React?" in declared["html"]
    assert f"d20{face} " in log_of(rolled)
    assert "/commands" not in paused["html"], "even the GM can change nothing from a replay"


def test_talk_appears_when_it_was_said_and_whispers_never(campaign):
    gm, ann = campaign.gm, campaign.join("Ann")
    send(campaign, ann, "between battles")
    battle = campaign.start(battle_file("A...b"))
    send(campaign, ann, "<i>Go!</i>", battle=battle)
    gm.do(battle, "move", unit="A", to=[1, 0])
    for text in "/w GM psst", ".rh 7d1 unseen", ".r 3d1+2 luck":
        send(campaign, ann, text, battle=battle).raise_for_status()
    for member in ann, gm:
        start, moved = map(log_of, every_frame(member.visitor(), f"/b/{battle}/replay"))
        assert start.endswith("Round 1 Ann<i>Go!</i>")
        assert moved.endswith("Pilot A moves to B1. Ann rolls: 3d11 1 1 + 2 = 5 for “luck”")
        assert not any(word in moved for word in ("between", "psst", "unseen"))


@pytest.mark.parametrize(("at", "reached"), [(0, 1), (-3, 1), (10**30, 5)])
def test_a_position_beyond_either_end_stops_there(walk, at, reached):
    _, page, replay = walk
    assert mark(frame(page, replay, at), "position") == reached


def test_only_members_may_watch(server, walk):
    _, _, replay = walk
    stranger = server.campaign().gm.visitor()
    assert [stranger.get(path).status_code for path in (replay, f"{replay}/frame?at=1")] == [
        404
    ] * 2


def test_it_is_linked_wherever_a_battle_is(campaign, walk):
    battle, page, replay = walk
    campaign.gm.do(battle, "finish", winner="blue")
    here, home = f"/b/{battle}", f"/c/{campaign.id}"
    for path in here, f"{here}/console", f"{here}/result", f"{home}/battles":
        text = page.get(path).text
        assert f'href="{replay}"' in text, path
        assert f'href="{here}/report"' in text, path
