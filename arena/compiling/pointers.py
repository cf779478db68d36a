"""Lets kernels reach records and functions by address, so that one compiled dealer serves every game."""

import ctypes
from typing import Any

import numba
import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array

from arena.compiling.kernel import Array, Layout

_WORD = ir.IntType(64)


def caster(target: Any) -> Any:
    """A compiled function that takes an address and gives the value of this pointer-like type there."""

    @intrinsic
    def cast(typing: Any, address: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.inttoptr(arguments[0], context.get_value_type(target))

        return target(types.int64), generate

    return cast


def record_caster(record: Layout) -> Any:
    return caster(numba.from_dtype(record))


def scratch_space(record: Layout) -> Any:
    """A compiled function that gives the address of room for a record, until its caller returns."""

    @intrinsic
    def reserve(typing: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            words = ir.ArrayType(_WORD, -(-record.itemsize // 8))
            with builder.goto_entry_block():
                return builder.ptrtoint(builder.alloca(words), _WORD)

        return types.int64(), generate

    return reserve


def array_caster(element: Layout, dimensions: int) -> Any:
    """A compiled function that takes an address and a shape, in one array, and gives the array there."""
    target = types.Array(numba.from_dtype(element), dimensions, "C", readonly=True)

    @intrinsic
    def cast(typing: Any, place: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            words = context.make_array(place)(context, builder, arguments[0]).data
            address, *shape = (builder.load(cgutils.gep(builder, words, at)) for at in range(1 + dimensions))
            strides = [_WORD(element.itemsize)]
            for extent in reversed(shape[1:]):
                strides.insert(0, builder.mul(strides[0], extent))
            array = context.make_array(target)(context, builder)
            data = builder.inttoptr(address, array.data.type)
            populate_array(array, data, shape, strides, element.itemsize, meminfo=None)
            return array._getvalue()

        return target(place), generate

    return cast


@intrinsic
def call_address(typing: Any, function: Any, first: Any, second: Any) -> Any:
    """Calls the C function `int64 f(int64, int64)` at an address. A record goes first as its address."""
    is_record = isinstance(first, types.Record)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = builder.inttoptr(arguments[0], ir.FunctionType(_WORD, [_WORD, _WORD]).as_pointer())
        word = builder.ptrtoint(arguments[1], _WORD) if is_record else arguments[1]
        return builder.call(pointer, [word, arguments[2]])

    return types.int64(types.int64, first if is_record else types.int64, types.int64), generate


@intrinsic
def copy_bytes(typing: Any, target: Any, source: Any, size: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        to, start = (builder.inttoptr(address, cgutils.voidptr_t) for address in arguments[:2])
        cgutils.raw_memcpy(builder, to, start, arguments[2], 1)
        return context.get_dummy_value()

    return types.void(types.int64, types.int64, types.int64), generate


@intrinsic
def prefetch(typing: Any, address: Any) -> Any:
    """Has the processor start to load an address, and goes on without waiting."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        to_read, to_keep, as_data = map(cgutils.int32_t, (0, 3, 1))
        builder.call(function, [builder.inttoptr(arguments[0], cgutils.voidptr_t), to_read, to_keep, as_data])
        return context.get_dummy_value()

    return types.void(types.int64), generate


def address_of(array: Array) -> int:
    return int(array.ctypes.data)


def addresses_of(array: Array) -> Array:
    """Of each element."""
    return address_of(array) + np.tensordot(array.strides, np.indices(array.shape), 1)


class SharedRecord:
    """A record, one in each process, which any kernel can read by calling `get()`.

    numba would copy a global array into the machine code. This goes through a linker symbol instead,
    so the code can be cached and the record can be a memory-mapped file.
    """

    def __init__(self, symbol: str, record: Layout) -> None:
        self.array: Array | None = None
        self._address = ctypes.c_int64(0)
        binding.add_symbol(symbol, ctypes.addressof(self._address))
        record_type = numba.from_dtype(record)

        @intrinsic
        def get(typing: Any) -> Any:
            def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
                slot = builder.module.globals.get(symbol) or ir.GlobalVariable(builder.module, _WORD, symbol)
                address = builder.load(slot)
                with builder.if_then(cgutils.is_null(builder, address), likely=False):
                    context.call_conv.return_user_exc(builder, RuntimeError, (f"{symbol} is not loaded",))
                return builder.inttoptr(address, context.get_value_type(record_type))

            return record_type(), generate

        self.get = get

    def attach(self, array: Array) -> None:
        self.array = array
        self._address.value = address_of(array)
