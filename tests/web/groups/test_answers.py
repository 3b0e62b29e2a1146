"""Answering an attack from the group."""

import pytest

from tests.battle_files import GUN, HAWK, STRIKE, standoff
from tests.drivers.bots import ANN_QQ, BO_QQ, GM_QQ
from tests.servers import awaited, of_kind

WEAPONS = [HAWK, GUN, HAWK | {"name": "knife", "labels": {"zh": "热能短刀"}, "dice": "1d10"}]


@pytest.fixture
def attack(campaign, bot, ann, bo):
    """Ann is asked to react, and Bo to cover."""

    def attack(**more):
        target = {"owner": ann.id, "machine": {"weapons": WEAPONS}, **more}
        battle = campaign.start(standoff(b=target, c={"owner": bo.id}))
        campaign.gm.do(battle, **STRIKE)
        while ANN_QQ not in (post := bot.next_post()).mentions:
            pass
        assert set(post.mentions) == {ANN_QQ, BO_QQ}
        assert post.text.endswith(".counter .shield .evade\nAnswer here: .cover .decline")
        return battle

    return attack


@pytest.mark.parametrize(
    ("reaction", "cover", "chosen", "covers"),
    [
        (".反击", ".不援护", "counter", 0),
        ("。反击 短刀", "!cover", "counter", 1),
        ("/shield", ".decline", "shield", 0),
        (".闪避", ".援护", "evade", 1),
    ],
)
def test_each_sender_answers_their_own_question(
    campaign, bot, attack, reaction, cover, chosen, covers
):
    battle = attack()
    assert "Bo: " in bot.reply_to(ANN_QQ, reaction).text
    assert "· " in bot.reply_to(BO_QQ, cover).text

    log = campaign.gm.log(battle)
    assert [each["reaction"] for each in of_kind("reacted", log)] == [chosen]
    assert ("knife" in str(log)) == ("短刀" in reaction)
    assert len(of_kind("covered", log)) == covers


def test_an_answer_that_cannot_be_given_changes_nothing_and_says_why(campaign, bot, attack):
    battle = attack()
    for sender, typed, why in [
        (BO_QQ, ".evade", "You are not being asked that now."),
        (GM_QQ, ".evade", "You are not being asked that now."),
        (999, ".evade", "Link your QQ number first"),
        (ANN_QQ, ".counter laser", "Name one of these weapons: hawk, gun, knife"),
        (ANN_QQ, ".counter gun", "2–4"),
    ]:
        reply = bot.reply_to(sender, typed)
        assert (reply.mentions, why in reply.text) == ([sender], True), reply.text
    campaign.gm.do(battle, "pause", paused=True)
    assert "paused" in bot.reply_to(ANN_QQ, ".evade").text
    assert awaited(campaign.gm.view(battle)) == ["b", "c"]


def test_the_group_is_not_told_why_a_masked_unit_cannot(bot, attack):
    attack(masked=True)
    replies = {bot.reply_to(ANN_QQ, typed).text for typed in (".counter laser", ".counter gun")}
    assert replies == {"That answer is not possible. The battle's page says why."}
