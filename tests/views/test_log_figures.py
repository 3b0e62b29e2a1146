"""Where the log's figures come from, who is told them, and that the board tells the same."""

import re
import sys
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import islice

import pytest
from pydantic_core import to_jsonable_python

from app.rules.commands import AreaAttack, Attack, Cover, Evade, Fire
from app.rules.weapons import AreaWeapon, Shape
from app.table.state import GameState, LoggedStep
from app.table.table import Table
from app.table.visibility.log import visible_steps
from app.table.visibility.state import visible
from app.views.api.view import log_view
from app.views.effects import board_effects
from app.views.people import People, Person
from app.views.reports.tally import tallies
from app.views.scene import scene_of
from app.web.rendering import Renderer
from tests.boards import drawn, happened, zaku
from tests.random_battles import sample_steps
from tests.random_tables import GM, VIEWERS, random_table

PLAYER = VIEWERS[2]
RENDERER = Renderer(lambda name, **_: f"/{name}")
PEOPLE = People([Person(each.member, each.member, each.is_gm, True, False) for each in VIEWERS])
NOON = datetime(2024, 1, 1, 12, tzinfo=UTC)


def seen(battle, events, viewer, masked=()):
    """What the log's template is given."""
    state = GameState(2, battle, Table(masked=tuple(masked)), ())
    steps = visible_steps([LoggedStep(2, NOON, tuple(events))], state, viewer)
    scene = scene_of(visible(state, viewer), PEOPLE)
    return {"viewer": viewer, "battle_id": "b", "scene": scene, "steps": steps}


def worded(context):
    return RENDERER.render("battle/log/steps.html", PLAYER.language, context)


def random_events():
    """Each with the battle after it."""
    yield from ((outcome.battle, outcome.events) for _, _, outcome in sample_steps())
    for seed in range(8):
        yield from ((step.after.battle, step.events) for step in random_table(seed))


def test_wording_an_event_calls_no_rule():
    called = set()

    def note(frame, action, _):
        if action == "call" and frame.f_globals.get("__name__", "").startswith("app.rules."):
            called.add(frame.f_code.co_qualname)

    for battle, events in islice(random_events(), 0, None, 5):
        context = seen(battle, events, GM)
        sys.setprofile(note)
        try:
            worded(context)
            for event in context["steps"][0].events:
                board_effects(event, GM.language)
            log_view(context["steps"])
            tallies(context["steps"])
        finally:
            sys.setprofile(None)

    # These only spell what is stored.
    spelling = {"label", "Feat.text_in", "Pool.__str__", "Stat.defensive", "RoundChange.gained"}
    assert {name.partition(".<locals>")[0] for name in called} <= spelling
    assert "Pool.__str__" in called


