import pytest

from app.rules.commands import Attack, End, Evade
from app.rules.machines import Environment
from app.rules.reminders import Reminder, Trouble, reminders
from tests.boards import drawn, played, zaku


@pytest.mark.parametrize(
    ("under", "life_support", "troubles"),
    [
        (".", False, []),
        ("^", False, [Trouble.FALLING]),
        ("~", True, [Trouble.SINKING]),
        ("~", False, [Trouble.SINKING, Trouble.NO_AIR]),
        ("*", True, []),
        ("*", False, [Trouble.NO_AIR]),
    ],
)
def test_the_gm_is_reminded_of_a_machine_out_of_its_element(under, life_support, troubles):
    tank = zaku(suited=(Environment.GROUND,), half_suited=(), life_support=life_support)
    battle = drawn("A", A={"machine": tank, "under": under})
    assert reminders(battle) == [Reminder("A", trouble) for trouble in troubles]


def test_the_gm_is_reminded_while_a_pilot_has_lost_two_turns_running():
    confusing_hit = Attack("A", "hawk", ("b",)), Evade("b"), "1d20=15", "35d10=35"
    once = played(drawn("Ab", b={"mp": 10}), *confusing_hit)
    twice = played(once, *confusing_hit)
    assert reminders(once) == []
    assert reminders(twice) == [Reminder("b", Trouble.CONFUSED_AGAIN)]
    assert reminders(played(twice, End("A"), End("b"))) == []
