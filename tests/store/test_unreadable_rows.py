"""One row that cannot be read takes nothing else with it."""

import re
from contextlib import contextmanager

import pytest

from app.store.codes import new_id
from tests.battle_files import standoff
from tests.drivers.archives import lived_in
from tests.drivers.chat import fetch, send
from tests.drivers.crawling import crawl
from tests.servers import Server, until_closed

RECORDS = ["pilot", "machine", "feat", "note", "scenario", "result", "call"]
RECORDS += ["story", "house_rules", "terrain", "intermission", "ledger"]
SPOILINGS = [
    *((table, "data", "'{\"cut sho'") for table in RECORDS),
    ("pilot", "data", "CAST(x'fffe' AS TEXT)"),
    *((table, "created_at", "'noon'") for table in ("campaign", "member", "battle", "pilot")),
    ("step", "created_at", "7"),
    ("message", "time", "''"),
    ("member", "role", "iif(name IN ('Bo', 'Gone'), 'g?', role)"),  # Such a member only watches.
    ("battle", "labels", "'{'"),
    ("message", "rolls", "'['"),
    ("step", "snapshot", "events"),  # It unpacks, but to the wrong shape.
    ("step", "events", "'text'"),
    ("step", "command", "'{'"),
    ("setup", "since", "since + 1000"),
]


@pytest.fixture(scope="module")
def lived(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"))
    campaign = server.campaign()
    campaign.player, campaign.battle = lived_in(campaign)
    send(campaign, campaign.gm, ".r 2d6").raise_for_status()
    pages = list(crawl(campaign.gm.visitor(), campaign.id))
    # Every feat is spoiled alike, so two of their dozens of editors stand for the rest.
    feats = [path for path in pages if re.search(r"/feats/\w{16}$", path)]
    campaign.pages = [path for path in pages if path not in feats[1:-1]]
    yield campaign
    server.close()


@contextmanager
def spoiled(server, table, column, value):
    before = server.sql(f"SELECT {column}, rowid FROM {table}")
    assert before
    server.sql(f"UPDATE {table} SET {column} = {value}")
    try:
        yield
    finally:
        for row in before:
            server.sql(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", *row)


@pytest.mark.parametrize(("table", "column", "value"), SPOILINGS)
@pytest.mark.slow
def test_the_campaigns_pages_open_and_its_own_say_why_not(lived, table, column, value):
    gm, player, home = lived.gm.visitor(), lived.player.visitor(), f"/c/{lived.id}"
    sections = ("pilots", "hangar", "feats", "battles", "members", "journal")

    with spoiled(lived.server, table, column, value):
        for path in (home, *(f"{home}/{section}" for section in sections)):
            assert gm.get(path).status_code == player.get(path).status_code == 200, path
        for path in (*lived.pages, f"/api/campaigns/{lived.id}/export"):
            answer = lived.gm.get(path) if path.startswith("/api") else gm.get(path)
            assert answer.status_code != 500, path
            assert answer.status_code != 503 or "damaged" in answer.text, path
        assert fetch(lived, lived.gm).status_code == 200
        note = {"once": new_id(), "text": "Still here"}
        assert player.post(f"{home}/journal", data=note).status_code == 303
    assert "Traceback" not in lived.server.errors


def test_the_gm_is_told_of_a_record_that_is_left_out_and_the_log_names_it_once(server, campaign):
    gm, player, feats = (
        campaign.gm.visitor(),
        campaign.join("Ann").visitor(),
        f"/c/{campaign.id}/feats",
    )
    (first,), (second,), *_ = server.sql("SELECT id FROM feat WHERE campaign_id = ?", campaign.id)
    server.sql("UPDATE feat SET data = '[]' WHERE id = ?", first)

    page = gm.get(feats).text

    assert "Damaged records are left out of these pages: 1." in page
    assert (first in page, second in page) == (False, True)
    assert "Damaged records" not in player.get(feats).text
    assert server.errors.count(first) == 1


def test_a_socket_on_a_battle_whose_log_is_damaged_is_closed_without_a_fuss(lived):
    address = f"/c/{lived.id}/socket?battle={lived.battle}"
    with (
        spoiled(lived.server, "step", "events", "x'00'"),
        lived.gm.visitor().socket(address) as page,
    ):
        assert until_closed(page) == (4004, [])


def test_the_report_of_an_open_battle_says_that_its_setup_is_damaged(campaign):
    battle = campaign.start(standoff())
    with campaign.gm.stream(battle):  # This keeps it in memory.
        campaign.server.sql("UPDATE setup SET since = 1000 WHERE battle_id = ?", battle)
        assert campaign.gm.visitor().get(f"/b/{battle}/report").status_code == 503