def numbers_in(value, path=""):
    """The path to each."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from numbers_in(each, f"{path}.{key}" if path else key)
    elif isinstance(value, list):
        for each in value:
            yield from numbers_in(each, path)
    elif type(value) is int:
        yield path


def test_of_masked_units_a_player_is_told_only_places_dice_and_damage():
    kinds, told = set(), set()
    for battle, events in random_events():
        kinds |= {event.kind for event in events}
        steps = seen(battle, events, PLAYER, masked=battle.units)["steps"]
        told |= set(numbers_in(to_jsonable_python(log_view(steps))))

    assert kinds >= {"imposed", "lifted", "adjusted", "action_used", "turn_lost", "area_attack"}
    rolls = "rolls", "blows.shots.d20", "blows.shots.dice"
    assert told == {
        *("step", "since", "undo", "round", "place", "at", "path", "cells"),
        *(f"{roll}.{field}" for roll in rolls for field in ("sides", "faces", "total")),
        *(f"blows.shots.{field}" for field in ("dice_total", "pool.count", "pool.sides")),
        *("blows.hits", "blows.damage", "blows.inflicted", "damage", "harm.damage"),
    }


def test_an_event_of_a_kind_with_no_case_reaches_no_player():
    @dataclass
    class Scanned:
        unit: str
        hp: int

    with pytest.raises(AssertionError, match="unreachable"):
        seen(drawn("Ab"), [Scanned("b", 864)], PLAYER)


def test_a_masked_super_strike_does_not_tell_the_dice_that_it_never_threw():
    battle = drawn("Az", A={"mp": 200})
    events = happened(battle, Attack("A", "hawk", ("z",)), Evade("z"), "1d20=19", kind="attack")
    [attack] = seen(battle, events, PLAYER, masked="A")["steps"][0].events
    assert [(shot.dice_total, shot.pool) for shot in attack.blows[0].shots] == [(420, None)]


def told_of(battle, *steps, masked=""):
    """The ticker's line, the figures on the board, and the damage taken in a report's table."""
    context = seen(battle, happened(battle, *steps), PLAYER, masked)
    summary = re.search("<summary>(.*?)</summary>", worded(context), re.DOTALL)[1]
    line = " ".join(re.sub("<[^>]*>", "", summary).split())
    [beat] = filter(None, (board_effects(e, PLAYER.language) for e in context["steps"][0].events))
    board = {effect["unit"]: effect["text"] for effect in beat if "text" in effect}
    taken = {unit: each.taken for unit, each in tallies(context["steps"]).items() if each.taken}
    return re.sub(r"Rookie #\d", "X", line), board, taken


SPARING = Attack("A", "hawk", ("z",), mercy=True)
HIT = "1d20=19", "35d10=155"


@pytest.mark.parametrize(
    ("hp", "masked", "lost"),
    [(30, "", 30), (30, "A", 30), (500, "", 155), (30, "z", 155)],
    ids=["stopped", "by a masked unit", "not stopped", "without telling a masked unit's HP"],
)
def test_a_hit_with_mercy_has_one_figure_everywhere(hp, masked, lost):
    line, board, taken = told_of(
        drawn("Az", z={"hp": hp}), SPARING, Evade("z"), *HIT, masked=masked
    )
    assert line.startswith(f"X hits X with hawk for {lost}. Mercy")
    assert (board, taken) == ({"z": f"−{lost}"}, {"z": lost})


def test_mercy_stops_at_the_hp_of_whoever_covers():
    battle = drawn("Azy", y={"hp": 30})
    line, board, taken = told_of(battle, SPARING, Cover("y", "z"), Evade("z"), *HIT)
    assert "covers and takes 30." in line
    assert (board, taken) == ({"y": "−30"}, {"y": 30})


@pytest.mark.parametrize("masked", ["", "z"])
def test_mercy_takes_nothing_from_a_wreck_which_is_not_disabled_anew(masked):
    told = told_of(drawn("Az", z={"hp": -5}), SPARING, *HIT, masked=masked)
    assert told == ("X hits X with hawk for 0. Mercy", {"z": "0"}, {})


def test_an_area_weapon_does_not_disable_a_wreck_anew():
    shock = zaku(weapons=(AreaWeapon("shock", Shape.RING, reach=1, damage=20, en=1),))
    told = told_of(drawn("Az", A={"machine": shock}, z={"hp": -5}), AreaAttack("A", "shock"))
    assert told == ("X fires shock: 20 to each of 1 in the area.", {"z": "−20"}, {"z": 20})


def test_a_joint_attack_tells_the_sum_that_the_board_shows():
    battle, first = drawn("AzB", z={"hp": 200}), replace(SPARING, joint=True)
    second = replace(first, unit="B", mercy=False)
    assert told_of(battle, first, second, Fire("A"), Evade("z"), *HIT, *HIT) == (
        "X hits X with hawk for 45. Mercy X hits X with hawk for 155."
        " X takes 200 in all. X · Disabled",
        {"z": "−200"},
        {"z": 200},
    )
