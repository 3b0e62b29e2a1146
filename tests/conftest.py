import pytest

from tests.servers import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared, since campaigns share nothing. A test that stops a server starts its own."""
    server = Server(tmp_path_factory.mktemp("server"))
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
