"""After a battle, by pointing."""

import pytest
from playwright.sync_api import expect

from app.campaign.pilots.pilot import ServiceRecord
from app.locales.language import Language
from app.store.repositories import PILOTS, RESULTS
from tests.battle_files import battle_file
from tests.browser.seats import PHONE
from tests.drivers.debriefs import SHOCKER, StoredRecords, confirm, correct


@pytest.mark.journey
def test_the_gm_edits_and_confirms_while_a_player_waits(campaign, new_seat):
    member, records = campaign.join("Mei"), StoredRecords(campaign)
    file = battle_file("Ab.C", A={"owner": member.id, "machine": SHOCKER}, C={"owner": member.id})
    origins = {unit: records.origin(file, unit) for unit in "AC"}
    battle = records.start(file, **origins)
    campaign.gm.do(battle, "area_attack", unit="A", weapon="shock")
    campaign.gm.do(battle, "finish", winner="blue")
    gm, mei = new_seat().sit(campaign.gm, battle), new_seat(PHONE).sit(member, battle)
    for seat in gm, mei:
        seat.follow("Result and awards")
    expect(mei.page.locator("h1")).to_have_text("Waiting for the result")

    unhurt, wreck = (gm.page.get_by_role("group", name=f"Pilot {u}", exact=True) for u in "Cb")
    expect(unhurt.get_by_label(gm.says("Pilot's fate"))).to_be_hidden()
    credit = wreck.get_by_role("group", name=gm.says("Shot down by"))
    expect(credit.get_by_role("checkbox")).to_have_count(1)
    gm.press(credit.locator("summary"))
    credit.get_by_label("Pilot C").check()
    wreck.get_by_label(gm.says("Pilot's fate")).select_option("missing")
    line = gm.page.get_by_label(gm.says("A line for the history"))
    line.fill("Held the pass")
    line.press("Enter")
    gm.photograph("result-draft")
    assert records.all(RESULTS) == {}
    gm.press(gm.button("Confirm the result"))

    expect(mei.page.locator(".outcome.won")).to_contain_text("Held the pass")
    expect(mei.page.locator(".reported-unit").last).to_contain_text("Shot down by Pilot A, Pilot C")
    assert records.all(PILOTS)[origins["C"].pilot].record == ServiceRecord(sorties=1, kills=1)
    mei.photograph("result-report")

    mei.follow("Campaign home")
    expect(mei.page.locator("#history")).to_contain_text("Held the pass")
    thumbnail = mei.page.locator("#history img")
    thumbnail.scroll_into_view_if_needed()
    expect(thumbnail).not_to_have_js_property("naturalWidth", 0)
    mei.photograph("home-after")
    mei.page.go_back()

    gm.follow("Correct the result")
    credit.get_by_label("Pilot C").click()
    gm.photograph("result-correction", whole=True)
    gm.press(gm.button("Save the correction"))
    expect(gm.page.locator(".outcome.won")).to_contain_text("Held the pass")
    assert records.all(PILOTS)[origins["C"].pilot].record == ServiceRecord(sorties=1)
    expect(mei.page.locator(".reported-unit").last).not_to_contain_text("Pilot C")
    gm.press(gm.page.get_by_text(gm.says("Take the confirmation back…")))
    gm.photograph("result-withdrawal", whole=True)
    gm.press(gm.button("Take it back"))
    expect(gm.button("Confirm the result")).to_be_visible()
    expect(mei.page.locator("h1")).to_have_text("Waiting for the result")
    assert records.all(RESULTS) == {}


def test_an_open_battle_page_follows_a_corrected_capture(campaign, desktop_game):
    game, gm = desktop_game("Ab", b={"hp": 0}), campaign.gm.visitor()
    game.gm_does("finish", winner="blue")
    confirm(gm, game.id)
    expect(game.player.log).to_contain_text("Captured:")

    correct(gm, game.id, {"captured-1": None})

    expect(game.player.console).to_contain_text("Nothing was captured.")
    expect(game.player.log).not_to_contain_text("Captured:")


def test_a_player_on_a_finished_battle_is_called_to_the_next(campaign, desktop_game):
    game = desktop_game("Ab")
    game.gm_does("finish", winner="blue")
    campaign.start(battle_file("Ab") | {"title": "Saltgate"})
    game.player.follow("A new battle has begun: %(title)s", title="Saltgate")
    expect(game.player.page.locator(".brand")).to_contain_text("Saltgate")


def test_a_note_is_written_edited_deleted_and_restored(campaign, game_on, new_seat):
    mei = game_on(new_seat(PHONE, Language.ZH), "Ab").player
    page = mei.page
    page.goto(f"{campaign.server.url}/c/{campaign.id}")
    mei.follow("Open the journal")
    page.get_by_label(mei.says("A new note")).fill("欠盐门一台扎古")
    mei.press(mei.button("Add the note"))
    mei.follow("Edit")
    page.get_by_label(mei.says("The note")).fill("欠盐门两台扎古")
    mei.press(mei.button("Save"))
    mei.photograph("journal")

    mei.follow("Edit")
    mei.press(page.get_by_text(mei.says("Delete this note")))
    mei.photograph("journal-editor")
    mei.press(mei.button("Delete"))
    expect(page.locator(".empty")).to_be_visible()
    mei.press(page.locator("summary"))
    mei.press(mei.button("Restore"))
    expect(page.locator("article")).to_contain_text("欠盐门两台扎古")
