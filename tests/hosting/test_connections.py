import asyncio
import socket

from app.cli.serve import uvicorn_config
from app.settings import Settings
from app.web.protocols.listening import LimitedListener
from tests.servers import PATIENCE

IDLE_SECONDS_OF_PROXIES = {"nginx": 60, "cloudflared": 90, "Caddy": 120}


def test_an_idle_connection_is_kept_for_longer_than_a_proxy_keeps_it():
    kept = uvicorn_config(lambda *_: None, Settings()).timeout_keep_alive
    assert kept > max(IDLE_SECONDS_OF_PROXIES.values())


def test_on_windows_too_the_loop_is_one_that_outlives_a_failed_accept(monkeypatch):
    config = uvicorn_config(lambda *_: None, Settings())
    with monkeypatch.context() as patched:
        patched.setattr("sys.platform", "win32")
        factory = config.get_loop_factory()
    assert factory is asyncio.SelectorEventLoop


def test_a_connection_past_the_limit_is_closed_and_the_next_is_taken_once_there_is_room():
    listener = LimitedListener(socket.create_server(("127.0.0.1", 0)), most=2)
    served, clients = [], []

    def greet(_, writer):
        served.append(writer)
        writer.write(b"hi")

    async def greeting():
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        clients.append(writer)
        return await reader.read(2)

    async def greetings():
        async with asyncio.timeout(PATIENCE), await asyncio.start_server(greet, sock=listener):
            heard = [await greeting() for _ in range(3)]
            served[0].close()
            await served[0].wait_closed()
            heard.append(await greeting())
            for writer in served + clients:
                writer.close()
        return heard

    assert asyncio.run(greetings()) == [b"hi", b"hi", b"", b"hi"]
