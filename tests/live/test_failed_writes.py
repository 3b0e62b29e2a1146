import time
from contextlib import contextmanager

from tests.battle_files import STRIKE, standoff
from tests.servers import PATIENCE, next_frame, of_kind, refusal


@contextmanager
def failing_from(server, battle, step):
    server.sql(f"""
        CREATE TRIGGER full_disk BEFORE INSERT ON step
        WHEN NEW.battle_id = '{battle}' AND NEW.number >= {step}
        BEGIN SELECT RAISE(ABORT, 'no room for {battle}'); END""")
    try:
        yield
    finally:
        server.sql("DROP TRIGGER full_disk")


def test_a_step_that_is_not_saved_is_not_acknowledged_pushed_or_remembered(server, campaign):
    gm, battle = campaign.gm, campaign.start(standoff())
    before = gm.do(battle, "side_orders", side="red", reaction="evade", cover="never")

    with gm.stream(battle) as stream:  # It also keeps the battle in memory.
        next_frame(stream)
        with failing_from(server, battle, before["step"] + 3):  # the last of the attack's steps
            assert refusal(gm.send(battle, **STRIKE, id="1")) == (503, "not_saved")

        assert gm.view(battle) == before
        on_disk = server.sql("SELECT max(number) FROM step WHERE battle_id = ?", battle)
        assert on_disk == [(before["step"],)]

        retried = gm.do(battle, **STRIKE, id="1")
        assert retried["step"] == before["step"] + 3
        assert next_frame(stream) == retried


def test_a_time_out_that_is_not_saved_is_tried_again(server, campaign):
    gm, battle = campaign.gm, campaign.start(standoff())
    gm.do(battle, "time_limit", seconds=1)

    with gm.stream(battle) as stream:
        with failing_from(server, battle, 4):
            gm.do(battle, **STRIKE)
            deadline = time.monotonic() + PATIENCE
            while f"no room for {battle}" not in server.errors:
                assert time.monotonic() < deadline
                time.sleep(0.05)
        next_frame(stream, lambda view: view.get("acting") == ["b", "c"])

    assert [event["unit"] for event in of_kind("timed_out", gm.log(battle))] == ["b", "c"]
