"""The decorator for all of Arena's own compiled code, and the records that it works on."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable

from arena.compiling.cache import source_digest
from arena.compiling.dispatchers import Kernel, WholeCompiler
from arena.compiling.stored_code import FOR_C, StoredCode, stored_c_function

Record: TypeAlias = Any
"""One element of a structured NumPy array, whose fields compiled code reads as attributes."""
Array: TypeAlias = np.ndarray[Any, Any]
Layout: TypeAlias = np.dtype[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

# Without reference counting (_nrt) a kernel can't allocate, and plays hands half as fast again.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
REFUSED = "Arena refuses: "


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
    folder = source_digest(Path(inspect.getfile(function)))
    return cast(Function, Kernel(function, _OPTIONS | options, folder))


def is_cached(function: Any) -> bool:
    """Whether a kernel has been compiled for Python to call."""
    return bool(function.signatures) or not function._cache.is_empty()


def dual(function: Function) -> Function:
    """A function that runs as it is in Python, and is compiled when compiled code calls it."""
    return cast(Function, register_jitable(function))


def refusal(reason: str) -> Exception:
    """For an overload to raise. A bot's author is shown the reason in place of numba's own."""
    return numba.TypingError(f"{REFUSED}{reason}")


def c_function(function: Any, signature: Any) -> Any:
    """A kernel as a C function, whose `address` other compiled code can call while it is kept alive."""
    return stored_c_function(function.py_func, signature, function.folder, WholeCompiler, **_OPTIONS)


def has_c_function(function: Any) -> bool:
    return not StoredCode(function.folder, function.py_func, FOR_C).is_empty()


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
