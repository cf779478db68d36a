"""Keeps the dealer and its bots on one core. They only ever work in turn, and waking another core is slow."""

import ctypes
import os
import sys
from contextlib import suppress


class SharedCore:
    """Whichever core the calling thread is on, until `release`."""

    def __init__(self) -> None:
        self._allowed: set[int] = set()
        if sys.platform == "linux":
            self._allowed, self._core = os.sched_getaffinity(0), ctypes.CDLL(None).sched_getcpu()
            self.admit(0)

    def admit(self, process: int) -> None:
        if self._allowed:
            with suppress(OSError):
                os.sched_setaffinity(process, [self._core])

    def release(self) -> None:
        if self._allowed:
            with suppress(OSError):
                os.sched_setaffinity(0, self._allowed)
