"""Learns from the bots which fields of a class of view to have ready, and plans how those are made.

A view can read any field from its own bytes, at the cost of some calls of Python. Those readings are
counted. Once a field is read often, compiled code puts it in each view, as an ordinary attribute.
"""

import inspect
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from arena.compiling.kernel import Array
from arena.compiling.pointers import address_of
from arena.compiling.record_views import RecordView, Slot, wrapper_of
from arena.hosts.ready_views import layout
from arena.hosts.ready_views.classes import ready_class, slot_offset
from arena.hosts.ready_views.layout import NONE, WORD
from arena.hosts.ready_views.making import compiled_maker
from arena.hosts.ready_views.properties import compiled_property, gives_the_same, simple_properties

_READINGS = 200
"""A field is judged each time that it has been read so often."""
_VIEWS_A_READING = 20
"""Having a field ready in so many views costs about as much as one reading from the bytes."""
_FORMS = {
    np.dtype("i8"): layout.INTEGER,
    np.dtype("f8"): layout.FRACTION,
    np.dtype("?"): layout.TRUTH,
    np.dtype("u1"): layout.BYTE,
}

Lessons = list[Callable[[], None]]
"""What makers have yet to learn. It may compile, so it waits until no bot is being called."""


class ViewMaker:
    """For a class of view, or of the records within one. `address` is that of its MAKER."""

    def __init__(
        self, shown: Any, plain_view: Callable[[bytes], Any], lessons: Lessons, size: int = 0, **members: Any
    ) -> None:
        """`plain_view` makes one that has nothing ready. Only an item has a `size`. All get the `members`."""
        self._shown, self.plain_view, self._lessons = shown, plain_view, lessons
        self._members = members | {"__reduce__": lambda view: (plain_view, (view._data,))}
        self._record = np.array([(0, compiled_maker().address, size, 0)], layout.MAKER)
        self.address = address_of(self._record)
        names = *_plannable_fields(shown), *simple_properties(shown)
        self._counting = {name: self._counting_property(name) for name in names}
        self._fields: dict[str, tuple[int, ...]] = {}
        self._kept_alive: list[object] = []
        self._plan()

    def _counting_property(self, name: str) -> property:
        getter, is_stored = getattr(self._shown, name).fget, name in self._shown._slots
        readings: list[tuple[bytes, object]] = []
        made_before = 0

        def read(view: Any) -> Any:
            nonlocal readings, made_before
            # On a plain view, so that what a property reads isn't counted too.
            value = getter(view if is_stored else self.plain_view(view._data))
            readings.append((view._data, value))
            if len(readings) >= _READINGS:
                latest, made = readings, int(self._record["made"][0])
                if made - made_before <= _READINGS * _VIEWS_A_READING:
                    self._lessons.append(lambda: self._have_ready(name, latest))
                readings, made_before = [], made
            return value

        return property(read)

    def _have_ready(self, name: str, readings: list[tuple[bytes, object]]) -> None:
        if not self._counting.pop(name, None):
            return
        if len(self._fields) < layout.MAX_FIELDS:
            if slot := self._shown._slots.get(name):
                self._fields[name] = self._stored_field(slot)
            elif (function := compiled_property(self._shown, name)) and gives_the_same(function, readings):
                self._fields[name] = 0, layout.WORKED_OUT, 0, NONE, NONE, function.address
        self._plan()

    def _plan(self) -> None:
        ready = ready_class(self._shown, self._fields, self._counting | self._members)
        plans = np.zeros(1, layout.PLAN)
        plans["class_"], plans["field_count"] = id(ready), len(self._fields)
        for index, (name, field) in enumerate(self._fields.items()):
            plans["fields"][0, index] = slot_offset(ready, name), *field
        self._kept_alive += ready, plans
        self._record["plan"] = address_of(plans)

    def _stored_field(self, slot: Slot) -> tuple[int, ...]:
        """The rest of its FIELD, after the slot."""
        kind, source = slot.layout.base, 0
        if slot.item is None:
            form = _FORMS[kind]
        elif slot.item is bool:
            form = layout.TRUTH
        else:
            form, source = layout.SHARED, address_of(self._shared_items(slot.item, kind.itemsize))
        most = slot.layout.shape[0] if slot.layout.shape else NONE
        length_offset = NONE if slot.length_offset is None else slot.length_offset
        return slot.offset, form, kind.itemsize, most, length_offset, source

    def _shared_items(self, item: Any, size: int) -> Array:
        objects, wrap = [None] * 2**layout.SHARED_BITS, wrapper_of(item)
        contents = np.zeros((len(objects), WORD + size), np.uint8)
        maker = ViewMaker(item, item._over, self._lessons, size) if _is_record(item) else None
        items = np.array(
            [(id(objects), address_of(contents), maker.address if maker else 0, id(wrap))], layout.ITEMS
        )
        self._kept_alive += objects, contents, maker, wrap, items
        return items


def load_properties(shown: Any) -> None:
    """All that a maker may come to need, for a process that will be unable to read the cache."""
    for name in simple_properties(shown):
        compiled_property(shown, name)
    for slot in shown._slots.values():
        if _is_record(slot.item):
            load_properties(slot.item)


def _plannable_fields(shown: Any) -> Iterator[str]:
    owner = next(base for base in shown.__mro__ if "_layout" in vars(base))
    for name, slot in shown._slots.items():
        is_overridden = getattr(shown, name) is not getattr(owner, name)
        if len(slot.layout.shape) <= 1 and not is_overridden and _has_a_form(slot):
            yield name


def _has_a_form(slot: Slot) -> bool:
    kind, item = slot.layout.base, slot.item
    if item is None:
        return kind in _FORMS
    if item is bool:
        return kind.itemsize == 1
    # Views share an item, so it must be one that no bot can change.
    if not inspect.isclass(item) or item.__dictoffset__:
        return False
    if issubclass(item, RecordView):
        return kind == item._layout and kind.itemsize % WORD == 0
    return issubclass(item, int | tuple) and _FORMS.get(kind) == layout.INTEGER


def _is_record(item: Any) -> bool:
    return inspect.isclass(item) and issubclass(item, RecordView)
