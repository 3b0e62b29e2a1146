"""Buying steps, taking them back, and fighting with them."""

import re
from dataclasses import replace
from functools import partial

import pytest

from app.campaign.hangar import HangarMachine, Standing
from app.campaign.scenarios.edits import STAND_IN
from app.content.catalogue import shipped_machines
from app.store.repositories import HANGAR, PILOTS
from tests.battle_files import battle_file
from tests.drivers.archives import exported, imported
from tests.drivers.debriefs import confirm
from tests.drivers.intermissions import IntermissionDriver
from tests.drivers.pilots import stored
from tests.drivers.scenarios import EditorDriver, start_lined_up
from tests.servers import at_once


def statuses(answers):
    return sorted(answer.status_code for answer in answers)


def words(page):
    return " ".join(re.sub("<[^>]*>", " ", page.text).split())


def test_a_step_raises_the_figure_and_leaves_the_written_sheet_alone(squad):
    written = squad.machine(squad.meis).sheet
    squad.gm.give(2500)
    assert squad.mei.upgrade(squad.meis).is_redirect
    assert squad.mei.upgrade(squad.meis, step=2, price=1500).is_redirect
    machine = squad.machine(squad.meis)
    assert (machine.sheet, machine.upgraded.attack, squad.funds) == (written, 15, {})


def test_a_double_tap_buys_one_step(squad):
    squad.gm.give(9000)
    tap = partial(squad.mei.upgrade, squad.meis, once="same")
    assert statuses(at_once(*[tap] * 6)) == [303] * 6
    assert (squad.funds, len(squad.machine(squad.meis).upgrades)) == ({"group": 8000}, 1)


def test_two_people_who_buy_the_same_step_at_once_get_it_once(squad):
    squad.gm.give(9000)
    taps = (partial(who.upgrade, squad.meis) for who in (squad.mei, squad.gm))
    assert statuses(at_once(*taps)) == [303, 409]
    assert squad.funds == {"group": 8000}


def test_players_who_race_for_the_last_funds_spend_them_once(squad):
    squad.gm.give(1999)
    taps = [
        partial(who.upgrade, machine, stat)
        for who, machine in ((squad.mei, squad.meis), (squad.bo, squad.bos))
        for stat in ("attack", "defense", "mobility")
    ]
    assert statuses(at_once(*taps)) == [303] + [409] * 5
    assert squad.funds == {"group": 999}
    assert sum(len(each.upgrades) for each in squad.records.all(HANGAR).values()) == 1


def test_a_step_is_refused_at_a_stale_price_past_the_last_pip_or_while_off(squad):
    squad.gm.give(9000)
    squad.gm.set_prices({"prices-attack": "1200"})
    assert squad.mei.upgrade(squad.meis, price=1000).status_code == 409
    assert squad.mei.upgrade(squad.meis, price=1200).is_redirect
    assert squad.mei.upgrade(squad.meis, step=2, price=1200).status_code == 409
    squad.gm.switch(on=False)
    assert squad.mei.upgrade(squad.meis, "defense").status_code == 409
    assert squad.funds == {"group": 7800}


def test_steps_come_back_last_first_once_each_and_at_what_was_paid(squad):
    squad.gm.give(2500)
    squad.mei.upgrade(squad.meis)
    first = squad.mei.last_entry
    squad.mei.upgrade(squad.meis, step=2, price=1500)
    second = squad.mei.last_entry
    squad.gm.set_prices({"prices-attack": "5 5", "gain-attack": "9"})
    assert squad.machine(squad.meis).upgraded.attack == 15
    assert squad.mei.take_back(first).status_code == 409
    at_once(*[partial(squad.mei.take_back, second)] * 4)
    assert (squad.funds, squad.machine(squad.meis).upgraded.attack) == ({"group": 1500}, 14)
    assert squad.mei.take_back(first).is_redirect
    assert (squad.funds, squad.machine(squad.meis).upgrades) == ({"group": 2500}, ())


