"""What `visible` removes, and that automatic answers use nothing that it removes."""

import pytest

from app.formats.overrides import Origin
from app.formats.stances import Stance, Tactic
from app.rules.checks import check_of
from app.rules.commands import Attack
from app.rules.pilots import Attribute
from app.rules.reminders import Reminder, Trouble
from app.table.commands import SetOrders
from app.table.driver import due_steps, timed_out_steps
from app.table.table import FIGHT_BACK, ReactionOrder, Table
from app.table.visibility.masks import MaskedUnit
from app.table.visibility.state import visible
from tests.boards import HAWK, armed, drawn, zaku
from tests.random_tables import GM, VIEWERS
from tests.table.test_autopilot import DICE, after, at_table, played

MEI, DAN = VIEWERS[1:3]
HOLD = Tactic(Stance.HOLD)


def with_secrets():
    battle = drawn("ABch", h={"hidden": True})
    everyone = "ABch"
    return at_table(
        battle,
        flown="ch",
        owners={"A": "mei", "B": "dan", "h": "mei"},
        orders=dict.fromkeys(everyone, FIGHT_BACK),
        tactics=dict.fromkeys(everyone, HOLD),
        origins=dict.fromkeys(everyone, Origin("pilot", "machine")),
        waves={"h": "Ambush"},
        masked=("A", "c", "h"),
        lenders={"A": "dan", "B": "mei"},
        dismissed=(Reminder("c", Trouble.SINKING),),
        calls={1: check_of("Ac", Attribute.MELEE, 17, secret=True, reason="")},
        scenario="ambush",
    )


def test_a_players_table_has_only_what_is_public_or_their_own():
    assert visible(with_secrets(), MEI).table == Table(
        owners={"A": "mei", "B": "dan"},
        orders={"A": FIGHT_BACK},
        tactics={"A": HOLD},
        masked=("A", "c"),
        lenders={"B": "mei"},
        flown=("c",),
    )


def test_a_guard_does_not_name_a_ward_that_is_hidden_again():
    battle, guard = drawn("AHb", H={"hidden": True}), {"A": Tactic(Stance.GUARD, "H")}
    state = at_table(battle, flown="", owners={"A": "mei"}, tactics=guard)
    assert visible(state, MEI).table.tactics == {"A": Tactic(Stance.GUARD)}


@pytest.mark.parametrize(("viewer", "blanks"), [(MEI, {"c"}), (DAN, {"A", "c"})])
def test_a_player_gets_no_hidden_unit_masked_sheet_or_secret_dc(viewer, blanks):
    seen = visible(with_secrets(), viewer)
    units, [call] = seen.battle.everyone, seen.calls
    assert set(units) == set("ABc")
    assert {key for key, unit in units.items() if isinstance(unit, MaskedUnit)} == blanks
    assert {each.who for each in call.asked if each.score is None} == blanks
    assert call.dc is None


def test_the_gm_gets_everything():
    state = with_secrets()
    seen = visible(state, GM)
    assert (seen.battle, seen.table, seen.calls[0].dc) == (state.battle, state.table, 17)


@pytest.mark.parametrize(("order", "steps"), [("safest", due_steps), ("ask", timed_out_steps)])
def test_an_automatic_answer_does_not_depend_on_a_sheet_that_is_masked_from_the_owner(order, steps):
    def answers(**table):
        found = set()
        for ab in (0, 40):
            attacker, target = armed(HAWK, ab=ab), zaku(shield=False)
            battle = drawn("Ab", A={"machine": attacker}, b={"machine": target})
            orders = SetOrders("b", ReactionOrder(order))
            attacked = after(at_table(battle, **table), orders, Attack("A", "hawk", ("b",)))
            found |= {answer.do for answer in played(steps(attacked, DICE))}
        return found

    assert answers(owners={"b": "mei"}) == answers(masked=("A",)) == {"evade", "counter"}
    assert len(answers(owners={"b": "mei"}, masked=("A",))) == 1
