from contextlib import closing

import pytest

from app.store import pictures
from app.store.archives.removal import MOST_BYTES
from app.store.database import Database
from app.store.erasing import mark_erased, remove_erased
from tests.battle_files import standoff
from tests.drivers.archives import exported, imported
from tests.drivers.seating import is_seated
from tests.web.guards.world import RECORDS, World

SECRET = "Char is Casval"


@pytest.fixture
def server(start_server):
    return start_server(backup_minutes="0")


def erase(campaign):
    host = campaign.server.visitor(follow_redirects=True)
    host.get(campaign.server.host_link)
    return host.post(f"/c/{campaign.id}/erasure").raise_for_status()


def delete(campaign):
    return campaign.gm.visitor(follow_redirects=True).post(f"/c/{campaign.id}/deletion")


def every_row(server):
    tables = server.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: server.sql(f'SELECT * FROM "{name}"') for (name,) in tables}


def with_one_of_everything(server):
    world = World(server)
    for record in RECORDS:
        getattr(world, record)
    return world.campaign


def test_nothing_but_its_id_is_left_in_the_database_and_other_campaigns_are_whole(server):
    with_one_of_everything(server)
    before, campaign = every_row(server), with_one_of_everything(server)
    campaign.say(campaign.gm, SECRET)
    assert "/erasure" not in delete(campaign).text

    front = erase(campaign)

    assert campaign.id not in front.text
    assert every_row(server) == before | {"erased": [(campaign.id,)]}
    assert not any(SECRET.encode() in file.read_bytes() for file in server.data.glob("sortie.db*"))


def cut_short(campaign, pieces):
    """Erases it as a server would that stops after that many transactions."""

    class Stopping(Database):
        def between_writes(self, task, *args):
            if not next(left, None):
                raise RuntimeError
            return super().between_writes(task, *args)

    left = iter(range(pieces, 0, -1))
    with closing(Stopping(campaign.server.data / "sortie.db")) as database:
        assert database.write_and_wait(mark_erased, campaign.id)
        remove_erased(database, campaign.id)


def test_it_vanishes_at_once_and_the_next_start_removes_what_a_kill_left(server):
    before, campaign = every_row(server), with_one_of_everything(server)
    gm, host = campaign.gm.visitor(), server.visitor()
    host.get(server.host_link)
    campaign.say(campaign.gm, SECRET)
    delete(campaign)

    for browser in gm, host:
        assert campaign.id in browser.get("/").text
    cut_short(campaign, pieces=2)
    for browser in gm, host:
        browser.post(f"/c/{campaign.id}/restoration")
        assert campaign.id not in browser.get("/").text
    assert server.sql("SELECT count(*) FROM battle") != [(0,)]

    server.restart()
    server.http.get("/healthz")
    assert every_row(server) == before | {"erased": [(campaign.id,)]}
    assert server.sql("PRAGMA freelist_count") == [(0,)]
    assert not (server.data / "vacuum-due").exists()


def test_large_rows_go_one_at_a_time(server, campaign):
    with closing(Database(server.data / "sortie.db")) as database:
        for byte in b"abc":
            database.write_and_wait(pictures.add, campaign.id, bytes([byte]) * MOST_BYTES)
    delete(campaign)
    left = set()
    for _ in range(8):
        server.sql("UPDATE campaign SET importing = 0")
        cut_short(campaign, pieces=1)
        left.update(*server.sql("SELECT count(*) FROM picture"))
        if 0 in left:
            break
    assert left >= {2, 1, 0}


def test_a_campaign_that_is_not_deleted_is_not_erased(campaign):
    erase(campaign)
    assert is_seated(campaign.gm, campaign)


def test_its_export_comes_back_as_a_copy(server, campaign):
    campaign.start(standoff())
    file = exported(campaign)
    delete(campaign)
    erase(campaign)

    copy = imported(server, file)

    assert copy.id != campaign.id
    assert len(copy.gm.get(f"/api/campaigns/{copy.id}/battles").json()) == 1
