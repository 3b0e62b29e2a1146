"""What a browser is shown while a job runs, and what an import that is cut off leaves."""

import subprocess
from contextlib import closing
from io import BytesIO

import pytest
from filelock import FileLock

from app.formats.archive import Archive
from app.store import campaigns
from app.store.archives.importing import checked_pieces
from app.store.archives.pieces import store_pieces
from app.store.database import Database
from app.workers import WorkerLost
from tests.drivers.archives import every_row, exported, imported, lived_in, unzipped
from tests.servers import eventually, sortie_after

IMPATIENT = "from app.web.shared import jobs; jobs.PATIENCE_SECONDS = 0"
DYING = "import os; from app.store.archives import pieces; pieces._publish = lambda *_: os._exit(9)"


def after_progress(browser, address):
    """Follows the Refresh header. Returns the last progress page, and the answer that follows."""
    pages = []
    eventually(lambda: pages.append(browser.get(address)) or pages[-1].status_code != 202)
    return pages[-2:]


def test_a_browser_is_shown_progress_by_a_server_that_spawns_its_workers(start_server):
    server = start_server(command=sortie_after(IMPATIENT), costly_a_minute="1")
    campaign = server.campaign()
    browser, export = campaign.gm.visitor(), f"/c/{campaign.id}/export"
    browser.headers["accept"] = "text/html"

    first = browser.get(export)
    assert (first.status_code, first.headers["refresh"]) == (202, "1")
    assert "Exporting the campaign" in first.text
    ready, file = after_progress(browser, export)
    assert "The file is ready" in ready.text
    assert "manifest.json" in unzipped(file.content)

    browser.get(f"/host/{server.host_key}")
    with FileLock(server.data / "import.lock"):
        sent = browser.post("/imports", data={"once": "1"}, files={"file": file.content})
        again = sent.headers["refresh"].partition("url=")[2]
        assert server.visitor().get(again).headers["location"] == "/"
    assert "imported=copy" in after_progress(browser, again)[-1].headers["location"]
    assert server.sql("SELECT count(*) FROM campaign WHERE deleted_at IS NULL") == [(2,)]


def test_an_import_is_hidden_until_it_is_whole_and_goes_if_it_is_stopped(campaign, start_server):
    lived_in(campaign)
    other, archive = start_server(), Archive(BytesIO(exported(campaign)))
    host = other.visitor()
    host.get(f"/host/{other.host_key}")

    def stopped(pieces):
        yield from pieces
        assert other.sql("SELECT count(*) FROM step") != [(0,)]
        for action in ("restoration", "erasure", "gm"):
            host.post(f"/c/{campaign.id}/{action}")
        assert campaign.id not in host.get("/").text
        assert host.get("/j/invite").status_code == 404
        assert other.sql("SELECT count(*) FROM campaign") == [(1,)]
        raise WorkerLost

    with closing(Database(other.data / "sortie.db")) as database:
        with pytest.raises(WorkerLost):
            store_pieces(database, stopped(checked_pieces(database, archive, "invite", ())))
        assert not database.read(campaigns.any_exist)


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.slow
def test_what_a_killed_import_wrote_is_removed(campaign, start_server, tmp_path, restart):
    lived_in(campaign)
    other, data = start_server(), exported(campaign)
    (file := tmp_path / "tide.zip").write_bytes(data)
    killed = subprocess.run([*sortie_after(DYING), "import", file, "--data", other.data])
    assert (killed.returncode, other.sql("SELECT importing FROM campaign")) == (9, [(1,)])

    if restart:
        other.restart()
        other.http.get("/healthz")
        assert other.sql("SELECT count(*) FROM campaign") == [(0,)]
    assert every_row(imported(other, data)) == every_row(campaign)
