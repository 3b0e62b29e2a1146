"""From the printed link to the first episode's battle, with no GM."""

import pytest
from playwright.sync_api import expect

from app.locales.language import Language
from tests.browser.seats import PHONE


@pytest.mark.journey
def test_the_host_picks_a_pilot_reads_the_scene_and_sorties(server, new_seat):
    host = new_seat(PHONE, Language.ZH)
    host.page.goto(server.host_link)
    host.follow("Play the story")
    host.page.get_by_label(host.says("Your name")).fill("小雨")
    host.press(host.page.locator(".ready-made label").nth(1))
    host.press(host.button("Start the story"))
    host.follow("Play this episode")

    lines = host.page.locator(".scene .dialogue")
    expect(lines.nth(1)).to_be_hidden()
    host.press(host.page.locator("[data-next]"))
    expect(lines.first).to_be_hidden()
    expect(lines.nth(1)).to_be_visible()
    host.photograph("scene")
    host.press(host.button("Read it all"))
    expect(lines.first).to_be_visible()
    expect(lines.last).to_be_visible()

    host.press(host.button("Sortie!"))
    host.wait_for_socket()
    expect(host.page.locator('[data-open="gm_table"]')).to_have_count(0)
