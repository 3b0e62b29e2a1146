"""Checks a member's token again during a long request or an open socket.

A body can take any time to arrive, and a socket stays open while `sortie gm-link`, in another
process, revokes its token.
"""

from collections.abc import Callable
from time import monotonic

from sqlalchemy.exc import DatabaseError
from starlette.requests import HTTPConnection
from starlette.types import Message as Event
from starlette.types import Receive, Scope, Send

from app.live.subscribers import CloseCode
from app.store.database import Database
from app.web.outgoing.errors import Denied
from app.web.outgoing.sockets import HEARTBEAT_SECONDS

_WITH_THE_HEADERS_SECONDS = 0.001  # The first check does for a body that comes as soon as this.


def recheck_with(connection: HTTPConnection, check: Callable[[], None]) -> None:
    """`check` raises `Denied` if the member has lost their seat or their role."""
    if connection.scope.get("method") not in ("GET", "HEAD"):
        connection.state.recheck = check


def recheck_only_after_other_writes(socket: HTTPConnection, database: Database) -> None:
    """Skips the check while only `Database.commit` has written, which never changes a seat.

    Only for a socket whose every frame follows such a commit. Checking each frame would take a
    tenth of a command's time. A heartbeat is still checked.
    """
    check, checked_after, until = socket.state.recheck, 0, 0.0

    def check_if_needed() -> None:
        nonlocal checked_after, until
        if (writes := database.other_writes) != checked_after or monotonic() > until:
            check()
            checked_after, until = writes, monotonic() + HEARTBEAT_SECONDS / 2

    socket.state.recheck = check_if_needed


def rechecking_body(scope: Scope, receive: Receive) -> Receive:
    """The route gets the end of a late body only if its sender is still allowed."""
    late = monotonic() + _WITH_THE_HEADERS_SECONDS

    async def receive_if_allowed() -> Event:
        event = await receive()
        if event["type"] == "http.request" and not event.get("more_body") and monotonic() > late:
            _recheck(scope)
        return event

    return receive_if_allowed


def rechecking_frames(scope: Scope, send: Send) -> Send:
    """Closes the socket instead of sending a frame that its member may no longer see."""

    async def send_if_allowed(event: Event) -> None:
        if event["type"] == "websocket.send" and (why := _reason_to_close(scope)):
            event = {"type": "websocket.close", "code": why, "reason": why.name.lower()}
        await send(event)

    return send_if_allowed


def _reason_to_close(scope: Scope) -> CloseCode | None:
    try:
        _recheck(scope)
    except Denied as denied:
        return CloseCode.NEW_ROLE if denied.code == "not_yours" else CloseCode.SEAT_LOST
    except DatabaseError:
        return CloseCode.UNREADABLE
    return None


def _recheck(scope: Scope) -> None:
    if check := scope["state"].get("recheck"):
        check()
