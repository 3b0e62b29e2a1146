import re

import pytest
from playwright.sync_api import expect

from tests.battle_files import GUN, HAWK
from tests.browser.seats import PHONE, middle_of


def attacked(game, picture="Ab", **specs):
    game = game(picture, order=["b", *sorted(filter(str.isupper, picture))], **specs)
    game.gm_does("attack", unit="b", weapon="hawk", targets=["A"])
    return game


@pytest.mark.journey
def test_the_safest_reaction_takes_one_tap(game):
    game = attacked(game, A={"hp": 180})
    player = game.player
    expect(player.console.get_by_role("radio", checked=True)).to_contain_text(player.says("Shield"))
    expect(player.console.locator(".choice .plot")).to_have_count(3)
    assert player.says("Your answer is needed") in player.page.title()
    player.photograph("react")
    player.commit()
    assert game.logged("reacted")[0]["reaction"] == "shield"
    assert player.says("Your answer is needed") not in player.page.title()


def test_each_reaction_says_what_it_is_expected_to_cost(desktop_game):
    answers = attacked(desktop_game).player.console.get_by_role("radio")
    expect(answers).to_have_count(3)
    for text in answers.all_inner_texts():
        hit, on_a_hit, expected = re.search(r"(?s)(\d+)%\s+≈(\d+).*loss (\d+)", text).groups()
        assert int(expected) == pytest.approx(int(hit) / 100 * int(on_a_hit), abs=1)


def test_a_question_brings_the_console_forward_unless_the_player_is_typing(game_on, new_seat):
    game = game_on(new_seat(PHONE), "Abc", order="bcA")
    player = game.player
    player.open_tab("log")
    game.gm_does("attack", unit="b", weapon="hawk", targets=["A"])
    player.commit()

    player.open_tab("chat").locator("#chat-text").fill("half a")
    game.gm_does("end", unit="c")
    expect(player.page.locator("#chat-text")).to_be_focused()
    expect(player.console).to_be_hidden()


def test_a_counter_can_choose_its_weapon_and_have_mercy(game):
    knife = HAWK | {"name": "knife", "dice": "5d10", "en": 1}
    game = attacked(game, A={"machine": {"weapons": [HAWK, knife, GUN]}})
    player = game.player
    player.choose("radio", "Counter")
    expect(player.console.get_by_role("button", name="gun")).to_be_disabled()
    player.press(player.console.get_by_role("button", name="knife"))
    player.open_drawer("details")
    player.press(player.page.locator("#toggle-mercy"))
    player.photograph("counter")
    expect(player.gold.get_by_text("EN 60 → 59")).to_be_visible()
    player.commit()
    counter = game.logged("attack")[1]["blows"][0]["blow"]
    assert (counter["weapon"], counter["mercy"]) == ("knife", True)


def test_mercy_sits_by_the_gold_button_when_a_counter_could_destroy(game):
    player = attacked(game, b={"hp": 10}).player
    mercy = player.page.locator("#toggle-mercy")
    expect(mercy).to_have_count(0)
    player.choose("radio", "Counter")
    expect(mercy).to_be_in_viewport(ratio=1)
    player.press(mercy)
    expect(player.page.locator("#commit").get_by_role("switch")).to_be_checked()
    player.photograph("counter-with-mercy")


def test_an_answer_that_cannot_be_given_stays_with_its_reason(game):
    game = attacked(game, A={"mp": 0})
    counter = game.player.console.get_by_role("radio").first
    expect(counter).to_be_disabled()
    expect(counter).to_contain_text(game.player.says("The pilot is confused."))
    expect(game.player.token("A").locator('[href$="#confused"]')).to_have_count(1)


def test_a_neighbour_covers_with_or_without_its_shield(game):
    game = attacked(game, "CAb", A={"owner": None})
    player = game.player
    player.photograph("cover")
    player.choose("radio", "Cover and shield")
    player.commit()
    assert game.view["attack"]["coverers"] == {"A": {"unit": "C", "shield": True}}

    game.gm_does("evade", unit="A")
    game.gm_does("end", unit="A")
    player.end_turn()
    game.gm_does("attack", unit="b", weapon="hawk", targets=["A"])
    player.press(player.console.get_by_role("radio").nth(1))
    player.commit()
    assert game.view["attack"]["coverers"] == {"A": {"unit": "C", "shield": False}}


