import gc
import os
import shutil
from pathlib import Path

import pytest
from sqlmodel import Session

from app.store import campaigns
from app.store.database import connect
from app.store.schema import migrate
from tests.servers import Server
from tests.servers.templates import share_compiled_templates

MEMORY = Path("/dev/shm")
ROOM_NEEDED = 2 * 1024**3


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the slow tests")


def pytest_configure():
    gc.set_threshold(50_000)
    share_compiled_templates()
    if _can_use_memory():  # On a disk, each of a server's writes waits for a sync.
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(MEMORY))


def _can_use_memory():
    usable = os.access(MEMORY, os.W_OK) and not os.statvfs(MEMORY).f_flag & os.ST_NOEXEC
    return usable and shutil.disk_usage(MEMORY).free > ROOM_NEEDED


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a test often waits for a timer or a browser's frame."""
    count = yield
    return count if "PYTEST_XDIST_AUTO_NUM_WORKERS" in os.environ else count + 1


def pytest_collection_modifyitems(config, items):
    """A slow test runs with --all, or if its file is named."""
    named = {Path(argument.partition("::")[0]).resolve() for argument in config.args}
    left_out = {item for item in items if _is_slow(item) and item.path not in named}
    if left_out and not config.getoption("--all"):
        config.hook.pytest_deselected(items=list(left_out))
        items[:] = [item for item in items if item not in left_out]


def _is_slow(item):
    in_a_browser = "browser" in item.fixturenames and not item.get_closest_marker("journey")
    return in_a_browser or item.get_closest_marker("slow")


def pytest_collection_finish():
    """Or the garbage collector walks every module and collected test, again and again."""
    gc.freeze()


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


@pytest.fixture
def session(tmp_path):
    """Of a database with one campaign, for tests that need no server."""
    migrate(tmp_path / "sortie.db")
    engine = connect(tmp_path / "sortie.db")
    with Session(engine) as session:
        campaigns.create(session, "campaign", "Ashen Tide")
        yield session
    engine.dispose()
