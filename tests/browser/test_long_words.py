"""Tabs and buttons whose words are longer than their room."""

from playwright.sync_api import expect

from app.formats.documents import LONGEST_NAME
from tests.browser.seats import PHONE


def test_every_tab_of_a_campaign_is_whole_on_an_english_phone(campaign, new_seat):
    page = new_seat(PHONE).visit(campaign.gm, f"/c/{campaign.id}/house-rules").page
    tabs = page.locator("header nav a").all()

    for width in 360, 320:
        page.set_viewport_size({"width": width, "height": 640})
        for tab in tabs:
            expect(tab).to_be_in_viewport(ratio=1)


def test_the_longest_name_leaves_the_gold_button_two_lines_high(game_on, new_seat):
    seat = new_seat()
    name = "Admiral von " + "W" * (LONGEST_NAME - 12)
    game_on(seat, "A..b", b={"pilot": {"name": name}})
    seat.tap(2, 0)
    seat.tap(3, 0)

    for width in 1100, 900, 360:
        seat.page.set_viewport_size({"width": width, "height": 700})
        seat.photograph(f"longest-name-{width}")
        expect(seat.gold).to_be_in_viewport(ratio=1)
        assert seat.gold.locator("> span").bounding_box()["height"] < 45
        assert seat.gold.bounding_box()["height"] < 75
