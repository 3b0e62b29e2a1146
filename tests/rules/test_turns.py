from app.rules.commands import Attack, Delay, End, Evade, Move
from app.rules.refusals import Reason
from app.rules.turns import acting
from tests.boards import drawn, happened, played, refusal


def test_allies_next_to_each_other_in_the_order_act_together():
    battle = drawn("ABcD")
    assert acting(battle) == ["A", "B"]
    assert refusal(battle, End("D")) is Reason.NOT_ITS_TURN


def test_a_third_side_is_nobodys_ally():
    assert acting(drawn("abc", b={"side": "green"})) == ["a"]


def test_members_of_the_group_act_in_any_order_and_may_interleave():
    battle = played(drawn("AB.c"), Move("B", (2, 0)), Move("A", (1, 0)), End("B"))
    assert acting(battle) == ["A"]


def test_the_group_passes_over_an_enemy_that_is_out_of_action():
    assert acting(drawn("AbC", b={"hp": 0})) == ["A", "C"]


def test_the_group_grows_when_the_enemy_that_ended_it_falls():
    battle = drawn("ABc.D", c={"hp": 1})
    battle = played(battle, Attack("B", "hawk", ("c",)), Evade("c"), "1d20=15", "35d10=35")
    assert acting(battle) == ["A", "D"]


def test_the_group_never_wraps_into_the_next_round():
    battle = played(drawn("AbC"), End("A"), End("b"))
    assert (battle.round, acting(battle)) == (1, ["C"])


def test_the_next_round_begins_when_nobody_is_left_and_turns_start_afresh():
    battle = played(drawn("A.b"), Move("A", (1, 0)), End("A"), End("b"))
    assert (battle.round, acting(battle)) == (2, ["A"])
    assert refusal(battle, Move("A", (0, 0))) is None


def test_no_round_begins_when_nobody_is_in_action():
    battle = drawn("Ab", A={"hp": 0}, b={"hp": -99})
    assert (battle.round, acting(battle)) == (1, [])


def test_a_turn_has_one_move_at_most():
    battle = played(drawn("A..b"), Move("A", (1, 0)))
    assert refusal(battle, Move("A", (2, 0))) is Reason.ALREADY_MOVED


def test_an_attack_finishes_the_turn():
    battle = played(drawn(".Ab"), Attack("A", "hawk", ("b",)), Evade("b"), "1d20=1")
    assert refusal(battle, Move("A", (0, 0))) is Reason.NOT_ITS_TURN


def test_nobody_acts_while_an_attack_waits_for_an_answer():
    battle = played(drawn("BAc"), Attack("A", "hawk", ("c",)))
    assert acting(battle) == []
    assert refusal(battle, End("B")) is Reason.ATTACK_OPEN


def test_a_unit_delays_to_just_after_a_later_one_for_good():
    battle = played(drawn("AbCd"), Delay("A", "C"))
    assert battle.order == ("b", "C", "A", "d")
    battle = played(battle, End("b"), End("A"), End("C"), End("d"))
    assert (battle.round, acting(battle)) == (2, ["b"])


def test_a_unit_delays_only_after_a_later_one_that_is_still_to_act():
    battle = played(drawn("ABCde", d={"hp": 0}), End("C"))
    for other in "ABCd":
        assert refusal(battle, Delay("B", other)) is Reason.NOT_LATER
    assert refusal(battle, Delay("B", "e")) is None


def test_a_unit_that_has_moved_cannot_delay():
    battle = played(drawn("A.b"), Move("A", (1, 0)))
    assert refusal(battle, Delay("A", "b")) is Reason.NOT_AFTER_MOVING


def test_a_unit_delays_once_a_round():
    battle = played(drawn("Abc"), Delay("A", "b"), End("b"))
    assert refusal(battle, Delay("A", "c")) is Reason.ALREADY_DELAYED
    assert refusal(played(battle, End("A"), End("c"), End("b")), Delay("A", "c")) is None


def test_a_confused_pilot_at_the_head_of_the_order_loses_its_turn_and_regains_ten_mp():
    battle = drawn("Ab", A={"mp": 0})
    assert (acting(battle), battle.units["A"].mp) == (["b"], 10)


def test_a_confused_pilot_is_in_the_run_but_never_acts():
    battle = drawn("ABCd", B={"mp": 0})
    assert acting(battle) == ["A", "C"]
    assert refusal(battle, End("B")) is Reason.CONFUSED


def test_a_confused_pilot_loses_its_turn_only_on_becoming_the_first_of_its_group():
    battle = drawn("ABCd", B={"mp": 0})
    assert happened(battle, End("C"), kind="turn_lost") == []
    assert [lost.unit for lost in happened(battle, End("A"), kind="turn_lost")] == ["B"]


def test_a_confused_enemy_still_ends_the_group():
    assert acting(drawn("AbC", b={"mp": 0})) == ["A"]
