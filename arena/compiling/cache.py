"""Keeps numba's cache from going stale.

numba notices a change only in a function's own file. Here each function is cached in a folder named by
a digest of its file and of every Arena file that it imports, so a changed callee means a new folder.
"""

import hashlib
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numba
from filelock import FileLock

from arena.locations import PACKAGE, cache_folder

_ARENA_IMPORT = re.compile(r"^(?:from|import) arena\.([\w.]+)", re.MULTILINE)


def digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=10).hexdigest()


@cache
def source_digest(file: Path) -> str:
    """Changes when the file does, or any Arena module that it imports, however indirectly."""
    files = [file]
    for each in files:
        files.extend(imported for imported in _read(each)[1] if imported not in files)
    options = numba.__version__, sys.version_info[:2], bool(numba.config.BOUNDSCHECK)
    return digest(options, [_read(each)[0] for each in files])


@cache
def _read(file: Path) -> tuple[str, list[Path]]:
    """A file's own digest, and the Arena files that it imports."""
    text = file.read_text(encoding="utf-8")
    modules = [PACKAGE.joinpath(*name.split(".")) for name in sorted(set(_ARENA_IMPORT.findall(text)))]
    return digest(text), [
        path / "__init__.py" if path.is_dir() else path.with_suffix(".py") for path in modules
    ]


def code_folder(name: str) -> Path:
    return cache_folder() / "code" / name


@contextmanager
def cached_under(name: str) -> Iterator[None]:
    """Functions decorated with cache=True in this block keep their machine code in the named folder."""
    previous = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(code_folder(name))
    try:
        yield
    finally:
        numba.config.CACHE_DIR = previous


def compile_lock() -> FileLock:
    """Held while compiling, so that a second process waits and then loads what the first one made."""
    return FileLock(cache_folder() / "code.lock")
