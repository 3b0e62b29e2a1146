import pytest

from app.formats.problems import Problem
from app.rules.refusals import Reason, Refusal
from app.table.state import LoggedStep
from app.table.submissions import NotYours
from app.table.viewer import Role, Viewer
from app.table.visibility.log import visible_steps
from app.table.visibility.state import visible
from tests.games import GM, PLAYER, mission, say, trigger

OTHER = Viewer("other", PLAYER.campaign, Role.PLAYER, PLAYER.language)
MOVE = {"do": "move", "unit": "A", "to": [2, 0]}
STRIKE = {"do": "attack", "unit": "A", "weapon": "hawk", "targets": ["b"]}
TOUGH = {"machine": {"hp": 100_000}}


def queued(*commands, pursue=None, pace="post", **parts):
    """`A` has queued its turn, which comes after that of `c`."""
    picture = """
        A..b........
        ............
        ...........c"""
    game = mission(picture, order="cAb", A=TOUGH | {"owner": "player"}, b=TOUGH, **parts)
    game.do("pace", pace=pace)
    queue = {"do": "queue", "unit": "A", "commands": list(commands or [MOVE, STRIKE])}
    return game.send(queue | {"pursue": pursue}, by=PLAYER)


def falls_due(game):
    return game.do("end", unit="c")


@pytest.mark.parametrize("pace", ["live", "post"])
def test_a_queued_turn_is_played_when_it_falls_due(pace):
    game = queued(pace=pace)
    assert game.battle.units["A"].at == (0, 0)

    falls_due(game)

    assert game.told("queue_played", "outcome") == ["as_planned"]
    assert (game.battle.units["A"].at, game.told("declared", "targets")) == ((2, 0), [("b",)])
    assert game.state.table.queued == {}


def test_an_empty_list_withdraws_it():
    game = falls_due(queued().do("queue", unit="A", commands=[]))
    assert [prompt.unit for prompt in game.state.prompts] == ["A"]
    assert not game.told("queue_refused")


@pytest.mark.parametrize("settings", [{"pace": "live"}, {"pursue": False}])
def test_without_pursuit_none_of_it_is_played_unless_all_is_legal(settings):
    game = falls_due(queued(**settings).do("set", units=["b"], at=[5, 1]))

    assert game.battle.units["A"].at == (0, 0)
    assert visible(game.state, PLAYER).refused_turns["A"].reason is Reason.OUT_OF_RANGE
    assert game.send(MOVE, by=PLAYER).state.refused_turns == {}


def test_pursuit_makes_the_same_attack_from_the_nearest_cell():
    game = falls_due(queued().do("set", units=["b"], at=[5, 0]))

    assert game.told("queue_played", "outcome") == ["pursued"]
    assert game.battle.units["A"].at == (4, 0)
    assert game.told("declared")[0].strikes[0].weapon == "hawk"


@pytest.mark.parametrize(
    "meanwhile",
    [{"do": "set", "units": ["b"], "at": [11, 0]}, {"do": "set", "units": ["b"], "hp": 0}],
)
def test_the_autopilot_takes_the_turn_if_the_target_is_down_or_out_of_reach(meanwhile):
    game = falls_due(queued().send(meanwhile))

    assert game.told("queue_played", "outcome") == ["autopilot"]
    assert "A" not in [prompt.unit for prompt in game.state.prompts]
    assert ("b",) not in game.told("declared", "targets")
    assert game.state.table.flown == ()


def test_a_wreck_is_shot_only_if_it_was_one_when_the_turn_was_queued():
    game = queued(pursue=False).do("set", units=["b"], hp=0)
    assert falls_due(game).told("queue_refused", "reason") == [Reason.TARGET_FALLEN]

    game.do("queue", unit="A", commands=[MOVE, STRIKE])
    assert game.told("queue_played", "outcome") == ["as_planned"]


def test_pursuit_is_no_cure_for_a_lack_of_energy():
    game = falls_due(queued().do("set", units=["A"], en=0))
    assert game.told("queue_refused", "reason") == [Reason.NOT_ENOUGH_EN]


@pytest.mark.parametrize(
    ("effect", "attacks"), [(say("Halt!"), 1), ({"do": "set", "units": ["b"], "at": [9, 0]}, 0)]
)
def test_the_rest_is_checked_again_after_a_trigger(effect, attacks):
    alarm = trigger({"units": ["A"], "in": "gate"}, effect)
    game = falls_due(queued(pursue=False, zones={"gate": [[2, 0]]}, triggers=[alarm]))

    assert game.battle.units["A"].at == (2, 0)
    assert (len(game.told("declared")), len(game.told("queue_refused"))) == (attacks, 1 - attacks)


def test_it_waits_for_the_end_of_a_pause():
    game = falls_due(queued().do("pause"))
    assert not game.told("queue_played")
    assert game.do("pause", paused=False).told("queue_played")


@pytest.mark.parametrize("command", [{"do": "undo"}, {"do": "assign", "unit": "A", "owner": None}])
def test_an_undo_or_a_new_owner_withdraws_it(command):
    game = queued().do("move", unit="c", to=[10, 2]).send(command)
    assert game.state.table.queued == {}


@pytest.mark.parametrize("pursue", [False, True])
def test_only_the_owner_and_the_gm_know_of_it(pursue):
    game = queued(pursue=pursue).do("set", units=["b"], at=[5, 0])
    falls_due(game)

    def knows(viewer):
        tables = [visible(state, viewer).table for state in game.states]
        log = [LoggedStep(step.after.step, None, step.events) for step in game.steps]
        events = [each for step in visible_steps(log, game.state, viewer) for each in step.events]
        in_the_log = any(event.kind.startswith("queue") for event in events)
        return any(table.queued or table.refused for table in tables), in_the_log

    assert [knows(each) for each in (PLAYER, GM, OTHER)] == [(True, True)] * 2 + [(False, False)]


def test_nobody_queues_for_another():
    game = queued()
    with pytest.raises(NotYours):
        game.send({"do": "queue", "unit": "A", "commands": []}, by=OTHER)
    with pytest.raises(Problem, match="whose turn is queued"):
        game.send({"do": "queue", "unit": "A", "commands": [MOVE | {"unit": "c"}]}, by=PLAYER)


@pytest.mark.parametrize(
    ("commands", "error"),
    [
        ([STRIKE | {"weapon": "spoon"}], Refusal),
        ([STRIKE | {"targets": ["nobody"]}], Refusal),
        ([MOVE | {"to": [99, 0]}], Refusal),
        ([{"do": "shield", "unit": "A"}], Problem),
        ([{"do": "finish", "winner": "blue"}], Problem),
        ([MOVE] * 17, Problem),
    ],
)
def test_what_could_never_be_played_is_refused_at_once(commands, error):
    with pytest.raises(error):
        queued(*commands)
