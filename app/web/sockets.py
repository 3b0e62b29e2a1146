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
        with suppress(WebSocketDisconnect):
            frame = next_frame()
            while True:
                await socket.send_text(to_json(frame or {}).decode())
                frame = await _await_frame(listener, next_frame)

    await socket.accept()
    async with asyncio.TaskGroup() as tasks:
        sending = tasks.create_task(send_frames())
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
        sending.cancel()


async def _await_frame(listener: Listener, next_frame: Callable[[], object]) -> object:
    """Or nothing, when a heartbeat is due. News that brings no frame does not put that off."""
    with suppress(TimeoutError):
        async with asyncio.timeout(HEARTBEAT_SECONDS):
            while True:
                await listener.wait()
                if frame := next_frame():
                    return frame
    return None
