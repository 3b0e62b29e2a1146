from dataclasses import replace
from itertools import product

import pytest

from app.locales.language import Language
from app.rules.commands import Attack, End, Move
from app.table.queueing import Queue
from app.table.steps import take_step
from app.table.table import Pace
from app.table.visibility.state import visible
from app.views.console.console import console_of
from app.views.console.plan import Plan
from app.views.names import duration
from app.views.scene import scene_of
from tests.boards import drawn
from tests.random_tables import VIEWERS, random_table
from tests.views.consoles import Playing
from tests.views.test_random_pages import PEOPLE, RENDERER

MOVE = Move("A", (2, 0), "walk")
STRIKE = Attack("A", "hawk", ("b",))


def waiting(pace=Pace.POST, order="bA", picture="A..b..", units="A"):
    return Playing(replace(drawn(picture), order=tuple(order)), units, pace=pace)


def test_by_post_the_same_three_taps_queue_a_turn():
    playing = waiting().tap(2).tap(3)

    assert playing.gold == (Queue("A", (MOVE, STRIKE), pursue=True),)
    assert "Queue: Move to C1 and attack" in playing.text

    playing.meanwhile(*playing.gold)
    assert playing.panel is None
    assert "Move to C1 → Attack" in playing.text
    assert (playing.console.marks.tiles, playing.console.marks.targets) == ([(2, 0)], ["b"])

    assert playing.meanwhile(Queue("A", ())).plan.ahead


def test_a_queued_move_ends_the_turn_too():
    assert waiting().tap(2).gold == (Queue("A", (MOVE, End("A")), pursue=True),)


def test_a_unit_that_has_acted_plans_a_whole_new_turn():
    playing = waiting(order="Ab").meanwhile(Move("A", (1, 0))).meanwhile(End("A"))
    assert playing.tap(2).tap(3).gold == (Queue("A", (MOVE, STRIKE), pursue=True),)


def test_live_it_is_asked_for_on_the_units_sheet_and_does_not_pursue():
    playing = waiting(Pace.LIVE).tap(0)
    assert playing.panel is None
    assert "Plan its next turn" in playing.text

    playing.pick(unit="A", ahead=True, look=None).tap(2).tap(3)

    assert playing.gold == (Queue("A", (MOVE, STRIKE), pursue=False),)
    assert playing.pick(pursue=True).gold[0].pursue


def test_it_stays_put_away_until_the_next_decision():
    playing = waiting().pick(ahead=False).pick().tap(3).tap(3)
    assert playing.panel is None
    assert "Plan your next turn" in playing.text

    assert playing.meanwhile(End("b")).meanwhile(End("A")).meanwhile(End("b")).panel


@pytest.mark.parametrize("pace", Pace)
def test_a_turn_that_comes_while_it_is_planned_keeps_the_plan(pace):
    playing = waiting(pace).pick(unit="A", ahead=True).tap(2).tap(3)
    assert playing.meanwhile(End("b")).gold == (MOVE, STRIKE)


def test_a_question_comes_before_planning():
    playing = waiting(picture="Ab").meanwhile(Attack("b", "hawk", ("A",)))
    assert (playing.console.question, playing.plan.ahead) == ("reaction", None)


def test_a_turn_that_an_allys_attack_holds_up_can_be_queued():
    playing = waiting(order="ACb", picture="A..bC").tap(2).tap(3)

    playing.meanwhile(Attack("C", "hawk", ("b",)))

    assert playing.gold == (Queue("A", (MOVE, STRIKE), pursue=True),)
    assert playing.meanwhile(*playing.gold).panel is None


def test_each_of_a_players_units_is_planned_in_turn():
    playing = waiting(order="bAC", picture="A..b.C", units="AC").tap(2)
    assert playing.meanwhile(*playing.gold).console.unit.id == "C"


@pytest.mark.parametrize("seed", range(2))
def test_at_any_moment_a_suggested_turn_can_be_queued_and_is_shown(seed):
    def console(state, viewer, plan):
        scene = scene_of(visible(state, viewer), PEOPLE)
        shown = console_of(scene.state, scene.units, plan)
        context = {"viewer": viewer, "battle_id": "b", "scene": scene, "seconds_left": None}
        RENDERER.render("battle/console/refreshed.html", Language.EN, context | {"console": shown})
        return shown

    queued = 0
    for step, viewer in product(list(random_table(seed))[::4], VIEWERS):
        state = replace(step.after, table=replace(step.after.table, pace=Pace.POST))
        if (plan := console(state, viewer, Plan()).plan).ahead:
            panel = console(state, viewer, replace(plan, suggest=True)).panel
            [queue] = (panel.commit or panel.secondary_button).commands
            after = take_step(state, queue, dice=None).after
            assert queue.unit in [each.unit.id for each in console(after, viewer, plan).queued]
            queued += 1
    assert queued > 5


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (-5, "0 s"),
        (119, "1 min"),
        (86_399, "23 h 59 min"),
        (86_400, "24 h"),
        (180_000, "2 days 2 h"),
        (604_800, "7 days"),
    ],
)
def test_a_length_of_time_is_rounded_down(seconds, words):
    assert duration(seconds).say(Language.EN) == words
