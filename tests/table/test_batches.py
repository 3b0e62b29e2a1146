"""A page sends a move and the attack planned from it as one form."""

import pytest

from app.web.incoming.bodies import MOST_ANSWERS_IN_A_BATCH
from tests.battle_files import STRIKE, battle_file, standoff, sturdy
from tests.servers import awaited, of_kind, prompt_tokens

CLOSE_IN = {"do": "move", "unit": "A", "to": [1, 0]}


def test_a_move_and_an_attack_share_one_key_and_one_token(campaign):
    gm, battle = campaign.gm, campaign.start(battle_file("A.b"))
    page, token = gm.visitor(), prompt_tokens(gm.view(battle))["A"]

    for _ in range(2):
        assert page.submit(battle, CLOSE_IN, STRIKE, key="once", prompt=token).status_code == 204

    view = gm.view(battle)
    assert (view["step"], view["units"]["A"]["at"], awaited(view)) == (3, [1, 0], ["b"])


@pytest.mark.parametrize(
    ("last", "status"),
    [
        (STRIKE | {"weapon": "gun"}, 409),
        ({"do": "end", "unit": "b"}, 403),
        ({"do": "dance"}, 422),
    ],
)
def test_a_batch_stands_or_falls_as_a_whole(campaign, last, status):
    ann = campaign.join("Ann")
    battle = campaign.start(battle_file("A.b", A={"owner": ann.id}))
    before = ann.view(battle)

    assert ann.visitor().submit(battle, CLOSE_IN, last).status_code == status
    assert ann.view(battle) == before


def test_nothing_may_follow_a_roll_since_its_refusal_would_take_the_roll_back(campaign):
    bo = campaign.join("Bo")
    battle = campaign.start(sturdy(battle_file("Ab.", b={"owner": bo.id})))
    campaign.gm.do(battle, **STRIKE)
    before = bo.view(battle)

    answer = bo.visitor().submit(battle, {"do": "evade", "unit": "b"}, {"do": "end", "unit": "b"})

    assert answer.status_code == 422
    assert answer.text == "nothing may be sent after a command that rolls dice"
    assert bo.view(battle) == before


def test_standing_orders_roll_no_dice_in_the_middle_of_a_batch(campaign):
    gm, battle = campaign.gm, campaign.start(standoff())
    gm.do(battle, "side_orders", side="red", reaction="evade", cover="never")

    answer = gm.visitor().submit(battle, STRIKE, CLOSE_IN)

    assert (answer.status_code, answer.text) == (409, "An attack is still waiting for answers.")
    assert of_kind("declared", gm.log(battle)) == []


@pytest.mark.parametrize("count", [0, 5])
def test_a_batch_holds_one_to_four_commands(campaign, count):
    battle, end = campaign.start(standoff()), {"do": "end", "unit": "A"}
    assert campaign.gm.visitor().submit(battle, *count * [end]).status_code == 422


def test_a_batch_of_answers_has_its_own_limit(campaign):
    battle, order = campaign.start(standoff()), {"do": "orders", "unit": "A", "cover": "never"}
    gm, most = campaign.gm.visitor(), MOST_ANSWERS_IN_A_BATCH
    assert gm.submit(battle, *most * [order]).status_code == 204
    assert gm.submit(battle, *(most + 1) * [order]).status_code == 422
