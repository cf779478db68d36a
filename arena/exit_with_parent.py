"""Ends a process when the one that started it has gone, whatever a bot is doing in it."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from functools import partial


def leave_with_parent(pipe: int, wait: Callable[[], object]) -> None:
    """The parent holds the pipe's other end and writes no more to it. `wait` returns when that closes."""
    if sys.platform == "linux":  # the kernel kills it, even while native code keeps Python's threads waiting
        import fcntl

        fcntl.fcntl(pipe, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(pipe, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(pipe, fcntl.F_SETFL, fcntl.fcntl(pipe, fcntl.F_GETFL) | os.O_ASYNC)

    def leave() -> None:
        wait()
        os._exit(1)

    threading.Thread(target=leave, daemon=True).start()


def exit_when_stdin_closes() -> None:
    """The pipe is first moved off standard input.

    On Windows, loading NumPy's or SciPy's libraries hangs for as long as another thread is reading that.
    """
    pipe, nothing = os.dup(0), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    leave_with_parent(pipe, partial(os.read, pipe, 1))
