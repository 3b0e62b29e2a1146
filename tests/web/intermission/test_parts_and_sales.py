"""Parts, which move between machines, and captures, which are flown or sold."""

from dataclasses import replace
from functools import partial

from app.store import feats
from app.store.repositories import FEATS, HANGAR
from tests.drivers.debriefs import confirm, correct
from tests.drivers.pilots import stored
from tests.servers import at_once

SALE = 864 * 2


def parts(squad):
    fitted = (squad.machine(key).parts for key in (squad.meis, squad.bos))
    return *fitted, squad.gm.shop.intermission.spares


def booster(squad):
    return next(item for item in squad.records.all(FEATS).items() if item[1].name == "booster_pack")


def test_a_part_moves_between_machines_and_is_never_in_two(squad):
    squad.gm.give(9000)
    at_once(*[partial(squad.mei.buy_part, squad.meis, once="same")] * 3)
    assert (parts(squad), squad.funds) == ((("booster_pack",), (), ()), {"group": 7500})
    assert squad.bo.fit(squad.bos).status_code == 409
    assert squad.bo.take_out(squad.meis).status_code == 403
    at_once(*[partial(squad.mei.take_out, squad.meis)] * 3)
    assert parts(squad) == ((), (), ("booster_pack",))
    at_once(partial(squad.mei.fit, squad.meis), partial(squad.bo.fit, squad.bos))
    assert sorted(parts(squad)) == [(), (), ("booster_pack",)]
    assert parts(squad)[2] == ()


def test_a_part_needs_a_free_slot(squad):
    squad.gm.give(9000)
    squad.gm.set_prices({"slots": "1"})
    squad.mei.buy_part(squad.meis, "spaced_armour", 2000)
    squad.mei.buy_part(squad.meis)
    assert squad.mei.fit(squad.meis).status_code == 409
    assert parts(squad) == (("spaced_armour",), (), ("booster_pack",))


def test_a_part_is_refunded_only_if_it_can_be_handed_in(squad):
    squad.gm.give(1500)
    squad.mei.buy_part(squad.meis)
    purchase = squad.mei.last_entry
    squad.mei.take_out(squad.meis)
    squad.bo.fit(squad.bos)
    assert squad.mei.take_back(purchase).status_code == 409
    squad.bo.take_out(squad.bos)
    assert squad.mei.take_back(purchase).is_redirect
    assert (parts(squad), squad.funds) == (((), (), ()), {"group": 1500})


def test_a_gift_counts_once_and_a_renamed_ability_stays_the_same_part(squad):
    key, feat = booster(squad)
    for once in "aab":
        squad.gm.post("intermission/gifts/parts", feat=key, once=once)
    squad.mei.fit(squad.meis)
    with stored(squad.campaign) as session:
        feats.save(session, squad.campaign.id, key, replace(feat, name="Jet"), 1)
    assert parts(squad) == (("Jet",), (), ("Jet",))
    assert squad.gm.shop.parts_on_sale["Jet"] == 1500


def test_a_clone_is_a_plain_machine(squad):
    squad.gm.give(9000)
    squad.mei.buy_part(squad.meis)
    squad.mei.upgrade(squad.meis)
    squad.gm.post(f"machines/{squad.meis}/clone")
    *_, clone = squad.records.all(HANGAR).values()
    assert clone.upgraded == squad.machine(squad.meis).sheet


def test_a_capture_is_sold_once_and_can_be_bought_back_while_the_funds_last(squad):
    confirm(squad.gm.visitor, squad.win(), {"funds-objectives-group": "0"})
    prize, before = squad.prize, squad.funds["group"]
    assert "Sell for 1,728" in squad.mei.page().text
    at_once(*(partial(who.sell, prize, SALE) for who in (squad.mei, squad.bo, squad.gm)))
    sale = squad.gm.last_entry
    assert (squad.machine(prize), squad.funds) == (None, {"group": before + SALE})
    squad.mei.upgrade(squad.meis)
    assert squad.gm.take_back(sale).status_code == 409
    squad.mei.take_back(squad.mei.last_entry)
    assert squad.gm.take_back(sale).is_redirect
    assert (squad.prize, squad.funds) == (prize, {"group": before})


def test_only_a_capture_that_no_player_flies_is_for_sale(squad):
    confirm(squad.gm.visitor, squad.win())
    prize = squad.prize
    assert squad.bo.post(f"machines/{prize}/take", pilot=squad.origins["C"].pilot).is_redirect
    assert squad.bo.sell(prize, SALE).status_code == 409
    assert squad.bo.sell(squad.bos, SALE).status_code == 409


def test_correcting_a_capture_away_undoes_its_sale_and_upgrades(squad):
    confirm(squad.gm.visitor, battle := squad.win())
    prize, earned = squad.prize, squad.funds["group"]
    squad.mei.upgrade(prize)
    squad.mei.buy_part(prize)
    squad.mei.sell(prize, SALE)
    assert correct(squad.gm.visitor, battle, {"captured-1": None}).is_redirect
    assert (squad.machine(prize), squad.funds) == (None, {"group": earned - 400 - 1500})
    assert parts(squad)[2] == ("booster_pack",)
    assert correct(squad.gm.visitor, battle, {"captured-1": "on"}).is_redirect
    assert squad.machine(prize).upgraded == squad.machine(prize).sheet
