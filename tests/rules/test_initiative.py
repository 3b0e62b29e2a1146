from dataclasses import replace

from app.rules.initiative import begin
from tests.boards import dice, drawn


def order_after(battle, *results):
    rolls = dice(*(f"1d100={result}" for result in results))
    begun = begin(replace(battle, order=()), rolls).battle
    rolls.check_used_up()
    return "".join(begun.order)


def test_the_highest_d100_goes_first():
    assert order_after(drawn("AbC"), 20, 100, 55) == "bCA"


def test_wrecks_roll_too_but_hidden_units_do_not():
    assert order_after(drawn("AbC", A={"hp": 0}, b={"hidden": True}), 70, 30) == "AC"


def test_tied_units_roll_again_only_to_order_themselves():
    assert order_after(drawn("AbC"), 50, 60, 50, 90, 99) == "bCA"


def test_the_highest_tie_is_settled_in_full_before_the_next():
    first, high_tie, low_tie = (10, 80, 10, 80), (5, 5, 1, 2), (9, 8)
    assert order_after(drawn("AbCd"), *first, *high_tie, *low_tie) == "dbAC"
