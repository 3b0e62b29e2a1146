import sqlite3
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest

from tests.servers import Server


@pytest.fixture(scope="session")
def quiet_server(tmp_path_factory):
    """Nobody else writes to it. These tests send more wrong links than a server would bear."""
    server = Server(tmp_path_factory.mktemp("quiet"), rate_limits="off")
    yield server
    server.close()


@pytest.fixture(scope="session")
def watching(quiet_server):
    """After `with watching() as database`, `database.changed` says whether any row was written."""
    with closing(sqlite3.connect(quiet_server.data / "sortie.db")) as connection:

        @contextmanager
        def watch():
            seen, before = SimpleNamespace(), connection.execute("PRAGMA data_version").fetchall()
            yield seen
            seen.changed = connection.execute("PRAGMA data_version").fetchall() != before

        yield watch
