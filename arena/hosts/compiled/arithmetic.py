"""Makes a compiled bot's arithmetic Python's.

Machine code goes on with a wrong number where Python raises an exception or widens an integer. Here the
first is an exception too. The second can't be mended, so it also leaves word of its line for a refusal.
"""

import ctypes
import operator
from pathlib import Path
from typing import Any

from llvmlite import binding
from llvmlite.ir import DoubleType, FunctionType, GlobalVariable
from numba import types
from numba.core import cgutils, ir
from numba.core.lowering import Lower

from arena.compiling.record_view_types import RecordViewType

_WITH_OVERFLOW = {operator.add: "sadd", operator.sub: "ssub", operator.mul: "smul"}
_REAL = DoubleType()
_TOO_WIDE = "a whole number needs more than the 64 bits that it has in compiled code. Use a float."
_NEGATIVE_POWER = (
    "a whole number has a negative power, which compiled code needs a float for, as in 2.0 ** n."
)

_SYMBOL = "arena_limit_met"
_limit_met = ctypes.c_char_p()
binding.add_symbol(_SYMBOL, ctypes.addressof(_limit_met))


def take_limit_met() -> str | None:
    """Where and why compiled code has stopped though Python would go on, if it has since the last call."""
    text, _limit_met.value = _limit_met.value, None
    return text.decode(errors="replace") if text else None


