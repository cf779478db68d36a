"""Packs work for another process, with bots from files, modules or notebook cells."""

import atexit
import pickle
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

import cloudpickle

from arena.dealer.stuck_bots.watched_loading import watching_import
from arena.locations import BUILT_IN_BOTS
from arena.players.bot_files import files_of
from arena.players.trust import is_trusting, set_trusting
from arena.user_files import file_of, import_file, read_from_copy

ONE_TASK_AT_A_TIME = threading.Lock()
"""A cluster's worker may have several threads, which would share a dealer and the global `random`."""


def pack(value: Any, code: Iterable[Any], with_files: bool) -> bytes:
    """`code` are the bots, functions and game files that it needs. `with_files` is for another machine."""
    code = list(code)
    imported = {file for each in code for part in getattr(each, "__mro__", [each]) if (file := file_of(part))}
    imported |= {each for each in code if isinstance(each, Path)}  # a game's file has its settings' classes
    copies: dict[Path, dict[Path, bytes]] = {}
    for folder, files in map(files_of, code if with_files else []):
        copies.setdefault(folder, {}).update({file.relative_to(folder): file.read_bytes() for file in files})
    return pickle.dumps((copies, sorted(imported), is_trusting(), cloudpickle.dumps(value)))


def unpack(payload: bytes) -> Any:
    copies, imported, trust, value = pickle.loads(payload)
    set_trusting(trust)
    for folder, files in copies.items():
        if folder.is_relative_to(BUILT_IN_BOTS):  # they are here, with others that a study may need
            continue
        local = Path(tempfile.mkdtemp(prefix="arena-bots-"))
        atexit.register(shutil.rmtree, local, ignore_errors=True)
        for name, content in files.items():
            (local / name).parent.mkdir(parents=True, exist_ok=True)
            (local / name).write_bytes(content)
        read_from_copy(folder, local)
    for file in imported:
        with watching_import(file):
            import_file(file)
    return pickle.loads(value)


unpack_once = lru_cache(maxsize=1)(unpack)


def call_unpacked(function: Callable[[Any, Any], Any], payload: bytes, task: Any) -> Any:
    with ONE_TASK_AT_A_TIME:
        return function(unpack_once(payload), task)
