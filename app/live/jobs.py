"""Slow work, such as an export or a report, as jobs that share a few worker processes."""

import asyncio
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from app.live.rate_limits import Rate, RateLimited
from app.workers import Worker

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
# It runs in a thread, and leaves whatever is slow to the worker. Equal works share one job.
Work = Callable[[Worker], Result]

MOST_WORKERS = 4
MOST_LENGTHY = 2  # of them for jobs that take minutes, so that no report waits that long
RUNNING_PER_CAMPAIGN = 2
MOST_PER_CAMPAIGN = 20  # with those that wait their turn
IDLE_SECONDS = 60.0  # until a worker with no job is stopped
RETURN_SECONDS = 15.0  # for a page that shows a job's progress to ask again
RELOAD_SECONDS = 1.0  # for any other request to be made again
_PAGE_THREADS = 3  # Each busy one makes the event loop wait longer for the interpreter.


@dataclass(frozen=True, slots=True)
class Call(Generic[Result]):
    """The usual work: one call in the worker. Keep its arguments small, since they are copied."""

    task: Callable[..., Result]
    arguments: tuple[Hashable, ...]

    def __call__(self, worker: Worker) -> Result:
        return worker.call(self.task, *self.arguments)


class Job(Generic[Result]):
    outcome: asyncio.Task[Result]

    def __init__(self, campaign: str, work: Work[Result]) -> None:
        self.campaign = campaign
        self.work = work
        self.worker: Worker | None = None  # while it runs
        self.waiters = 0
        self.promised = False  # whether a page was told to come back for the result
        self.announced = False  # whether that page was told that its download is ready
        self.expiry: asyncio.TimerHandle | None = None
        self._handing_over = asyncio.Lock()

    @property
    def progress(self) -> float | None:
        return self.worker.progress if self.worker else None

    async def result(self) -> Result:
        """Waiters get it one at a time, so that others' commands pass between their pages."""
        await asyncio.wait([self.outcome])
        async with self._handing_over:
            await asyncio.sleep(0.005 if self.waiters > 1 else 0)
        return self.outcome.result()


class Jobs:
    """Use it on the event loop only."""

    def __init__(self) -> None:
        self._jobs: dict[Work[Any], Job[Any]] = {}  # those that a request can still join
        self._unfinished: set[Job[Any]] = set()
        self._slots = asyncio.Semaphore(MOST_WORKERS)
        self._lengthy_slots = asyncio.Semaphore(MOST_LENGTHY)
        self._slots_of = WeakValueDictionary[str, asyncio.Semaphore]()
        self._idle: dict[Worker, asyncio.TimerHandle] = {}
        self._threads = ThreadPoolExecutor(MOST_WORKERS + 1, thread_name_prefix="jobs")
        self._thread_of = WeakValueDictionary[str, asyncio.Lock]()
        self._page_threads = ThreadPoolExecutor(_PAGE_THREADS, thread_name_prefix="pages")

    def find(self, work: Work[Result]) -> Job[Result] | None:
        return self._jobs.get(work)

    async def run(self, campaign: str, work: Work[Result]) -> Result:
        with self.waiting_for(campaign, work) as job:
            return await job.result()

    @contextmanager
    def waiting_for(
        self, campaign: str, work: Work[Result], *, lengthy: bool = False
    ) -> Iterator[Job[Result]]:
        """Joins an equal job, or starts one. It is stopped soon after its last waiter leaves."""
        job = self.find(work) or self._start(campaign, work, lengthy)
        if job.expiry:
            job.expiry.cancel()
        job.waiters += 1
        try:
            yield job
        finally:
            job.waiters -= 1
            if job.outcome.done() and not job.promised:
                self._forget(job)
            elif not job.waiters:
                seconds = RETURN_SECONDS if job.promised else RELOAD_SECONDS
                job.expiry = asyncio.get_running_loop().call_later(seconds, self.stop, job)

    def stop(self, job: Job[Any]) -> None:
        """Ends it for all who wait. An equal request then starts afresh."""
        self._forget(job)
        if job.expiry:
            job.expiry.cancel()
            job.expiry = None
        if job.worker:
            job.worker.stop()  # Its work then fails, and tidies up.
        else:
            job.outcome.cancel()

    async def in_thread(
        self,
        campaign: str,
        draw: Callable[Arguments, Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """For a page, which needs what is in memory but may be slow. A campaign gets one thread."""
        async with self._thread_of.setdefault(campaign, asyncio.Lock()):
            return await asyncio.get_running_loop().run_in_executor(
                self._page_threads, partial(draw, *args, **kwargs)
            )

    async def close(self) -> None:
        for job in self._unfinished:
            self.stop(job)
        await asyncio.gather(*(job.outcome for job in self._unfinished), return_exceptions=True)
        for worker in list(self._idle):
            self._retire(worker)
        self._threads.shutdown()
        self._page_threads.shutdown()

    def _start(self, campaign: str, work: Work[Result], lengthy: bool) -> Job[Result]:
        if Counter(job.campaign for job in self._unfinished)[campaign] >= MOST_PER_CAMPAIGN:
            raise RateLimited(Rate.COSTLY, 5)
        job = self._jobs[work] = Job(campaign, work)
        job.outcome = asyncio.create_task(self._run(job, lengthy))
        job.outcome.add_done_callback(lambda _: self._finished(job))
        self._unfinished.add(job)
        return job

    async def _run(self, job: Job[Result], lengthy: bool) -> Result:
        own_slots = self._slots_of.setdefault(job.campaign, asyncio.Semaphore(RUNNING_PER_CAMPAIGN))
        async with self._lengthy_slots if lengthy else nullcontext(), own_slots, self._slots:
            loop, worker = asyncio.get_running_loop(), self._ready_worker()
            job.worker = worker
            try:
                return await loop.run_in_executor(self._threads, job.work, worker)
            finally:
                job.worker = None
                seconds = IDLE_SECONDS if worker.is_ready else 0
                self._idle[worker] = loop.call_later(seconds, self._retire, worker)

    def _finished(self, job: Job[Any]) -> None:
        self._unfinished.remove(job)
        if not job.outcome.cancelled():
            job.outcome.exception()  # Or asyncio logs a failure that nobody waited for.
        if not job.promised:
            self._forget(job)  # A later request must see later changes.

    def _forget(self, job: Job[Any]) -> None:
        if self._jobs.get(job.work) is job:
            del self._jobs[job.work]

    def _ready_worker(self) -> Worker:
        """The one that was used last, so that the others stay idle and go."""
        for worker in reversed(self._idle):
            if worker.is_ready:
                self._idle.pop(worker).cancel()
                return worker
        return Worker()

    def _retire(self, worker: Worker) -> None:
        self._idle.pop(worker).cancel()
        self._threads.submit(worker.close)
