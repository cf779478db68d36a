"""Compiles a view's property, as for a compiled bot, into a function that gives its value to Python."""

import ctypes
import inspect
import logging
from collections.abc import Iterable
from functools import cache
from typing import Any

from numba import types
from numba.extending import overload

from arena.compiling import python_api as api
from arena.compiling.view_code import compile_over, is_built_in

_SIMPLE = int, float, bool, str, "int", "float", "bool", "str"
_Reading = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.c_char_p, ctypes.c_int64)

view_at: Any = None
"""Filled in for each class of view, as is the property's name."""
property_name = ""

log = logging.getLogger(__name__)


def simple_properties(shown: Any) -> list[str]:
    """Those that aren't stored, and say that they give a number, a truth or a text."""
    if not is_built_in(shown):
        return []
    return [
        name
        for name, member in inspect.getmembers(shown, lambda member: isinstance(member, property))
        if name not in shown._slots and getattr(member.fget, "__annotations__", {}).get("return") in _SIMPLE
    ]


@cache
def compiled_property(shown: Any, name: str) -> Any:
    """None if it doesn't compile, which a game needs only for compiled bots."""
    try:
        return compile_over(shown, _read_property, [name], property_name=name)
    except Exception as error:
        log.debug("%s.%s is left to Python: %s", shown.__name__, name, error)
        return None


def gives_the_same(function: Any, readings: Iterable[tuple[bytes, object]]) -> bool:
    """As Python gave for these views' bytes. Machine code can't follow all that Python may do."""
    read = _Reading(function.address)
    for data, expected in readings:
        if not (address := read(data, 0)):
            return False
        value = ctypes.cast(address, ctypes.py_object).value
        ctypes.pythonapi.Py_DecRef(ctypes.c_void_p(address))
        if type(value) is not type(expected) or value != expected:
            return False
    return True


def _read_property(view: int, _: int) -> int:
    try:
        value = getattr(view_at(view), property_name)
    except Exception:
        return 0
    return as_object(value)


def as_object(value: Any) -> int:
    """A new reference. It is only for compiled code."""
    raise NotImplementedError


@overload(as_object, strict=False)
def _compiled_as_object(value: Any) -> Any:
    if isinstance(value, types.Boolean):
        return lambda value: api.PyBool_FromLong(value)
    if isinstance(value, types.Integer):
        return lambda value: api.PyLong_FromLongLong(value)
    if isinstance(value, types.Float):
        return lambda value: api.PyFloat_FromDouble(value)
    if isinstance(value, types.UnicodeType):
        return lambda value: api.PyUnicode_FromKindAndData(value._kind, value._data, len(value))
    return None
