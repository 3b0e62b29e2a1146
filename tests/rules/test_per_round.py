import pytest

from app.rules.commands import Dock, End, Use
from app.rules.turns import acting
from app.rules.units import Mode
from tests.boards import FLYER, SHIP, drawn, happened, played
from tests.feats import gifted, modifier, special, terrain

BASE = {"1": terrain(modifier("hp_per_round", 10, percent=True), name="Base")}


def next_round(battle):
    now = battle.round
    while battle.round == now:
        battle = played(battle, End(acting(battle)[0]))
    return battle


@pytest.mark.parametrize(
    ("changes", "before", "after"),
    [
        ([(50, False)], 100, 150),
        ([(10, True)], 100, 186),
        ([(-10, True)], 100, 14),
        ([(5, True), (5, True), (-6, False)], 100, 180),
        ([(10, True)], 860, 864),
        ([(-500, False)], 100, 1),
    ],
    ids=["amount", "percent", "toward zero", "summed first", "full at most", "1 at least"],
)
def test_hp_changes_as_each_round_after_the_first_begins(changes, before, after):
    modifiers = (modifier("hp_per_round", *change) for change in changes)
    battle = drawn("A.b", A=gifted(*modifiers, hp=before))
    assert battle.units["A"].hp == before
    assert next_round(battle).units["A"].hp == after


@pytest.mark.parametrize(
    ("by", "percent", "after"), [(1, True, 33), (5, False, 37), (-99, False, 0)]
)
def test_the_switch_for_en_is_one_of_the_percentages(by, percent, after):
    unit = gifted(modifier("en_per_round", by, percent), en=30)
    assert next_round(drawn("A.b", A=unit, rules={"en_per_round": 4})).units["A"].en == after


def test_the_event_names_each_source_and_leaves_out_what_did_not_change():
    battle = drawn(
        "A.b", A={"under": "1", "hp": 1, "en": 0}, terrains=BASE, rules={"en_per_round": 10}
    )
    (event,) = happened(battle, End("A"), End("b"), kind="per_round")
    shown = [(each.unit, each.after, [term.name for term in each.terms]) for each in event.changes]
    assert shown == [("A", 87, ["Base"]), ("A", 6, ["house_rule"])]


@pytest.mark.parametrize("spec", [{"hp": 0}, {"hp": 9, "machine": FLYER, "mode": Mode.FLY}])
def test_a_base_repairs_neither_a_wreck_nor_a_unit_flying_over_it(spec):
    battle = drawn("A.b.C", A={"under": "1", **spec}, terrains=BASE)
    assert next_round(battle).units["A"].hp == spec["hp"]


def test_a_docked_unit_is_not_drained():
    leaking = gifted(modifier("hp_per_round", -100))
    battle = drawn("AB...c ...... ...... ......", A=leaking, B={"machine": SHIP})
    assert next_round(played(battle, Dock("A", "B"))).units["A"].hp == 864


@pytest.mark.parametrize(("rounds", "hp"), [(0, 100), (1, 150), (2, 200)])
def test_an_action_counts_only_in_the_rounds_that_it_lasts_into(rounds, hp):
    mend = special("mend", modifier("hp_per_round", 50), rounds=rounds)
    battle = played(drawn("A.b", A={"feats": (mend,), "hp": 100}), Use("A", "mend"))
    assert next_round(next_round(next_round(battle))).units["A"].hp == hp
