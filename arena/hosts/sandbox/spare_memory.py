"""Memory that is given up as soon as a bot has taken all the rest, so that there is room to say so.

That can't wait for the MemoryError to be caught: Python needs memory to note the bot's line as the error
leaves it, and may crash with none. So the interpreter's `malloc` is wrapped.
"""

import ctypes
from functools import cache
from typing import Any

import numba
import numpy as np

from arena.compiling.kernel import Record, c_function, kernel, layout
from arena.compiling.pointers import address_of, call_address

_ALLOCATOR = layout(*((name, "i8") for name in ("context", "malloc", "calloc", "realloc", "free")))
"""Python's PyMemAllocatorEx."""
_SPARE = layout(("original", _ALLOCATOR), ("block", "i8"))
_RAW_DOMAIN = 0
_SPARE_BYTES = 4 * 2**20
_spare = np.zeros(1, _SPARE)


@cache
def wrapped_malloc() -> Any:
    return c_function(_malloc, numba.int64(numba.from_dtype(_SPARE), numba.int64))


def set_memory_aside() -> None:
    """Call it once. Python's own raw allocator ignores its context, which here is the spare's record."""
    ctypes.pythonapi.PyMem_GetAllocator(_RAW_DOMAIN, ctypes.c_void_p(address_of(_spare)))
    allocate = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.c_size_t)(("PyMem_RawMalloc", ctypes.pythonapi))
    _spare["block"], wrapper = allocate(_SPARE_BYTES), _spare["original"].copy()
    wrapper["context"], wrapper["malloc"] = address_of(_spare), wrapped_malloc().address
    ctypes.pythonapi.PyMem_SetAllocator(_RAW_DOMAIN, ctypes.c_void_p(address_of(wrapper)))


@kernel
def _malloc(spare: Record, size: int) -> int:
    block = call_address(spare.original.malloc, 0, size)
    if not block:
        unused, spare.block = spare.block, 0
        call_address(spare.original.free, 0, unused)
    return block
