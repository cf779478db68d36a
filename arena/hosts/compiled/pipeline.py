"""numba's compiler for a bot's own code, changed wherever it would give that code another meaning."""

import operator
from typing import Any

from numba import types
from numba.core import ir
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.imputils import impl_ret_borrowed
from numba.core.ir_utils import build_definitions, get_definition, guard
from numba.core.typed_passes import NativeLowering, NopythonTypeInference
from numba.core.untyped_passes import LiteralPropagationSubPipelinePass
from numba.extending import intrinsic

from arena.compiling.record_view_types import BOT_CODE, RecordViewType
from arena.hosts.compiled.arithmetic import PythonArithmetic
from arena.hosts.compiled.compile_errors import UnlikePython

_SINGLETONS = (types.NoneType, types.Omitted, types.Boolean, types.EnumMember)


@intrinsic
def _length_if_sequence(typing: Any, value: Any) -> Any:
    """What is a tuple in Python, such as a view's `board`, is a read-only array here."""
    if isinstance(value, types.Array) and value.ndim == 1 and not value.mutable:

        def length(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return context.make_array(value)(context, builder, arguments[0]).nitems

        return types.intp(value), length
    return value(value), lambda context, builder, _, given: impl_ret_borrowed(context, builder, value, *given)


@intrinsic
def _real_if_whole(typing: Any, value: Any) -> Any:
    made = types.float64 if isinstance(value, types.Integer) else value
    return made(made), lambda context, builder, _, given: impl_ret_borrowed(context, builder, made, *given)


@register_pass(mutates_CFG=False, analysis_only=False)
class _ConvertOperands(FunctionPass):
    """Makes a sequence true if it isn't empty, and `2 ** -n` a float."""

    _name = "arena_convert_operands"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        code = state.func_ir
        code._definitions = build_definitions(code.blocks)
        for block in code.blocks.values():
            statements, block.body = block.body, []
            for statement in statements:
                if isinstance(statement, ir.Assign) and isinstance(statement.value, ir.Expr):
                    _convert_operands(code, block, statement.value)
                block.append(statement)
        code._definitions = build_definitions(code.blocks)
        return True


def _convert_operands(code: Any, block: Any, expression: Any) -> None:
    if expression.op == "call" and len(expression.args) == 1:
        if getattr(guard(get_definition, code, expression.func), "value", None) is bool:
            expression.args = [_append_call(block, _length_if_sequence, expression.args[0])]
    elif expression.op == "unary" and expression.fn is operator.not_:
        expression.value = _append_call(block, _length_if_sequence, expression.value)
    elif _operation(expression) in (operator.pow, operator.ipow):
        exponent = guard(get_definition, code, expression.rhs)
        is_negative = isinstance(exponent, ir.Const) and type(exponent.value) is int and exponent.value < 0
        if is_negative or _operation(exponent) is operator.neg:
            expression.rhs = _append_call(block, _real_if_whole, expression.rhs)
            expression.static_rhs = ir.UNDEFINED


def _append_call(block: Any, function: Any, argument: Any) -> Any:
    place = argument.loc
    callee, result = block.scope.make_temp(place), block.scope.make_temp(place)
    block.append(ir.Assign(ir.Global(function.__name__, function, place), callee, place))
    block.append(ir.Assign(ir.Expr.call(callee, [argument], (), place), result, place))
    return result


def _operation(node: Any) -> Any:
    is_operation = isinstance(node, ir.Expr) and node.op in ("binop", "inplace_binop", "unary")
    return node.fn if is_operation else None


@register_pass(mutates_CFG=False, analysis_only=True)
class _RefuseOtherMeanings(FunctionPass):
    """Refuses the operations that can't be given Python's meaning."""

    _name = "arena_refuse_other_meanings"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            for expression in block.find_exprs():
                if expression.op in ("binop", "inplace_binop") and (reason := _objection(state, expression)):
                    raise UnlikePython(expression.loc.filename, expression.loc.line, reason)
        return False


def _objection(state: Any, expression: Any) -> str | None:
    operands = expression.lhs, expression.rhs
    kinds = [state.typemap[each.name] for each in operands]
    if expression.fn in (operator.is_, operator.is_not):
        if not any(isinstance(kind, _SINGLETONS) for kind in kinds):
            return (
                "`is` asks whether two things are one object, which compiled code can't tell. Use == or !=."
            )
    elif expression.fn is not operator.contains:
        tuples = sum(_is_tuple_in_python(state, each) for each in operands)
        if tuples and tuples == sum(isinstance(kind, types.Array) for kind in kinds):
            return "a sequence is a tuple in Python but an array when compiled, so take its items one by one."
    return None


def _is_tuple_in_python(state: Any, variable: Any) -> bool:
    """A sequence of a view's or a gene's, or a slice of one. A Memory is an array either way."""
    made = guard(get_definition, state.func_ir, variable)
    if not (isinstance(made, ir.Expr) and isinstance(state.typemap[variable.name], types.Array)):
        return False
    if made.op in ("getitem", "static_getitem"):
        return _is_tuple_in_python(state, made.value)
    owner = state.typemap[made.value.name] if made.op == "getattr" else None
    return (
        isinstance(owner, RecordViewType) and made.attr in owner.slots and not owner.slots[made.attr].writable
    )


@register_pass(mutates_CFG=True, analysis_only=False)
class _LowerAsPython(NativeLowering):
    """The last step, from typed operations to LLVM's."""

    _name = "arena_lower_as_python"
    lowering_class = PythonArithmetic


class _BotCompiler(CompilerBase):
    """numba's usual passes, and those above."""

    def define_pipelines(self) -> list[Any]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [
            (_LowerAsPython if step is NativeLowering else step, words) for step, words in pipeline.passes
        ]
        pipeline.add_pass_after(_ConvertOperands, LiteralPropagationSubPipelinePass)
        pipeline.add_pass_after(_RefuseOtherMeanings, NopythonTypeInference)
        pipeline.finalize()
        return [pipeline]


AS_PYTHON = BOT_CODE | {"pipeline_class": _BotCompiler}
"""numba's options for a function that a bot's author wrote."""
