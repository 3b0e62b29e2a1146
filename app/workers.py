"""Worker processes, which do slow work so that the server's own process stays free for play.

A worker imports only this module and those of the tasks that it is sent.
"""

import multiprocessing
import os
import signal
import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pkgutil import resolve_name
from tempfile import TemporaryFile
from threading import Thread
from time import monotonic
from typing import IO, Any, TypeVar

Item = TypeVar("Item")

# As on Windows and macOS. A fork would copy the server's threads, locks and sockets.
PROCESSES = multiprocessing.get_context("spawn")

_CHUNK = 256 * 1024
_PROGRESS_SECONDS = 0.2


class WorkerLost(ChildProcessError):
    """The worker was stopped, or crashed, before its task was done."""


class Worker:
    """A process that starts with its first task, and runs one at a time.

    Its calls block, so make them in a thread. Any other thread may call `stop`.
    """

    def __init__(self, *, low_priority: bool = True) -> None:
        self.progress: float | None = None  # of its task, from 0 to 1, if the task counts
        self._low_priority = low_priority
        self._pipe: Connection | None = None
        self._process: BaseProcess | None = None
        self._busy = self._stopped = False

    @property
    def is_ready(self) -> bool:
        alive = self._process is None or self._process.is_alive()
        return alive and not (self._busy or self._stopped)

    def call(self, task: Callable[..., Item], *arguments: object) -> Item:
        """Returns what the task returns, or raises what it raises."""
        (result,) = self.stream(partial(_only_result, task), *arguments)
        return result

    def stream(
        self, task: Callable[..., Iterable[Item]], *arguments: object, file: IO[bytes] | None = None
    ) -> Iterator[Item]:
        """Yields what the task yields. A copy of `file`, if any, is its first argument."""
        pipe = self._pipe or self._start()
        self._busy = True
        try:
            pipe.send((task, arguments, file is not None))
            if file:
                for chunk in chain(chunks_of(file), [b""]):
                    pipe.send_bytes(chunk)
            while (answer := pipe.recv())[0] != "end":
                if answer[0] == "progress":
                    self.progress = answer[1]
                else:
                    yield answer[1]
        except (EOFError, OSError) as error:
            raise WorkerLost("a worker process ended before its task") from error
        self._busy, self.progress = False, None
        if failure := answer[1]:
            raise failure

    def stop(self) -> None:
        self._stopped = True
        if self._process:
            self._process.kill()

    def close(self) -> None:
        """Stops it and waits for it. No call may be under way."""
        self.stop()
        if self._process and self._pipe:
            self._process.join()
            self._pipe.close()

    def _start(self) -> Connection:
        ours, theirs = PROCESSES.Pipe()
        with theirs:
            process = PROCESSES.Process(
                target=_serve, args=[theirs, self._low_priority], daemon=True
            )
            process.start()
        self._process, self._pipe = process, ours
        if self._stopped:  # while it was starting
            self.stop()
        return ours


def cores() -> int:
    """The number of cores that this process may use."""
    return (len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()) or 1


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    """Reads from the start. Several readers on one thread can share the file."""
    position = 0
    while True:
        file.seek(position)
        if not (chunk := file.read(_CHUNK)):
            return
        position += len(chunk)
        yield chunk


def call_by_name(task: str, *arguments: object) -> Any:  # noqa: ANN401
    """For a task whose module the server should not import, named as `module:function`."""
    return resolve_name(task)(*arguments)


@dataclass(slots=True)
class _Progress:
    pipe: Connection | None = None  # None outside a worker, where nothing is reported
    expected: int = 0
    done: int = 0
    reported_at: float = 0


_progress = _Progress()


def expect(count: int) -> None:
    """A task says how many items it will pass through `counted`."""
    _progress.expected, _progress.done = count, 0


def counted(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        _progress.done += 1
        due = monotonic() > _progress.reported_at + _PROGRESS_SECONDS
        if _progress.pipe and _progress.expected and due:
            _progress.pipe.send(("progress", min(1, _progress.done / _progress.expected)))
            _progress.reported_at = monotonic()


def _exit_with_parent() -> None:
    """Even in the middle of a task, and however the parent ends."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)


def _lower_priority() -> None:
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        this_process, idle = c_void_p(-1), 0x40
        windll.kernel32.SetPriorityClass(this_process, idle)
    else:
        os.nice(15)


def _serve(pipe: Connection, low_priority: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()
    if low_priority:
        _lower_priority()
    _progress.pipe = pipe
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(("end", _failure_of_next_task(pipe)))


def _failure_of_next_task(pipe: Connection) -> Exception | None:
    task, arguments, has_file = pipe.recv()
    chunks = iter(pipe.recv_bytes, b"")
    expect(0)
    try:
        with ExitStack() as files:
            if has_file:
                file = files.enter_context(TemporaryFile())
                file.writelines(chunks)
                arguments = (file, *arguments)
            for item in task(*arguments):
                pipe.send(("item", item))
    except Exception as failure:
        if has_file:
            deque(chunks, maxlen=0)  # The server listens only once it has sent them all.
        failure.add_note("".join(traceback.format_tb(failure.__traceback__)))
        return failure
    return None


def _only_result(task: Callable[..., Item], *arguments: object) -> list[Item]:
    return [task(*arguments)]
