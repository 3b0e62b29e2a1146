"""From the printed link to the end of a battle, by clicking, with the server killed on the way."""

import re

from playwright.sync_api import expect

from app.locales.language import Language
from tests.browser.dashboard import Dashboard
from tests.browser.seats import PHONE, cell_of

BLUE, RED = ".livery-0:not(.fallen)", ".livery-1:not(.fallen)"
PLAYERS_UNITS = '[data-unit="anvil"]:not(.fallen), [data-unit="falcon"]:not(.fallen)'


def test_a_gm_and_two_players_fight_a_battle_through_a_crash(start_server, new_seat):
    server = start_server()
    gm, mei, dan = new_seat(), new_seat(PHONE, Language.ZH), new_seat(PHONE)
    table = [gm, mei, dan]

    gm.page.goto(server.host_link)
    assert server.host_key not in gm.page.url
    gm.photograph("front")
    gm.page.get_by_label("Campaign name").fill("Ashen Tide")
    gm.press(gm.button("Create campaign"))
    invite = gm.page.get_by_role("textbox", name="Invite link").input_value()

    for player, name in (mei, "小雨"), (dan, "Dan <b>"):
        player.page.goto(invite)
        player.photograph("join")
        player.page.get_by_label(player.says("Your name")).fill(name)
        player.press(player.button("Take a seat"))
        expect(gm.page.locator("#members")).to_contain_text(name)
    gm.photograph("home")

    gm.follow("Choose another")
    gm.press(gm.page.locator("#shipped").get_by_role("link", name="First Sortie"))
    gm.page.locator("#autopilot").uncheck()  # The GM plays the grunts.
    gm.press(gm.button("Start this battle"))
    gm.wait_for_socket()
    for player in mei, dan:
        enter = player.page.get_by_role("link", name=player.says("Enter the battle"))
        expect(enter).to_be_visible()
        player.photograph("home")
        player.press(enter)
        player.wait_for_socket()

    crashed = False
    while not gm.console.locator(".ending").count():  # The scenario's objectives end it.
        seat = next(seat for seat in table if seat.console.get_attribute("data-called"))
        if "turn" in seat.console.get_attribute("class"):
            take_turn(seat)
        else:
            if not crashed and "reaction" in seat.console.get_attribute("class"):
                crash_while_asked(server, table, seat)
                crashed = True
                seat.commit()
                gm.catch_up(seat.step)
                wear_down_the_grunts(gm)
                seat = gm
            else:
                seat.commit()
        for other in table:
            other.catch_up(seat.step)

    assert crashed
    for seat in table:
        expect(seat.console.locator(".ending")).to_contain_text(seat.says("The battle is over"))
        seat.photograph("ending")
    hp = [seat.page.locator("#tokens title").all_text_contents() for seat in (gm, dan)]
    assert hp[0] == hp[1]
    # Only the GM is told that a trigger fired.
    lines = [seat.log.locator("li").filter(has_not_text="The trigger") for seat in table]
    assert len({each.count() for each in lines}) == 1

    mei.open_tab("log").locator("summary").last.tap()
    expect(mei.log.locator("details[open] .die").first).to_have_text(re.compile(r"d20\d+"))
    mei.photograph("log")


def crash_while_asked(server, table, asked):
    asked.choose("radio", "Evade")
    prompt = asked.page.locator("[name=prompt]").input_value()
    asked.photograph("reaction")
    server.kill()
    for seat in table:
        expect(seat.page.locator("#offline")).to_be_visible()
    asked.photograph("offline")
    server.start()
    for seat in table:
        expect(seat.page.locator("#offline")).to_be_hidden()
        seat.settle()
    assert asked.page.locator("[name=prompt]").input_value() == prompt
    expect(asked.gold).to_have_text(asked.says("Confirm: evade"))


def wear_down_the_grunts(gm):
    """One more hit fells each. A longer battle would only show the same again."""
    units = gm.page.locator("#tokens").locator(RED)
    for unit in units.evaluate_all("all => all.map(t => t.dataset.unit)"):
        Dashboard(gm).type_over(unit, "hp", "1")


def take_turn(seat):
    """Close with the nearest enemy, and attack if a weapon then reaches it."""
    unit = seat.token(seat.console.get_attribute("data-spotlight-unit"))
    here = cell_of(unit.get_attribute("data-at"))
    if "livery-0" in unit.get_attribute("class"):
        enemies = places(seat, RED)
    else:
        enemies = places(seat, PLAYERS_UNITS) or places(seat, BLUE)
    target = min(enemies, key=lambda cell: distance(here, cell))
    stop = min([here, *sorted(seat.lit_cells())], key=lambda cell: distance(cell, target))
    if stop != here:
        seat.tap(*stop)
    seat.tap(*target)
    if seat.console.locator(".forecast").count():
        seat.photograph("plan")
        seat.commit()
    else:
        seat.end_turn()


def places(seat, which):
    tokens = seat.page.locator("#tokens").locator(which)
    return [cell_of(at) for at in tokens.evaluate_all("all => all.map(t => t.dataset.at)")]


def distance(cell, other):
    return abs(cell[0] - other[0]) + abs(cell[1] - other[1])
