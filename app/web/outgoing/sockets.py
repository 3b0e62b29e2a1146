"""Sends frames to a WebSocket. Sockets only push: commands arrive by POST."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from markupsafe import Markup
from msgspec.json import Encoder
from sqlalchemy.exc import DatabaseError
from starlette.websockets import WebSocket, WebSocketDisconnect

from app.live.subscribers import CloseCode, Subscriber
from app.store.snapshots import Unreadable
from app.web.outgoing.assets import current_version

HEARTBEAT_SECONDS = 10

Frame = dict[str, object]
Feed = Callable[[], Awaitable[Frame | None]]  # returns a page's next frame, if anything has changed
NextFrame = Callable[[], Awaitable[object]]  # The API's frames are text already.

_log = logging.getLogger(__name__)


def _plain_text(value: object) -> str:
    """Only for `Markup`. Any other object would be sent as its repr, with whatever that holds."""
    if not isinstance(value, Markup):
        raise TypeError(f"a frame cannot hold a {type(value).__name__}")
    return str(value)


encode_frame = Encoder(enc_hook=_plain_text).encode


def merged(*feeds: Feed | None) -> Feed:
    """One feed whose frame has the fields of all their frames, with their `html` joined."""

    async def next_frame() -> Frame | None:
        frame: Frame = {}
        for feed in filter(None, feeds):
            for field, value in (await feed() or {}).items():
                frame[field] = f"{frame[field]}{value}" if field in frame else value
        return frame

    return next_frame


async def push(socket: WebSocket, subscriber: Subscriber, next_frame: NextFrame) -> None:
    """Sends `next_frame()` now and whenever it has news, until the client disconnects."""
    clock = asyncio.get_running_loop().time
    heartbeat_at = clock() + HEARTBEAT_SECONDS

    async def send(frame: object) -> bool:
        nonlocal heartbeat_at
        heartbeat_at = clock() + HEARTBEAT_SECONDS
        return not subscriber.close_code and await _try_send(socket, frame)

    async def send_heartbeats() -> None:
        """A separate task, since a time-out on each wait would cost as much as the frame."""
        while True:
            await asyncio.sleep(heartbeat_at - clock())
            if clock() >= heartbeat_at and not await send({}):
                return

    async def send_frames() -> None:
        try:
            await subscriber.turns.take()
            # No variable holds a frame, so a page's large first one is freed once it is sent.
            connected = await send(await next_frame() or {})
            while connected:
                connected = await send(await _await_frame(subscriber, next_frame) or {})
        except (Unreadable, DatabaseError) as error:
            _log.error("A socket's news cannot be read: %s", getattr(error, "orig", error))
            subscriber.close_code = CloseCode.UNREADABLE
        if subscriber.close_code:
            await close_socket(socket, subscriber.close_code)

    await socket.accept()
    # A page sends its version, since its scripts may not understand another version's frames.
    if socket.query_params.get("version") not in (None, current_version()):
        await close_socket(socket, CloseCode.UPGRADED)
        return
    async with asyncio.TaskGroup() as tasks:
        senders = tasks.create_task(send_frames()), tasks.create_task(send_heartbeats())
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
        for sender in senders:
            sender.cancel()


async def close_socket(socket: WebSocket, why: CloseCode) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.close(why, why.name.lower())


async def _try_send(socket: WebSocket, frame: object) -> bool:
    text = frame if isinstance(frame, str) else encode_frame(frame).decode()
    try:
        await socket.send_text(text)
    # uvicorn raises RuntimeError if it has answered the client's close before telling us.
    except (WebSocketDisconnect, RuntimeError):
        return False
    return True


async def _await_frame(subscriber: Subscriber, next_frame: NextFrame) -> object:
    """Waits for a frame that is not empty. Returns None once the socket is to be closed."""
    while True:
        await subscriber.wait()
        if subscriber.close_code:
            return None
        if frame := await next_frame():
            return frame
