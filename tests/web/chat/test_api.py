import pytest

from tests.battle_files import battle_file
from tests.drivers.chat import fetch, heard, send, voice
from tests.drivers.seating import change_seat, give_role
from tests.servers import at_once, refusal


def test_a_message_is_answered_and_listed_alike(campaign, ann, bo):
    said = campaign.say(ann, "你好 <b>")

    assert (said["text"], said["author"], said["name"]) == ("你好 <b>", ann.id, "Ann")
    assert "rolls" not in said
    assert fetch(campaign, bo).json() == [said]


def test_a_roll_lists_every_die_and_says_which_were_dropped(campaign, ann):
    said = campaign.say(ann, "。Ｒ ２＃４ｄ６ｋ３＋２ 躲开落石")

    assert (len(said["rolls"]), said["reason"]) == (2, "躲开落石")
    for roll in said["rolls"]:
        sides, faces = zip(*roll["dice"], strict=True)
        assert sides == (6, 6, 6, 6)
        assert [faces[place] for place in roll["dropped"]] == [min(faces)]
        assert roll["total"] == sum(faces) - min(faces) + 2
    assert fetch(campaign, ann).json() == [said]


def test_nobody_chooses_their_dice(campaign, ann):
    forged = send(campaign, ann, "d20 = 20", rolls=[{"total": 20, "dice": [[20, 20]]}])
    assert refusal(forged) == (422, "invalid")


def test_a_key_sent_again_says_nothing_and_rolls_nothing_new(campaign, ann, bo):
    answers = at_once(*[lambda: send(campaign, ann, ".r 50d100", id="k")] * 4)

    assert sorted(answer.status_code for answer in answers) == [200, 200, 200, 201]
    assert [answer.json() for answer in answers] == fetch(campaign, ann).json() * 4
    assert campaign.say(bo, "mine", id="k")["text"] == "mine"


def test_a_line_in_brackets_is_out_of_character(campaign, ann):
    texts = ["(brb)", " （去拿外卖", "Go (now)"]
    assert [campaign.say(ann, text)["out_of_character"] for text in texts] == [True, True, False]


def test_a_player_speaks_as_their_own_pilot_and_the_gm_as_anyone(campaign, ann, bo):
    campaign.start(battle_file("Ab", A={"owner": ann.id, "pilot": {"name": "Lin", "shooting": 12}}))

    assert campaign.say(ann, "Launching!", **voice("Lin"))["as"] == "Lin"
    assert campaign.say(ann, ".r d1+射击")["rolls"][0]["total"] == 13
    assert campaign.say(campaign.gm, ".r d1+shooting", **voice("Lin"))["rolls"][0]["total"] == 13
    assert campaign.say(campaign.gm, "Halt.", **voice("A guard"))["as"] == "A guard"
    assert refusal(send(campaign, bo, "I yield", **voice("Lin"))) == (403, "not_yours")
    assert refusal(send(campaign, bo, ".r d20+射击")) == (422, "invalid")


def test_a_message_belongs_to_the_battle_that_is_on_or_to_the_one_it_names(server, campaign, ann):
    before = campaign.say(ann, "before")
    battle = campaign.start(battle_file("Ab"))
    step = campaign.gm.do(battle, "end", unit="A")["step"]
    during = campaign.say(ann, "during")
    campaign.gm.do(battle, "finish", winner="blue")

    assert (before["battle"], during["battle"], during["step"]) == (None, battle, step)
    assert campaign.say(ann, "after")["battle"] is None
    assert campaign.say(ann, "good game", battle=battle)["battle"] == battle
    foreign = server.campaign().start(battle_file("Ab"))
    assert refusal(send(campaign, ann, "hello", battle=foreign)) == (404, "not_found")


def test_it_is_paged_both_ways(campaign, ann):
    ids = [campaign.say(ann, str(number))["id"] for number in range(6)]

    assert heard(campaign, ann, limit=2) == ["4", "5"]
    assert heard(campaign, ann, limit=2, before=ids[4]) == ["2", "3"]
    assert heard(campaign, ann, limit=2, after=ids[0]) == ["1", "2"]
    assert heard(campaign, ann, limit=2, after="") == ["0", "1"]
    assert heard(campaign, ann, after=ids[5]) == []
    assert refusal(fetch(campaign, ann, before=ids[4], after=ids[0])) == (422, "invalid")


def test_a_spectator_talks_a_removed_member_is_still_named_and_a_stranger_is_kept_out(
    server, campaign, ann
):
    give_role(campaign, ann, "spectator")
    campaign.say(ann, "Go on!")
    change_seat(campaign.gm.visitor(), campaign, ann.id, "removal")

    assert [each["name"] for each in fetch(campaign, campaign.gm).json()] == ["Ann"]
    assert refusal(send(campaign, ann, "hello")) == (401, "no_token")
    assert refusal(send(campaign, campaign.gm, "hello", to=ann.id)) == (422, "invalid")
    assert refusal(fetch(campaign, server.campaign().gm)) == (404, "not_found")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("字" * 2001, "2000 characters; this one has 2001"),
        ("a\n" * 61, "60 lines"),
        (" \u200b\u3164\n", "nothing to send"),
        (".r 2d6+", "ends too soon"),
        ("/w Nobody psst", "To whisper"),
        (7, "must be text"),
    ],
    ids=["long", "tall", "blank", "broken", "misaddressed", "number"],
)
def test_a_bad_message_is_refused_with_its_cause(campaign, ann, text, cause):
    answer = send(campaign, ann, text)
    assert refusal(answer) == (422, "invalid")
    assert cause in answer.json()["message"]
    assert heard(campaign, ann) == []


def test_controls_and_marks_that_reorder_text_are_dropped(campaign, ann):
    said = campaign.say(ann, "a\0\u202eb\u2066\r\n\r\n\r\nc\u2028👨\u200d🚀")
    assert said["text"] == "ab\n\nc\n👨\u200d🚀"


def test_a_flood_is_refused_to_the_flooder_alone(start_server):
    campaign = start_server(messages_a_minute="3").campaign()
    ann = campaign.join("Ann")
    for key in "abc":
        campaign.say(ann, "spam", id=key)

    refused = send(campaign, ann, "spam")

    assert refusal(refused) == (429, "too_fast")
    assert 1 <= int(refused.headers["retry-after"]) <= 60
    assert send(campaign, ann, "spam", id="c").status_code == 200
    assert send(campaign, campaign.gm, "Hush").status_code == 201


def test_the_limit_can_be_lifted_and_chat_outlives_a_restart(start_server):
    server = start_server(messages_a_minute="1", rate_limits="off")
    campaign = server.campaign()
    said = [campaign.say(campaign.gm, ".r", id=key) for key in "abc"]

    server.restart()

    assert campaign.say(campaign.gm, ".r", id="a") == said[0]
    assert fetch(campaign, campaign.gm).json() == said
