from dataclasses import replace

from app.rules.commands import Attack, End, Move, Use
from app.rules.events import InfluenceEnded
from app.rules.feats import Feat, Influence
from app.rules.machines import Size
from app.rules.modifiers import move_of
from app.rules.options import actions
from app.rules.refusals import Reason
from tests.boards import drawn, happened, played, refusal, zaku
from tests.feats import modifier, special

BOOST = special("boost", modifier("move", 3), en=10, rounds=1)
FLARE = special("flare", text="The GM lights up the night.")
ABLE = {"feats": (BOOST, FLARE, Feat("passive"))}
USE, ROUND = Use("A", "boost"), [End("A"), End("z")]


def test_its_modifiers_count_only_once_it_is_used_and_paid_for():
    battle = drawn("A........z", A=ABLE)
    assert refusal(battle, Move("A", (8, 0))) is Reason.NO_PATH
    unit = played(battle, USE, Move("A", (8, 0))).units["A"]
    assert (unit.en, unit.turn.finished) == (50, False)


def test_each_is_offered_once_a_round_before_or_after_moving():
    battle = played(drawn("A..z", A=ABLE), Move("A", (1, 0)), USE)
    assert [each for each in actions(battle, battle.units["A"]) if each.do == "use"] == [
        Use("A", "flare")
    ]
    assert refusal(battle, USE) is Reason.ALREADY_USED
    assert refusal(played(battle, *ROUND), USE) is None


def test_it_is_refused_with_the_cause():
    battle = drawn("Az", A=ABLE, z=ABLE)
    assert refusal(battle, Use("A", "passive")) is Reason.UNKNOWN_ACTION
    assert refusal(battle, Use("z", "boost")) is Reason.NOT_ITS_TURN
    assert refusal(played(battle, Attack("A", "hawk", ("z",))), USE) is Reason.ATTACK_OPEN
    assert refusal(drawn("Az", A=ABLE | {"en": 9}), USE) is Reason.NOT_ENOUGH_EN
    aboard = ABLE | {"aboard": "B"}
    docked = drawn("B...Az ...... ...... ......", A=aboard, B={"machine": zaku(size=Size.SHIP)})
    assert refusal(docked.with_units(replace(docked.units["A"], at=None)), USE) is Reason.DOCKED


def test_it_may_come_before_joining_an_attack_but_not_after():
    battle = played(drawn("AzB", A=ABLE, B=ABLE), Attack("A", "hawk", ("z",), joint=True))
    assert refusal(battle, Use("B", "boost")) is None
    assert refusal(battle, USE) is Reason.ALREADY_JOINED


def test_one_that_is_only_a_text_leaves_nothing_on_the_unit():
    battle = drawn("Az", A=ABLE)
    [used] = happened(battle, Use("A", "flare"))
    assert used.feat.text == "The GM lights up the night."
    assert played(battle, Use("A", "flare")).units["A"].influences == ()


def test_it_lasts_its_rounds_and_does_not_stack_with_itself():
    battle = played(drawn("Az", A=ABLE), USE, *ROUND)
    assert move_of(battle.board, battle.units["A"]) == 8
    assert move_of(battle.board, played(battle, *ROUND).units["A"]) == 5
    assert move_of(battle.board, played(battle, USE).units["A"]) == 8
    assert move_of(battle.board, played(battle, USE, *ROUND).units["A"]) == 8


def test_an_influence_ends_in_one_line_that_tells_of_no_hidden_unit():
    lasting = Influence("curse", ())
    fog = {"influences": (Influence("fog", (), last_round=1, labels=(("zh", "雾"),)), lasting)}
    battle = drawn("Azh", A=fog, z=fog, h=fog | {"hidden": True})
    ended = happened(battle, *ROUND, kind="influence_ended")
    assert ended == [InfluenceEnded("fog", (("zh", "雾"),), ("A", "z"))]
    after = played(battle, *ROUND)
    assert {unit.influences for unit in (after.units | after.hidden).values()} == {(lasting,)}
