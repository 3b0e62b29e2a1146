"""What the group is told, and how often."""

import json
from datetime import UTC, datetime, timedelta

from tests.battle_files import STRIKE, battle_file, standoff, sturdy
from tests.drivers.bots import ANN_QQ, BO_QQ, GM_QQ, bot_at, new_token
from tests.servers import eventually, next_frame


def three_turns(ann, bo):
    """Ann acts, then the GM's `b`, then Bo."""
    owners = {"A": {"owner": ann.id}, "C": {"owner": bo.id}}
    return sturdy(battle_file("Ab........C", **owners))


def assert_nothing_more(bot):
    """Asks for a post. Any that was still to come would come first, or be merged with it."""
    post = bot.reply_to(999, ".sortie")
    assert post.mentions == []
    return post


def test_each_decision_is_announced_once_with_what_happened(campaign, bot, ann, bo):
    battle = campaign.start(three_turns(ann, bo))
    first = bot.next_post()
    assert (first.mentions, first.text) == (
        [ANN_QQ],
        "[Drill] Round 1\n▶ Ann: Pilot A A1 to act",
    )
    assert first.picture.format == "PNG"

    ann.do(battle, **STRIKE)
    assert bot.next_post().mentions == [GM_QQ]
    campaign.gm.do(battle, "evade", unit="b")
    after = bot.next_post()
    assert "· Pilot A " in after.text
    assert "·" not in assert_nothing_more(bot).text


def test_a_turn_in_two_commands_is_one_decision(campaign, bot, ann, bo):
    battle = campaign.start(three_turns(ann, bo) | {"order": ["C", "b", "A"]})
    assert bot.next_post().mentions == [BO_QQ]
    bo.do(battle, "move", unit="C", to=[8, 0])
    assert "I1 to act" in assert_nothing_more(bot).text


def test_a_run_of_the_autopilot_makes_one_post(campaign, bot, ann, bo):
    battle = campaign.start(three_turns(ann, bo))
    campaign.gm.do(battle, "pace", pace="post", deadline=86400)
    campaign.gm.do(battle, "autopilot", units=["b"], on=True)
    assert bot.next_post().mentions == [ANN_QQ]

    ann.do(battle, "end", unit="A")
    post = bot.next_post()
    assert post.mentions == [BO_QQ]
    assert "· Pilot b " in post.text
    assert post.text.endswith("K1 to act (24 hours left)")
    assert_nothing_more(bot)


def test_nothing_is_posted_for_a_member_who_has_the_battle_open(campaign, bot, ann, bo):
    battle = campaign.start(three_turns(ann, bo))
    bot.next_post()
    with campaign.gm.stream(battle) as stream:
        next_frame(stream)
        ann.do(battle, "end", unit="A")
        assert "GM: " in assert_nothing_more(bot).text
        campaign.gm.do(battle, "end", unit="b")
        assert bot.next_post().mentions == [BO_QQ]


def test_a_bot_that_was_away_gets_the_present_and_then_the_end(campaign, access, bot, ann, bo):
    bot.socket.close()
    battle = campaign.start(three_turns(ann, bo))
    ann.do(battle, "end", unit="A")
    campaign.gm.do(battle, "end", unit="b")
    with bot_at(access) as bot:
        assert bot.next_post().mentions == [BO_QQ]
        assert_nothing_more(bot)

    campaign.gm.do(battle, "finish", winner="blue")
    with bot_at(access) as bot:
        last = bot.next_post()
        assert (last.mentions, "Blue wins" in last.text) == ([], True)


def test_the_reminder_comes_once_and_a_restart_repeats_nothing(start_server):
    server = start_server(post_delay="0.05")
    campaign = server.campaign()
    access, battle = new_token(campaign), campaign.start(standoff())
    campaign.gm.do(battle, "pace", pace="post", deadline=86400)
    with bot_at(access) as bot:
        bot.link(campaign, campaign.gm, GM_QQ)
        assert bot.reply_to(GM_QQ, ".sortie").mentions == [GM_QQ]

    server.kill()
    schedule = json.loads(server.sql("SELECT data FROM schedule")[0][0])
    schedule["waits"][0]["since"] = (datetime.now(UTC) - timedelta(hours=18)).isoformat()
    server.sql("UPDATE schedule SET data = ?, wake_at = '2000-01-01'", json.dumps(schedule))
    server.start()
    with bot_at(access) as bot:
        reminder = bot.next_post()
        assert (reminder.mentions, "(only 6 hours left)" in reminder.text) == ([GM_QQ], True)

    server.restart()
    with bot_at(access) as bot:
        assert_nothing_more(bot)


def test_a_post_holds_the_objectives_and_no_secret(campaign, bot):
    def status(picture, **masked):
        hidden = {"hidden": True, "pilot": {"name": "Char"}}
        file = battle_file(picture, b={"masked": True, **masked}, c=hidden)
        objectives = [
            {"winner": "blue", "text": "Hold on", "when": {"round": 9}},
            {"winner": "red", "text": "Casval", "when": {"round": 8}, "secret": True},
        ]
        campaign.start(file | {"objectives": objectives})
        bot.next_post()
        return bot.reply_to(ANN_QQ, ".战况")

    post = status("Ab.c", hp=800, en=1)
    assert "Blue wins: Hold on" in post.text
    assert not any(secret in post.text for secret in ("Char", "Casval", campaign.invite))
    assert post.png == status("Ab..", hp=600, en=60).png


def test_a_name_stays_text_and_the_language_is_the_gms_choice(campaign, bot):
    campaign.gm.visitor().post(f"/c/{campaign.id}/group/language", data={"language": "zh"})
    named = {"pilot": {"name": "阿宝[CQ:at,qq=all]<&"}}
    campaign.start(battle_file("Ab", A=named))
    post = bot.next_post()
    assert post.mentions == [GM_QQ]
    assert post.text.startswith("【Drill】第 1 轮")
    assert post.text.endswith("图中：A 阿宝[CQ:at,qq=all]<&")
    assert post.png


def test_a_refused_post_is_shown_to_the_gm_and_not_sent_again(campaign, bot, ann, bo):
    gm, bot.status = campaign.gm.visitor(), "failed"
    campaign.start(three_turns(ann, bo))
    bot.next_post()
    eventually(lambda: "could not send" in gm.get(f"/c/{campaign.id}/group").text)

    bot.status = "ok"
    assert_nothing_more(bot)
    eventually(lambda: "could not send" not in gm.get(f"/c/{campaign.id}/group").text)


def test_play_goes_on_while_a_bot_floods_and_reads_nothing(campaign, bot, ann, bo):
    battle = campaign.start(three_turns(ann, bo))
    for member, unit in ((ann, "A"), (campaign.gm, "b"), (bo, "C")):
        for _ in range(100):
            bot.hear(ANN_QQ, ".sortie")
        view = member.do(battle, "end", unit=unit)
    assert view["round"] == 2
    bot.socket.close_timeout = 0


def test_with_only_secret_objectives_the_last_side_is_still_asked_to_act(campaign, bot, ann):
    file = battle_file("Ab", A={"owner": ann.id}, b={"hp": 0})
    secret = {"winner": "blue", "text": "Last", "when": {"round": 3}, "secret": True}
    campaign.start(file | {"objectives": [secret]})
    assert "Ann: Pilot A A1 to act" in bot.next_post().text
