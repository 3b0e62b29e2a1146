import gc
import weakref
from datetime import timedelta
from itertools import permutations
from random import Random

import pytest
from sqlalchemy import update

from app.store import campaigns, schedules
from app.store.rows import StepRow
from app.table import schedule
from app.table.table import Halt
from tests.battle_files import STRIKE
from tests.posts import CAMPAIGN, DAY, GM, HOUR, by_post, player

TOUGH = {"machine": {"hp": 100_000, "en": 9000}}
SECOND = timedelta(seconds=1)
A = player("A")


def due(post):
    return {wait.unit: wait.due and wait.due - post.now for wait in post.state().waits}


def timed_out(post):
    return [event.unit for event in post.events("timed_out") if event.autopilot]


@pytest.mark.parametrize("deadline", [None, 86_400])
@by_post
async def test_three_players_who_visit_once_a_day_finish_a_round_every_day(post, deadline):
    """Each day has another order of visits, at any hours. With no deadline, queues do it all."""
    never_confused = TOUGH | {"pilot": {"named": False}}
    await post.start("A..x B..y C..z", order="AxByCz", **dict.fromkeys("ABCxyz", never_confused))
    await post.send(GM, "pace", pace="post", deadline=deadline)
    random, first_midnight = Random(1), post.now

    for day, visitors in enumerate(random.sample(list(permutations("ABC")), 6)):
        midnight, round_at_dawn = first_midnight + day * DAY, post.state().battle.round
        for unit, hour in zip(visitors, sorted(random.sample(range(24), 3)), strict=True):
            await post.wait_until(midnight + hour * HOUR)
            shot = {"do": "attack", "unit": unit, "weapon": "gun", "targets": ["y"]}
            await post.send(player(unit), "queue", unit=unit, commands=[shot])
        assert post.state().battle.round > round_at_dawn

    assert not post.events("queue_refused")
    if deadline is None:
        assert (len(post.events("queue_played")), post.state().battle.round) == (18, 7)


@by_post
async def test_the_enemy_plays_and_is_answered_with_nobody_looking(post):
    await post.start("Ab B.", order="bAB", A=TOUGH, B=TOUGH)

    await post.wait(0 * SECOND)

    assert post.events("attack")
    assert due(post) == {"A": DAY, "B": DAY}


@by_post
async def test_a_whole_turn_has_one_deadline_and_the_autopilot_makes_only_that_decision(post):
    await post.start("A...b", A=TOUGH, b=TOUGH)
    await post.wait(10 * HOUR)
    await post.send(A, "move", unit="A", to=[1, 0])
    await post.wait(14 * HOUR - SECOND)
    assert (due(post), timed_out(post)) == ({"A": SECOND}, [])

    await post.wait(SECOND)

    assert (due(post), timed_out(post)) == ({"A": DAY}, ["A"])
    assert (post.state().battle.round, post.state().table.flown) == (2, ("b",))


@by_post
async def test_a_turn_that_an_allys_attack_holds_up_loses_no_time(post):
    await post.start("Ab .B", order="ABb", flown=[], A=TOUGH, b=TOUGH)
    await post.send(GM, "orders", unit="b", reaction="ask")
    await post.wait(HOUR)
    await post.send(A, **STRIKE)
    assert due(post) == {"b": DAY, "B": None}

    await post.wait(DAY)

    assert (due(post), timed_out(post)) == ({"B": 23 * HOUR}, ["b"])


@by_post
async def test_a_joint_attack_that_is_left_open_is_fired_at_its_openers_deadline(post):
    await post.start("Ab .B", order="ABb", b=TOUGH)
    await post.send(A, **STRIKE, joint=True)

    await post.wait(DAY)

    assert timed_out(post)[0] == "A"
    assert post.events("attack")[0].blows[0].blow.attacker == "A"


@by_post
async def test_a_pause_stops_the_clock_even_through_a_restart(post):
    await post.start("A....b")
    await post.wait(4 * HOUR)
    await post.send(GM, "pause")
    await post.restart(after=3 * DAY)
    assert due(post) == {"A": None}

    await post.send(GM, "pause", paused=False)

    assert due(post) == {"A": 20 * HOUR}


