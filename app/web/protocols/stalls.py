"""Dropping a socket whose reader has stopped reading.

uvicorn would only close it, and closing waits for ever for what is unsent to be read.
"""

import asyncio

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

STALLED_SECONDS = 30
_MOST_UNSENT = 8 * 2**20  # Frames wait their turn, but the answers to a client's pings do not.


class ImpatientSocket(WebSocketsSansIOProtocol):
    _dropping: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.transport.set_write_buffer_limits(0)  # So at most one frame is ever held for it.

    def data_received(self, data: bytes) -> None:
        if self.transport.get_write_buffer_size() > _MOST_UNSENT:
            self.transport.abort()
        else:
            super().data_received(data)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._dropping = self.loop.call_later(STALLED_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._reprieve()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._reprieve()

    def _reprieve(self) -> None:
        if self._dropping:
            self._dropping.cancel()
