"""The event loop, and the listening socket that it needs on Windows."""

import socket
from typing import Any
from weakref import WeakSet

# Windows's default loop closes the listening socket after one failed accept (CPython issue 93821).
EVENT_LOOP = "asyncio:SelectorEventLoop"
# There, this loop crashes when it has more than 512 sockets to watch.
MOST_CONNECTIONS_ON_WINDOWS = 500


class LimitedListener(socket.socket):
    """A listening socket that closes each new connection while `most` others are open."""

    def __init__(self, listening: socket.socket, most: int) -> None:
        super().__init__(fileno=listening.detach())
        self._most = most
        self._accepted: WeakSet[socket.socket] = WeakSet()

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        if sum(each.fileno() != -1 for each in self._accepted) >= self._most:
            connection.close()
            raise ConnectionAbortedError  # asyncio ignores it, and goes on listening.
        self._accepted.add(connection)
        return connection, address
