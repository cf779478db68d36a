"""Teaches numba to treat a pointer to a record as an object with fields, properties and methods."""

import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils, errors
from numba.core.datamodel import models
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import overload_attribute, overload_method, register_model
from numba.np.arrayobj import populate_array

from arena.compiling.record_views import Slot

ITEM_TYPES: dict[Any, Any] = {bool: types.boolean}
"""The numba type for each class that wraps a stored integer."""

# By default numba neither checks an array's bounds nor inlines small functions.
BOT_CODE = {"boundscheck": True, "forceinline": True}
NO_WRAPPERS = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
"""For a function that only compiled code calls, and by its name."""


class RecordViewType(types.Type):
    def __init__(self, name: str, size: int, slots: Mapping[str, Slot]) -> None:
        self.size = size
        self.slots = slots
        super().__init__(name)


class _RecordViewModel(models.OpaqueModel):
    """A pointer as a value, and the record's own bytes as an array's element."""

    def get_data_type(self) -> Any:
        return ir.ArrayType(ir.IntType(8), self.fe_type.size)

    def load_from_data_pointer(self, builder: Any, pointer: Any, align: Any = None) -> Any:
        return builder.bitcast(pointer, self.get_value_type())


def define_type(
    name: str, size: int, slots: Mapping[str, Slot], members: Mapping[str, Any], options: Mapping[str, Any]
) -> RecordViewType:
    """A new numba type. `members` are its properties and methods, compiled with `options` when used."""
    options = {**options, **NO_WRAPPERS}
    kind = type(name, (RecordViewType,), {})
    register_model(kind)(_RecordViewModel)
    for member_name, member in members.items():
        if isinstance(member, property):
            overload_attribute(kind, member_name, jit_options=options, strict=False)(_offer(member.fget))
        else:
            overload_method(kind, member_name, jit_options=options, strict=False)(_offer(member))
    return kind(name, size, slots)


def _offer(function: Any) -> Callable[..., Any]:
    return functools.wraps(function)(lambda *arguments, **keywords: function)


@functools.cache
def record_view_type(view_class: Any) -> RecordViewType:
    """The numba type for a subclass of RecordView."""
    members = {
        name: member
        for name, member in inspect.getmembers(view_class)
        if name not in view_class._slots
        and not name.startswith("__")
        and (isinstance(member, property) or inspect.isfunction(member))
    }
    name = view_class.__qualname__.rpartition(".")[2]
    return define_type(name, view_class._layout.itemsize, view_class._slots, members, BOT_CODE)


def _slot_type(slot: Slot) -> Any:
    if slot.item is None:
        element = numba.from_dtype(slot.layout.base)
    else:
        element = ITEM_TYPES.get(slot.item) or record_view_type(slot.item)
    if not slot.layout.shape:
        return element
    return types.Array(element, len(slot.layout.shape), "C", readonly=not slot.writable)


@infer_getattr
class _Fields(AttributeTemplate):
    """Tells numba the type of each stored attribute."""

    key = RecordViewType

    def generic_resolve(self, view_class: RecordViewType, name: str) -> Any:
        return _slot_type(view_class.slots[name]) if name in view_class.slots else None


def _pointer(context: Any, builder: Any, base: Any, offset: int, to: Any) -> Any:
    return cgutils.pointer_add(builder, base, offset, context.get_data_type(to).as_pointer())


@lower_getattr_generic(RecordViewType)
def _read_field(context: Any, builder: Any, view_class: RecordViewType, base: Any, name: str) -> Any:
    slot = view_class.slots[name]
    field = _slot_type(slot)
    if not slot.layout.shape:
        return context.unpack_value(builder, field, _pointer(context, builder, base, slot.offset, field))
    shape = [context.get_constant(types.intp, extent) for extent in slot.layout.shape]
    if slot.length_offset is not None:
        shape[0] = builder.load(_pointer(context, builder, base, slot.length_offset, types.int64))
    strides = [slot.layout.base.itemsize]
    for extent in reversed(slot.layout.shape[1:]):
        strides.insert(0, strides[0] * extent)
    array = context.make_array(field)(context, builder)
    populate_array(
        array,
        data=_pointer(context, builder, base, slot.offset, field.dtype),
        shape=shape,
        strides=[context.get_constant(types.intp, stride) for stride in strides],
        itemsize=slot.layout.base.itemsize,
        meminfo=None,
    )
    return array._getvalue()


@lower_setattr_generic(RecordViewType)
def _write_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    view_class, given = signature.args
    slot = view_class.slots.get(name)
    if slot is None or not slot.writable:
        raise errors.TypingError(f"'{name}' is read-only; a compiled bot keeps its state in a Memory")
    if slot.layout.shape:
        raise errors.TypingError(f"'{name}' is an array: fill it with {name}[:] = ...")
    field = _slot_type(slot)
    value = context.cast(builder, arguments[1], given, field)
    context.pack_value(builder, field, value, _pointer(context, builder, arguments[0], slot.offset, field))