class PythonArithmetic(Lower):
    """numba's lowering, with checks around each operation on plain numbers."""

    def lower_binop(self, result_type: Any, expression: Any, operation: Any) -> Any:
        if not self._is_of_numbers(expression):
            return super().lower_binop(result_type, expression, operation)
        signature, operands = self.fndesc.calltypes[expression], (expression.lhs, expression.rhs)
        if operation is operator.pow and signature.return_type == types.float64:
            power = self._real_power(*self._values(operands, types.float64))
            return self.context.cast(self.builder, power, types.float64, result_type)
        if signature.return_type == types.int64:
            self._check_integers(operation, *self._values(operands, types.int64))
        return super().lower_binop(result_type, expression, operation)

    def lower_call(self, result_type: Any, expression: Any) -> Any:
        function = getattr(self.typeof(expression.func.name), "typing_key", None)
        is_numeric = function in (int, round) or getattr(function, "__module__", None) == "math"
        if not (is_numeric and expression.args and self._is_of_numbers(expression)):
            return super().lower_call(result_type, expression)
        signature = self.fndesc.calltypes[expression]
        given, made = signature.args[0], signature.return_type
        arguments = self._values(expression.args, types.float64)
        if isinstance(given, types.Float) and isinstance(made, types.Integer):
            self._check_fits_an_integer(arguments[0])
        result = super().lower_call(result_type, expression)
        if made == result_type == types.float64:
            if function is round and len(arguments) == 2:
                return self._rounded(result, *arguments)
            self._check_real(result, arguments)
        return result

    def lower_inst(self, statement: Any) -> Any:
        """A Memory keeps its type, as if by int()."""
        if isinstance(statement, ir.SetAttr):
            owner, given = self.typeof(statement.target.name), self.typeof(statement.value.name)
            slot = owner.slots.get(statement.attr) if isinstance(owner, RecordViewType) else None
            if slot and slot.layout.kind == "i" and isinstance(given, types.Float):
                self._check_fits_an_integer(*self._values([statement.value], types.float64))
        return super().lower_inst(statement)

    def _is_of_numbers(self, expression: Any) -> bool:
        arguments = self.fndesc.calltypes[expression].args
        return all(isinstance(each, types.Integer | types.Float | types.Boolean) for each in arguments)

    def _values(self, variables: Any, wanted: Any) -> list[Any]:
        return [
            self.context.cast(self.builder, self.loadvar(each.name), self.typeof(each.name), wanted)
            for each in variables
        ]

    def _check_integers(self, operation: Any, left: Any, right: Any) -> None:
        builder, whole = self.builder, left.type
        if operation in _WITH_OVERFLOW:
            outcome = getattr(builder, f"{_WITH_OVERFLOW[operation]}_with_overflow")(left, right)
            self._stop_if(builder.extract_value(outcome, 1), _TOO_WIDE)
        elif operation is operator.pow:
            self._stop_if(builder.icmp_signed("<", right, whole(0)), _NEGATIVE_POWER)
            power = self._call("pow", builder.sitofp(left, _REAL), builder.sitofp(right, _REAL))
            self._stop_if(self._is_too_wide(power), _TOO_WIDE)
        elif operation in (operator.lshift, operator.rshift):
            self._raise_if(builder.icmp_signed("<", right, whole(0)))
            self._stop_if(builder.icmp_signed(">=", right, whole(whole.width)), _TOO_WIDE)
            if operation is operator.lshift:
                there_and_back = builder.ashr(builder.shl(left, right), right)
                self._stop_if(builder.icmp_signed("!=", there_and_back, left), _TOO_WIDE)

    def _real_power(self, base: Any, exponent: Any) -> Any:
        """By the C library, as in Python. numba multiplies repeatedly, which changes the last digits."""
        with self.builder.if_else(self.builder.fcmp_ordered("==", exponent, _REAL(1))) as (spared, needed):
            with spared:
                without_call = self.builder.block
            with needed:
                power, with_call = self._call("pow", base, exponent), self.builder.block
        result = self.builder.phi(_REAL)
        result.add_incoming(base, without_call)
        result.add_incoming(power, with_call)
        self._check_real(result, [base, exponent])
        return result

    def _rounded(self, result: Any, number: Any, digits: Any) -> Any:
        """numba scales first, which makes a tie of 2.675, though as a float that is a little less."""
        builder, scale = self.builder, self._call("pow", _REAL(10), digits)
        scaled = builder.fmul(number, scale)
        lost = self._call("fma", number, scale, builder.fneg(scaled))
        is_tie = builder.fcmp_ordered("==", builder.fsub(scaled, self._call("floor", scaled)), _REAL(0.5))
        is_inexact = builder.and_(
            builder.fcmp_ordered("!=", lost, _REAL(0)), builder.fcmp_ordered(">", digits, _REAL(0))
        )
        nearest = builder.fadd(scaled, self._call("copysign", _REAL(0.5), lost))
        return builder.select(builder.and_(is_tie, is_inexact), builder.fdiv(nearest, scale), result)

    def _check_real(self, result: Any, arguments: list[Any]) -> None:
        """As in `math`: a NaN may come only of a NaN, and an infinity only of what isn't finite."""
        builder = self.builder
        is_new_nan = builder.fcmp_unordered("uno", result, result)
        is_new_infinity = self._is_not_finite(result)
        for each in arguments:
            is_new_nan = builder.and_(is_new_nan, builder.fcmp_ordered("ord", each, each))
            is_new_infinity = builder.and_(is_new_infinity, builder.not_(self._is_not_finite(each)))
        self._raise_if(builder.or_(is_new_nan, is_new_infinity))

    def _check_fits_an_integer(self, number: Any) -> None:
        self._raise_if(self._is_not_finite(number))
        self._stop_if(self._is_too_wide(number), _TOO_WIDE)

    def _is_not_finite(self, number: Any) -> Any:
        return self.builder.fcmp_unordered("==", self._call("fabs", number), _REAL(float("inf")))

    def _is_too_wide(self, number: Any) -> Any:
        return self.builder.fcmp_ordered(">=", self._call("fabs", number), _REAL(2.0**63))

    def _call(self, name: str, *reals: Any) -> Any:
        kind = FunctionType(_REAL, [_REAL] * len(reals))
        function = cgutils.get_or_insert_function(self.builder.module, kind, f"llvm.{name}.f64")
        return self.builder.call(function, reals)

    def _raise_if(self, condition: Any) -> None:
        """Any exception will do, since a fault is described by making the call again as Python."""
        with cgutils.if_unlikely(self.builder, condition):
            self.return_exception(ArithmeticError)

    def _stop_if(self, condition: Any, reason: str) -> None:
        module, place = self.builder.module, f"{Path(self.loc.filename).name}, line {self.loc.line}"
        with cgutils.if_unlikely(self.builder, condition):
            text = self.context.insert_const_bytes(module, f"{place}: {reason}\0".encode(errors="replace"))
            word = module.globals.get(_SYMBOL) or GlobalVariable(module, text.type, _SYMBOL)
            self.builder.store(text, word)
            self.return_exception(OverflowError)
