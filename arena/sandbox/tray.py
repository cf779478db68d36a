"""Memory through which batches reach a bot's process, since a socket would copy each twice.

The dealer only writes to it, so nothing that a bot does there can matter.
"""

import mmap
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import numpy as np


class Tray:
    def __init__(self, size: int) -> None:
        if sys.platform == "linux":
            self._descriptor = os.memfd_create("arena-batches")
            self.path = f"/proc/{os.getpid()}/fd/{self._descriptor}"
        else:
            self._descriptor, self.path = tempfile.mkstemp(prefix="arena-")
        size = -(-size // mmap.PAGESIZE) * mmap.PAGESIZE
        os.ftruncate(self._descriptor, size)
        self.words = np.frombuffer(mmap.mmap(self._descriptor, size), np.int64)

    def close(self) -> None:
        del self.words
        os.close(self._descriptor)
        if sys.platform != "linux":
            with suppress(OSError):
                Path(self.path).unlink()


def open_tray(path: str) -> mmap.mmap:
    """In the bot's process, before it is confined."""
    with Path(path).open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
