from playwright.sync_api import expect

from app.locales.language import Language
from tests.browser.seats import PHONE
from tests.missions import drive_out, escort


def test_a_player_hears_the_opening_once_and_keeps_the_objective_in_sight(campaign, new_seat):
    mei = campaign.join("Mei")
    battle = campaign.start(escort(mei.id))
    page = new_seat(PHONE, Language.ZH).sit(mei, battle).page

    page.locator(".dialogue", has_text="掩护我们！").tap()
    page.locator(".banner-band", has_text="护送卡车到出口").tap()
    page.wait_for_function("() => Object.values(localStorage).includes('seen')")
    page.reload()
    campaign.gm.do(battle, **drive_out("B"))

    expect(page.locator("#objective summary .victory .count")).to_have_text("1/2")
    expect(page.locator("#objective summary .victory .count")).to_be_in_viewport(ratio=1)
    expect(page.locator("#zones text")).to_have_text(["出口"])
    assert page.locator(".dialogue").count() == 0


def test_alone_the_battle_waits_for_the_briefing_and_starts_on_the_first_screen(campaign, new_seat):
    seat = new_seat(PHONE, Language.ZH).visit(campaign.gm, f"/c/{campaign.id}")
    sockets, play = [], seat.page.locator("#alone > form button")
    begin = seat.page.locator("#solo-briefing .confirm")
    expect(play).to_be_in_viewport(ratio=1)
    play.tap()
    expect(begin).to_be_in_viewport(ratio=1)
    seat.page.on("websocket", lambda socket: sockets.append(socket.url))
    seat.page.reload()
    expect(begin).to_be_visible()
    assert sockets == []

    begin.tap()

    seat.wait_for_socket()


def test_a_retreat_of_the_selection_leaves_its_wrecks_behind(campaign, new_seat):
    battle = campaign.start(escort(triggers=[], objectives=[]))
    campaign.gm.do(battle, "set", units=["B"], hp=0)
    gm = new_seat().sit(campaign.gm, battle)
    gm.open_tab("roster")
    for unit in "AB":
        gm.page.locator(f'tr[data-unit="{unit}"] [data-select]').check()

    gm.page.locator("#menu-more").select_option(label="Retreat")

    gm.catch_up(3)
    units = campaign.gm.view(battle)["units"]
    assert (units["A"]["status"], units["B"]["status"]) == ("retreated", "disabled")
