"""Landlock: the kernel lets this process read only the given paths, and write none."""

import ctypes
import os
import struct
from collections.abc import Iterable
from pathlib import Path

# These system calls have the same numbers on every architecture.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = _PATH_BENEATH = 1
_READ_FILE, _READ_FOLDER = 1 << 2, 1 << 3
_FILE_RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}
_FILE_RIGHTS_SINCE = 16


def _call(number: int, *arguments: int | bytes | None) -> int:
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result = ctypes.CDLL(None, use_errno=True).syscall(ctypes.c_long(number), *words)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"Landlock: {os.strerror(ctypes.get_errno())}")
    return int(result)


def version() -> int:
    """0 where the kernel has no Landlock, or has it turned off."""
    try:
        return _call(_CREATE_RULESET, None, 0, _ASK_VERSION)
    except OSError:
        return 0


def allow_only_reading(paths: Iterable[Path]) -> None:
    every_right = (1 << _FILE_RIGHTS_BY_VERSION.get(version(), _FILE_RIGHTS_SINCE)) - 1
    ruleset = _call(_CREATE_RULESET, struct.pack("Q", every_right), 8, 0)
    for path in filter(Path.exists, paths):
        opened = os.open(path, os.O_PATH)
        rights = _READ_FILE | (_READ_FOLDER if path.is_dir() else 0)
        _call(_ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", rights, opened), 0)
        os.close(opened)
    _call(_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
