"""The decorator for all of Arena's own compiled code, and the records that it works on."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable

from arena.compiling.cache import cached_under, code_folder, source_digest

Record: TypeAlias = Any
"""One element of a structured NumPy array, whose fields compiled code reads as attributes."""
Array: TypeAlias = np.ndarray[Any, Any]
Layout: TypeAlias = np.dtype[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

# Without reference counting (_nrt) a kernel can't allocate, and plays hands half as fast again.
_OPTIONS = {"cache": True, "_nrt": False, "error_model": "numpy"}
REFUSED = "Arena refuses: "


_kernels: list[Any] = []


def kernel(function: Function) -> Function:
    """Compiles a function on its first call, and caches it. It may not allocate."""
    return _compiled(function)


def inlined(function: Function) -> Function:
    """A kernel that is always merged into its callers: for the small steps of a hot loop."""
    return _compiled(function, forceinline=True)


def threaded(function: Function) -> Function:
    """A kernel that lets go of the interpreter's lock, so that other threads run beside it."""
    return _compiled(function, nogil=True)


def _compiled(function: Function, **options: Any) -> Function:
    with cached_under(source_digest(Path(inspect.getfile(function)))):
        _kernels.append(numba.njit(no_cfunc_wrapper=True, **options, **_OPTIONS)(function))
    return cast(Function, _kernels[-1])


def stop_caching(but: object = None) -> None:
    """For a process that can't use the cache, or that mustn't write there while another compiles."""
    _OPTIONS["cache"] = False
    for each in _kernels:
        if each is not but:
            each._cache.disable()


def is_cached(function: Any) -> bool:
    return bool(function.signatures or function._cache._cache_file._load_index())


def dual(function: Function) -> Function:
    """A function that runs as it is in Python, and is compiled when compiled code calls it."""
    return cast(Function, register_jitable(function))


def refusal(reason: str) -> Exception:
    """For an overload to raise. A bot's author is shown the reason in place of numba's own."""
    return numba.TypingError(f"{REFUSED}{reason}")


def c_function(function: Any, signature: Any) -> Any:
    """A kernel as a C function, whose `address` other compiled code can call while it is kept alive."""
    with cached_under(_c_folder(function)):
        return numba.cfunc(signature, **_OPTIONS)(function.py_func)


def has_c_function(function: Any) -> bool:
    """Whether the cache has one for any kernel in the same file."""
    return code_folder(_c_folder(function)).exists()


def _c_folder(function: Any) -> str:
    return f"{source_digest(Path(inspect.getfile(function.py_func)))}-c"


def layout(*fields: tuple[Any, ...]) -> Layout:
    """A record type, from (name, type) and (name, type, shape) pairs."""
    return np.dtype(list(fields), align=True)


def find_field(within: Layout, name: str) -> tuple[Layout, int]:
    """The type and offset of a field, which may lie in a nested record. The outermost one wins."""
    pending = [(within, 0)]
    for record, start in pending:
        for field_name, (field, offset, *_) in (record.fields or {}).items():
            if field_name == name:
                return field, start + offset
            pending.append((field, start + offset))
    raise KeyError(name)
