"""The event loop, and the listening socket that it needs on Windows."""

import socket
import sys
from typing import Any
from weakref import WeakSet

# On Windows, the selector loop crashes when it has more than 512 sockets to watch.
MOST_CONNECTIONS_ON_WINDOWS = 500


def event_loop() -> str:
    """uvicorn's name for the loop to use. With "auto" it takes uvloop, if that is installed.

    Windows's default loop closes the listening socket after a failed accept (CPython issue 93821).
    """
    return "asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto"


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
