"""The bot's token, the members' codes, and where they must never turn up."""

import re
from io import BytesIO
from zipfile import ZipFile

from app.store.codes import hashed
from tests.battle_files import standoff
from tests.drivers.archives import exported
from tests.drivers.bots import (
    ANN_QQ,
    BO_QQ,
    GM_QQ,
    GROUP,
    bot_at,
    group_event,
    new_code,
    new_token,
)
from tests.drivers.forms import form_in
from tests.drivers.seating import change_seat
from tests.servers import Member, bearer, eventually, refusal, socket_refusal, until_closed

NO_BATTLE = "No battle is under way."


def linked(campaign):
    rows = "SELECT member_id, qq FROM qq_link WHERE campaign_id = ? AND qq"
    return dict(campaign.server.sql(rows, campaign.id))


def test_a_token_opens_the_bots_socket_and_nothing_else(server, campaign, access):
    assert access["url"] == f"ws://127.0.0.1:{server.port}/api/onebot"
    as_member = Member(server, None, access["token"])
    assert refusal(as_member.get(f"/api/campaigns/{campaign.id}/battles")) == (401, "no_token")
    seat = access | {"token": campaign.gm.token}
    assert refusal(socket_refusal(lambda: bot_at(seat))) == (401, "no_token")
    assert refusal(socket_refusal(lambda: bot_at(access, "Event"))) == (400, "not_universal")


def test_a_new_token_ends_the_old_one_and_keeps_the_links(server, campaign, access, bot):
    newer = new_token(campaign)
    assert until_closed(bot.socket) == (4002, [])
    assert socket_refusal(lambda: bot_at(access)).status_code == 401

    with bot_at(newer) as bot:
        assert bot.reply_to(ANN_QQ, ".sortie").text == NO_BATTLE
        server.http.delete(f"/api/campaigns/{campaign.id}/bot", headers=bearer(campaign.gm.token))
        assert until_closed(bot.socket) == (4002, [])
    assert socket_refusal(lambda: bot_at(newer)).status_code == 401


def test_a_second_connection_replaces_the_first(access, bot):
    with bot_at(access) as second:
        assert until_closed(bot.socket) == (4002, [])
        assert second.reply_to(ANN_QQ, ".sortie").text == NO_BATTLE


def test_it_says_nothing_until_a_gm_links_the_group_nor_in_any_other(campaign, access, ann):
    with bot_at(access) as bot:
        for text in (".sortie", ".evade", ".sortie wrong", f".sortie {new_code(campaign, ann)}"):
            bot.hear(ANN_QQ, text)
        first = bot.reply_to(GM_QQ, f"。SORTIE {new_code(campaign, campaign.gm).upper()}")
        assert (first.group, first.mentions) == (GROUP, [GM_QQ])
        assert linked(campaign)[ann.id] == ANN_QQ

        for text in (".sortie", ".evade", ".sortie wrong"):
            bot.hear(ANN_QQ, text, group=555)
        assert bot.reply_to(BO_QQ, ".sortie").mentions == [BO_QQ]


def test_a_code_works_once_for_ten_minutes_in_its_own_campaign(server, campaign, bot, ann):
    used, elsewhere = new_code(campaign, ann), server.campaign()
    assert bot.reply_to(111, f".sortie {used}").text == "You are now linked as Ann."
    old = new_code(campaign, ann)
    earlier = (
        "UPDATE qq_link SET code_ends = datetime(code_ends, '-10 minutes') WHERE member_id = ?"
    )
    server.sql(earlier, ann.id)

    for code in (used, old, new_code(elsewhere, elsewhere.gm)):
        assert "wrong, used or too old" in bot.reply_to(222, f".sortie {code}").text
    assert linked(campaign)[ann.id] == 111


def test_a_number_has_one_seat(campaign, bot, ann, bo):
    bot.link(campaign, bo, ANN_QQ)
    assert (linked(campaign).get(ann.id), linked(campaign)[bo.id]) == (None, ANN_QQ)


def test_a_number_goes_with_its_member_or_their_link(campaign, bot, ann, bo):
    code, gm = new_code(campaign, ann), campaign.gm.visitor()
    change_seat(gm, campaign, ann.id, "removal")
    change_seat(gm, campaign, bo.id, "link")
    assert list(linked(campaign).values()) == [GM_QQ]
    assert "wrong, used or too old" in bot.reply_to(ANN_QQ, f".sortie {code}").text


def test_no_export_holds_any_of_it_and_erasing_leaves_none(server, campaign, access, bot, ann):
    address, code = "json://127.0.0.1:9/private", new_code(campaign, ann)
    battle = campaign.start(standoff())
    bot.next_post()
    server.sql("UPDATE chat_group SET addresses = ? WHERE campaign_id = ?", address, campaign.id)
    with ZipFile(BytesIO(exported(campaign))) as archive:
        everything = b"".join(map(archive.read, archive.namelist())).decode()
    for secret in (hashed(access["token"]), hashed(code), GROUP, ANN_QQ, address):
        assert str(secret) not in everything

    campaign.gm.visitor().post(f"/c/{campaign.id}/deletion")
    bot.hear(ANN_QQ, ".sortie")
    assert until_closed(bot.socket) == (4002, [])
    host = server.visitor()
    host.get(server.host_link)
    host.post(f"/c/{campaign.id}/erasure")
    for table in ("chat_group", "qq_link"):
        assert server.sql(f"SELECT * FROM {table} WHERE campaign_id = ?", campaign.id) == []
    assert server.sql("SELECT * FROM announced WHERE battle_id = ?", battle) == []


def test_large_damaged_and_idle_frames_are_passed_over(bot):
    for frame in ("", "[", "[" * 100_000, "null", '{"post_type": 1}', b"\xff"):
        bot.socket.send(frame)
    bot.send({"post_type": "meta_event", "meta_event_type": "heartbeat", "status": {"good": True}})
    bot.hear(BO_QQ, ".r d20")
    bot.send(group_event(ANN_QQ, ".sortie") | {"raw": "x" * 2**20})
    assert bot.next_post().mentions == [ANN_QQ]


def test_the_page_shows_a_token_once_and_an_old_form_cannot_bring_it_back(campaign, access):
    gm, path = campaign.gm.visitor(), f"/c/{campaign.id}/group"
    form = form_in(gm.get(path))
    shown = [gm.post(f"{path}/token", data=form).text for _ in range(2)]
    token, again = (re.search('data-copy="([a-z2-7]{32})"', page)[1] for page in shown)
    assert token == again
    assert token not in gm.get(path).text
    with bot_at(access | {"token": token}):
        eventually(lambda: "The bot is connected" in gm.get(path).text)

    gm.post(f"{path}/removal")
    assert gm.post(f"{path}/token", data=form).status_code == 409


def test_a_player_sees_and_unlinks_only_their_own_number(campaign, bot, ann, bo):
    page, path = ann.visitor(), f"/c/{campaign.id}/group"
    assert re.findall(r"QQ (\d+)", page.get(path).text) == [str(ANN_QQ)]
    assert len(re.findall(r"QQ (\d+)", campaign.gm.visitor().get(path).text)) == 3

    assert page.post(f"{path}/links/{bo.id}/removal").status_code == 403
    page.post(f"{path}/links/{ann.id}/removal")
    assert "Link your QQ number first" in bot.reply_to(ANN_QQ, ".evade").text
    typed = re.search(r'data-copy="(\.sortie \w+)"', page.post(f"{path}/code").text)[1]
    assert bot.reply_to(ANN_QQ, typed).text == "You are now linked as Ann."
