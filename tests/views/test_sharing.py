"""A part that is drawn for somebody else, or in pieces, comes out as the member's own would."""

import re
from dataclasses import replace

import pytest

from app.table.state import LoggedStep
from app.table.visibility.log import visible_steps
from app.table.visibility.state import visible
from app.views.changes import changes_since
from app.views.console.console import IDLE, console_of
from app.views.console.plan import Plan
from app.views.gm import dashboard_layout, dashboard_of
from app.views.scene import SceneCache, idle_viewer
from tests.random_tables import GM, VIEWERS, random_table
from tests.views.test_random_pages import NOON, PEOPLE, RENDERER

ROW = re.compile(r'<tr id="(row-\d+)".*?</tr>', re.DOTALL)
ENTRY = re.compile(r'<li id="(order-\d+)".*?</li>', re.DOTALL)


def states(seed):
    """With the autopilot on for part of the time."""
    for step in random_table(seed):
        state = step.after
        flown = tuple(state.battle.units)[:: 2 + seed] if state.step % 3 == 0 else ()
        yield step, replace(state, table=replace(state.table, flown=flown))


def with_pushed(shown, pushed, pieces):
    stale = {piece[1]: piece[0] for piece in pieces.finditer(shown)}
    for piece in pieces.finditer(pushed.replace(' hx-swap-oob="morph"', "")):
        shown = shown.replace(stale[piece[1]], piece[0])
    return shown


def draw(scenes, template, state, viewer, **more):
    context = {"viewer": viewer, "battle_id": "b", "scene": scenes.of(state, viewer, PEOPLE)}
    return RENDERER.render(template, viewer.language, context | more)


@pytest.mark.parametrize("seed", range(3))
def test_the_log_the_order_and_an_open_attack_look_the_same_to_all_who_see_the_same_sheets(seed):
    scenes, shared = SceneCache(), 0
    for step, state in states(seed):
        for viewer in VIEWERS:
            if (sight := visible(state, viewer).shared_viewer) == viewer:
                continue
            shared += 1
            steps = visible_steps([LoggedStep(state.step, NOON, step.events)], state, viewer)
            for part in (
                "battle/log/steps.html",
                "battle/order.html",
                "battle/board/open-attack.html",
            ):
                own = draw(scenes, part, state, viewer, steps=steps)
                assert draw(scenes, part, state, sight, steps=steps) == own
    assert shared > 50


@pytest.mark.parametrize("seed", range(3))
def test_a_pushed_console_is_the_one_that_the_page_would_have_been_given(seed):
    scenes, shared, part = SceneCache(), 0, "battle/console/refreshed.html"
    for _, state in states(seed):
        for viewer in VIEWERS:
            if (stand_in := idle_viewer(visible(state, viewer))) is None:
                continue
            shared += stand_in != viewer
            units = scenes.of(state, viewer, PEOPLE).units
            for prompt in state.prompts:  # Whichever of them the page was last planning for.
                plan = Plan(unit=prompt.unit, token=prompt.token)
                assert console_of(visible(state, viewer), units, plan) == IDLE
            own = draw(scenes, part, state, viewer, console=IDLE, seconds_left=None)
            assert draw(scenes, part, state, stand_in, console=IDLE, seconds_left=None) == own
    assert shared > 50


@pytest.mark.parametrize("seed", range(3))
def test_pushed_rows_leave_the_gms_list_as_it_would_be_fetched(seed):
    scenes, patched = SceneCache(), 0
    sent = around = shown = None
    for step in random_table(seed):
        state, scene = step.after, scenes.of(step.after, GM, PEOPLE)
        dashboard, changes = dashboard_of(scene), changes_since(sent, scene)
        fetched = draw(scenes, "battle/gm/units.html", state, GM, dashboard=dashboard)
        if not changes.line_up and around == dashboard_layout(scene):
            pushed = draw(scenes, "battle/gm/changed-rows.html", state, GM, units=changes.units)
            shown = with_pushed(shown, pushed, ROW)
            assert shown.replace(f'step="{sent.step}"', f'step="{scene.step}"') == fetched
            patched += 1
        sent, around, shown = scene, dashboard_layout(scene), fetched
    assert patched > 20


@pytest.mark.parametrize("seed", range(3))
def test_pushed_entries_leave_the_turn_order_as_it_would_be_drawn_whole(seed):
    scenes, patched, player = SceneCache(), 0, VIEWERS[1]
    sent = shown = None
    for step in random_table(seed):
        state, scene = step.after, scenes.of(step.after, player, PEOPLE)
        whole = draw(scenes, "battle/order.html", state, player)
        changes = changes_since(sent, scene)
        if not (changes.line_up or changes.round):
            sight = visible(state, player).shared_viewer
            pushed = draw(scenes, "battle/changed-order.html", state, sight, units=changes.entries)
            assert with_pushed(shown, pushed, ENTRY) == whole
            patched += bool(changes.entries)
        sent, shown = scene, whole
    assert patched > 5
