"""The system's `send`, `recv` and `poll`, for kernels. Each takes addresses, and gives -1 for an error."""

import ctypes
import struct
import sys
from typing import Any

from llvmlite import binding
from numba import types

if sys.platform == "win32":
    _LIBRARY, _POLL, _POLL_ENTRY, _READABLE = ctypes.WinDLL("ws2_32"), "WSAPoll", "Phh", 0x100
else:
    _LIBRARY, _POLL, _POLL_ENTRY, _READABLE = ctypes.CDLL(None), "poll", "ihh", 0x1

POLL_ENTRY_SIZE = struct.calcsize(_POLL_ENTRY)


def _linked(name: str, arguments: int) -> Any:
    """By a symbol, since code that held the function's address couldn't be cached."""
    symbol = f"arena_{name}"
    binding.add_symbol(symbol, ctypes.cast(_LIBRARY[name], ctypes.c_void_p).value)
    return types.ExternalFunction(symbol, types.int32(*[types.int64] * arguments))


send, recv, poll = _linked("send", 4), _linked("recv", 4), _linked(_POLL, 3)


def poll_entry(descriptor: int) -> bytes:
    """Has `poll` wait until there is something to read."""
    return struct.pack(_POLL_ENTRY, descriptor, _READABLE, 0)
