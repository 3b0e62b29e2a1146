"""Waiting for what must happen, and no longer."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

from websockets.exceptions import ConnectionClosed

PATIENCE = 30  # seconds


def eventually(condition):
    """What it returns, once that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (outcome := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return outcome


def next_frame(socket, wanted=bool):
    """The next frame that is wanted; by default, the next that is no heartbeat."""
    deadline = time.monotonic() + PATIENCE
    while not wanted(frame := json.loads(socket.recv(deadline - time.monotonic()))):
        assert time.monotonic() < deadline
    return frame


def until_closed(socket):
    """The code with which the server closes the socket, and the frames that come before."""
    frames, deadline = [], time.monotonic() + PATIENCE
    try:
        while True:
            frames.append(json.loads(socket.recv(deadline - time.monotonic())))
    except ConnectionClosed as closed:
        return closed.rcvd.code, frames


def at_once(*requests):
    """Make the requests together, and return their responses in the same order."""
    with ThreadPoolExecutor(len(requests)) as threads:
        return [made.result() for made in [threads.submit(request) for request in requests]]
