"""A relay that delays everything to and from a local server, as a tunnel does.

Chromium's own throttling is applied to each request, and not to each of a socket's frames.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from anyio.from_thread import start_blocking_portal

LOCAL = "127.0.0.1"


async def _carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter, seconds: float) -> None:
    later = partial(asyncio.get_running_loop().call_later, seconds)
    with suppress(ConnectionError):
        while data := await source.read(1 << 16):
            later(sink.write, data)
    later(sink.close)


@contextmanager
def delayed(port: int, round_trip_ms: float) -> Iterator[str]:
    """The address at which the server on `port` answers that much later."""
    each_way = round_trip_ms / 2000

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        answers, requests = await asyncio.open_connection(LOCAL, port)
        with suppress(asyncio.CancelledError):  # or each open connection is logged at the end
            await asyncio.gather(
                _carry(reader, requests, each_way), _carry(answers, writer, each_way)
            )

    with start_blocking_portal() as portal:
        server = portal.call(asyncio.start_server, relay, LOCAL, 0)
        try:
            yield f"http://{LOCAL}:{server.sockets[0].getsockname()[1]}"
        finally:
            portal.call(server.close)
