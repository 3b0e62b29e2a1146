"""The worker processes that play simulated battles."""

import gc
import os
import sys
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection

from app import workers
from app.simulator.playouts import Playouts
from app.simulator.tallies import Tally, tally_of
from app.simulator.trials import Trial

_playouts: dict[int, Playouts] = {}  # in a worker, by the change in the number of grunts


def cores() -> int:
    """The number of cores that this process may use. Windows can wait on at most 61 workers."""
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(usable or 1, 61)


@contextmanager
def worker_pool(
    trials: Mapping[int, Trial], count: int, *, low_priority: bool
) -> Iterator[Executor]:
    """A pool whose workers end as soon as the block is left, even in the middle of a battle."""
    their_end, our_end = workers.PROCESSES.Pipe(duplex=False)
    pool = ProcessPoolExecutor(
        count, workers.PROCESSES, _prepare, (trials, their_end, low_priority)
    )
    try:
        yield pool
    finally:
        our_end.close()
        pool.shutdown()
        their_end.close()


def play_batch(change: int, seed: int, numbers: range) -> tuple[int, Tally]:
    playouts = (_playouts[change].play_out(f"{seed}/{number}") for number in numbers)
    return change, sum(map(tally_of, playouts), Tally())


def _prepare(trials: Mapping[int, Trial], parent_pipe: Connection, low_priority: bool) -> None:
    # The system closes the pipe however the parent dies.
    workers.become_worker(low_priority=low_priority, wait_for_parent=parent_pipe.recv)
    _playouts.update({change: Playouts(trial) for change, trial in trials.items()})
    gc.freeze()
