"""What a server does not keep in memory."""

import subprocess
import sys
import time

from app.store.schema import migrate
from tests.battle_files import STRIKE, standoff
from tests.servers import PATIENCE, next_frame

STARTING = """
import sys
from pathlib import Path

import app.cli.main, app.cli.serve
from app.web.routers import routers

list(routers())
app.cli.serve._migrate(Path(sys.argv[1]))
print(*sys.modules)
"""


def test_a_start_loads_none_of_the_heavy_libraries(tmp_path):
    if sys.platform != "linux":  # Elsewhere the first start does load Alembic.
        migrate(tmp_path / "sortie.db")
    command = [sys.executable, "-c", STARTING, str(tmp_path / "sortie.db")]
    loaded = set(subprocess.check_output(command, text=True).split())

    assert "app.odds.distribution" in loaded
    assert loaded & {"alembic", "numpy", "openpyxl", "PIL", "segno"} == set()
    assert loaded & {"apprise", "babel", "chardet", "cssselect2", "resvg_py"} == set()


def test_a_battle_leaves_memory_with_its_last_listener_though_a_home_shows_it(server, campaign):
    gm, battle = campaign.gm, campaign.start(standoff())
    page = gm.visitor()

    def is_read_from_disk():
        return "Renamed on disk" in page.get(f"/b/{battle}").text

    with page.socket(f"/c/{campaign.id}/socket") as home:
        with gm.stream(battle) as stream, page.socket(f"/c/{campaign.id}/socket?battle={battle}"):
            next_frame(home)
            next_frame(stream)
            gm.do(battle, **STRIKE)
            assert gm.send(battle, **STRIKE).status_code == 409
            server.sql("UPDATE battle SET title = 'Renamed on disk' WHERE id = ?", battle)
            assert not is_read_from_disk()

        deadline = time.monotonic() + PATIENCE
        while not is_read_from_disk():
            assert time.monotonic() < deadline
            time.sleep(0.05)
