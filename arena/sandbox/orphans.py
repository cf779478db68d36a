"""Ends a process when the one that started it has gone, whatever a bot is doing in it."""

import os
import signal
import sys
import threading
from collections.abc import Callable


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