def test_the_next_sortie_flies_the_upgrade_and_makes_it_final(squad):
    squad.gm.give(9000)
    squad.mei.buy_part(squad.meis)
    squad.mei.upgrade(squad.meis, "hp", price=800)
    file = battle_file(
        "A..b",
        A={"seat": True},
        b={"machine": {"name": "Lancer"}, "machine_id": squad.meis},
    )
    scenario = EditorDriver.imported(squad.campaign, file).id
    seat = {"who-1": squad.origins["A"].pilot, "machine-1": squad.meis}
    units = squad.campaign.gm.view(start_lined_up(squad.campaign, scenario, **seat))["units"]
    assert (units["A"]["hp"], list(units["A"]["feats"])) == (944, ["booster_pack"])
    assert (units["b"]["hp"], list(units["b"]["feats"])) == (864, [])  # an enemy in the same model
    assert squad.mei.take_back(squad.mei.last_entry).status_code == 409
    assert squad.machine(squad.meis).sheet.hp == 864


def test_the_screen_shows_each_steps_effect_against_a_machine_that_was_met(squad):
    zaku = shipped_machines()["zaku"]
    squad.records.add(HANGAR, HangarMachine(replace(zaku, weapons=zaku.weapons[:1]), Standing.MET))
    with stored(squad.campaign) as session:
        pilot = squad.origins["A"].pilot
        PILOTS.change(session, squad.campaign.id, pilot, lambda now: replace(now, sheet=STAND_IN))
    page = words(squad.mei.page(f"machines/{squad.meis}/upgrades"))
    assert "HP 864 → 944" in page
    assert "Attacks with hawk 7 → 9" in page
    dealt = re.search(r"Damage to Zaku II (\d+) → (\d+)", page)
    assert int(dealt[2]) - int(dealt[1]) == 10  # rule 5.7, for a physical weapon
    # The Zaku's AB is 10, and the AC goes from (10 + 16) / 2 to (10 + 18) / 2.
    assert "Chance that Zaku II hits 90% → 85%" in page


def test_the_odds_never_use_a_secret_masked_or_hidden_machine(squad):
    secret = squad.records.add(HANGAR, HangarMachine(shipped_machines()["gouf"], Standing.SECRET))
    file = battle_file(
        "A.bc",
        b={"masked": True, "machine": {"name": "Veiled", "attack": 77}},
        c={"hidden": True, "machine": {"name": "Lurker"}},
    )
    address = f"machines/{squad.meis}/upgrades"
    before = words(squad.mei.page(address))
    squad.campaign.gm.do(battle := squad.campaign.start(file), "finish", winner="blue")
    assert confirm(squad.gm.visitor, battle, {"verdict": "lost"}).is_redirect
    assert words(squad.mei.page(f"{address}?against={secret}")) == before
    assert squad.mei.page(f"machines/{secret}/upgrades").status_code == 404
    assert squad.mei.upgrade(secret).status_code == 404


@pytest.mark.parametrize("typed", ["500,750", "cheap", "-1", "10000000", "1 " * 11])
def test_a_bad_list_of_prices_is_marked(squad, typed):
    answer = squad.gm.set_prices({"prices-hp": typed})
    assert (answer.status_code, 'id="prices-hp-error"' in answer.text) == (422, True)


def test_prices_typed_over_another_gms_are_refused(squad):
    assert squad.gm.set_prices({"kill": "1", "revision": "7"}).status_code == 409


def test_an_export_carries_it_all(squad, server):
    squad.gm.set_prices({"purse": "pilots", "prices-attack": "１００， 200"})
    confirm(squad.gm.visitor, squad.win())
    squad.mei.buy_part(squad.meis)
    squad.mei.upgrade(squad.meis, price=100)
    copy = imported(server, exported(squad.campaign))
    gm = IntermissionDriver(copy, copy.gm)
    shop, original = gm.shop, squad.gm.shop
    assert shop.intermission == original.intermission
    assert [shop.balances[key] for key in shop.roster.pilots] == [1400, 1736]
    assert [each.upgraded for each in shop.roster.machines.values()] == [
        each.upgraded for each in original.roster.machines.values()
    ]
    assert gm.take_back(gm.last_entry).is_redirect
    assert sorted(gm.shop.balances.values()) == [1500, 1736]
