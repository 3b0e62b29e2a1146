"""The only use of uvicorn's internals, and the reason for its upper bound in pyproject.toml.

Each class does what no setting of uvicorn offers, at a point that an ASGI app cannot reach.
"""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.http11 import Request

from app.settings import LARGEST_BOT_FRAME_MB, LONGEST_HEAD_KB

STALLED_SECONDS = 30
_MOST_UNSENT_BYTES = 8 * 2**20

# Each frame is compressed alone, so a socket holds no compressor between frames.
_DEFLATE = ServerPerMessageDeflateFactory(
    server_no_context_takeover=True,
    client_no_context_takeover=True,
    server_max_window_bits=13,
    compress_settings={"level": 3, "memLevel": 5},
)


class HttpProtocol(HttpToolsProtocol):
    """Closes a connection whose headers stop arriving or never end, which the app never hears of.

    uvicorn's idle timer starts only after a response, and one byte stops it. httptools accepts
    headers of any length.
    """

    _head_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_idle_timer()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self not in self.connections or self.transport.is_closing():  # upgraded, or refused
            return
        # A request has a scope from its first byte, and a cycle from the end of its headers.
        in_head = self.scope is not (self.cycle and self.cycle.scope)
        self._head_bytes = self._head_bytes + len(data) if in_head else 0
        if self._head_bytes > LONGEST_HEAD_KB * 1024:
            self.send_400_response("The request's address and headers are too long.")
        elif self.cycle is None or self.cycle.response_complete:
            self._start_idle_timer()

    def _start_idle_timer(self) -> None:
        seconds = self.timeout_keep_alive
        self.timeout_keep_alive_task = self.loop.call_later(seconds, self.transport.close)


class SocketProtocol(WebSocketsSansIOProtocol):
    """Drops a socket whose client has stopped reading, and compresses only the sockets of pages.

    A time-out in the app could only close the socket, and closing waits for ever for the client to
    read what is unsent. uvicorn's settings compress every socket or none, and give all the same
    largest frame, where a bot needs a far larger one.
    """

    _abort_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.transport.set_write_buffer_limits(0)  # So at most one frame is ever buffered.

    def handle_connect(self, event: Request) -> None:
        # Pages are on phones. The API's views would take longer to compress than a step to play.
        path = event.path.partition("?")[0].rstrip("/")
        is_bot = path.endswith("/api/onebot")
        self.conn.available_extensions = None if is_bot or path.endswith("/stream") else [_DEFLATE]
        if is_bot:
            self.conn.max_message_size = LARGEST_BOT_FRAME_MB * 2**20
        super().handle_connect(event)

    def data_received(self, data: bytes) -> None:
        # Frames wait for room in the buffer, but the answers to a client's pings do not.
        if self.transport.get_write_buffer_size() > _MOST_UNSENT_BYTES:
            self.transport.abort()
        else:
            super().data_received(data)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._abort_timer = self.loop.call_later(STALLED_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._cancel_abort()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._cancel_abort()

    def _cancel_abort(self) -> None:
        if self._abort_timer:
            self._abort_timer.cancel()
