from functools import partial

import pytest

from tests.battle_files import STRIKE, standoff
from tests.servers import at_once, of_kind, prompt_tokens, refusal

# Legal any number of times, so only its key can keep it from acting twice.
ORDER = {"do": "orders", "unit": "A", "cover": "never"}


def test_a_retry_changes_nothing_and_answers_with_the_present_view(campaign):
    gm, battle = campaign.gm, campaign.start(standoff())
    token = prompt_tokens(gm.view(battle))["A"]
    gm.do(battle, **STRIKE, id="strike", prompt=token)
    present = gm.do(battle, "decline", unit="c")

    assert gm.do(battle, **STRIKE, id="strike", prompt=token) == present
    assert gm.do(battle, "evade", unit="b", id="strike") == present


def test_duplicates_sent_together_act_once(campaign):
    gm, battle = campaign.gm, campaign.start(standoff())
    gm.do(battle, "side_orders", side="red", reaction="evade", cover="never")

    answers = at_once(*8 * [partial(gm.do, battle, **STRIKE, id="strike")])

    assert answers == 8 * [gm.view(battle)]
    assert len(of_kind("attack", gm.log(battle))) == 1


def test_commands_sent_together_each_get_a_step_of_their_own(campaign):
    battle = campaign.start(standoff())
    answers = at_once(*8 * [partial(campaign.gm.do, battle, **ORDER)])
    assert sorted(answer["step"] for answer in answers) == list(range(2, 10))


def test_a_key_belongs_to_one_member_and_one_battle(campaign):
    gm, ann = campaign.gm, campaign.join("Ann")
    first, second = (campaign.start(standoff(A={"owner": ann.id})) for _ in range(2))

    assert gm.do(first, **ORDER, id="1")["step"] == 2
    assert ann.do(first, **ORDER, id="1")["step"] == 3
    assert ann.do(second, **ORDER, id="1")["step"] == 2


def test_a_refused_command_does_not_use_up_its_key(campaign):
    gm, battle = campaign.gm, campaign.start(standoff())
    assert gm.send(battle, "end", unit="b", id="1").status_code == 409
    assert gm.do(battle, "end", unit="A", id="1")["step"] == 2


def test_keys_that_only_look_alike_are_different_keys(campaign):
    battle = campaign.start(standoff())
    keys = ["1", "01", "1.0", " 1", "k", "K", "k\0", "k\0k", "键" * 64]
    steps = [campaign.gm.do(battle, **ORDER, id=key)["step"] for key in keys + keys]
    assert steps == [*range(2, 11), *9 * [10]]


@pytest.mark.parametrize("key", [{}, {"id": ""}, {"id": "k" * 65}, {"id": 1}, {"id": None}])
def test_a_command_needs_a_key_of_up_to_64_characters(campaign, key):
    answer = campaign.gm.post(f"/api/battles/{campaign.start(standoff())}/commands", ORDER | key)
    assert refusal(answer) == (422, "invalid")
    assert answer.json()["message"].startswith("id: ")
