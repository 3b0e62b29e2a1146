import pytest

from tests.games import mission, trigger

FIELD = """
    A.b.c
    ..h..
    L....
    ....."""
UNITS = {
    "b": {"hp": 432},
    "c": {"hp": 0},
    "h": {"hidden": True},
    "L": {"machine": {"size": "large"}},
}
ZONES = {"top": [[x, 0] for x in range(5)], "foot": [[1, 3]], "ambush": [[2, 1]]}
YES, NO = {"round": 1}, {"round": 2}


@pytest.mark.parametrize(
    ("when", "expected"),
    [
        (YES, True),
        (NO, False),
        ({"all": [YES, NO]}, False),
        ({"all": [YES, YES]}, True),
        ({"any": [NO, YES]}, True),
        ({"not": YES}, False),
        ({"fired": "t"}, False),
        ({"units": ["c"], "status": ["disabled", "destroyed"]}, True),
        ({"side": "red", "status": ["disabled"]}, False),
        ({"side": "red", "status": ["disabled"], "at_least": 1}, True),
        ({"units": ["c", "c"], "status": ["disabled"], "at_least": 2}, False),
        ({"side": "red", "hp_up_to": 50}, True),
        ({"side": "red", "hp_up_to": 49}, False),
        ({"units": ["A", "b"], "in": "top"}, True),
        ({"units": ["c"], "in": "top"}, False),
        ({"units": ["L"], "in": "foot"}, True),
        ({"units": ["A"], "near": "b", "within": 2}, True),
        ({"units": ["A"], "near": "b", "within": 1}, False),
        ({"units": ["b"], "near": "c", "within": 9}, False),
        ({"units": ["h"], "status": ["active"]}, False),
        ({"units": ["h"], "in": "ambush"}, False),
        ({"units": ["b", "h"], "hp_up_to": 100}, False),
        ({"units": ["A"], "near": "h", "within": 9}, False),
    ],
)
def test_what_holds(when, expected):
    game = mission(FIELD, zones=ZONES, triggers=[trigger(when)], **UNITS)
    assert bool(game.told("said")) == expected


def test_a_side_whose_units_are_all_hidden_passes_no_test():
    when = {"side": "red", "status": ["destroyed"]}
    assert not mission("A.h", h={"hidden": True}, triggers=[trigger(when)]).told("said")
