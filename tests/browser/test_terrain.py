from playwright.sync_api import expect

from tests.battle_files import battle_file
from tests.browser.dashboard import Dashboard
from tests.browser.seats import PHONE


def test_the_gm_paints_a_forest_and_a_tap_explains_it_while_planning_a_move(campaign, new_seat):
    member = campaign.join("Mei")
    file = battle_file("A...... ......b", A={"owner": member.id})
    battle = campaign.start(file | {"zones": {"gas": {"cells": [[1, 0], [2, 0]]}}})
    player, seat = new_seat(PHONE).sit(member, battle), new_seat().sit(campaign.gm, battle)
    gm, note = Dashboard(seat), player.page.locator("#terrain-note p")

    gm.press("Terrain")
    seat.page.get_by_role("radio", name="Forest").check()
    gm.tap(1, 0)
    gas = {"name": "Gas", "modifiers": [{"changes": "ab", "by": -1}], "zones": ["gas"]}
    player.catch_up(campaign.gm.do(battle, "impose", **gas)["step"])

    player.tap(1, 0)
    forest = "Forest Move cost 2 · AC +2 · Damage taken −10% · Flyers are above it"
    expect(note).to_have_text([forest, "Gas AB −1"])
    expect(player.page.locator("#over .ghost")).to_have_count(1)

    player.catch_up(campaign.gm.do(battle, "lift", name="Gas", zones=["gas"])["step"])
    player.tap(2, 0)
    expect(note).to_have_text(["Ground"])

    player.tap(1, 0)
    expect(note.first).to_be_visible()
    player.open_drawer("more")  # What is left of the board is too low for a note.
    expect(note.first).to_be_hidden()


def test_the_palette_shows_every_terrain_and_leaves_the_last_row_in_reach(campaign, new_seat):
    seat = new_seat()
    seat.page.set_viewport_size({"width": 1280, "height": 800})
    seat.sit(campaign.gm, campaign.start(battle_file("A...b " + "..... " * 12)))
    Dashboard(seat).press("Terrain")
    expect(seat.page.get_by_role("radio", name="Colony floor")).to_be_in_viewport(ratio=1)

    seat.page.locator("#viewport").evaluate("view => view.scrollTo(0, view.scrollHeight)")
    board, palette = (seat.page.locator(each).bounding_box() for each in ("#layers", "#aiming"))
    assert board["y"] + board["height"] <= palette["y"]
