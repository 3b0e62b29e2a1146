"""What a page is sent so that a tap need not wait, and taps that arrive together."""

import json
from itertools import product

import pytest

from app.locales.language import Language
from app.table.visibility.state import visible
from app.views.console.console import console_after
from app.views.console.plan import read_plan, write_plan
from tests.boards import LARGE, drawn, zaku
from tests.views.consoles import PLAYER, Playing

FIELD = "A...#....b ......B... ...c...... .........."


def together(playing, *cells):
    first, *later = (json.dumps({"tap": cell}) for cell in cells)
    plan = read_plan(write_plan(playing.plan), first)
    return console_after(visible(playing.state, PLAYER), playing.scene.units, plan, later)


@pytest.mark.parametrize("machine", [zaku(), LARGE], ids=["normal", "large"])
@pytest.mark.parametrize("moved", [False, True])
def test_a_path_is_sent_for_just_the_taps_that_plan_it(machine, moved):
    playing = Playing(drawn(FIELD, A={"machine": machine}))
    if moved:
        playing.tap(1, 1)
    plan, marks = playing.plan, playing.console.marks
    assert len(marks.moves) > 10

    for cell in product(range(10), range(4)):
        playing.plan = plan
        path = playing.tap(*cell).console.marks.path
        assert path == marks.moves[cell] if cell in marks.moves else path in ((), marks.path)


@pytest.mark.parametrize("change", [{"delaying": True}, {"look": "b"}])
def test_no_path_is_sent_while_a_tap_means_something_else(change):
    assert not Playing(drawn(FIELD)).pick(**change).console.marks.moves


@pytest.mark.parametrize("cells", [[(1, 2), (3, 2)], [(9, 0), (3, 0)], [(6, 1), (1, 0), (3, 2)]])
def test_taps_together_give_what_they_give_one_by_one(cells):
    playing = Playing(drawn(FIELD))
    console = together(playing, *cells)
    for cell in cells:
        playing.tap(*cell)
    assert console == playing.console


def test_a_refused_tap_among_others_gives_its_reason_and_keeps_the_plan():
    console = together(Playing(drawn(FIELD)), (1, 2), (9, 3), (3, 2))

    assert (console.plan.to, console.plan.targets) == ((1, 2), ("c",))
    assert console.hint.say(Language.EN) == "J4: Too far, or the way is blocked."
