"""Choosing how a pasted machine looks."""

from dataclasses import replace

from playwright.sync_api import expect

from app.formats.stat_blocks.writer import write_stat_block
from app.locales.language import Language
from tests.browser.seats import PHONE
from tests.drivers.hangars import ZAKU, HangarDriver


def test_a_tap_in_the_preview_changes_the_drawing_at_once_and_is_saved(campaign, new_seat):
    bay, gm = HangarDriver(campaign), new_seat(PHONE, Language.ZH)
    gm.visit(campaign.gm, bay.at("hangar/paste"))
    sheets = (replace(ZAKU, name=name, labels=()) for name in ("红色卡车", "炮台"))
    gm.page.fill("#text", "\n\n".join(write_stat_block(each, Language.ZH) for each in sheets))
    shown = gm.page.locator(".side-view")
    expect(shown.locator('.paint-red[href$="#truck"]')).to_be_visible()

    gm.press(gm.page.get_by_label(gm.says("Helicopter")))
    expect(shown.locator('.paint-red[href$="#helicopter"]')).to_be_visible()
    gm.press(gm.page.get_by_label(gm.says("Looks")).last)
    expect(shown.locator('.paint-grey[href$="#turret"]')).to_be_visible()
    gm.press(gm.page.get_by_label(gm.says("Gold paint")))
    expect(shown.locator('.paint-gold[href$="#turret"]')).to_be_visible()
    gm.press(gm.button("Save as Ours"))

    expect(gm.page.locator(".machine-card")).to_have_count(2)
    looks = [(each.sheet.paint, each.sheet.silhouette) for each in bay.machines.values()]
    assert looks == [(None, "helicopter"), ("gold", None)]