@pytest.mark.parametrize(
    ("deadline", "off", "left"),
    [(86_400, 5 * HOUR, 19 * HOUR), (86_400, 2 * DAY, HOUR), (60, DAY, 60 * SECOND)],
)
@by_post
async def test_a_decision_that_fell_due_while_the_server_was_off_gets_more_time(
    post, deadline, off, left
):
    await post.start("A....b", A=TOUGH, b=TOUGH)
    await post.send(GM, "pace", pace="post", deadline=deadline)

    await post.restart(after=off)
    assert (due(post), timed_out(post)) == ({"A": left}, [])

    await post.wait(left)
    assert timed_out(post) == ["A"]


@by_post
async def test_the_autopilot_carries_on_after_a_restart_with_no_visitor(post):
    await post.start("A....b", order="bA", A=TOUGH)

    await post.restart(after=HOUR)

    assert list(due(post)) == ["A"]


@by_post
async def test_a_shorter_deadline_counts_from_the_start_but_leaves_time_to_act(post):
    await post.start("A....b")
    await post.wait(5 * HOUR)

    await post.send(GM, "pace", pace="post", deadline=8 * 3600)
    assert due(post) == {"A": 3 * HOUR}
    await post.send(GM, "pace", pace="post", deadline=2 * 3600)
    assert due(post) == {"A": HOUR}
    await post.send(GM, "pace", pace="post", deadline=None)
    assert due(post) == {"A": None}


@by_post
async def test_an_undo_starts_the_clock_again_and_going_live_ends_it(post):
    await post.start("A....b")
    await post.send(A, "move", unit="A", to=[1, 0])
    await post.wait(20 * HOUR)

    await post.send(GM, "undo")
    assert due(post) == {"A": DAY}
    await post.send(GM, "pace", pace="live")
    await post.wait(2 * DAY)
    assert (due(post), timed_out(post)) == ({}, [])


@by_post
async def test_the_last_quarter_is_announced_once(post):
    def announced():
        return [wait.unit for news in post.news for wait in news.running_out]

    await post.start("A....b")
    await post.wait(18 * HOUR - SECOND)
    assert announced() == []
    await post.wait(SECOND)
    assert announced() == ["A"]
    await post.restart(after=HOUR)
    await post.send(A, "move", unit="A", to=[1, 0])
    assert announced() == ["A"]


@pytest.mark.parametrize(("limit", "most"), [("ROUNDS", 2), ("STEPS", 6)])
@by_post
async def test_a_battle_that_nobody_plays_halts_until_somebody_does(post, monkeypatch, limit, most):
    monkeypatch.setattr(schedule, f"MOST_{limit}_UNATTENDED", most)
    await post.start("Ab", flown="Ab", A=TOUGH, b=TOUGH)

    await post.wait(SECOND)
    halted = post.state()
    assert halted.table.halt is Halt.UNATTENDED
    await post.wait(7 * DAY)
    assert post.state().step == halted.step

    await post.send(A, "orders", unit="A", mercy=True)
    assert post.state().battle.round > halted.battle.round


@by_post
async def test_battles_take_turns_and_a_damaged_one_stops_no_other(post, monkeypatch, caplog):
    monkeypatch.setattr(schedule, "MOST_ROUNDS_UNATTENDED", 2)
    for battle in ("damaged", "one", "two"):
        await post.start("Ab", battle=battle, flown="Ab", A=TOUGH, b=TOUGH)
    damage = update(StepRow).filter_by(battle_id="damaged").values(snapshot=b"?")
    await post.database.write(lambda session: session.exec(damage))
    post.news.clear()

    await post.wait(SECOND)

    assert [sorted(each.battle for each in post.news[at : at + 2]) for at in (0, 2)] == [
        ["one", "two"]
    ] * 2
    assert caplog.text.count("Battle damaged could not go on") == 1


@by_post
async def test_a_sleeping_battle_is_not_in_memory_and_a_deleted_one_never_wakes(post):
    await post.start("A....b", order="bA")
    live = weakref.ref(post.registry.open("battle"))
    await post.wait(SECOND)
    gc.collect()
    assert live() is None

    await post.database.write(campaigns.delete, CAMPAIGN)
    await post.wait(2 * DAY)
    assert timed_out(post) == []

    await post.database.write(schedules.extend_overdue, post.now, CAMPAIGN)
    assert due(post) == {"A": HOUR}
