"""Processes that play battles. They end with their parent, however it ends."""

import gc
import os
import signal
import sys
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from threading import Thread

from app.simulator.playouts import Playouts
from app.simulator.tallies import Tally, tally_of
from app.simulator.trials import Trial

_playouts: dict[int, Playouts] = {}  # of this worker


def cores() -> int:
    """Those that this process may use. Windows can wait on no more than 61 workers."""
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(usable or 1, 61)


@contextmanager
def working_on(trials: Mapping[int, Trial], count: int, *, humble: bool) -> Iterator[Executor]:
    """Leaving it ends the workers at once, even in the middle of a battle."""
    spawn = get_context("spawn")  # A fork would copy the server's threads, locks and sockets.
    their_end, our_end = spawn.Pipe(duplex=False)
    pool = ProcessPoolExecutor(count, spawn, _prepare, (trials, their_end, humble))
    try:
        yield pool
    finally:
        our_end.close()
        pool.shutdown()
        their_end.close()


def play_batch(change: int, seed: int, numbers: range) -> tuple[int, Tally]:
    playouts = (_playouts[change].play_out(f"{seed}/{number}") for number in numbers)
    return change, sum(map(tally_of, playouts), Tally())


def _prepare(trials: Mapping[int, Trial], lifeline: Connection, humble: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with, args=[lifeline], daemon=True).start()
    if humble:
        _lower_priority()
    _playouts.update({change: Playouts(trial) for change, trial in trials.items()})
    gc.freeze()


def _end_with(lifeline: Connection) -> None:
    """The system closes the parent's end however the parent dies."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)


def _lower_priority() -> None:
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        this_process, idle = c_void_p(-1), 0x40
        windll.kernel32.SetPriorityClass(this_process, idle)
    else:
        os.nice(15)
