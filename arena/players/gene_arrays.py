"""The value of a gene that has a shape: a read-only array for a bot, and plain data everywhere else.

As plain data it is one number for the whole array, nested lists, or for a large array packed text.
"""

import base64
from functools import lru_cache
from typing import Any

import numpy as np

from arena.compiling.kernel import Array

MAX_VALUES = 100_000
LONGEST_LIST = 1000
"""Beyond so many values, lists are slow to write and read, and nobody would look at them."""

_PREFIX, _STORED = "base64:", np.dtype("<f8")


def packed(values: Any) -> str:
    return _PREFIX + base64.b64encode(np.asarray(values, _STORED).tobytes()).decode()


def is_packed(value: Any) -> bool:
    return isinstance(value, str) and value.startswith(_PREFIX)


@lru_cache(maxsize=64)  # a Python bot has an instance for each sitting, and these then share one array
def unpacked(text: str) -> Array:
    return np.frombuffer(base64.b64decode(text.removeprefix(_PREFIX), validate=True), _STORED)


def as_plain(array: Array) -> Any:
    return array.tolist() if array.size <= LONGEST_LIST else packed(array)


def as_array(value: Any, shape: tuple[int, ...], dtype: type) -> Array:
    """Of a value that has been checked."""
    array = unpacked(value).reshape(shape) if is_packed(value) else np.broadcast_to(value, shape)
    array = np.ascontiguousarray(array, dtype)
    array.flags.writeable = False
    return array


def read_array(value: Any, shape: tuple[int, ...]) -> Array:
    """Raises ValueError unless it is numbers in this shape."""
    try:
        array = unpacked(value) if is_packed(value) else np.asarray(value)
    except ValueError:
        raise ValueError(f"should be numbers in the shape {shape}, not {value!r:.60}") from None
    if array.dtype.kind not in "fiub":
        raise ValueError(f"should hold only numbers, not {value!r:.60}")
    if is_packed(value) and array.size == np.prod(shape):
        return array.reshape(shape)
    if array.shape != shape:
        raise ValueError(f"needs the shape {shape}, not {array.shape}")
    return array
