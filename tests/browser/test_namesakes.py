"""Whoever has been forgotten by their browser does the obvious thing, and types their name."""

from playwright.sync_api import expect

from app.locales.language import Language
from tests.browser.seats import PHONE


def typing(name, seat, campaign):
    seat.page.goto(f"{campaign.server.url}/j/{campaign.invite}")
    seat.page.get_by_label(seat.says("Your name")).fill(name)
    seat.press(seat.button("Take a seat"))
    return seat


def test_a_player_who_types_their_old_name_gets_their_old_seat(campaign, new_seat):
    campaign.join("Mei")
    gm = new_seat().visit(campaign.gm, f"/c/{campaign.id}")
    mei = typing("mei", new_seat(PHONE, Language.ZH), campaign)
    mei.photograph("namesake")
    mei.press(mei.button("Yes, that is me"))
    gm.press(gm.button("Approve"))
    expect(mei.page.locator(".me")).to_have_text("Mei")
    expect(gm.page.locator("#members li")).to_have_count(2)


def test_a_newcomer_may_share_a_name(campaign, new_seat):
    campaign.join("Mei")
    other = typing("Mei", new_seat(), campaign)
    other.press(other.button("I am new here"))
    expect(other.page.locator(".me")).to_have_text("Mei (2)")
