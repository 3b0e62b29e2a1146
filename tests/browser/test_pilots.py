import pytest
from playwright.sync_api import expect

from app.locales.language import Language
from app.rules.pilots import Pilot
from tests.browser.seats import PHONE
from tests.drivers.pilots import PilotDriver, in_hangar, saved_pilots


@pytest.mark.journey
def test_a_player_builds_a_pilot_by_tapping_and_spends_an_award(campaign, new_seat):
    gouf = in_hangar(campaign, "gouf")
    seat = new_seat(PHONE, Language.ZH).visit(campaign.join("Mei"), f"/c/{campaign.id}/pilots")
    page, points = seat.page, seat.page.locator("#points-left")
    newtype = page.locator('[value="newtype"]')
    seat.photograph("pilots-none")
    seat.press(page.get_by_role("link", name=seat.says("Build your pilot")))

    page.locator("#name").fill("Lin")
    expect(newtype).to_be_disabled()
    for _ in range(5):
        seat.press(page.locator("#awakening-up"))
    expect(points).to_have_text("15")
    page.locator("#shooting").fill("14")
    expect(points).to_have_text("0")
    expect(page.locator("#steppers")).to_contain_text("AB +13")
    expect(page.locator("#melee-up")).to_be_disabled()
    seat.press(page.locator("#shooting-down"))
    expect(points).to_have_text("3")
    seat.photograph("builder")
    newtype.check()
    expect(page.locator("#feats-left")).to_have_text("1")
    seat.photograph("builder-feats")
    page.locator("#machine").select_option(gouf)
    seat.press(seat.button("Save"))

    card = page.locator(".pilot-card")
    expect(card).to_contain_text(seat.says("%(points)s to spend", points=3))
    PilotDriver(campaign, campaign.gm).award(points=4)
    expect(card).to_contain_text(seat.says("%(points)s to spend", points=7))
    seat.photograph("pilots")
    seat.press(card)
    seat.press(page.locator("#shooting-up"))
    seat.press(seat.button("Save"))

    expect(card).to_contain_text(seat.says("%(points)s to spend", points=4))
    [pilot] = saved_pilots(campaign).values()
    assert (pilot.sheet.shooting, pilot.sheet.feats, pilot.machine) == (14, ("newtype",), gouf)


def test_a_starting_build_fills_the_form_and_can_be_adjusted(campaign, new_seat):
    seat = new_seat(PHONE, Language.ZH).visit(campaign.join("Mei"), f"/c/{campaign.id}/pilots/new")
    seat.page.locator("#name").fill("Lin")
    for style in "Vanguard", "All-rounder", "Marksman":
        seat.press(seat.button(style))
        expect(seat.button(style)).to_have_attribute("aria-pressed", "true")
    expect(seat.page.locator("#points-left")).to_have_text("0")
    seat.photograph("starting-builds")

    seat.press(seat.page.locator("#melee-down"))
    expect(seat.button("Marksman")).to_have_attribute("aria-pressed", "false")
    seat.press(seat.page.locator("#awakening-up"))
    seat.press(seat.button("Save"))

    expect(seat.page.locator("#builder")).to_have_count(0)
    [pilot] = saved_pilots(campaign).values()
    assert pilot.sheet == Pilot("Lin", 7, 13, 10, 6, feats=("sniper", "keen_eye"))


def test_a_pilot_built_meanwhile_joins_the_gms_forms_and_what_was_typed_stays(campaign, new_seat):
    gm = new_seat().visit(campaign.gm, f"/c/{campaign.id}/pilots")
    expect(gm.page.locator("#call")).to_be_hidden()
    gm.page.locator("#points").fill("3")

    PilotDriver(campaign, campaign.join("Mei")).build("Lin")

    expect(gm.page.locator("#call").get_by_role("checkbox", name="Lin")).to_be_visible()
    gm.page.locator("#to").select_option(label="Lin")
    gm.press(gm.button("Give"))
    expect(gm.page.locator(".pilot-card")).to_contain_text("23 to spend")
