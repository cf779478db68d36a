"""Keeps a large table in the cache folder: built once, checked when opened, and memory-mapped."""

import logging
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np
from filelock import FileLock

from arena.compiling.kernel import Array, Layout
from arena.errors import ArenaError
from arena.whole_files import replacing

_CHECKSUM_BYTES = 4
log = logging.getLogger(__name__)


def open_table(file: Path, record: Layout, build: Callable[[], Array]) -> Array:
    """The one record in the file, which is built first if it is missing or damaged."""
    if not _is_whole(file, record):
        with FileLock(file.with_suffix(".lock")):
            if not _is_whole(file, record):  # another process may have built it while we waited
                if file.exists():
                    log.warning("%s is damaged, and is being rebuilt.", file)
                _save(file, build())
    return np.memmap(file, record, "r", shape=1)


def _is_whole(file: Path, record: Layout) -> bool:
    if not file.is_file() or file.stat().st_size != record.itemsize + _CHECKSUM_BYTES:
        return False
    content = np.memmap(file, np.uint8, "r")
    return _checksum(content[:-_CHECKSUM_BYTES]) == content[-_CHECKSUM_BYTES:].tobytes()


def _checksum(content: Array) -> bytes:
    return zlib.crc32(content.data).to_bytes(_CHECKSUM_BYTES, "little")


def _save(file: Path, table: Array) -> None:
    content = table.view(np.uint8)
    try:
        with replacing(file) as partial, partial.open("wb") as out:
            out.write(content.data)
            out.write(_checksum(content))
    except OSError as error:
        raise ArenaError(
            f"Can't write {file} ({error.strerror}). It needs {content.nbytes // 10**6} MB; "
            "set ARENA_CACHE to use another folder."
        ) from error
