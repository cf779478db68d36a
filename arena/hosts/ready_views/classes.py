"""Defines a view's subclass in which some fields are slots, which Python reads fastest, yet are read-only."""

import ctypes
import struct
from collections.abc import Collection, Mapping
from typing import Any

from arena.compiling.record_views import RecordView

_POINTER = struct.Struct("P")


def ready_class(shown: Any, fields: Collection[str], members: Mapping[str, Any]) -> Any:
    """It passes for the view's own class."""
    fixed = {*fields, "_data", "__class__"}

    def refuse(name: str) -> None:
        if name in fixed:
            raise AttributeError(f"property {name!r} of {shown.__name__!r} object has no setter")

    def set_attribute(view: Any, name: str, value: Any) -> None:
        refuse(name)
        shown.__setattr__(view, name, value)

    def delete_attribute(view: Any, name: str) -> None:
        refuse(name)
        shown.__delattr__(view, name)

    own = {
        "__slots__": tuple(fields),
        "__module__": shown.__module__,
        "__doc__": shown.__doc__,
        "__setattr__": set_attribute,
        "__delattr__": delete_attribute,
        "_attributes": shown._attributes,
    }
    ready: Any = type(shown.__name__, (shown,), own | dict(members))
    ready._plain_class = shown
    return ready


def slot_offset(ready: Any, name: str) -> int:
    """Where an object keeps that slot. It is found by looking, since Python promises no order."""
    blank, mark = object.__new__(ready), object()
    object.__setattr__(blank, name, mark)
    words = [word for (word,) in _POINTER.iter_unpack(ctypes.string_at(id(blank), ready.__basicsize__))]
    return words.index(id(mark)) * _POINTER.size


DATA_SLOT = slot_offset(RecordView, "_data")
