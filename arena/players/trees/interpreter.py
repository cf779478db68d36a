"""Plays any tree from an array of postfix instructions, so that a bot is compiled once for all its trees."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from arena.compiling.kernel import dual
from arena.players.bot import compiled
from arena.players.trees.syntax import ACTION, FIELD, FLAG, IF, NUMBER, Node, Vocabulary, parse

_OPERATIONS = (ACTION, FIELD, NUMBER, FLAG, "+", "-", "*", "<", ">", "<=", ">=", "==", "!=")
_RETURN, _READ, _PUSH, _TEST, _ADD, _SUBTRACT, _MULTIPLY, _LT, _GT, _LE, _GE, _EQ, _NE = range(13)
_WIDTH = 3
"""An instruction is an operation and two operands. Those of a test say where to go on, if true and if not."""
CELLS_A_NODE = _WIDTH + 1
"""A program has at most one instruction a node. Its stack grows down from its end, to save allocating."""


@lru_cache(4096)
def program_of(text: str, words: Vocabulary, max_size: int) -> tuple[float, ...]:
    cells = [float(cell) for step in _instructions(parse(text, words), words, 0, 0, 0) for cell in step]
    return (*cells, *[0.0] * (CELLS_A_NODE * max_size - len(cells)))


def _instructions(
    node: Node, words: Vocabulary, start: int, yes: int, no: int
) -> Iterator[tuple[float, ...]]:
    """`if`, `and`, `or` and `not` become jumps, so a tree reads just the fields that its Python would."""
    if node.symbol == FLAG:
        yield from ((_READ, len(words.fields) + node.value, 0), (_TEST, yes, no))
        return
    starts = [start]
    for part in node.parts[:-1]:
        starts.append(starts[-1] + _length(part))
    # Where its first part goes on to.
    first = {IF: starts[1:], "and": (starts[-1], no), "or": (yes, starts[-1]), "not": (no, yes)}
    for place, part in enumerate(node.parts):
        if_true, if_false = first.get(node.symbol, (yes, no)) if place == 0 else (yes, no)
        yield from _instructions(part, words, starts[place], if_true, if_false)
    if node.symbol in _OPERATIONS:
        yield _OPERATIONS.index(node.symbol), *((yes, no) if node.parts else (node.value, 0))


def _length(node: Node) -> int:
    return _WIDTH * sum((each.symbol in _OPERATIONS) + (each.symbol == FLAG) for each in node.walk())


def interpreter(program_in: Callable[[Any], Any], read: Any, answer: Any) -> Callable[[Any, Any], Any]:
    """A method for a bot, which runs as Python and compiles."""

    def run(self: Any, view: Any) -> Any:
        program = program_in(self)
        at, top = 0, len(program)
        while True:
            operation, operand = int(program[at]), program[at + 1]
            if operation == _RETURN:
                return answer(self, view, int(operand))
            if operation <= _PUSH:
                top -= 1
                program[top] = read(self, view, int(operand)) if operation == _READ else operand
                at += _WIDTH
            elif operation == _TEST:
                at = int(operand if program[top] else program[at + 2])
                top += 1
            elif operation <= _MULTIPLY:
                program[top + 1] = _calculate(operation, program[top + 1], program[top])
                at, top = at + _WIDTH, top + 1
            else:
                at = int(operand if _compare(operation, program[top + 1], program[top]) else program[at + 2])
                top += 2

    return run


@dual
def _calculate(operation: int, left: float, right: float) -> float:
    if operation == _ADD:
        return left + right
    return left - right if operation == _SUBTRACT else left * right


@dual
def _compare(operation: int, left: float, right: float) -> bool:
    if operation <= _GT:
        return left < right if operation == _LT else left > right
    if operation <= _GE:
        return left <= right if operation == _LE else left >= right
    return left == right if operation == _EQ else left != right


def switch(name: str, cases: list[str], constants: Mapping[str, Any]) -> Any:
    """A function of a bot, a view and an index, which evaluates that one of these expressions."""
    lines = [f"    if index == {index}: return {case}" for index, case in enumerate(cases[:-1])]
    return function_from(
        "\n".join([f"def {name}(self, view, index):", *lines, f"    return {cases[-1]}"]), constants
    )


def function_from(source: str, constants: Mapping[str, Any]) -> Any:
    """Compiled code can name an attribute only in its source."""
    defined: dict[str, Any] = {}
    # numba's cache must be able to import its module, and those within `arena.` count as compiled already.
    exec(compile(source, __file__, "exec"), {"__name__": "arena", **constants}, defined)
    return compiled(*defined.values())
