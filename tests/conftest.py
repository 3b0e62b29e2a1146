import gc

import pytest
from sqlmodel import Session

from app.store import campaigns
from app.store.database import connect
from app.store.schema import migrate
from tests.servers import SORTIE, Server


def pytest_collection_finish():
    """Or the garbage collector walks every module and collected test, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared, since campaigns share nothing. A test that stops a server starts its own."""
    server = Server(tmp_path_factory.mktemp("server"), command=SORTIE)
    yield server
    server.close()


@pytest.fixture
def start_server(tmp_path_factory):
    started = []

    def start(*flags, **settings):
        started.append(Server(tmp_path_factory.mktemp("server"), *flags, **settings))
        return started[-1]

    yield start
    for server in started:
        server.close()


@pytest.fixture
def campaign(server):
    return server.campaign()


@pytest.fixture
def session(tmp_path):
    """Of a database with one campaign, for tests that need no server."""
    migrate(tmp_path / "sortie.db")
    engine = connect(tmp_path / "sortie.db")
    with Session(engine) as session:
        campaigns.found(session, "campaign", "Ashen Tide")
        yield session
    engine.dispose()
