import json
import re

import pytest
from playwright.sync_api import expect

from app.locales.language import Language
from tests.battle_files import battle_file
from tests.browser.seats import DESKTOP, PHONE


@pytest.fixture(params=[(DESKTOP, Language.ZH), (PHONE, Language.EN)], ids=["desktop", "phone"])
def gm(request, new_seat):
    return new_seat(*request.param)


def test_the_gm_sees_who_is_awaited_and_answers_for_them(desktop_game, gm):
    game = desktop_game("Ab", order="bA")
    gm.sit(game.gm, game.id)
    gm.tap(0, 0)
    gm.commit()
    expect(gm.console.locator(".waiting")).to_contain_text("Mei")
    gm.photograph("gm-waiting")
    gm.press(gm.button("Answer for them"))
    gm.press(gm.button("Leave it to %(name)s", name="Mei"))
    gm.press(gm.button("Answer for them"))
    gm.commit()
    expect(game.player.log).to_contain_text("The GM decides for Pilot A.")
    assert game.view["acting"] == ["A"]


def test_the_gm_gives_a_side_its_orders_and_sets_a_time_limit(desktop_game, gm):
    game = desktop_game("Ab")
    pane = gm.sit(game.gm, game.id).open_tab("gm_table")
    red = pane.get_by_role("group", name=gm.says("Red"))
    red.get_by_role("combobox").first.select_option(label=gm.says("Shield"))
    gm.catch_up(2)
    pane.get_by_label(gm.says("Time to answer an attack")).select_option(index=5)
    game.player.catch_up(3)
    gm.photograph("gm-table")

    game.player.tap(1, 0)
    game.player.commit()
    assert game.logged("reacted")[0]["reaction"] == "shield"
    game.gm_does("attack", unit="b", weapon="hawk", targets=["A"])
    expect(game.player.console.locator("[data-countdown]")).to_have_text(re.compile(r"^[23]\d\d$"))
    game.player.photograph("countdown")

    game.gm.do(game.id, "time_limit", seconds=1)
    expect(game.player.log).to_contain_text("Time is up for Pilot A")


def test_the_gm_reveals_a_hidden_unit_and_finishes_the_battle(desktop_game, gm):
    game = desktop_game("A.b.h", b={"hp": -5}, h={"hidden": True})
    gm.sit(game.gm, game.id)
    expect(game.player.token("h")).to_have_count(0)
    gm.tap(4, 0)
    gm.photograph("gm-hidden")
    gm.commit(gm.button("Bring it into the battle"))
    expect(game.player.token("h")).to_have_count(1)

    gm.commit(gm.open_tab("gm_table").get_by_role("button").first)
    expect(game.player.console.locator(".ending")).to_contain_text("Captured: Pilot b's Zaku II")


def test_a_bad_battle_file_says_where_and_a_good_one_starts(campaign, gm):
    file = battle_file("A.b", b={"machine": {"defense": 0}})
    gm.page.goto(f"{campaign.server.url}/seat/{campaign.gm.token}")
    gm.press(gm.page.locator(".confirm"))
    gm.press(gm.page.get_by_text(gm.says("Start from a battle file")))

    def upload():
        chosen = {"name": "a.json", "mimeType": "text/plain", "buffer": json.dumps(file).encode()}
        gm.page.get_by_label(gm.says("Battle file")).set_input_files(chosen)
        gm.press(gm.button("Load and start"))

    upload()
    expect(gm.page.locator(".error")).to_contain_text("machines.b.defense")
    gm.photograph("bad-file")
    file["machines"]["b"]["defense"] = 13
    upload()
    expect(gm.token("b")).to_be_visible()


def test_the_gms_plan_comes_back_after_an_answer_and_a_reload(desktop_game, new_seat):
    game = desktop_game("Ac.B.D...", order="ABDc", B={"owner": None}, D={"owner": None})
    gm = new_seat().sit(game.gm, game.id)
    gm.tap(5, 0)
    gm.tap(7, 0)
    game.member.do(game.id, "attack", unit="A", weapon="hawk", targets=["c"])
    expect(gm.gold).to_contain_text("Confirm: shield")
    gm.commit()
    expect(gm.gold).to_have_text("Move to H1")
    gm.page.reload()
    expect(gm.gold).to_have_text("Move to H1")


def test_a_unit_that_is_given_away_leaves_the_gms_console(campaign, new_seat):
    campaign.join("Mei")
    gm = new_seat().sit(campaign.gm, campaign.start(battle_file("A..b")))
    gm.commit(gm.button("Give %(unit)s", unit="Pilot A"))
    expect(gm.button("Play for them")).to_be_visible()
    expect(gm.gold).to_have_count(0)


def test_going_down_a_list_by_keyboard_gives_only_the_unit_chosen(campaign, new_seat):
    campaign.join("Mei")
    battle = campaign.start(battle_file("A.B.c"))
    gm = new_seat().sit(campaign.gm, battle)
    gm.page.get_by_label("Give Mei a unit").focus()
    for key in "ArrowDown", "ArrowDown", "ArrowDown", "Enter":
        gm.page.keyboard.press(key)
    gm.catch_up(2)
    assert [event["unit"] for event in campaign.gm.log(battle) if "owner" in event] == ["B"]


def test_two_quick_choices_both_arrive_in_order(desktop_game, new_seat):
    game = desktop_game("Ab")
    gm = new_seat().sit(game.gm, game.id)
    held = []
    gm.page.route("**/commands", lambda route: held.append(route), times=1)
    blue = gm.open_tab("gm_table").get_by_role("group", name="Blue", exact=True)
    orders = blue.get_by_role("combobox").first
    with gm.page.expect_request("**/commands"):
        orders.select_option(label="Shield")
    orders.select_option(label="Evade")
    held[0].continue_()
    gm.catch_up(3)
    assert game.view["orders"]["A"]["reaction"] == "evade"
