"""Vectors of 32 floats for kernels, which the processor works on several at a time.

numba leaves so short a loop as 32 separate steps. Sums are added in a fixed order, so that every processor
gives the same result.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

LANES = 32
Vector: TypeAlias = Any
"""It has +, -, * and /, with another or with a number on its right."""

_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_ZEROS = ir.Constant(_FLOATS, None)
_STRIDES = [1 << bit for bit in range(LANES.bit_length() - 1)]


class _VectorType(types.Type):
    """numba's name for it."""


_VECTOR = _VectorType("Vector")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, own: Any) -> None:
        super().__init__(manager, own, _FLOATS)


def _shuffled(builder: Any, vector: Any, lanes: list[int]) -> Any:
    """Lane number LANES is 0."""
    return builder.shuffle_vector(vector, _ZEROS, ir.Constant(ir.VectorType(ir.IntType(32), LANES), lanes))


def _as_vector(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if kind == _VECTOR:
        return value
    number = context.cast(builder, value, kind, types.float32)
    return _shuffled(builder, builder.insert_element(_ZEROS, number, ir.IntType(32)(0)), [0] * LANES)


def _pointer(context: Any, builder: Any, array: Any, kind: Any) -> Any:
    return builder.bitcast(context.make_array(kind)(context, builder, array).data, _FLOATS.as_pointer())


@intrinsic
def load(_: Any, array: Any) -> Any:
    """From an array of LANES 32-bit floats that lie together."""

    def write(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_pointer(context, builder, values[0], array), align=4)

    return _VECTOR(array), write


@intrinsic
def store(_: Any, array: Any, vector: Any) -> Any:
    """A number goes into every lane."""

    def write(context: Any, builder: Any, signature: Any, values: Any) -> None:
        whole = _as_vector(context, builder, values[1], vector)
        builder.store(whole, _pointer(context, builder, values[0], array), align=4)

    return types.none(array, vector), write


@intrinsic
def filled(_: Any, number: Any) -> Any:
    def write(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _as_vector(context, builder, values[0], number)

    return _VECTOR(number), write


@intrinsic
def total(_: Any, vector: Any) -> Any:
    def write(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sums = values[0]
        for stride in reversed(_STRIDES):
            sums = builder.fadd(sums, _shuffled(builder, sums, [lane ^ stride for lane in range(LANES)]))
        return builder.extract_element(sums, ir.IntType(32)(0))

    return types.float32(vector), write


@intrinsic
def running_total(_: Any, vector: Any) -> Any:
    def write(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sums = values[0]
        for stride in _STRIDES:
            sums = builder.fadd(sums, _shuffled(builder, sums, [LANES] * stride + [*range(LANES - stride)]))
        return sums

    return _VECTOR(vector), write


def _lane_by_lane(instruction: Callable[[Any, Any, Any], Any]) -> Any:
    @intrinsic
    def combine(_: Any, left: Any, right: Any) -> Any:
        def write(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return instruction(builder, values[0], _as_vector(context, builder, values[1], right))

        return _VECTOR(left, right), write

    return combine


def _define(instruction: Callable[[Any, Any, Any], Any], *operators: Any) -> None:
    combine = _lane_by_lane(instruction)
    for each in operators:

        @overload(each, jit_options={"forceinline": True, "no_cpython_wrapper": True})
        def _(left: Any, right: Any) -> Any:
            def apply(left: Any, right: Any) -> Any:
                return combine(left, right)

            return apply if left == _VECTOR else None


maximum = _lane_by_lane(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
_define(ir.IRBuilder.fadd, operator.add, operator.iadd)
_define(ir.IRBuilder.fsub, operator.sub)
_define(ir.IRBuilder.fmul, operator.mul, operator.imul)
_define(ir.IRBuilder.fdiv, operator.truediv)
