"""What a result pays, and how the ledger follows it."""

from functools import partial

import pytest

from app.campaign.results.effects import ResultEffects
from app.store import battles, results
from app.store.repositories import PILOTS
from tests.drivers.debriefs import confirm, correct, withdraw
from tests.drivers.forms import form_in
from tests.drivers.pilots import stored
from tests.servers import at_once

EARNED = 4000 + 600 + 400 - 264  # a win, a kill and a capture, less C's repairs


def reasons(squad):
    return [record.value.reason for record in squad.gm.shop.ledger]


def test_it_is_off_until_the_gm_switches_it_on(campaign):
    page = campaign.join("Mei").visitor().get(f"/c/{campaign.id}/intermission").text
    assert "switched off" in page
    assert "Added by Sortie" in page


def test_a_result_confirmed_while_it_is_off_never_pays(squad):
    squad.gm.switch(on=False)
    battle = squad.win()
    assert "funds-kills-group" not in form_in(squad.gm.visitor.get(f"/b/{battle}/result"))
    confirm(squad.gm.visitor, battle)
    squad.gm.switch()
    assert correct(squad.gm.visitor, battle, {"line": "Held"}).is_redirect
    assert reasons(squad) == []


@pytest.mark.parametrize(
    ("changes", "paid"),
    [
        ({}, EARNED),
        ({"verdict": "drawn"}, EARNED - 4000),
        ({"captured-1": None}, EARNED - 400),
        ({"carry-2": "on"}, EARNED + 264),
        ({"funds-kills-group": "1,000", "funds-repairs-group": "0"}, 5400),
    ],
)
def test_the_funds_follow_the_form_and_its_preview(squad, changes, paid):
    gm, address = squad.gm.visitor, f"/b/{(battle := squad.win())}/result"
    form = {key: each for key, each in (form_in(gm.get(address)) | changes).items() if each}
    assert f"+{paid:,}" in gm.post(f"{address}/funds", data=form).text
    assert confirm(gm, battle, changes).is_redirect
    assert squad.funds == {"group": paid}
    assert f"+{paid:,}" in squad.mei.visitor.get(address).text


def test_a_bad_amount_is_marked_and_nothing_is_paid(squad):
    answer = confirm(squad.gm.visitor, squad.win(), {"funds-kills-group": "-5"})
    assert (answer.status_code, squad.funds) == (422, {})
    assert 'id="funds-kills-group-error"' in answer.text


def test_a_result_sent_many_times_at_once_pays_once(squad):
    address = f"/b/{squad.win()}/result"
    send = partial(squad.gm.visitor.post, address, data=form_in(squad.gm.visitor.get(address)))
    at_once(*[send] * 4)
    assert squad.funds == {"group": EARNED}


def test_the_proposal_can_be_confirmed_without_a_form(squad):
    battle, campaign = squad.win(), squad.campaign.id
    with stored(squad.campaign) as session:
        state = battles.newest_state(session, battle)
        proposal = results.proposed(session, campaign, state)
        results.confirm(session, campaign, battle, ResultEffects(state, proposal))
    assert squad.funds == {"group": EARNED}
    assert [pilot.awarded_points for pilot in squad.records.all(PILOTS).values()] == [2, 2]


def test_a_correction_pays_the_difference_at_the_prices_of_its_day(squad):
    confirm(squad.gm.visitor, battle := squad.win())
    squad.gm.set_prices({"kill": "9000"})
    correct(squad.gm.visitor, battle, {"line": "Held"})
    assert reasons(squad) == ["result"]
    correct(squad.gm.visitor, battle, {"funds-objectives-group": "3000"})
    assert (reasons(squad), squad.funds) == (["result", "correction"], {"group": EARNED - 1000})


def test_withdrawing_spent_funds_leaves_a_debt_that_confirming_again_clears(squad):
    confirm(squad.gm.visitor, battle := squad.win(), {"funds-kills-group": "700"})
    squad.mei.upgrade(squad.meis)
    withdraw(squad.gm.visitor, battle)
    assert squad.funds == {"group": -1000}
    assert squad.bo.upgrade(squad.bos).status_code == 409
    confirm(squad.gm.visitor, battle)
    assert squad.funds == {"group": EARNED + 100 - 1000}
    assert reasons(squad) == ["result", "upgrade", "withdrawal", "result"]


def test_pilots_share_the_win_and_keep_their_own_kills_and_bills(squad):
    squad.gm.set_prices({"purse": "pilots"})
    confirm(squad.gm.visitor, squad.win())
    assert squad.funds == {"A": 2000 + 600 + 400, "C": 2000 - 264}
    assert squad.bo.upgrade(squad.bos).is_redirect
    assert squad.bo.upgrade(squad.bos, "defense").status_code == 409
    assert squad.funds == {"A": 3000, "C": 736}


def test_no_funds_are_made_or_lost_when_the_purse_changes_hands(squad):
    squad.gm.give(1)
    confirm(squad.gm.visitor, battle := squad.win())
    squad.gm.set_prices({"purse": "pilots"})
    assert squad.funds == {"A": EARNED // 2 + 1, "C": EARNED // 2}
    withdraw(squad.gm.visitor, battle)
    assert squad.funds == {"A": 1}
    squad.gm.set_prices({"purse": "group"})
    assert squad.funds == {"group": 1}


def test_the_gms_adjustment_counts_once_and_its_note_stays_text(squad):
    for _ in range(2):
        squad.gm.give("-250", once="same", note="<b>Fine</b>")
    assert squad.funds == {"group": -250}
    assert "&lt;b&gt;Fine&lt;/b&gt;" in squad.mei.page().text
