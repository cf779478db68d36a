"""Lets a first run fill the cache on several cores."""

import multiprocessing
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from numba.core.registry import cpu_target

from arena.locations import PACKAGE

_NICER = 5


@contextmanager
def in_another_process(function: Callable[[], None]) -> Iterator[None]:
    """Calls a module's function there during the block, and then waits for it.

    The function only fills the cache. So if it fails, the caller does that work itself, and meets the error.
    """
    with (_forked if _can_fork() else _spawned)(function) as pid:
        if sys.platform != "win32":  # the caller has the most to do, so it keeps a core to itself
            os.setpriority(os.PRIO_PROCESS, pid, os.nice(0) + _NICER)
        yield


def _can_fork() -> bool:
    """Only where workers are forked too, and no thread but the watchdog's could be holding a lock."""
    is_chosen = multiprocessing.get_start_method(allow_none=True) == "fork"
    return is_chosen and threading.active_count() <= 2 and not multiprocessing.current_process().daemon


@contextmanager
def _forked(function: Callable[[], None]) -> Iterator[int]:
    cpu_target.target_context.refresh()  # loads the compiler, once for both
    process = multiprocessing.Process(target=_call_quietly, args=[function])
    process.start()
    try:
        assert process.pid
        yield process.pid
        process.join()
    finally:
        process.kill()
        process.join()


def _call_quietly(function: Callable[[], None]) -> None:
    for descriptor in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    function()


@contextmanager
def _spawned(function: Callable[[], None]) -> Iterator[int]:
    module, name = function.__module__, function.__name__
    program = f"import sys; sys.path.insert(0, sys.argv[1]); from {module} import {name}; {name}()"
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    command = [sys.executable, "-P", "-c", program, str(PACKAGE.parent)]
    with subprocess.Popen(command, **quiet) as process:  # type: ignore[call-overload]
        try:
            yield process.pid
            process.wait()
        finally:
            process.kill()
