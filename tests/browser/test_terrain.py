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