def test_always_answering_like_this_stops_the_asking(game):
    game = attacked(game)
    player = game.player
    player.choose("radio", "Evade")
    player.open_drawer("details")
    player.press(player.page.locator("#toggle-always"))
    player.commit()
    player.end_turn()
    assert game.gm_does("attack", unit="b", weapon="hawk", targets=["A"])["waiting"] == []
    assert [event["reaction"] for event in game.logged("reacted")] == ["evade", "evade"]

    orders = player.open_tab("roster").get_by_role("combobox").first
    expect(orders).to_be_visible()
    player.photograph("roster")
    with player.page.expect_response("**/commands"):
        orders.select_option(label=player.says("Ask me"))
    assert game.view["orders"]["A"]["reaction"] == "ask"


def test_a_second_click_or_key_does_not_end_the_next_units_turn_too(desktop_game):
    game = desktop_game("A.B...c")
    page = game.player.page
    page.clock.install()
    page.clock.pause_at(2_000_000_000)
    page.locator("#other-way-out").focus()
    page.keyboard.press("Enter")
    expect(page.locator("#table")).to_have_attribute("data-step", "2")
    page.clock.run_for(50)
    game.player.catch_up(2)
    page.keyboard.press("Enter")
    page.mouse.click(**middle_of(page.locator("#other-way-out")))
    game.player.tap(3, 0)
    assert game.view["acting"] == ["B"]


def test_a_confirm_that_overtakes_its_pick_is_not_sent_and_says_so(desktop_game):
    game = attacked(desktop_game)
    page = game.player.page
    page.route("**/console?*", lambda route: None)
    page.get_by_role("radio").first.click()
    page.mouse.click(**middle_of(game.player.gold))
    expect(page.locator("#notice")).to_contain_text("Not sent")
    assert game.logged("reacted") == []


def test_the_sound_is_off_until_asked_for_and_then_calls_the_player(game_on, new_seat):
    player = new_seat()
    player.context.add_init_script("""
        window.notes = 0;
        OscillatorNode.prototype.start = () => notes++;
        OscillatorNode.prototype.stop = () => {};
    """)
    game = game_on(player, "A..b", order="bA")
    game.gm_does("end", unit="b")
    assert (player.page.title()[:11], player.page.evaluate("notes")) == ("● Your turn", 0)

    player.press(player.page.get_by_label("Menu"))
    player.page.get_by_label("Sound").check()
    player.end_turn()
    player.page.reload()
    player.wait_for_socket()
    player.press(player.page.get_by_label("Menu"))
    game.gm_does("end", unit="b")
    assert player.page.evaluate("notes") == 2


def test_a_standing_counter_keeps_its_weapon_and_mercy_which_can_be_changed(desktop_game):
    knife = HAWK | {"name": "knife", "dice": "5d10", "en": 1}
    game = attacked(desktop_game, A={"machine": {"weapons": [HAWK, knife], "hp": 5000}})
    player = game.player
    player.choose("radio", "Counter")
    player.press(player.console.get_by_role("button", name="knife"))
    player.press(player.page.locator("#toggle-mercy"))
    player.press(player.page.locator("#toggle-always"))
    player.commit()

    roster = player.open_tab("roster")
    weapon = roster.get_by_role("combobox", name="Counter with")
    mercy = roster.get_by_role("switch", name="Counter with mercy")
    expect(weapon.locator("option:checked")).to_have_text("knife, if it can")
    expect(mercy).to_be_checked()
    mercy.click()
    expect(mercy).not_to_be_checked()
    with player.page.expect_response("**/commands"):
        weapon.select_option(label="The best weapon")
    orders = game.view["orders"]["A"]
    assert (orders["reaction"], orders["mercy"], orders["weapon"]) == ("counter", False, None)
