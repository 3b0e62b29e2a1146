"""Jobs, with real spawned workers. Their tasks are the standard library's, so they start fast."""

import asyncio
import os
import sys
import time
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path

import pytest

from app.live import jobs as module
from app.live.jobs import MOST_PER_CAMPAIGN, MOST_WORKERS, Call, Jobs
from app.live.rate_limits import RateLimited
from app.workers import Worker, WorkerLost, chunks_of
from tests.servers import PATIENCE, eventually

PID = Call(os.getpid, ())


def endless(number=0):
    return Call(time.sleep, (1000 + number,))


def with_jobs(test):
    async def run():
        jobs = Jobs()
        try:
            async with asyncio.timeout(PATIENCE):
                await test(jobs)
        finally:
            await jobs.close()

    asyncio.run(run())


def test_equal_requests_share_a_job_and_a_later_one_starts_afresh():
    async def test(jobs):
        random = Call(os.urandom, (16,))
        shared = await asyncio.gather(*(jobs.run("ours", random) for _ in range(5)))
        assert len(set(shared)) == 1
        assert await jobs.run("ours", random) not in shared

    with_jobs(test)


def test_a_campaigns_jobs_take_turns_and_leave_room_for_anothers():
    async def test(jobs):
        works = [endless(number) for number in range(MOST_PER_CAMPAIGN)]
        waiting = [asyncio.create_task(jobs.run("busy", work)) for work in works]
        assert await jobs.run("other", PID) != os.getpid()
        assert [bool(jobs.find(work).worker) for work in works[:3]] == [True, True, False]
        with pytest.raises(RateLimited):
            await jobs.run("busy", PID)
        for each in waiting:
            each.cancel()

    with_jobs(test)


def test_lengthy_jobs_leave_workers_for_the_others():
    async def test(jobs):
        with ExitStack() as waiting:
            for number in range(MOST_WORKERS):
                waiting.enter_context(jobs.waiting_for(str(number), endless(number), lengthy=True))
            assert await jobs.run("other", PID) != os.getpid()

    with_jobs(test)


def test_a_job_ends_only_when_its_last_waiter_has_left(monkeypatch):
    monkeypatch.setattr(module, "RELOAD_SECONDS", 0)

    async def test(jobs):
        with jobs.waiting_for("ours", endless()) as job:
            with jobs.waiting_for("ours", endless()):
                pass
            await jobs.run("ours", PID)
            assert not job.outcome.done()
        with pytest.raises(WorkerLost):
            await job.result()
        assert jobs.find(endless()) is None

    with_jobs(test)


def test_a_worker_outlives_a_failure_and_is_replaced_after_a_crash():
    async def test(jobs):
        first = await jobs.run("ours", PID)
        with pytest.raises(ValueError, match="many"):
            await jobs.run("ours", Call(int, ("many",)))
        assert await jobs.run("ours", PID) == first
        with pytest.raises(WorkerLost):
            await jobs.run("ours", Call(os._exit, (1,)))
        assert await jobs.run("ours", PID) != first

    with_jobs(test)


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_a_worker_has_low_priority_and_goes_when_idle(monkeypatch):
    async def test(jobs):
        assert await jobs.run("ours", Call(os.nice, (0,))) >= min(19, os.nice(0) + 15)
        monkeypatch.setattr(module, "IDLE_SECONDS", 0)
        pid = await jobs.run("ours", PID)
        await asyncio.to_thread(eventually, lambda: not Path(f"/proc/{pid}").exists())

    with_jobs(test)


def test_a_file_reaches_a_worker_and_comes_back_whole():
    data, worker = bytes(range(256)) * 5000, Worker()
    try:
        assert b"".join(worker.stream(chunks_of, file=BytesIO(data))) == data
    finally:
        worker.close()
