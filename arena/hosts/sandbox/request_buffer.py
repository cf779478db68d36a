"""Memory through which batches reach a bot's process, since a socket would copy each twice.

The dealer only writes to it, so nothing that a bot does there can matter.
"""

import ctypes
import mmap
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from arena.compiling.kernel import Array
from arena.hosts.requests import VIEW_END, VIEW_START

_CLOSE_ON_EXEC = 1


class SavedBatch(NamedTuple):
    requests: Array
    views: list[Array]


class RequestBuffer:
    def __init__(self, size: int) -> None:
        self._descriptor = _file_in_memory()
        self._is_on_disk = self._descriptor < 0
        if self._is_on_disk:
            self._descriptor, self.path = tempfile.mkstemp(prefix="arena-")
        else:
            self.path = f"/proc/{os.getpid()}/fd/{self._descriptor}"
        size = -(-size // mmap.PAGESIZE) * mmap.PAGESIZE
        os.ftruncate(self._descriptor, size)
        self.content = np.frombuffer(mmap.mmap(self._descriptor, size), np.uint8)

    def save(self, requests: Array) -> SavedBatch:
        """A copy of the batch that lies here."""
        places = requests[:, [VIEW_START, VIEW_END]].tolist()
        return SavedBatch(requests.copy(), [self.content[start:end].copy() for start, end in places])

    def restore(self, batch: SavedBatch) -> None:
        self.content[: batch.requests.nbytes] = batch.requests.view(np.uint8).ravel()
        for start, view in zip(batch.requests[:, VIEW_START].tolist(), batch.views, strict=True):
            self.content[start : start + len(view)] = view

    def close(self) -> None:
        del self.content
        os.close(self._descriptor)
        if self._is_on_disk:
            with suppress(OSError):
                Path(self.path).unlink()


def _file_in_memory() -> int:
    """Its descriptor, or -1. A Python built for old systems, as conda-forge's is, has no os.memfd_create."""
    create = getattr(ctypes.CDLL(None), "memfd_create", None) if sys.platform == "linux" else None
    return create(b"arena-batches", _CLOSE_ON_EXEC) if create else -1


def open_buffer(path: str) -> mmap.mmap:
    """In the bot's process, before it is confined."""
    with Path(path).open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
