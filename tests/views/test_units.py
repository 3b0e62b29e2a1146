from dataclasses import replace

from app.locales.language import Language
from app.table.state import GameState
from app.table.table import Table
from app.table.viewer import Role, Viewer
from app.table.visibility.state import visible
from app.views.units import unit_views
from tests.boards import SHIP, drawn, rookie


def seen_by(role, battle):
    viewer = Viewer("member", "campaign", role, Language.EN)
    return unit_views(visible(GameState(1, battle, Table(), ()), viewer), {})


def test_blue_and_red_keep_their_colours_wherever_they_are_listed():
    units = seen_by(Role.PLAYER, drawn("abC", a={"side": "Titans"}))
    assert {key: unit.side.livery for key, unit in units.items()} == {"a": 2, "b": 1, "C": 0}


def test_a_hidden_unit_changes_no_colour_or_number_that_others_have():
    battle = drawn("Abh", b={"side": "Titans", "pilot": rookie(name="Ace")}, h={"hidden": True})
    for role in Role:
        units = seen_by(role, battle)
        assert (units["A"].name, units["b"].side.livery) == ("Rookie", 1)
        assert ("h" in units) == (role is Role.GM)


def test_grunts_and_ships_go_by_their_machines_names():
    carrier = replace(SHIP, name="Carrier")
    grunt = {"pilot": rookie(named=False)}
    battle = drawn("S...Abc ....... ....... .......", S={"machine": carrier}, b=grunt, c=grunt)
    names = [unit.name for unit in seen_by(Role.PLAYER, battle).values()]
    assert names == ["Rookie", "Zaku II #1", "Zaku II #2", "Carrier"]
