"""Read-only classes over a record's bytes, written once for both plain and compiled bots.

A subclass names its record's layout and declares the fields that it shows with `stored()`. Its
properties and methods are ordinary Python, which numba compiles when a compiled bot uses them.
"""

import struct
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from arena.compiling.kernel import Layout, find_field
from arena.on_demand import OnDemand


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
    _plain_class: ClassVar[type]
    """The class itself, or the one that it passes for."""

    def __init_subclass__(cls, layout: Layout | None = None) -> None:
        inherited = [vars(base).get("_declared", {}) for base in reversed(cls.__mro__[1:])]
        own = {name: value for name, value in vars(cls).items() if isinstance(value, Stored)}
        cls._declared = {name: value for each in [*inherited, own] for name, value in each.items()}
        cls._plain_class = cls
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

    def __eq__(self, other: object) -> bool:
        """By value, since equal records may or may not be one object."""
        if not isinstance(other, RecordView) or other._plain_class is not self._plain_class:
            return NotImplemented
        return self._stored_values() == other._stored_values()

    def __hash__(self) -> int:
        return hash(self._stored_values())

    def _stored_values(self) -> tuple[Any, ...]:
        return tuple([getattr(self, name) for name in self._slots])

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._attributes())
        return f"{type(self).__name__}({values})"


def _place(layout: Layout, name: str, declared: Stored) -> Slot:
    field, offset = find_field(layout, declared.field or name)
    if declared.item not in (None, bool) and field.base.itemsize < 8:
        raise TypeError(f"{name} is shown as {declared.item.__name__}, so its field must be an i8")
    length_offset = find_field(layout, declared.length)[1] if declared.length else None
    return Slot(offset, field, declared.item, length_offset)


def wrapper_of(item: Any) -> Any:
    """A class may offer a quicker way to make one from a stored number."""
    return getattr(item, "_from_stored", item)


def _reader(slot: Slot) -> Callable[[RecordView], Any]:
    if slot.layout.shape:
        return _sequence_reader(slot)
    offset, item = slot.offset, wrapper_of(slot.item)
    unpack = struct.Struct(slot.layout.char).unpack_from
    if item is None:
        return lambda self: unpack(self._data, offset)[0]
    return lambda self: item(unpack(self._data, offset)[0])


def _sequence_reader(slot: Slot) -> Callable[[RecordView], tuple[Any, ...]]:
    offset, item, element = slot.offset, wrapper_of(slot.item), slot.layout.base
    size, length_offset, most = element.itemsize, slot.length_offset, slot.layout.shape[0]
    unpack_length = struct.Struct("q").unpack_from
    unpackers = OnDemand(lambda length: struct.Struct(f"{length}{element.char}").unpack_from)

    def read_records(self: RecordView) -> tuple[Any, ...]:
        data = self._data
        length = most if length_offset is None else unpack_length(data, length_offset)[0]
        return tuple([item._over(data[at : at + size]) for at in range(offset, offset + length * size, size)])

    def read_numbers(self: RecordView) -> tuple[Any, ...]:
        data = self._data
        length = most if length_offset is None else unpack_length(data, length_offset)[0]
        values: tuple[Any, ...] = unpackers[length](data, offset)
        return values if item is None else tuple(map(item, values))

    return read_records if element.fields else read_numbers
