from playwright.sync_api import expect

from tests.browser.seats import on_both_devices
from tests.drivers.large_battles import large_battle
from tests.web.test_paging import NAMES, fill


@on_both_devices
def test_the_gms_selection_and_the_pushed_rows_span_the_pages(campaign, new_seat, device):
    battle, _ = large_battle(campaign)
    gm = new_seat(*device).sit(campaign.gm, battle)
    page, rows = gm.page, gm.page.locator("tr[data-unit]")
    page.evaluate("document.querySelector('[data-open=roster]').click()")
    page.locator('[data-unit="u1"] [data-select]').check()
    gm.press(page.locator('[data-units-page="2"]'))
    expect(rows).to_have_count(30)
    gm.photograph("unit-pages")
    page.locator('[data-unit="u101"] [data-select]').check()
    page.locator('#several [name="hp"]').fill("7")
    gm.press(gm.button("Apply"))

    expect(page.locator("#hp-101")).to_have_value("7")
    units = campaign.gm.view(battle)["units"]
    assert [key for key, unit in units.items() if unit["hp"] == 7] == ["u1", "u101"]
    page.locator("#select-all").check()
    expect(page.locator("#selected-count")).to_have_text("130")


def test_a_seat_is_offered_every_pilot_of_many(campaign, new_seat):
    pilots = fill(campaign, "pilots")
    fill(campaign, "hangar")
    gm = new_seat().visit(campaign.gm, f"/c/{campaign.id}/scenarios/first-sortie/line-up")
    seat = gm.page.locator('[name="who-1"]')
    for number in -1, 3:
        seat.click()
        gm.page.keyboard.press("Escape")
        seat.select_option(pilots[number])
        expect(gm.page.locator(".seats li b").first).to_contain_text(NAMES[number])
        expect(seat).to_have_value(pilots[number])
    gm.photograph("long-line-up")
