"""Runs tasks in other processes, here or on a cluster, and hands their results back in order."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from arena.errors import ArenaError
from arena.parallel.cluster import Cluster
from arena.parallel.payloads import call_unpacked, pack
from arena.parallel.processes import Processes

MAX_WORKERS = 1024
_TASKS_AHEAD = 3
_MAX_RESTARTS = 3

Where = int | str | None
"""A number of processes, a cluster's address, or None for processes only if they save time."""
Task = TypeVar("Task")
Result = TypeVar("Result")

log = logging.getLogger(__name__)


def where_from(workers: int | None, cluster: str | None) -> Where:
    if workers is not None and not (isinstance(workers, int) and 1 <= workers <= MAX_WORKERS):
        raise ArenaError(f"The number of workers should be from 1 to {MAX_WORKERS}, not {workers!r}.")
    if workers and cluster:
        raise ArenaError("A cluster has its own workers: give --workers or --cluster, not both.")
    return cluster or workers


class TaskPool:
    """Calls `function(payload, task)` in other processes. Tasks change nothing: a lost one is redone."""

    def __init__(self, count: int, payload: bytes) -> None:
        self._count, self._payload = count, payload
        self._processes: Processes | None = None
        self._restarts = 0

    def map(
        self, function: Callable[[bytes, Task], Result], tasks: Iterable[Task]
    ) -> Iterator[tuple[Task, Result]]:
        """Pending tasks aren't cancelled: Python 3.11's pool fails on that when a worker is killed."""
        remaining = iter(tasks)
        pending: deque[tuple[Task, Any]] = deque()
        while True:
            room = _TASKS_AHEAD * self._count - len(pending)
            pending.extend((task, self._submit(function, task)) for task in islice(remaining, room))
            if not pending:
                return
            try:
                result = self._executor().result(pending[0][1])
            except BrokenProcessPool:
                self._restart()
                pending = deque((task, self._submit(function, task)) for task, _ in pending)
                continue
            self._restarts = 0
            yield pending.popleft()[0], result

    def close(self, at_once: bool) -> None:
        if self._processes:
            self._processes.close(at_once)
            self._processes = None

    def _executor(self) -> Processes:
        self._processes = self._processes or Processes(self._count)
        return self._processes

    def _submit(self, function: Callable[[bytes, Task], Result], task: Task) -> Any:
        try:
            return self._executor().submit(function, self._payload, task)
        except BrokenProcessPool as error:
            failed: Future[Result] = Future()
            failed.set_exception(error)
            return failed

    def _restart(self) -> None:
        """One dead worker breaks its whole pool."""
        self.close(at_once=True)
        self._restarts += 1
        if self._restarts > _MAX_RESTARTS:
            raise ArenaError(
                "Workers keep dying on the same job. A bot may be crashing its process, or using up memory: "
                "a tournament with --sandbox would name it."
            )
        log.warning("A worker died; its jobs are being redone.")


class TaskRunner:
    """Calls `function(shared, task)`: in a TaskPool, on a cluster, or with one worker here, unpickled."""

    def __init__(self, where: int | str, shared: Any, code: Iterable[Any] = ()) -> None:
        self._shared = shared
        self._pool: TaskPool | Cluster | None = None
        if isinstance(where, str):
            self._pool = Cluster(where, pack(shared, code, with_files=True))
        elif where > 1:
            self._pool = TaskPool(where, pack(shared, code, with_files=False))

    def map(self, function: Callable[..., Result], tasks: Iterable[Task]) -> Iterator[tuple[Task, Result]]:
        if self._pool:
            return self._pool.map(partial(call_unpacked, function), tasks)
        return ((task, function(self._shared, task)) for task in tasks)

    def close(self, at_once: bool = True) -> None:
        if self._pool:
            self._pool.close(at_once)
