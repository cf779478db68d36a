"""Read-only classes over a record's bytes, written once for both plain and compiled bots.

A subclass names its record's layout and declares the fields that it shows with `stored()`. Its
properties and methods are ordinary Python, which numba compiles when a compiled bot uses them.
"""

import struct
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from arena.compiling.kernel import Function, Layout, find_field

_STRUCT_CODES = {"i": "q", "u": "B", "f": "d", "b": "?"}


@dataclass(frozen=True)
class Stored:
    """What `stored()` declares: which field an attribute shows, and how."""

    field: str | None
    item: Any
    length: str | None


def stored(field: str | None = None, *, item: Any = None, length: str | None = None) -> Any:
    """Shows a field of the record, by default the one with the attribute's name.

    `item` is the class that wraps each value (a card, an action, another view). An array is shown as
    a sequence, cut to the number in the field that `length` names.
    """
    return Stored(field, item, length)


def for_batches(read: Callable[[Any], Any]) -> Callable[[Function], Function]:
    """Gives a property a second form, which takes each stored field of many views as `columns[name]`."""

    def attach(getter: Function) -> Function:
        getter.__dict__["for_batch"] = read
        return getter

    return attach


@dataclass(frozen=True)
class Slot:
    """Where an attribute lies in a record."""

    offset: int
    layout: Layout
    item: Any = None
    length_offset: int | None = None
    writable: bool = False


class RecordView:
    """The base of every view: an object that reads its attributes from a copy of a record."""

    __slots__ = ("_data",)
    _data: bytes
    _layout: ClassVar[Layout]
    _declared: ClassVar[dict[str, Stored]] = {}
    _slots: ClassVar[dict[str, Slot]]

    def __init_subclass__(cls, layout: Layout | None = None) -> None:
        inherited = [vars(base).get("_declared", {}) for base in reversed(cls.__mro__[1:])]
        own = {name: value for name, value in vars(cls).items() if isinstance(value, Stored)}
        cls._declared = {name: value for each in [*inherited, own] for name, value in each.items()}
        if layout is None:
            return
        cls._layout = layout
        cls._slots = {name: _place(layout, name, value) for name, value in cls._declared.items()}
        for name, slot in cls._slots.items():
            setattr(cls, name, property(_reader(slot)))

    @classmethod
    def _over(cls, data: bytes) -> Self:
        view = object.__new__(cls)
        view._data = data
        return view

    @classmethod
    def _attributes(cls) -> list[str]:
        return [name for name in dir(cls) if name[0] != "_" and isinstance(getattr(cls, name), property)]

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._attributes())
        return f"{type(self).__name__}({values})"


def _place(layout: Layout, name: str, declared: Stored) -> Slot:
    field, offset = find_field(layout, declared.field or name)
    if declared.item not in (None, bool) and field.base.itemsize < 8:
        raise TypeError(f"{name} is shown as {declared.item.__name__}, so its field must be an i8")
    length_offset = find_field(layout, declared.length)[1] if declared.length else None
    return Slot(offset, field, declared.item, length_offset)


def _wrapper(item: Any) -> Any:
    """A class may offer a quicker way to make one from a stored number."""
    return getattr(item, "_from_stored", item)


def _reader(slot: Slot) -> Callable[[RecordView], Any]:
    if slot.layout.shape:
        return _sequence_reader(slot)
    offset, item = slot.offset, _wrapper(slot.item)
    unpack = struct.Struct(_STRUCT_CODES[slot.layout.kind]).unpack_from
    if item is None:
        return lambda self: unpack(self._data, offset)[0]
    return lambda self: item(unpack(self._data, offset)[0])


def _sequence_reader(slot: Slot) -> Callable[[RecordView], tuple[Any, ...]]:
    offset, item, element = slot.offset, _wrapper(slot.item), slot.layout.base
    size = element.itemsize
    unpack_length = struct.Struct("q").unpack_from

    def read(self: RecordView) -> tuple[Any, ...]:
        data = self._data
        length = (
            slot.layout.shape[0] if slot.length_offset is None else unpack_length(data, slot.length_offset)[0]
        )
        if element.fields:
            return tuple(
                [item._over(data[at : at + size]) for at in range(offset, offset + length * size, size)]
            )
        values = struct.unpack_from(f"{length}{_STRUCT_CODES[element.kind]}", data, offset)
        return values if item is None else tuple(map(item, values))

    return read
