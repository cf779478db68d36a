"""A pool of worker processes that can be started from anywhere: a notebook, or a script with no guard."""

import logging
import multiprocessing.connection
import os
import signal
import sys
import threading
import types
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager
from typing import Any

from arena.dealer.stuck_bots.watchdog import THREAD_NAME, watching_bots
from arena.errors import ArenaError, suggestion
from arena.exit_with_parent import leave_with_parent
from arena.parallel.logs import gathering_logs, send_logs_to

_MOST_ON_WINDOWS = 61
_LOOK_SECONDS = 1.0
_for_life = ExitStack()

log = logging.getLogger(__name__)


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def start_method() -> str:
    """Forking is quickest, since the compiled code is already loaded, but it isn't safe beside threads."""
    if chosen := os.environ.get("ARENA_START_METHOD"):
        if chosen not in (known := multiprocessing.get_all_start_methods()):
            raise ArenaError(f"ARENA_START_METHOD can't be {chosen!r}. {suggestion(chosen, known)}")
        return chosen
    threads = sum(thread.name != THREAD_NAME for thread in threading.enumerate())
    can_fork = sys.platform == "linux" and threads == 1
    return multiprocessing.get_start_method(allow_none=True) or ("fork" if can_fork else "spawn")


def adopt_start_method() -> None:
    """Makes it the whole process's, which multiprocessing-logging needs and only a program may do."""
    multiprocessing.set_start_method(start_method(), force=True)


class Processes:
    """A ProcessPoolExecutor whose workers send their logs here, and end with their parent."""

    def __init__(self, count: int) -> None:
        if sys.platform == "win32" and count > _MOST_ON_WINDOWS:
            log.warning("Windows allows %d workers, so that many play, not %d.", _MOST_ON_WINDOWS, count)
            count = _MOST_ON_WINDOWS
        context = multiprocessing.get_context(start_method())
        self._stack = ExitStack()
        queue = self._stack.enter_context(gathering_logs(context))
        self._executor = ProcessPoolExecutor(count, context, _start_worker, (queue,))
        log.info("Starting %d workers by %s", count, context.get_start_method())

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        with _main_hidden():
            return self._executor.submit(function, *arguments)

    def result(self, future: Future[Any]) -> Any:
        """The executor misses the death of a worker that was halfway through sending a result."""
        while not wait([future], _LOOK_SECONDS).done:
            if multiprocessing.connection.wait([worker.sentinel for worker in self._workers()], 0):
                raise BrokenProcessPool
        return future.result()

    def close(self, at_once: bool) -> None:
        if at_once:
            for worker in self._workers():
                worker.kill()
            # The executor would wait for the rest of a result for as long as any end of its pipe is open.
            self._executor._result_queue._writer.close()  # type: ignore[attr-defined]
        self._executor.shutdown(cancel_futures=True)
        self._stack.close()

    def _workers(self) -> list[multiprocessing.Process]:
        return list((self._executor._processes or {}).values())


@contextmanager
def _main_hidden() -> Iterator[None]:
    """A spawned worker would run the user's script again. It has no need to: bots are sent to it whole."""
    main = sys.modules["__main__"]
    sys.modules["__main__"] = types.ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


def _start_worker(log_queue: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    send_logs_to(log_queue)
    if parent := multiprocessing.parent_process():
        leave_with_parent(parent.sentinel, parent.join)
    _for_life.enter_context(watching_bots())
    log.info("Worker ready")
