"""Keeps cached machine code from going stale.

Each function is cached in a folder named by a digest of its file and of every Arena file that it imports,
so a changed callee means a new folder.
"""

import hashlib
import re
import sys
from functools import cache
from pathlib import Path

import numba

from arena.locations import PACKAGE, cache_folder

_ARENA_IMPORT = re.compile(r"^(?:from|import) arena\.([\w.]+)(?: import (.*))?", re.MULTILINE)


def digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=10).hexdigest()


@cache
def source_digest(file: Path) -> str:
    """Changes when the file does, or any Arena module that it imports, however indirectly."""
    files = [str(file)]  # as text, which is far quicker to compare
    for each in files:
        files += [imported for imported in _read(each)[1] if imported not in files]
    options = numba.__version__, sys.version_info[:2], bool(numba.config.BOUNDSCHECK)
    return digest(options, [_read(each)[0] for each in files])


@cache
def _read(file: str) -> tuple[str, list[str]]:
    """A file's own digest, and the Arena files that it imports."""
    text = Path(file).read_text(encoding="utf-8")
    return digest(text), sorted({file for line in _ARENA_IMPORT.findall(text) for file in _files_of(*line)})


@cache
def _files_of(module: str, names: str) -> list[str]:
    """The names that are imported from a package may be its modules."""
    path = PACKAGE.joinpath(*module.split("."))
    if not path.is_dir():
        return [str(path.with_suffix(".py"))]
    files = (path / f"{name}.py" for name in ["__init__", *re.findall(r"\w+", names)])
    return [str(file) for file in files if file.is_file()]


def forget_digests() -> None:
    """For when a file is imported again, after an edit."""
    source_digest.cache_clear()
    _read.cache_clear()


def code_folder(name: str) -> Path:
    return cache_folder() / "code" / name
