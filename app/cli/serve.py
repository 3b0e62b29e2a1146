"""`sortie serve`: from no configuration to a printed link, or to one plain sentence."""

import errno
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NoReturn
from urllib.parse import quote

import uvicorn
from filelock import BaseFileLock, Timeout
from pydantic import ValidationError
from sqlalchemy.exc import DatabaseError

from app.formats.problems import Problem
from app.settings import Settings
from app.store.database import Database
from app.store.folder import DataFolder
from app.store.schema import NewerDatabase, migrate
from app.web.addresses import Reach, listens_everywhere, network_address, origin_at, reach_of
from app.web.application import create_app

_LARGEST_FRAME = 4096  # Sockets only push, so nothing of any size is expected from a client.


def run_server(*, host: str | None, port: int | None, data: Path | None) -> None:
    settings = _settings(host=host, port=port, data=data)
    folder = DataFolder(settings.data.expanduser())
    with _listen(settings) as listening:
        settings = settings.model_copy(update={"port": listening.getsockname()[1]})
        lock, host_key = _open(folder, settings)
        config = uvicorn.Config(
            create_app(settings, Database(folder.database), host_key),
            log_level="warning",
            access_log=False,  # Invites and personal links are paths, and must stay out of logs.
            server_header=False,
            ws_max_size=_LARGEST_FRAME,
            timeout_graceful_shutdown=3,
        )
        # Having shut down, uvicorn raises the signal again. Either one is an ordinary way to stop.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            _say("\n".join(_welcome(settings, folder, host_key)))
            uvicorn.Server(config).run([listening])
        lock.release()
    _say("Stopped. Everything is saved.")


def show_host_key(*, data: Path | None) -> None:
    settings = _settings(data=data)
    folder = DataFolder(settings.data.expanduser())
    key = _known_host_key(settings, folder)
    _say(key or _stop(f"There is no host key in {folder.path} yet; `sortie serve` makes one."))


def _known_host_key(settings: Settings, folder: DataFolder) -> str | None:
    try:
        return settings.host_key or folder.stored_host_key()
    except OSError as error:
        _stop(f"Cannot read {folder.host_key_file} ({error.strerror}).")
    except Problem as problem:
        _stop(f"Cannot read {folder.host_key_file} ({problem}).")


def _settings(**flags: object) -> Settings:
    given = {name: value for name, value in flags.items() if value is not None}
    try:
        return Settings(**given)  # type: ignore[arg-type]
    except ValidationError as invalid:
        error = invalid.errors()[0]
        name = str(error["loc"][0])
        setting = f"--{name}" if name in given else f"SORTIE_{name.upper()}"
        hint = ", such as https://sortie.example" if name == "public_url" else ""
        _stop(f"{setting} cannot be {error['input']!r}: {error['msg'].lower()}{hint}.")


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    both = settings.host == "::" and socket.has_dualstack_ipv6()  # The invite is an IPv4 address.
    try:
        address = (settings.host, settings.port)
        listening = socket.create_server(address, family=family, dualstack_ipv6=both)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            _stop(f"Port {settings.port} is already in use; choose another with --port.")
        _stop(f"Cannot listen on {settings.host} port {settings.port}; check --host and --port.")
    # asyncio sets this only on sockets that it makes itself; without it a reply can wait 40 ms.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def _open(folder: DataFolder, settings: Settings) -> tuple[BaseFileLock, str]:
    try:
        lock = folder.claim()
        migrate(folder.database)
        return lock, _known_host_key(settings, folder) or folder.new_host_key()
    except Timeout:
        _stop(f"Another Sortie is already using {folder.path}; stop it or choose another --data.")
    except OSError as error:
        cause = error.strerror
        _stop(f"Cannot write to the data folder {folder.path} ({cause}); choose another --data.")
    except NewerDatabase:
        _stop(f"{folder.database} is from a newer Sortie; upgrade Sortie to open it.")
    except DatabaseError as error:
        _stop(f"Cannot open {folder.database} ({error.orig}); mend it or choose another --data.")


def _welcome(settings: Settings, folder: DataFolder, host_key: str) -> Iterator[str]:
    everywhere = listens_everywhere(settings.host)
    here = origin_at("localhost" if everywhere else settings.host, settings.port)
    path = f"{settings.path_prefix}/host/{quote(host_key, safe='')}"
    yield "Sortie is ready. Open this link to create a campaign, and keep it to yourself:"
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


def _say(text: str) -> None:
    """A console that cannot show a folder's name must not keep the server from starting."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)


def _stop(sentence: str) -> NoReturn:
    sys.exit(sentence)
