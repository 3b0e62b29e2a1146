from functools import partial

from tests.battle_files import STRIKE, battle_file, standoff, sturdy
from tests.servers import at_once, awaited, of_kind, prompt_tokens, refusal


def test_a_member_is_prompted_for_their_own_units_and_the_gm_for_all(campaign):
    ann, bo = campaign.join("Ann"), campaign.join("Bo")
    battle = campaign.start(standoff(A={"owner": ann.id}, b={"owner": bo.id}))
    assert list(prompt_tokens(ann.view(battle))) == ["A"]
    assert bo.view(battle)["prompts"] == []

    ann.do(battle, **STRIKE)

    assert ann.view(battle)["prompts"] == []
    assert list(prompt_tokens(bo.view(battle))) == ["b"]
    asked = {prompt["unit"]: prompt["for"] for prompt in campaign.gm.view(battle)["prompts"]}
    assert asked == {"b": "reaction", "c": "cover"}
    assert (awaited(ann.view(battle)), ann.view(battle)["acting"]) == (["b", "c"], [])


def test_a_token_is_stale_once_its_decision_is_made(campaign):
    gm, battle = campaign.gm, campaign.start(standoff())
    token = prompt_tokens(gm.view(battle))["A"]
    moved = gm.do(battle, "move", unit="A", to=[0, 1], prompt=token)

    assert refusal(gm.send(battle, "end", unit="A", prompt=token)) == (409, "stale_prompt")
    assert gm.view(battle) == moved
    assert gm.send(battle, "end", unit="A", prompt=prompt_tokens(moved)["A"]).is_success


def test_a_token_answers_only_its_own_decision(campaign):
    gm, battle = campaign.gm, campaign.start(standoff())
    tokens = prompt_tokens(gm.do(battle, **STRIKE))
    for wrong in (tokens["c"], "made-up", ""):
        assert refusal(gm.send(battle, "evade", unit="b", prompt=wrong)) == (409, "stale_prompt")


def test_a_token_stays_good_while_others_answer_and_the_table_changes(campaign):
    gm, battle = campaign.gm, campaign.start(standoff())
    tokens = prompt_tokens(gm.do(battle, **STRIKE))
    gm.do(battle, "decline", unit="c", prompt=tokens["c"])
    gm.do(battle, "assign", unit="b", owner=campaign.join("Bo").id)
    assert gm.do(battle, "evade", unit="b", prompt=tokens["b"])["waiting"] == []


def test_a_turn_keeps_its_token_through_an_attack_by_an_ally(campaign):
    gm, battle = campaign.gm, campaign.start(sturdy(battle_file("C.Ab", order="ACb")))
    token = prompt_tokens(gm.view(battle))["C"]

    assert list(prompt_tokens(gm.do(battle, **STRIKE))) == ["b"]
    assert refusal(gm.send(battle, "end", unit="C", prompt=token)) == (409, "attack_open")
    assert prompt_tokens(gm.do(battle, "evade", unit="b")) == {"C": token}


def test_a_late_answer_does_not_fall_on_the_next_attack(campaign):
    gm, battle = campaign.gm, campaign.start(sturdy(battle_file("AbC", order="ACb")))
    token = prompt_tokens(gm.do(battle, **STRIKE))["b"]
    gm.do(battle, "shield", unit="b")
    gm.do(battle, **STRIKE | {"unit": "C"})
    assert refusal(gm.send(battle, "evade", unit="b", prompt=token)) == (409, "stale_prompt")


def test_of_two_answers_racing_for_one_prompt_only_one_counts(campaign):
    gm, bo = campaign.gm, campaign.join("Bo")
    battle = campaign.start(standoff(b={"owner": bo.id}))
    token = prompt_tokens(gm.do(battle, **STRIKE))["b"]

    answers = at_once(
        partial(bo.send, battle, "evade", unit="b", prompt=token),
        partial(gm.send, battle, "shield", unit="b", prompt=token),
    )

    assert sorted(answer.status_code for answer in answers) == [200, 409]
    [reacted] = of_kind("reacted", gm.log(battle))
    assert reacted["reaction"] == ("evade" if answers[0].is_success else "shield")


def test_answers_racing_for_different_prompts_all_count(campaign):
    gm, battle = campaign.gm, campaign.start(standoff())
    tokens = prompt_tokens(gm.do(battle, **STRIKE))

    answers = at_once(
        partial(gm.send, battle, "evade", unit="b", prompt=tokens["b"]),
        partial(gm.send, battle, "decline", unit="c", prompt=tokens["c"]),
    )

    assert [answer.status_code for answer in answers] == [200, 200]
    assert len(of_kind("attack", gm.log(battle))) == 1
