"""Pushing frames down a socket. A socket only pushes: commands arrive by POST."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from pydantic_core import to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from app.live.audience import Listener

HEARTBEAT_SECONDS = 10


async def push(socket: WebSocket, listener: Listener, next_frame: Callable[[], object]) -> None:
    """Send `next_frame()` now and whenever there is news, if it is not empty, until hung up on."""

    async def send_frames() -> None:
        news = True
        with suppress(WebSocketDisconnect):
            while True:
                frame = next_frame() if news else {}
                if frame or not news:
                    await socket.send_text(to_json(frame).decode())
                news = await listener.wait(HEARTBEAT_SECONDS)

    await socket.accept()
    async with asyncio.TaskGroup() as tasks:
        sending = tasks.create_task(send_frames())
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
        sending.cancel()
