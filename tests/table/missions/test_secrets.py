from datetime import UTC, datetime

import pytest

from app.rules.refusals import Refusal
from app.table.state import LoggedStep
from app.table.visibility.log import visible_steps
from app.table.visibility.objectives import Count
from app.table.visibility.state import visible
from tests.games import GM, PLAYER, gone, mission, objective, trigger

ZONES = {"exit": [[0, 0]], "trap": {"cells": [[1, 0]], "secret": True}}


def kinds_for(viewer, game):
    step = LoggedStep(1, datetime.now(UTC), tuple(game.events))
    return [event.kind for event in visible_steps([step], game.state, viewer)[0].events]


def test_a_player_learns_nothing_of_a_waiting_trigger_or_a_secret_part():
    plain = mission("..A.b", zones={"exit": ZONES["exit"]})
    secret = objective("red", {"round": 9}, secret=True)
    rich = mission("..A.b", zones=ZONES, objectives=[secret], triggers=[trigger({"round": 2})])
    assert visible(rich.state, PLAYER) == visible(plain.state, PLAYER)
    assert list(visible(rich.state, GM).zones) == ["exit", "trap"]


def test_of_a_fired_trigger_a_player_learns_only_its_effects():
    effects = {"do": "bring_in", "units": ["b"]}, {"do": "set", "units": ["b"], "hp": 5}
    game = mission("A.b", triggers=[trigger({"round": 1}, *effects)])
    assert kinds_for(PLAYER, game) == ["round", "adjusted"]
    assert kinds_for(GM, game) == ["round", "trigger_fired", "effect_skipped", "adjusted"]
    assert game.told("adjusted", "triggered") == [True]


@pytest.mark.parametrize(
    ("when", "for_player", "for_gm"),
    [
        ({"round": 6}, Count("rounds", 0, 5), Count("rounds", 0, 5)),
        (gone("red"), Count("units", 1, 2), Count("units", 1, 2)),
        (
            {"units": list("bch"), "status": ["disabled"]},
            Count("units", 1, 2),
            Count("units", 1, 3),
        ),
        ({"units": ["b"], "hp_up_to": 30}, None, Count("units", 0, 1)),
        ({"units": ["A"], "in": "trap"}, None, Count("units", 0, 1)),
    ],
)
def test_progress_counts_only_what_the_viewer_can_see(when, for_player, for_gm):
    units = {"b": {"masked": True}, "c": {"hp": 0}, "h": {"hidden": True}}
    game = mission("..A.bch", zones=ZONES, objectives=[objective("blue", when)], **units)
    progress = [visible(game.state, viewer).objectives[0].progress for viewer in (PLAYER, GM)]
    assert progress == [for_player, for_gm]


def test_a_secret_objective_is_told_only_as_the_reason_for_the_ending():
    game = mission("A.b", objectives=[objective("red", {"round": 2}, secret=True)]).end_round()
    seen = visible(game.state, PLAYER)
    assert (seen.objectives, seen.decided_by.text) == ((), "red wins")


@pytest.mark.parametrize("zone", ["trap", "nowhere"])
def test_a_secret_zone_is_refused_like_one_that_does_not_exist(zone):
    game = mission("..A.b", zones=ZONES, A={"owner": PLAYER.member})
    with pytest.raises(Refusal, match="unknown_zone"):
        game.send({"do": "autopilot", "units": ["A"], "stance": "go", "zone": zone}, by=PLAYER)


def test_a_units_own_stance_does_not_name_a_secret_zone():
    game = mission("..A.b", zones=ZONES, A={"owner": PLAYER.member, "stance": "go", "zone": "trap"})
    assert [visible(game.state, v).table.tactics["A"].zone for v in (PLAYER, GM)] == [None, "trap"]
