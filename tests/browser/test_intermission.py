"""The upgrade screen on a phone, and the funds on the GM's result form."""

import pytest
from playwright.sync_api import expect

from tests.browser.seats import PHONE
from tests.drivers.intermissions import Squad


@pytest.mark.journey
def test_a_double_tap_buys_one_step_and_another_screen_follows(campaign, new_seat):
    squad, gm, mei = Squad(campaign), new_seat(), new_seat(PHONE)
    gm.visit(campaign.gm, f"/b/{squad.win()}/result")
    gm.page.locator('[name="verdict"][value="drawn"]').check()
    expect(gm.page.locator(".payments .net dd")).to_have_text("+736")
    gm.page.locator('[name="verdict"][value="won"]').check()
    gm.press(gm.button("Confirm the result"))
    gm.follow("Intermission")

    mei.visit(squad.mei.member, f"/c/{campaign.id}/machines/{squad.meis}/upgrades")
    row = mei.page.locator("#step-attack")
    # The second tap lands the moment that the next step is on offer, however slow the machine.
    row.evaluate("""row => {
        const tap = () => row.querySelector(".confirm").click();
        document.addEventListener("htmx:afterSettle", tap, { once: true });
        const now = performance.now();
        Object.defineProperty(SubmitEvent.prototype, "timeStamp", { get: () => now });
        tap();
    }""")
    expect(row.locator(".pips .bought")).to_have_count(1)
    expect(gm.page.locator(".purses")).to_contain_text("3,736")

    mei.page.reload()
    mei.press(row.locator(".undo button"))
    expect(row.locator(".figure b")).to_have_text("13")
    assert [record.value.step for record in squad.gm.shop.ledger] == [0, 1, 1]
