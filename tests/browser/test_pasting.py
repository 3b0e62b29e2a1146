"""The paste box and the export, in a browser."""

import pytest
from playwright.sync_api import expect

from app.formats.spreadsheets.writer import write_xlsx
from app.locales.language import Language
from tests.browser.seats import PHONE
from tests.formats.machines.examples import HERON, POST, WHALE, read


@pytest.fixture
def gm(new_seat, campaign):
    seat = new_seat(PHONE, Language.ZH)
    seat.context.request.post(f"{campaign.server.url}/seat/{campaign.gm.token}", max_redirects=0)
    seat.page.goto(f"{campaign.server.url}/c/{campaign.id}/hangar/paste")
    return seat


def test_a_gm_mends_a_paste_saves_it_and_takes_it_away_again(gm):
    page, box, paste_page = gm.page, gm.page.locator("#text"), gm.page.url
    gm.photograph("paste-empty")
    gm.press(gm.button("Try it with the Zaku II"))
    expect(page.locator(".arrival")).to_contain_text("864")

    box.fill(POST.replace("伤害150", "很痛"))
    gm.press(gm.button("Go to line %(line)s", line=27))
    gm.photograph("paste-refused")
    page.keyboard.insert_text("弹幕：MAP周围2格，伤害150，EN20")
    expect(page.locator(".arrival h3")).to_have_text(["苍鹭２", "白鲸"])
    gm.photograph("paste-read")
    gm.press(gm.button("Save as Secret"))
    expect(page.locator(".machine-card.secret")).to_have_count(2)

    page.goto(paste_page)
    workbook = write_xlsx([HERON], Language.ZH)
    page.set_input_files("#file", {"name": "a.xlsx", "mimeType": "", "buffer": workbook})
    page.locator(".caution").get_by_role("radio").nth(1).check()
    gm.photograph("paste-namesake")
    gm.press(gm.button("Save as Ours"))
    expect(page.locator(".machine-card.secret")).to_have_count(2)
    expect(page.locator(".machine-card")).to_have_count(2)

    page.goto(paste_page.replace("paste", "export"))
    gm.photograph("export")
    assert read(page.locator("textarea").input_value()) == [HERON, WHALE]
