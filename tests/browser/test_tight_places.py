"""What a small screen must still find room for."""

import pytest
from playwright.sync_api import expect

from app.locales.language import Language
from tests.battle_files import GUN, HAWK, STRIKE, standoff
from tests.browser.dashboard import Dashboard
from tests.browser.editor import Editor
from tests.browser.seats import PHONE, SHORTEST, on_both_devices


@pytest.mark.parametrize("language", Language)
def test_a_player_under_attack_on_a_short_phone_can_talk_before_answering(
    campaign, new_seat, language
):
    bo = campaign.join("Bo")
    battle = campaign.start(standoff(b={"owner": bo.id}))
    campaign.gm.do(battle, **STRIKE)
    seat = new_seat(PHONE, language).sit(bo, battle)
    campaign.say(campaign.gm, "快躲开！")
    expect(seat.page.locator("#to-chat .unread")).to_have_text("1")
    expect(seat.gold).to_be_in_viewport(ratio=1)
    seat.photograph("prompt-and-chat")

    expect(seat.open_tab("chat").locator("#chat-text")).to_be_in_viewport()

    seat.open_tab("console")
    seat.commit()


def test_a_phone_changes_weapon_and_reads_the_new_forecast(game_on, new_seat):
    seat = new_seat(PHONE, Language.ZH)
    seat.page.set_viewport_size(SHORTEST)
    weapons = [HAWK, GUN, GUN | {"name": "pistol", "dice": "2d10"}]
    game = game_on(seat, "A..b", A={"machine": {"weapons": weapons}})
    seat.tap(3, 0)
    seat.open_drawer("weapons")
    expect(seat.weapon("pistol")).to_be_in_viewport(ratio=1)

    seat.press(seat.weapon("pistol"))

    expect(seat.gold).to_contain_text("pistol")
    seat.open_drawer("details")
    expect(seat.console.locator(".matchup > small")).to_contain_text("pistol")
    expect(seat.console.locator(".forecast .odds").last).to_be_in_viewport(ratio=1)
    seat.commit()
    assert game.logged("declared")[-1]["strikes"][0]["weapon"] == "pistol"


@on_both_devices
def test_the_gm_reads_whole_figures_and_what_undo_will_take_back(campaign, new_seat, device):
    battle = campaign.start(standoff(A={"machine": {"en": 1000}}))
    seat = new_seat(*device).sit(campaign.gm, battle)
    gm, undoing = Dashboard(seat), seat.page.locator("#undoing")
    clipped = "all => all.filter(f => f.scrollWidth > f.clientWidth).map(f => f.value)"

    for hp in "99999", "88888":
        assert gm.row("A").locator("[data-figure]").evaluate_all(clipped) == []
        for unit in "Abc":
            gm.type_over(unit, "hp", hp)

    expect(undoing).to_contain_text("Pilot c")
    expect(undoing).to_be_in_viewport(ratio=1)
    seat.photograph("undoing")
    gm.do("Undo")
    expect(undoing).to_contain_text("Pilot b")


def test_a_fortress_leaves_room_for_names_in_the_gms_list_on_a_phone(campaign, new_seat):
    battle = campaign.start(standoff(b={"machine": {"hp": 999_999}}))
    gm = Dashboard(new_seat(PHONE).sit(campaign.gm, battle))
    assert gm.row("b").locator(".who b").locator("..").bounding_box()["height"] < 25
    expect(gm.row("b").locator(".portrait")).to_be_visible()


@pytest.mark.parametrize("language", Language)
def test_the_editors_play_button_is_beside_the_title_on_a_phone(campaign, new_seat, language):
    campaign.join("Mei")
    editor = Editor.new(new_seat(PHONE, language), campaign)
    title, play = (editor.page.locator(each) for each in ("#title", ".editor-bar .primary"))
    assert play.bounding_box()["y"] == title.bounding_box()["y"]
    editor.press("#seating button")
    expect(editor.page.locator("#tokens [data-unit]")).to_have_count(1)


def test_the_board_keeps_a_unit_in_sight_as_it_shrinks_for_its_answer(game_on, new_seat):
    game = game_on(
        new_seat(PHONE), "....... " * 4 + "...Ab.. " + "....... " * 6 + "C......", order="bAC"
    )
    game.player.page.locator("#viewport").evaluate("view => view.scrollTo(0, 0)")
    token = game.player.token("A")
    expect(token).to_be_in_viewport(ratio=0.8)
    game.gm_does("attack", unit="b", weapon="hawk", targets=["A"])
    game.player.open_drawer("details")
    expect(token).to_be_visible()
    expect(token).to_be_in_viewport(ratio=0.8)


def test_mercy_is_in_sight_against_a_masked_unit_in_an_attack_and_a_counter(game_on, new_seat):
    game = game_on(new_seat(PHONE), "Ab", b={"hp": 50, "masked": True})
    player, mercy = game.player, game.player.page.locator("#commit #toggle-mercy")
    player.tap(1, 0)
    expect(mercy).to_be_in_viewport(ratio=1)
    expect(mercy).not_to_contain_text("%")

    game.gm_does("end", unit="A")
    game.gm_does("attack", unit="b", weapon="hawk", targets=["A"])
    expect(mercy).to_have_count(0)
    player.choose("radio", "Counter")
    expect(mercy).to_be_in_viewport(ratio=1)
