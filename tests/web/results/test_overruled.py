"""Results of battles in which the GM stepped in."""

import pytest

from app.store.shelves import RESULTS
from tests.battle_files import battle_file
from tests.drivers.debriefs import SHOCKER, Shelves, confirm
from tests.drivers.forms import form_in
from tests.servers import at_once, refusal


@pytest.fixture
def battle(campaign):
    """`A` has disabled `b`, whose fields are numbered 1."""
    battle = campaign.start(battle_file("Ab", A={"machine": SHOCKER}))
    campaign.gm.do(battle, "area_attack", unit="A", weapon="shock")
    return battle


def proposal(campaign, battle):
    campaign.gm.do(battle, "finish", winner="blue")
    return form_in(campaign.gm.visitor().get(f"/b/{battle}/result"))


@pytest.mark.parametrize(("set_to", "credited"), [([100, 0], None), ([-200], ["0"])])
def test_a_fall_that_the_gm_sets_has_no_victor_but_a_wreck_keeps_its_own(
    campaign, battle, set_to, credited
):
    for hp in set_to:
        campaign.gm.do(battle, "set", units=["b"], hp=hp)
    fields = proposal(campaign, battle)
    assert (fields["fell-1"], fields.get("shot_down_by-1")) == (["on"], credited)


def test_a_kill_that_was_undone_is_not_proposed_and_a_surrender_is_a_capture(campaign, battle):
    campaign.gm.do(battle, "undo")
    campaign.gm.do(battle, "leave", units=["b"], how="surrendered")
    fields = proposal(campaign, battle)
    assert [field for field in fields if field.endswith("-1")] == ["captured-1", "fate-1"]


def test_a_form_made_before_an_undo_is_refused_and_keeps_the_line(campaign, battle):
    old, gm = proposal(campaign, battle) | {"line": "Ours"}, campaign.gm.visitor()
    campaign.gm.do(battle, "undo")
    assert gm.post(f"/b/{battle}/result", data=old).status_code == 409

    campaign.gm.do(battle, "finish", winner="red")
    answer = gm.post(f"/b/{battle}/result", data=old)
    assert (answer.status_code, Shelves(campaign).all(RESULTS)) == (409, {})
    fresh = form_in(answer)
    assert (fresh["verdict"], fresh["line"], "captured-1" in fresh) == (["lost"], ["Ours"], False)
    assert gm.post(f"/b/{battle}/result", data=fresh).status_code == 303


def test_a_confirmed_battle_cannot_be_undone(campaign, battle):
    campaign.gm.do(battle, "finish", winner="blue")
    confirm(campaign.gm.visitor(), battle)
    assert refusal(campaign.gm.send(battle, "undo")) == (409, "result_confirmed")


def test_of_a_confirm_and_an_undo_sent_together_exactly_one_is_taken(campaign, battle):
    form, gm = proposal(campaign, battle), campaign.gm.visitor()
    answers = at_once(
        lambda: gm.post(f"/b/{battle}/result", data=form), lambda: campaign.gm.send(battle, "undo")
    )
    outcome = [answer.status_code for answer in answers], len(Shelves(campaign).all(RESULTS))
    assert outcome in [([303, 409], 1), ([409, 200], 0)]
