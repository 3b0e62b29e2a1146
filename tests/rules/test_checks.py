from app.rules.checks import check, contest
from tests.boards import dice


def test_a_check_succeeds_at_the_dc_or_above():
    made = check("A", 5, dice("1d20=10"))
    assert [made.meets(dc) for dc in (14, 15, 16)] == [True, True, False]


def test_a_natural_one_or_twenty_is_nothing_special_in_a_check():
    assert check("A", 20, dice("1d20=1")).meets(21)
    assert not check("A", 5, dice("1d20=20")).meets(26)


def test_the_higher_total_wins_a_contest():
    assert contest(("A", 15), ("b", 5), dice("1d20=2", "1d20=13")).winner == "b"


def test_the_higher_attribute_wins_a_tied_contest():
    assert contest(("A", 5), ("b", 8), dice("1d20=13", "1d20=10")).winner == "b"


def test_both_roll_again_when_totals_and_attributes_tie():
    result = contest(("A", 5), ("b", 5), dice("1d20=9", "1d20=9", "1d20=3", "1d20=4"))
    assert result.winner == "b"
    assert [made.total for made in result.checks] == [14, 14, 8, 9]
