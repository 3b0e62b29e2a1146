from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from threading import Event

import httpx

from tests.battle_files import STRIKE, standoff
from tests.drivers.kills import Count, killed_under_load, never_done
from tests.servers import PATIENCE, SORTIE, next_frame, of_kind, prompt_tokens


def test_a_server_killed_in_the_middle_of_a_prompt_carries_on_from_it(start_server):
    server = start_server(command=SORTIE)
    campaign = server.campaign()
    gm, ann, bo = campaign.gm, campaign.join("Ann"), campaign.join("Bo")
    battle = campaign.start(standoff(A={"owner": ann.id}, b={"owner": bo.id}))
    gm.do(battle, "orders", unit="c", cover="never")
    gm.do(battle, "time_limit", seconds=600)
    ann.do(battle, **STRIKE, id="strike")
    page = bo.visitor()
    seen = [(member.view(battle), member.log(battle)) for member in (gm, ann, bo)]

    server.restart()

    assert [(member.view(battle), member.log(battle)) for member in (gm, ann, bo)] == seen
    assert ann.do(battle, **STRIKE, id="strike") == seen[1][0]
    with ann.stream(battle) as stream:
        assert next_frame(stream) == seen[1][0]
        token = prompt_tokens(seen[2][0])["b"]
        assert page.submit(battle, {"do": "shield", "unit": "b"}, prompt=token).status_code == 204
        assert next_frame(stream)["acting"] == ["b", "c"]
    assert campaign.join("Cy").view(battle)["step"] == seen[0][0]["step"] + 1


def test_a_server_killed_while_writing_keeps_all_that_it_acknowledged(start_server):
    server = start_server()
    campaign = server.campaign()
    gm, battle = campaign.gm, campaign.start(standoff())
    acknowledged, busy = [], Event()

    def set_limit(seconds):
        return gm.do(battle, "time_limit", seconds=seconds, id=str(seconds))

    def keep_writing():
        with suppress(httpx.TransportError):
            for seconds in count(1):
                set_limit(seconds)
                acknowledged.append(seconds)
                if seconds == 20:
                    busy.set()

    with ThreadPoolExecutor() as threads:
        writing = threads.submit(keep_writing)
        busy.wait(PATIENCE)
        server.kill()
        writing.result()
    server.start()

    in_doubt = acknowledged[-1] + 1  # It may or may not be on disk, so its sender tries again.
    assert set_limit(in_doubt)["time_limit"] == in_doubt
    logged = [event["seconds"] for event in of_kind("time_limit", gm.log(battle))]
    assert logged == [*acknowledged, in_doubt]


def test_kills_at_random_moments_under_load_lose_nothing(tmp_path):
    by_luck = {Count.OVERDUE_DEADLINES, Count.UNANSWERED}
    by_luck |= {Count.IMPORTS_CUT_OFF, Count.IMPORTS_PARTLY_STORED}

    assert set(never_done(killed_under_load(tmp_path, kills=2))) <= by_luck
