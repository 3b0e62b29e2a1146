import re
from base64 import b64encode
from datetime import UTC, datetime, timedelta

import pytest

from app.store.snapshots import pack_events
from tests.battle_files import STRIKE, battle_file, standoff
from tests.drivers.chat import send, voice
from tests.drivers.debriefs import SHOCKER, confirm
from tests.drivers.replays import report, stored_picture
from tests.pictures import plain
from tests.servers import of_kind

FORMATS = ["bbcode", "qq", "markdown", "html"]


@pytest.fixture
def fought(campaign):
    """With no roll, `A` disables `b` and scratches `c` in round 2."""
    gm, ann = campaign.gm, campaign.join("Ann")
    file = battle_file(
        "A.b.. ..c..", A={"owner": ann.id, "machine": SHOCKER}, c={"machine": {"hp": 1000}}
    )
    battle = campaign.start(file | {"briefing": "Hold the pass."})

    def say(member, text, **fields):
        send(campaign, member, text, battle=battle, **fields).raise_for_status()

    say(ann, "Here they come.", **voice("Pilot A"))
    for text in "(back in five)", "/w GM psst", ".rh d20 unseen", ".r 3d1kh2 luck":
        say(ann, text)
    gm.do(battle, "end", unit="A")
    for unit, to in ("b", [1, 0]), ("c", [0, 1]):
        gm.do(battle, "move", unit=unit, to=to)
        gm.do(battle, "end", unit=unit)
    gm.do(battle, "set", units=["A"], hp="-64")
    gm.do(battle, "undo")
    ann.do(battle, "area_attack", unit="A", weapon="shock")
    gm.do(battle, "finish", winner="blue")
    say(gm, "Well fought.")
    return battle


def test_a_battle_is_told_round_by_round_and_ends_with_the_result(campaign, fought):
    assert report(campaign.gm.visitor(), fought, "markdown").split("\n\n") == [
        "# Drill",
        "Hold the pass.",
        "Blue: **Pilot A** (Lancer, Ann)",
        "Red: **Pilot b** (Zaku II), **Pilot c** (Zaku II)",
        "## Round 1",
        "> **Pilot A**: Here they come.",
        r"**Ann** rolls: 3d1kh2(1 1 \~1\~) = **2** for “luck”",
        "**Pilot b** moves to B1. **Pilot c** moves to A2.",
        "## Round 2",
        "**Pilot A** fires shock: **900** to each of 2 in the area."
        " 【Pilot b · Disabled】(Pilot c HP 1000→100)",
        "## The result",
        "> **GM**: Well fought.",
        "**Blue won in round 2.**",
        "Captured: **Pilot b**'s Zaku II",
        "| **Blue** | Hits | Dealt | Taken | Kills | State |\n"
        "| --- | --- | --- | --- | --- | --- |\n"
        "| **Pilot A** | 0/0 | 1800 | 0 | 1 | HP 864/864 |",
        "| **Red** | Hits | Dealt | Taken | Kills | State |\n"
        "| --- | --- | --- | --- | --- | --- |\n"
        "| **Pilot b** | 0/0 | 0 | 900 | 0 | Disabled, Machine captured |\n"
        "| **Pilot c** | 0/0 | 0 | 900 | 0 | HP 100/1000 |\n",
    ]


@pytest.mark.parametrize("format", FORMATS)
def test_asides_are_a_choice_and_private_talk_is_not(campaign, fought, format):
    page = campaign.gm.visitor()
    everything = report(page, fought, format, asides=True, arithmetic=True, secrets=True)
    assert "back in five" in everything
    assert "back in five" not in report(page, fought, format)
    assert not re.search("psst|“unseen", everything)


def test_the_confirmed_result_replaces_the_proposed_one(campaign, fought):
    page = campaign.gm.visitor()
    assert "Taken prisoner" not in report(page, fought)
    assert confirm(page, fought, {"verdict": "drawn", "line": "At a price."}).status_code == 303
    ending = report(page, fought).partition("The result")[2]
    assert all(words in ending for words in ("A draw", "At a price.", "Taken prisoner"))
    assert "Blue won" not in ending


def test_the_language_is_the_one_asked_for_or_else_the_readers(campaign, fought):
    chinese = campaign.gm.visitor(headers={"accept-language": "zh-CN"})
    assert "—— 第 2 轮 ——" in report(chinese, fought)
    assert "—— Round 2 ——" in report(chinese, fought, language="en")
    assert "移动到 B1" in report(campaign.gm.visitor(), fought, language="zh")


