from app.rules.commands import Attack, End, Evade
from app.rules.terms import total
from tests.boards import ROOKIE, ZAKU, drawn, happened, played
from tests.rulings import ruled, sheets

JAMMING = {
    "name": "Minovsky particles",
    "modifiers": [{"changes": "ab", "by": -2, "when": {"method": "shooting"}}],
}


def ab_of_a_shot(battle):
    [rolled] = happened(battle, Attack("A", "gun", ("b",)), Evade("b"), "1d20=1", kind="attack")
    return rolled.blows[0].blow.ab


def test_a_modifier_counts_by_name_for_its_rounds():
    plain = drawn("A.b")
    battle, _ = ruled(plain, "impose", sides=["blue"], rounds=2, **JAMMING)
    for _ in range(2):
        assert [(term.name, term.value) for term in ab_of_a_shot(battle)][-1] == (
            JAMMING["name"],
            -2,
        )
        battle = played(battle, End("A"), End("b"))
    assert ab_of_a_shot(battle) == ab_of_a_shot(plain)


def test_it_takes_the_place_of_its_namesake_and_can_be_lifted():
    plain = battle = drawn("A.b")
    for _ in range(2):
        battle, _ = ruled(battle, "impose", units=["A"], **JAMMING)
    assert total(ab_of_a_shot(battle)) == total(ab_of_a_shot(plain)) - 2
    assert ruled(battle, "lift", name=JAMMING["name"], units=["A", "b"])[0] == plain


def test_one_on_a_side_also_covers_its_hidden_units_and_those_added_later():
    battle, events = ruled(drawn("A.bs.", s={"hidden": True}), "impose", sides=["red"], **JAMMING)
    assert events == ["imposed", "imposed"]
    battle, _ = ruled(battle, "add", side="red", at=[4, 0], hidden=True, **sheets(ZAKU, ROOKIE))
    assert [len(unit.influences) for unit in battle.hidden.values()] == [1, 1]
