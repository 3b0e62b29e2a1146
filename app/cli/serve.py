"""`sortie serve`: starts the server and prints its link, or says in a sentence why it cannot."""

import errno
import multiprocessing
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import quote

import uvicorn
from filelock import BaseFileLock, Timeout
from sqlalchemy.exc import DatabaseError
from starlette.types import ASGIApp

from app.cli.backups import explain_unusable
from app.cli.terminal import read_settings, say, stop
from app.formats.problems import Problem
from app.settings import Settings
from app.store.database import Database, try_writing
from app.store.folder import DataFolder
from app.store.integrity import DamagedDatabase
from app.store.schema import NewerDatabase, migrate
from app.web.access.guards import SILENT_SECONDS
from app.web.application import create_app
from app.web.incoming.addresses import (
    Reach,
    listens_everywhere,
    network_address,
    origin_at,
    reach_of,
)
from app.web.protocols.listening import EVENT_LOOP, MOST_CONNECTIONS_ON_WINDOWS, LimitedListener
from app.web.protocols.uvicorn_hooks import HttpProtocol, SocketProtocol

LARGEST_FRAME = 4096  # Only a bot sends anything, and `SocketProtocol` allows it more.


def run_server(*, host: str | None, port: int | None, data: Path | None) -> None:
    settings = read_settings(host=host, port=port, data=data)
    folder = DataFolder.of(settings)
    with _listen(settings) as listening:
        settings = settings.model_copy(update={"port": listening.getsockname()[1]})
        lock, host_key, cookie_secret = _open_data_folder(folder, settings)
        app = create_app(settings, Database(folder.database), host_key, cookie_secret)
        config = uvicorn_config(app, settings)
        _stop_cleanly_on_signals()
        with suppress(KeyboardInterrupt):
            say("\n".join(_welcome(settings, folder, host_key)))
            uvicorn.Server(config).run([listening])
        lock.release()
    say("Stopped. Everything is saved.")


def uvicorn_config(app: ASGIApp, settings: Settings) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        loop=EVENT_LOOP,
        log_level="warning",
        access_log=False,  # Invites and personal links are paths, and must stay out of logs.
        server_header=False,
        forwarded_allow_ips=settings.proxies,
        http=HttpProtocol,
        ws=SocketProtocol,
        ws_max_size=LARGEST_FRAME,
        timeout_keep_alive=SILENT_SECONDS,
        timeout_graceful_shutdown=3,
    )


def _stop_cleanly_on_signals() -> None:
    # Having shut down, uvicorn raises the signal again. Treat SIGTERM like Ctrl+C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Closing the terminal also stops it cleanly, unless the server was started with nohup.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def show_host_key(*, data: Path | None) -> None:
    settings = read_settings(data=data)
    folder = DataFolder.of(settings)
    key = _known_host_key(settings, folder)
    say(key or stop(f"There is no host key in {folder.path} yet; `sortie serve` makes one."))


def _known_host_key(settings: Settings, folder: DataFolder) -> str | None:
    try:
        return settings.host_key or folder.stored_host_key()
    except OSError as error:
        stop(f"Cannot read {folder.host_key_file} ({error.strerror}).")
    except Problem as problem:
        stop(f"Cannot read {folder.host_key_file} ({problem}).")


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    both = settings.host == "::" and socket.has_dualstack_ipv6()  # The invite is an IPv4 address.
    try:
        address = (settings.host, settings.port)
        listening = socket.create_server(address, family=family, dualstack_ipv6=both)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            stop(f"Port {settings.port} is already in use; choose another with --port.")
        stop(f"Cannot listen on {settings.host} port {settings.port}; check --host and --port.")
    # asyncio sets this only on sockets that it makes itself; without it a reply can wait 40 ms.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "win32":
        return LimitedListener(listening, MOST_CONNECTIONS_ON_WINDOWS)
    return listening


def _open_data_folder(folder: DataFolder, settings: Settings) -> tuple[BaseFileLock, str, str]:
    try:
        with ExitStack() as on_failure:
            lock = folder.claim()
            on_failure.callback(lock.release)
            _migrate(folder.database)
            try_writing(folder.database)
            host_key = _known_host_key(settings, folder) or folder.new_host_key()
            cookie_secret = folder.cookie_secret()
            on_failure.pop_all()
        return lock, host_key, cookie_secret
    except Timeout:
        stop(f"Another Sortie is already using {folder.path}; stop it or choose another --data.")
    except OSError as error:
        cause = error.strerror
        stop(f"Cannot write to the data folder {folder.path} ({cause}); choose another --data.")
    except (NewerDatabase, DamagedDatabase) as unfit:
        stop(explain_unusable(folder, unfit))
    except DatabaseError as error:
        stop(f"Cannot write to {folder.database} ({error.orig}); check its disk and permissions.")


def _migrate(database: Path) -> None:
    """A child creates a new database, so that Alembic's 12 MB do not stay in the server."""
    if sys.platform == "linux" and not database.exists():  # Only there is a fork safe.
        child = multiprocessing.get_context("fork").Process(target=_try_creating, args=[database])
        child.start()
        child.join()
    migrate(database)


def _try_creating(database: Path) -> None:
    with suppress(Exception, KeyboardInterrupt):  # The server then tries, and says what is wrong.
        migrate(database)


def _welcome(settings: Settings, folder: DataFolder, host_key: str) -> Iterator[str]:
    everywhere = listens_everywhere(settings.host)
    here = origin_at("localhost" if everywhere else settings.host, settings.port)
    path = f"{settings.path_prefix}/host/{quote(host_key, safe='')}"
    yield "Sortie is ready. Open this link to start or resume a campaign, and keep it to yourself:"
    yield f"\n    {here}{path}\n"
    if settings.public_origin:
        yield f"Others reach it at {settings.public_origin}{settings.path_prefix}/"
        yield f"From another computer, your own link is {settings.public_origin}{path}"
    elif network := network_address(settings):
        yield f"Others on your network reach it at {network.origin}"
    elif everywhere or reach_of(settings.host) is not Reach.THIS_COMPUTER:
        yield f"Others reach it at this computer's address, on port {settings.port}."
    else:
        yield "Only this computer can reach it. For your network, add --host 0.0.0.0."
    if not settings.public_origin:
        yield "For friends elsewhere, run a tunnel and set SORTIE_PUBLIC_URL to its address."
    yield f"Campaigns are kept in {folder.path}. Ctrl+C stops the server."
