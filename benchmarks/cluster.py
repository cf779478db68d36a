"""How many workers a tournament of compiled bots keeps busy, on a real Dask scheduler.

    python -m benchmarks.cluster [WORKERS]...

The workers only wait. Each takes as long over a job as a core does here, and sends back a real job's result.
"""

import asyncio
import logging
import multiprocessing
import pickle
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from typing import Any

import dask.config
from distributed import Scheduler, Worker

from arena.parallel import payloads
from arena.ranking.schedules import COMPILED_JOB
from benchmarks.work import WORK
from tests.references.scratch import scratch_run

SECONDS = 60
LOOPBACK: dict[str, Any] = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "dashboard": False}
UNWATCHED = {
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "10s",
    "distributed.admin.system-monitor.interval": "60s",
    "distributed.admin.system-monitor.gil.enabled": False,
}
"""All the workers are in one process, which their timers would fill."""


class Pickled:
    """Arrives as the result that it holds, and costs the workers' one process next to nothing."""

    def __init__(self, content: bytes) -> None:
        self._content = content

    def __reduce__(self) -> Any:
        return pickle.loads, (self._content,)


def config_of(jobs: int) -> dict[str, Any]:
    return dict(WORK[0].config) | {"tournament": {"hands": jobs * COMPILED_JOB}}


def run_scheduler(news: Any) -> None:
    async def serve() -> None:
        async with Scheduler(port=0, **LOOPBACK) as scheduler:
            news.put(scheduler.address)
            await scheduler.finished()

    logging.disable(logging.WARNING)
    asyncio.run(serve())


def run_workers(news: Any, address: str, count: int, job_seconds: float) -> None:
    play, results = payloads.call_unpacked, dict[tuple[int, int], bytes]()
    one_at_a_time = threading.Lock()
    logging.disable(logging.WARNING)

    def wait(function: Any, payload: bytes, jobs: list[Any]) -> Any:
        """A run on a cluster sends one job at a time."""
        due = time.monotonic() + job_seconds
        with one_at_a_time:
            if (kind := (jobs[0].size, jobs[0].examples)) not in results:
                results[kind] = pickle.dumps(play(function, payload, jobs))
        time.sleep(max(due - time.monotonic(), 0))
        return Pickled(results[kind])

    async def serve() -> None:
        async with AsyncExitStack() as stack:
            for _ in range(count):
                worker = Worker(address, nthreads=1, memory_limit=0, **LOOPBACK)
                await stack.enter_async_context(worker)
            news.put("ready")
            await asyncio.Event().wait()

    dask.config.set(UNWATCHED)
    payloads.call_unpacked = wait  # type: ignore[assignment]
    asyncio.run(serve())


@contextmanager
def started(target: Any, *arguments: Any) -> Iterator[str]:
    context = multiprocessing.get_context("spawn")
    process = context.Process(target=target, args=(news := context.Queue(), *arguments))
    process.start()
    try:
        yield news.get()
    finally:
        process.kill()


def main() -> None:
    for jobs in 8, 24:  # the first compiles
        with scratch_run(config_of(jobs)) as run:
            job_seconds = run.play_seconds / jobs
    print(f"A job of {COMPILED_JOB:,} hands takes {1000 * job_seconds:.0f} ms on a worker.")
    for count in map(int, sys.argv[1:] or (200,)):
        with started(run_scheduler) as address, started(run_workers, address, count, job_seconds):
            with scratch_run(config_of(8), workers=None, cluster=address):
                jobs, before = round(SECONDS * count / job_seconds), time.process_time()
            with scratch_run(config_of(jobs), workers=None, cluster=address) as run:
                busy, cost = jobs * job_seconds / run.play_seconds, (time.process_time() - before) / jobs
        print(f"{count} workers: {busy:.0f} busy, and {1000 * cost:.2f} ms a job to hand out.", flush=True)


if __name__ == "__main__":
    main()