def test_an_unfinished_battle_has_its_dice_and_tallies_so_far(campaign):
    gm, battle = campaign.gm, campaign.start(standoff())
    gm.do(battle, **STRIKE)
    gm.do(battle, "evade", unit="b")
    gm.do(battle, "decline", unit="c")
    [blow] = of_kind("attack", gm.log(battle))[0]["blows"]
    sums = report(gm.visitor(), battle, arithmetic=True)
    assert f"› d20({blow['shots'][0]['d20']['total']}) + 5 = " in sums
    assert f"Pilot A: Hits {blow['hits']}/1 · Dealt {blow['damage']} · Taken 0" in sums
    assert "So far" in sums
    assert "d20" not in report(gm.visitor(), battle)


def test_checks_and_overrides_are_told_in_the_logs_words(campaign):
    gm, battle = campaign.gm, campaign.start(standoff())
    gm.do(battle, "set", units=["b"], en="-10")
    call = gm.do(battle, "call_check", units=["A"], attribute="melee", dc=77, secret=True)["step"]
    gm.do(battle, "roll_check", call=call, unit="A")
    told = report(gm.visitor(), battle)
    assert "The GM sets the EN of Pilot b: 60 → 50." in told
    assert re.search(r"Pilot A rolls Melee: d20\(\d+\) \+ 5 = \d+ Failure", told)
    assert "77" not in told


def test_a_large_handful_of_dice_is_told_by_its_sum(campaign):
    battle = campaign.start(standoff())
    send(campaign, campaign.gm, ".r 60d1+2d1", battle=battle).raise_for_status()
    assert "60d1(60) + 2d1(1 1) = 62" in report(campaign.gm.visitor(), battle)


def test_a_qq_log_has_the_askers_time(campaign, fought):
    first = report(campaign.gm.visitor(), fought, zone=480).splitlines()[0]
    written = datetime.strptime(f"{first}+0800", "Sortie(1000) %Y/%m/%d %H:%M:%S%z")
    assert abs(datetime.now(UTC) - written) < timedelta(minutes=30)


def test_the_web_page_holds_all_that_it_draws(campaign):
    picture = stored_picture(campaign, "hero", plain())
    battle = campaign.start(battle_file("A.#.b", A={"machine": {"picture": picture}}))
    page = report(campaign.gm.visitor(), battle, "html")
    addresses = set(re.findall(r'(?:href="|src="|url\()([^")]+)', page))
    assert {each for each in addresses if not each.startswith("#")} == {
        "data:,",
        f"data:image/webp;base64,{b64encode(plain()).decode()}",
    }
    assert "#symbol-peak" in addresses
    assert all(f'id="{each[1:]}"' in page for each in addresses if each.startswith("#"))


def test_the_page_shows_what_is_downloaded_and_the_file_is_named_for_the_battle(campaign):
    page, battle = campaign.gm.visitor(), campaign.start(standoff() | {"title": '山/口"'})
    file = page.get(f"/b/{battle}/report/download?format=markdown")
    assert file.headers["content-disposition"].endswith("''%E5%B1%B1%2F%E5%8F%A3%22.md")
    shown = page.get(f"/b/{battle}/report?format=markdown").text
    assert file.text.replace('"', "&#34;") in shown


@pytest.mark.parametrize(
    ("query", "status"),
    [("secrets=true", 403), ("format=pdf", 422), ("language=fr", 422), ("zone=1440", 422)],
)
def test_a_player_is_refused_secrets_and_nonsense(campaign, fought, query, status):
    page = campaign.join("Bob").visitor()
    assert page.get(f"/b/{fought}/report?{query}").status_code == status


def blank(campaign, battle, steps):
    query = f"UPDATE step SET events = ? WHERE battle_id = ? AND {steps}"
    campaign.server.sql(query, pack_events(()), battle)


def headings(campaign, battle):
    return re.findall("^#+ (.*)", report(campaign.gm.visitor(), battle, "markdown"), re.MULTILINE)


def test_the_last_round_keeps_its_heading_when_the_finish_is_blank(campaign, fought):
    blank(campaign, fought, f"number = {campaign.gm.view(fought)['step']}")
    assert headings(campaign, fought) == ["Drill", "Round 1", "Round 2", "The result"]


def test_a_log_that_is_all_blank_still_gives_the_talk_and_the_result(campaign, fought):
    blank(campaign, fought, "true")
    assert headings(campaign, fought) == ["Drill", "The result"]
    assert "Well fought." in report(campaign.gm.visitor(), fought, "markdown")
    assert campaign.gm.visitor().get(f"/b/{fought}/replay").status_code == 200
