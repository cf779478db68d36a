"""Makes a view in compiled code, with the fields of its plan in place.

Each function gives a new reference, or 0 if it fails. Python then has an error waiting, unless it was a
game's property that failed.
"""

from functools import cache
from typing import Any

import numba
import numpy as np

from arena.compiling import python_api as api
from arena.compiling.kernel import Record, c_function, inlined, kernel, layout
from arena.compiling.pointers import call_address, copy_bytes, record_caster
from arena.hosts.ready_views.classes import DATA_SLOT
from arena.hosts.ready_views.layout import (
    FRACTION,
    INTEGER,
    ITEMS,
    MAKER,
    NONE,
    PLAN,
    SHARED,
    SHARED_BITS,
    TRUTH,
    WORD,
    WORKED_OUT,
)

_MIXER = np.uint64(0x9E3779B97F4A7C15)
maker_at, _plan_at, _items_at = map(record_caster, (MAKER, PLAN, ITEMS))
_word_at, _fraction_at, _byte_at = (record_caster(layout(("value", kind))) for kind in ("i8", "f8", "u1"))


@cache
def compiled_maker() -> Any:
    return c_function(make_view, numba.int64(numba.from_dtype(MAKER), numba.int64))


@kernel
def make_view(maker: Record, address: int) -> int:
    """An item gets a copy of its record, from which it reads any other field. See `lending` for the rest."""
    plan = _plan_at(maker.plan)
    maker.made += 1
    view = api.PyType_GenericAlloc(plan.class_, 0)
    if not view:
        return 0
    if maker.item_size and not set_data(view, api.PyBytes_FromStringAndSize(address, maker.item_size)):
        api.Py_DecRef(view)
        return 0
    for index in range(plan.field_count):
        field = plan.fields[index]
        value = _value(field, address + field.offset) if field.most == NONE else _sequence(field, address)
        if not value:
            api.Py_DecRef(view)
            return 0
        _word_at(view + field.slot).value = value
    return view


@inlined
def set_data(view: int, data: int) -> int:
    """Uses up the reference to `data`, and returns it."""
    earlier = _word_at(view + DATA_SLOT).value
    _word_at(view + DATA_SLOT).value = data
    api.Py_DecRef(earlier)
    return data


@inlined
def _sequence(field: Record, address: int) -> int:
    length = field.most
    if field.length_offset != NONE:
        length = min(max(_word_at(address + field.length_offset).value, 0), length)
    values = api.PyTuple_New(length)
    for index in range(length if values else 0):
        value = _value(field, address + field.offset + index * field.size)
        if not value:
            api.Py_DecRef(values)
            return 0
        api.PyTuple_SetItem(values, index, value)
    return values


@inlined
def _value(field: Record, address: int) -> int:
    if field.form == INTEGER:
        return api.PyLong_FromLongLong(_word_at(address).value)
    if field.form == WORKED_OUT:
        return call_address(field.source, address, 0)
    if field.form == SHARED:
        return _shared(_items_at(field.source), address, field.size)
    if field.form == FRACTION:
        return api.PyFloat_FromDouble(_fraction_at(address).value)
    byte = _byte_at(address).value
    return api.PyBool_FromLong(byte) if field.form == TRUTH else api.PyLong_FromLongLong(byte)


@inlined
def _shared(items: Record, address: int, size: int) -> int:
    """An item is known by all its bytes, so a view never gets more than its own record says."""
    place = _hash(address, size)
    entry = items.contents + place * (WORD + size)
    plan = maker_at(items.maker).plan if items.maker else NONE
    if _word_at(entry).value == plan and _is_same(entry + WORD, address, size):
        item = api.PyList_GetItem(items.objects, place)
        api.Py_IncRef(item)
        return item
    item = _new_item(items, address)
    if item:
        _word_at(entry).value = plan
        copy_bytes(entry + WORD, address, size)
        api.Py_IncRef(item)
        api.PyList_SetItem(items.objects, place, item)
    return item


@inlined
def _new_item(items: Record, address: int) -> int:
    if items.maker:
        return call_address(maker_at(items.maker).make, items.maker, address)
    number = api.PyLong_FromLongLong(_word_at(address).value)
    item = api.PyObject_CallOneArg(items.wrap, number) if number else 0
    api.Py_DecRef(number)
    return item


@inlined
def _hash(address: int, size: int) -> int:
    mixed = np.uint64(0)
    for offset in range(0, size, WORD):
        mixed = (mixed + np.uint64(_word_at(address + offset).value)) * _MIXER
    return np.int64(mixed >> np.uint64(64 - SHARED_BITS))  # type: ignore[return-value]


@inlined
def _is_same(first: int, second: int, size: int) -> bool:
    offset = 0
    while offset < size and _word_at(first + offset).value == _word_at(second + offset).value:
        offset += WORD
    return offset == size
